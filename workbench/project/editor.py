"""Writes records, inside the transaction that `Project.edit` has opened."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from workbench.model.errors import HexaplaError
from workbench.model.lineage import wording_digest
from workbench.model.records import Annotation, Document, Link, Result, Segment, Text
from workbench.project.queries import IN_LIST, Queries, id_list

# Room between neighbours, so that an insertion renumbers nothing.
_SPACING = 1 << 32
_ROWS_AT_ONCE = 200  # one statement for many rows is several times quicker than one for each
_OWNER = {"segment": "text", "link": "result"}

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Editor(Queries):
    def add_document(self, document: Document) -> None:
        self.put_text(document.text)
        self.insert_segments(document.text.id, document.segments)
        self._insert_annotations(document.annotations)

    def put_text(self, text: Text) -> None:
        """Add the record, or replace the one with its id."""
        self._check_name(text)
        about = (text.language, text.siglum, text.direction, text.source, text.rights, text.folding, text.versification)
        self.rows("DELETE FROM text WHERE id = ?", text.id)
        self._insert("text", [(text.id, text.name, *about, _json(text.metadata))])

    def put_result(self, result: Result) -> None:
        """Add the record, or replace the one with its id and keep that one's links."""
        self._check_name(result)
        made = (result.method, _json(result.parameters), result.model, result.version, result.created)
        self._delete_result_record(result.id)
        self._insert("result", [(result.id, result.name, result.kind.value, *made, result.notice)])
        self._insert("result_text", [(result.id, side, text) for side, text in enumerate(result.texts)])

    def delete_text(self, text: int) -> None:
        """The results that link it go with it."""
        for result in self.results():
            if text in result.texts:
                self.delete_result(result.id)
        self._delete_segments(id_list(key for (key,) in self.rows("SELECT id FROM segment WHERE text = ?", text)))
        self.rows("DELETE FROM former_wording WHERE text = ?", text)
        self.rows("DELETE FROM text WHERE id = ?", text)

    def delete_result(self, result: int) -> None:
        self.delete_links(key for (key,) in self.rows("SELECT id FROM link WHERE result = ?", result))
        self._delete_result_record(result)

    def insert_segments(self, text: int, segments: Sequence[Segment], after: int | None = None) -> None:
        """Insert after the segment with id `after`, or else at the start."""
        positions = self._positions("segment", text, after, len(segments))
        rows = ((s.id, text, position, *_segment_values(s)) for s, position in zip(segments, positions, strict=True))
        self._insert("segment", rows)

    def update_segments(self, segments: Iterable[Segment]) -> None:
        segments = list(segments)
        self._remember_wordings((segment.id for segment in segments), unless=segments)
        self._database.conn.executemany(
            """UPDATE segment SET (content, citation, role, starts_paragraph, anchor, anchor_offset)
            = (?, ?, ?, ?, ?, ?) WHERE id = ?""",
            [(*_segment_values(segment), segment.id) for segment in segments],
        )

    def delete_segments(self, ids: Iterable[int]) -> None:
        """Their annotations go too. Links and notes that point at them must be seen to before the edit ends."""
        ids = list(ids)
        self._remember_wordings(ids)
        self._delete_segments(id_list(ids))

    def add_former_wordings(self, text: int, digests: Iterable[int]) -> None:
        """Those that editing does not record by itself."""
        sql = "INSERT INTO former_wording VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._database.conn.executemany(sql, [(text, digest) for digest in digests])

    def put_annotations(self, annotations: Sequence[Annotation]) -> None:
        self.delete_annotations(annotation.id for annotation in annotations)
        self._insert_annotations(annotations)

    def delete_annotations(self, ids: Iterable[int]) -> None:
        self.rows(f"DELETE FROM annotation WHERE id {IN_LIST}", id_list(ids))

    def insert_links(self, result: int, links: Sequence[Link], after: int | None = None) -> None:
        """Insert after the link with id `after`, or else at the start."""
        positions = self._positions("link", result, after, len(links))
        rows = ((link.id, result, at, *_link_values(link)) for link, at in zip(links, positions, strict=True))
        self._insert("link", rows)
        self._insert("span", _span_rows(links))

    def update_links(self, links: Sequence[Link]) -> None:
        """Each keeps its place in its result."""
        self._database.conn.executemany(
            """UPDATE link SET (level, label, confidence, status, author, note, bookmarked, rank, score)
            = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?""",
            [(*_link_values(link), link.id) for link in links],
        )
        self.rows(f"DELETE FROM span WHERE link {IN_LIST}", id_list(link.id for link in links))
        self._insert("span", _span_rows(links))

    def delete_links(self, ids: Iterable[int]) -> None:
        listed = id_list(ids)
        self.rows(f"DELETE FROM span WHERE link {IN_LIST}", listed)
        self.rows(f"DELETE FROM link WHERE id {IN_LIST}", listed)

    def _check_name(self, item: Text | Result) -> None:
        if not item.name.strip():
            raise HexaplaError("A name cannot be empty.")
        holder = self.named(item.name)
        if holder and holder.id != item.id:
            noun = "text" if isinstance(holder, Text) else "result"
            raise HexaplaError(f"The project already has a {noun} named “{holder.name}”. Choose another name.")

    def _remember_wordings(self, ids: Iterable[int], unless: Iterable[Segment] = ()) -> None:
        """So that a merge can tell which of two wordings is the correction of the other."""
        leaving, staying = self.segments_by_id(ids).values(), set(map(wording_digest, unless))
        self._database.conn.executemany(
            "INSERT INTO former_wording SELECT text, ? FROM segment WHERE id = ? ON CONFLICT DO NOTHING",
            [(digest, segment.id) for segment in leaving if (digest := wording_digest(segment)) not in staying],
        )

    def _delete_segments(self, listed: str) -> None:
        self.rows(f"DELETE FROM annotation WHERE segment {IN_LIST}", listed)
        self.rows(f"DELETE FROM segment WHERE id {IN_LIST}", listed)

    def _delete_result_record(self, result: int) -> None:
        self.rows("DELETE FROM result_text WHERE result = ?", result)
        self.rows("DELETE FROM result WHERE id = ?", result)

    def _insert(self, table: str, rows: Iterable[tuple[object, ...]]) -> None:
        rows = iter(rows)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            marks = ", ".join([f"({', '.join('?' * len(batch[0]))})"] * len(batch))
            # OR FAIL spares each statement a journal of its own; a fault undoes the whole edit anyway.
            self._database.conn.execute(f"INSERT OR FAIL INTO {table} VALUES {marks}", list(chain.from_iterable(batch)))

    def _insert_annotations(self, annotations: Sequence[Annotation]) -> None:
        shared = {id(a.attributes): a.attributes for a in annotations}  # the tokens of a Bible share most of theirs
        encoded = {key: _json(attributes) for key, attributes in shared.items()}
        self._insert(
            "annotation", ((a.id, a.segment, a.start, a.end, a.kind, encoded[id(a.attributes)]) for a in annotations)
        )

    def _positions(self, table: str, owner: int, after: int | None, count: int) -> range:
        siblings = f"{table} WHERE {_OWNER[table]} = ?"
        if after is None:
            ((first,),) = self.rows(f"SELECT coalesce(min(position), 0) FROM {siblings}", owner)
            return range(first - count * _SPACING, first, _SPACING)
        ((low,),) = self.rows(f"SELECT position FROM {table} WHERE id = ?", after)
        ((high,),) = self.rows(f"SELECT min(position) FROM {siblings} AND position > ?", owner, low)
        step = _SPACING if high is None else (high - low) // (count + 1)
        if not step:
            step = _SPACING
            self.rows(
                f"UPDATE {table} SET position = position + ? WHERE {_OWNER[table]} = ? AND position > ?",
                (count + 1) * step,
                owner,
                low,
            )
        return range(low + step, low + (count + 1) * step, step)


def _json(mapping: Mapping[str, Any]) -> str:
    return _encode(dict(mapping)) if mapping else "{}"


def _segment_values(segment: Segment) -> tuple[object, ...]:
    place = (int(segment.starts_paragraph), segment.anchor, segment.anchor_offset)
    return (segment.content, segment.citation, str(segment.role), *place)


def _link_values(link: Link) -> tuple[object, ...]:
    review = (str(link.status), link.author, link.note, int(link.bookmarked))
    return (str(link.level), link.label, link.confidence, *review, link.rank, link.score)


def _span_rows(links: Iterable[Link]) -> Iterator[tuple[object, ...]]:
    for link in links:
        ordinal = 0
        for side, spans in enumerate(link.sides):
            for span in spans:
                yield link.id, ordinal, side, *span
                ordinal += 1
