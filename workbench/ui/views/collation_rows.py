"""The columns of a collation, each with its witnesses' readings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from workbench.model.columns import ONE_SIDED, Readings, class_against, found_class, readings_in, variant_between
from workbench.model.records import Link, Result
from workbench.model.variants import Variant, with_space
from workbench.project.column_outline import ColumnOutline
from workbench.project.lines import CitedSegments
from workbench.project.queries import Queries
from workbench.tasks.profiles import profile_of
from workbench.ui.views.row_store import Row, RowStore


@dataclass(frozen=True, eq=False, kw_only=True)
class Column(Row):
    link: Link
    readings: Readings

    @cached_property
    def _found(self) -> str:
        return found_class(self.readings)

    def standard(self, base: int) -> int:
        """The witness that the others are set against: the base or, in its lacuna, the first that is extant."""
        return base if self.readings[base] else next((n for n, each in enumerate(self.readings) if each), base)

    def variant(self, side: int, base: int, shown: Collection[Variant]) -> Variant | None:
        ours, theirs = self.readings[self.standard(base)], self.readings[side]
        variant = variant_between(ours, theirs, self.link.label, self._found) if ours and theirs else None
        if variant in ONE_SIDED:
            variant = Variant(class_against(self.link, base))
        return variant if variant in shown else None

    def written(self, side: int) -> str:
        return reading.written if (reading := self.readings[side]) else ""

    def is_spaced(self, side: int) -> bool:
        """Whether a space follows the witness's words, as it need not after a maqaf or a stop."""
        cell = self.link.sides[side]
        return not self.written(side) or with_space(self.cells[side][-1].content, *cell[-1][1:]).endswith(" ")


class ColumnStore(RowStore):
    page_length = 50
    outline: ColumnOutline
    _base = 0

    def set_base(self, base: int) -> None:
        if base != self._base:
            self._base = base
            self._load()

    def column(self, index: int) -> Column | None:
        return row if isinstance(row := self.row(index), Column) else None

    def columns(self, indexes: range) -> list[Column]:
        return [column for column in map(self.column, indexes) if column]

    def _new_outline(self) -> ColumnOutline:
        assert isinstance(self._item, Result)
        return ColumnOutline(self._item, self._base)

    def _fetch(self, queries: Queries, ids: Sequence[int]) -> list[Row]:
        assert isinstance(self._item, Result)
        if not (links := queries.links_by_id(ids)):
            return []
        profiles = [profile_of(self._session.texts[text]) for text in self._item.texts]
        segments = CitedSegments(queries, {segment for link in links for segment in link.segments})
        return [
            Column(
                link.id,
                [list(map(segments.at, cell)) for cell in link.sides],
                {},
                {},
                link=link,
                readings=readings_in(link, segments.by_id, profiles),
            )
            for link in links
        ]
