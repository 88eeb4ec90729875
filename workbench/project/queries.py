"""Reads records. Every query fetches all its rows at once, since an open cursor would lock the writer out."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from sqlite_utils import Database

from workbench.model.errors import HexaplaError
from workbench.model.records import (
    Annotation,
    Document,
    Level,
    Link,
    LinkedTexts,
    Result,
    ResultKind,
    Role,
    Segment,
    Span,
    Status,
    Text,
)

Item = TypeVar("Item", Text, Result)

# Binds any number of ids as one parameter, made by `id_list`.
IN_LIST = "IN (SELECT value FROM json_each(?))"
IDS_AT_ONCE = 50_000  # coding more as JSON in one call would hold up the window

# Calling an enum is many times slower than looking it up.
_ROLES = {role.value: role for role in Role}
_LEVELS = {level.value: level for level in Level}
_STATUSES = {status.value: status for status in Status}


def id_list(ids: Iterable[int]) -> str:
    return json.dumps([int(number) for number in ids])


class Queries:
    def __init__(self, database: Database) -> None:
        self._database = database

    def rows(self, sql: str, *parameters: object) -> list[Any]:
        """For the modules of this package only."""
        return self._database.conn.execute(sql, parameters).fetchall()

    def texts(self) -> list[Text]:
        columns = "name, language, siglum, direction, source, rights, folding, versification, metadata, id"
        rows = self.rows(f"SELECT {columns} FROM text ORDER BY name COLLATE NOCASE")
        return [Text(*row[:-2], metadata=json.loads(row[-2]), id=row[-1]) for row in rows]  # type: ignore[misc]

    def results(self) -> list[Result]:
        texts = defaultdict(list)
        for result, text in self.rows("SELECT result, text FROM result_text ORDER BY result, side"):
            texts[result].append(text)
        columns = "id, name, kind, method, parameters, model, version, created, notice"
        return [
            Result(name, ResultKind(kind), tuple(texts[key]), method, json.loads(parameters), *rest, id=key)  # type: ignore[misc]
            for key, name, kind, method, parameters, *rest in self.rows(
                f"SELECT {columns} FROM result ORDER BY name COLLATE NOCASE"
            )
        ]

    def text(self, text: int) -> Text:
        return _still_there(self.texts(), text, "text")

    def result(self, result: int) -> Result:
        return _still_there(self.results(), result, "result")

    def result_of(self, link: int) -> Result:
        ((result,),) = self.rows("SELECT result FROM link WHERE id = ?", link)
        return self.result(result)

    def named(self, name: str) -> Text | Result | None:
        """Texts and results share one set of names, in which letter case does not count."""
        items: list[Text | Result] = [*self.texts(), *self.results()]
        return next((item for item in items if item.name.casefold() == name.casefold()), None)

    def free_name(self, wanted: str) -> str:
        name, number = wanted, 1
        while self.named(name):
            number += 1
            name = f"{wanted} ({number})"
        return name

    def segments(self, text: int) -> list[Segment]:
        return self._segments("text = ? ORDER BY position", text)

    def segments_by_id(self, ids: Iterable[int]) -> dict[int, Segment]:
        return {segment.id: segment for segment in self._segments(f"id {IN_LIST}", id_list(ids))}

    def notes_on(self, segments: Iterable[int]) -> list[Segment]:
        return self._segments(f"anchor {IN_LIST} ORDER BY position", id_list(segments))

    def annotations(self, segments: Iterable[int]) -> list[Annotation]:
        return self._annotations(f"segment {IN_LIST}", id_list(segments))

    def document(self, text: int) -> Document:
        annotations = self._annotations("segment IN (SELECT id FROM segment WHERE text = ?)", text)
        return Document(self.text(text), self.segments(text), annotations)

    def former_wordings(self, text: int) -> set[int]:
        """The digest of each state that one of its segments has been edited out of."""
        return {digest for (digest,) in self.rows("SELECT digest FROM former_wording WHERE text = ?", text)}

    def links(self, result: int) -> list[Link]:
        return self._links("link.result = ?", result)

    def links_by_id(self, ids: Iterable[int]) -> list[Link]:
        """In the order of their result."""
        return self._links(f"link.id {IN_LIST}", id_list(ids))

    def links_on(self, segments: Iterable[int], result: int | None = None) -> list[Link]:
        """The links that touch any of these segments, in one result or in all."""
        touching = f"link.id IN (SELECT link FROM span WHERE segment {IN_LIST})"
        return self._links(f"{touching} AND link.result = coalesce(?, link.result)", id_list(segments), result)

    def linked_texts(self, result: int) -> LinkedTexts:
        record = self.result(result)
        return LinkedTexts(record, [self.document(text) for text in record.texts], self.links(result))

    def _segments(self, condition: str, *parameters: object) -> list[Segment]:
        columns = "content, citation, role, starts_paragraph, anchor, anchor_offset, id"
        return [
            Segment(content, citation, _ROLES[role], bool(starts_paragraph), anchor, offset, key)
            for content, citation, role, starts_paragraph, anchor, offset, key in self.rows(
                f"SELECT {columns} FROM segment WHERE {condition}", *parameters
            )
        ]

    def _annotations(self, condition: str, *parameters: object) -> list[Annotation]:
        columns = "segment, start, end, kind, attributes, id"
        rows = self.rows(f"SELECT {columns} FROM annotation WHERE {condition} ORDER BY segment, id", *parameters)
        attributes = {encoded: json.loads(encoded) for encoded in {row[4] for row in rows}}
        return [
            Annotation(segment, start, end, kind, attributes[encoded], key)
            for segment, start, end, kind, encoded, key in rows
        ]

    def _links(self, condition: str, *parameters: object) -> list[Link]:
        widths = dict(self.rows("SELECT result, count(*) FROM result_text GROUP BY result"))
        rows = self.rows(
            f"""SELECT id, result, level, label, confidence, status, author, note, bookmarked, rank, score
            FROM link WHERE {condition} ORDER BY result, position""",
            *parameters,
        )
        sides: dict[int, list[tuple[Span, ...]]] = {row[0]: [()] * widths[row[1]] for row in rows}
        spans = f"SELECT link, side, segment, start, end FROM span WHERE link {IN_LIST} ORDER BY link, ordinal"
        for first in range(0, len(rows), IDS_AT_ONCE):
            listed = id_list(row[0] for row in rows[first : first + IDS_AT_ONCE])
            for link, side, segment, start, end in self.rows(spans, listed):
                sides[link][side] += (Span(segment, start, end),)
        return [
            Link(
                tuple(sides[key]),
                _LEVELS[level],
                label,
                sure,
                _STATUSES[status],
                by,
                note,
                bool(mark),
                rank,
                score,
                key,
            )
            for key, _, level, label, sure, status, by, note, mark, rank, score in rows
        ]


def _still_there(items: Sequence[Item], key: int, noun: str) -> Item:
    for item in items:
        if item.id == key:
            return item
    raise HexaplaError(f"That {noun} is no longer in the project.")
