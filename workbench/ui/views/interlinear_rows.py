"""The rows of an interlinear: each with its word links, and with the same words in other translations."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from workbench.model.interlinear import Pairing
from workbench.model.records import SOURCE, TARGET, Annotation, Level, Link, Result, Segment, Text
from workbench.model.tokens import by_segment
from workbench.project.journal import Change
from workbench.project.navigation import Outline, links_holding
from workbench.project.queries import Queries
from workbench.project.word_outline import MainOutline, WordOutline, segments_under
from workbench.ui.views.row_store import Row, RowStore


class Rendering(NamedTuple):
    """What one result has for a row."""

    text: Text
    segments: Sequence[Segment]
    annotations: Mapping[int, Sequence[Annotation]]
    links: Sequence[Link]


@dataclass(frozen=True, eq=False)
class WordRow(Row):
    renderings: Sequence[Rendering] = ()  # the view's own first

    @cached_property
    def pairings(self) -> list[Pairing]:
        original = {segment.id: self.annotations.get(segment.id, ()) for segment in self.cells[SOURCE]}
        return [
            Pairing((self.texts[SOURCE], text), (self.cells[SOURCE], segments), {**annotations, **original}, links)
            for text, segments, annotations, links in self.renderings
        ]


class TokenStore(RowStore):
    """Of a text alone, which stands as an original that nothing renders."""

    page_length = 1

    def word_row(self, index: int) -> WordRow | None:
        return row if isinstance(row := self.row(index), WordRow) else None

    def _new_outline(self) -> Outline:
        return MainOutline(self._item)

    def _fetch(self, queries: Queries, ids: Sequence[int]) -> list[Row]:
        return [found for row in super()._fetch(queries, ids) if (found := self._with_words(queries, row))]

    def _with_words(self, queries: Queries, row: Row) -> WordRow | None:
        if not (text := self._session.texts.get(self._item.id)):
            return None
        nothing = [Rendering(text, (), {}, ())]
        return WordRow(row.id, [*row.cells, ()], row.annotations, row.notes, texts=[text, text], renderings=nothing)


class WordStore(TokenStore):
    others: Sequence[int] = ()  # the results whose translations are shown too

    def show_others(self, results: Sequence[int]) -> None:
        self.others = results
        self._rows.clear()
        self.readable.emit()

    def _new_outline(self) -> Outline:
        assert isinstance(self._item, Result)
        return WordOutline(self._item)

    def _changed_rows(self, change: Change) -> frozenset[int]:
        if change.everything:
            return change.links
        queries = self._session.project.queries
        touched = change.unlinked | segments_under(queries, change.links)
        for key, row in list(self._rows.items()):  # the link may be another translation's
            theirs = (
                (segment for each in row.renderings for segment in each.segments) if isinstance(row, WordRow) else ()
            )
            if any(segment.id in touched for segment in (*row.segments, *theirs)):
                del self._rows[key]
        gone = (link for link in change.links if self.outline.index_of(link) is not None)
        return frozenset((*gone, *links_holding(queries, self._item.id, touched)))

    def _with_words(self, queries: Queries, row: Row) -> WordRow | None:
        results, texts = self._session.results, self._session.texts
        if not (own := results.get(self._item.id)):
            return None
        links = queries.links_on((segment.id for segment in row.segments), own.id)
        renderings = [Rendering(texts[own.texts[TARGET]], row.cells[TARGET], row.annotations, links)]
        for other in filter(None, map(results.get, self.others)):
            renderings.append(_rendering(queries, other, texts[other.texts[TARGET]], row.cells[SOURCE]))
        pair = [texts[text] for text in own.texts]
        return WordRow(row.id, row.cells, row.annotations, row.notes, row.link, pair, renderings=renderings)


def _rendering(queries: Queries, result: Result, text: Text, original: Sequence[Segment]) -> Rendering:
    ours = [segment.id for segment in original]
    rows = queries.links_by_id(links_holding(queries, result.id, ours))
    theirs = list(dict.fromkeys(span.segment for row in rows for span in row.sides[TARGET]))
    segments, annotations = queries.segments_by_id(theirs), queries.annotations(theirs)
    return Rendering(
        text,
        [segments[key] for key in theirs],
        by_segment(annotations),
        [link for link in queries.links_on([*ours, *theirs], result.id) if link.level == Level.WORD],
    )
