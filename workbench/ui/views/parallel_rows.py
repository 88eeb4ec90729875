"""The rows of the parallel view: those of the focused translation, each with what the others have beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workbench.model.records import SOURCE, TARGET, Level, Result, ResultKind, Span, Status, Text
from workbench.project import translations
from workbench.project.folded_outline import FoldedOutline
from workbench.project.journal import Change
from workbench.project.navigation import Outline
from workbench.project.queries import Queries
from workbench.ui.views.parts import NUMERALS
from workbench.ui.views.row_store import Row, RowStore

_MOST_GLIMPSED = 12


class Translation(NamedTuple):
    result: int
    rank: int
    text: Text
    title: str
    siglum: str


@dataclass(frozen=True, eq=False)
class ParallelRow(Row):
    beside: Sequence[Sequence[Row]] = ()  # for each other translation, its rows that begin here
    runs_on: bool = False  # one of them also renders the source of the next row


class ParallelStore(RowStore):
    outline: FoldedOutline
    others: Sequence[Translation] = ()
    rank, folding = 0, True
    opened: frozenset[int] = frozenset()

    def rearrange(self) -> None:
        """Call after changing any of the attributes above."""
        self.changing.emit()
        self._arrange(self.outline)
        self._rows.clear()
        self.changed.emit()

    def partners(self, segment: int, offset: int) -> list[Span]:
        """The word at this place and all that it is linked to, in any word links of the same source."""
        assert isinstance(self._item, Result)
        results = [
            result.id
            for result in self._session.results.values()
            if result.kind is ResultKind.WORDS and self._item.texts[SOURCE] in result.texts
        ]
        links = (
            self._session.ask(lambda queries: [link for key in results for link in queries.links_on([segment], key)])
            or []
        )
        words = (link for link in links if link.level is Level.WORD and link.status is not Status.REJECTED)
        linked = (link.sides[SOURCE] + link.sides[TARGET] for link in words if all(link.sides))
        return [
            span
            for spans in linked
            if any(own.segment == segment and own.start <= offset < (own.end or 0) for own in spans)
            for span in spans
        ]

    def whose(self, index: int) -> str:
        """Names the translations that a fold stands in, unless that is just the focused one."""
        if len(self.outline.ranks) < 2:
            return ""
        run = self.outline.links_in(range(index, index + 1))

        def owners(queries: Queries) -> set[int]:
            ends = (span.segment for row in queries.links_by_id([run[0], run[-1]]) for span in row.sides[TARGET])
            return {found[1].rank for end in ends if (found := translations.text_before(queries, self._item.id, end))}

        ranks = self._session.ask(owners) or {self.rank}
        return "" if ranks == {self.rank} else f" in {' and '.join(NUMERALS[rank] for rank in sorted(ranks))}"

    def opening(self, index: int) -> list[str]:
        """The first few sentences that a fold hides."""
        run = self.outline.links_in(range(index, index + 1))
        fetch = super()._fetch
        rows = self._session.ask(lambda queries: fetch(queries, run[:_MOST_GLIMPSED])) or []
        rows.sort(key=lambda row: run.index(row.id))
        return [segment.content for row in rows for segment in row.segments] + ["…"] * (len(run) > _MOST_GLIMPSED)

    def _arrange(self, outline: FoldedOutline) -> None:
        outline.rank, outline.folding, outline.opened = self.rank, self.folding, set(self.opened)
        outline.arrange()

    def _new_outline(self) -> Outline:
        assert isinstance(self._item, Result)
        return FoldedOutline(self._item)

    def _loaded(self, outline: Outline) -> None:
        assert isinstance(outline, FoldedOutline)
        self._arrange(outline)
        super()._loaded(outline)

    def _changed_rows(self, change: Change) -> frozenset[int]:
        if self.others:
            self._rows.clear()
        return change.links

    def _fetch(self, queries: Queries, ids: Sequence[int]) -> list[Row]:
        rows = super()._fetch(queries, ids)
        source = [segment.id for row in rows for segment in row.cells[SOURCE]]
        columns = [self._renderings(queries, other, source) for other in self.others]
        fetched: list[Row] = []
        for row in rows:
            own = {segment.id for segment in row.cells[SOURCE]}
            beside = [[found for begins, found in column if begins in own] for column in columns]
            spans = (found.cells[SOURCE] for column in columns for _, found in column if all(found.cells))
            runs_on = any(cell[-1].id not in own and any(s.id in own for s in cell) for cell in spans)
            fetched.append(ParallelRow(**vars(row), beside=beside, runs_on=runs_on))
        return fetched

    def _renderings(self, queries: Queries, other: Translation, source: Sequence[int]) -> list[tuple[int, Row]]:
        """Each row under the segment where it begins. One without a source goes with its neighbour."""
        rows = super()._fetch(queries, translations.rows_beside(queries, other.result, other.rank, source))
        begins = next((row.cells[SOURCE][0].id for row in rows if row.cells[SOURCE]), 0)
        return [(begins := row.cells[SOURCE][0].id if row.cells[SOURCE] else begins, row) for row in rows]
