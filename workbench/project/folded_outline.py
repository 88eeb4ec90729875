"""The outline of one translation of an alignment, in which each run of paratext may stand as a single row."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from workbench.model.records import Result, Role
from workbench.project.navigation import PARTS, Outline, RowFlag
from workbench.project.queries import Queries

_FIRST_PARATEXT = min(PARTS.values())
_ROLES = {part: role for role, part in PARTS.items()}


class FoldedOutline(Outline):
    """A fold has the id of its first row, and is doubtful or bookmarked if any row in it is. Headings never fold."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.whole = Outline(result)
        self.rank, self.folding = 0, True
        self.opened: set[int] = set()  # rows whose runs are unfolded
        self.arrange()

    @property
    def ranks(self) -> list[int]:
        return [rank for rank in range(_FIRST_PARATEXT) if not rank or rank in self.whole.parts]

    @property
    def is_divided(self) -> bool:
        """It has a second translation, or paratext other than headings."""
        return any(part in self.whole.parts for part in (1, *PARTS.values()) if part != PARTS[Role.HEADING])

    def load(self, queries: Queries) -> "FoldedOutline":
        self.whole.load(queries)
        self.arrange()
        return self

    def patch(self, queries: Queries, changed: Collection[int]) -> None:
        self.whole.patch(queries, changed)
        self.arrange()

    def arrange(self) -> None:
        """Call after changing the rank or what is open."""
        self.rank = self.rank if self.rank in self.ranks else 0
        parts, flags = np.array(self.whole.parts, np.uint8), np.array(self.whole._flags, np.uint8)
        self._own = np.flatnonzero((parts == self.rank) | (parts >= _FIRST_PARATEXT))  # indexes in the whole
        parts, flags = parts[self._own], flags[self._own]
        self._foldable = (parts >= _FIRST_PARATEXT) & (parts != PARTS[Role.HEADING])
        self._runs = np.cumsum(~self._foldable)
        opened = [index for key in self.opened if (index := self.whole.index_of(key)) is not None]
        is_open = np.isin(self._runs, self._runs[np.isin(self._own, opened)]) if opened else np.False_
        self._folded = self._foldable & ~is_open & self.folding
        hidden = self._folded.copy()
        hidden[1:] &= self._folded[:-1]
        hidden[:1] = False
        self._shown = np.flatnonzero(~hidden)  # indexes among its own
        self._in_whole = self._own[self._shown]
        ids = self.whole.ids
        self.ids = ids if len(self._shown) == len(ids) else [ids[index] for index in self._in_whole.tolist()]
        self.parts = bytearray(parts[self._shown].tobytes())
        self._flags = bytearray((np.bitwise_or.reduceat(flags, self._shown) if hidden.any() else flags).tobytes())

    def index_of(self, key: int | None) -> int | None:
        """For a row out of sight, that of its fold, or of the nearest row of this translation."""
        if (index := self.whole.index_of(key)) is None or not self.ids:
            return None
        if self.whole.parts[index] < self.rank:
            return min(int(np.searchsorted(self._in_whole, index)), len(self.ids) - 1)
        return max(int(np.searchsorted(self._in_whole, index, "right")) - 1, 0)

    def is_fold(self, index: int) -> bool:
        return index < len(self) and bool(self._folded[self._shown[index]])

    def links_in(self, rows: range) -> list[int]:
        """With those that are folded away."""
        return [self.whole.ids[index] for index in self._within(rows)]

    def roles_in(self, index: int) -> Counter[Role]:
        return Counter(_ROLES[self.whole.parts[row]] for row in self._within(range(index, index + 1)))

    def run_at(self, index: int) -> list[int]:
        """The run of paratext that this row belongs to, folded or not."""
        if index >= len(self) or not self._foldable[self._shown[index]]:
            return []
        run = self._foldable & (self._runs == self._runs[self._shown[index]])
        return [self.whole.ids[row] for row in self._own[run].tolist()]

    def rank_of(self, key: int) -> int | None:
        """None for paratext, and for a row that is gone."""
        index = self.whole.index_of(key)
        return None if index is None or RowFlag.PARATEXT in self.whole.flags(index) else self.whole.parts[index]

    def _within(self, rows: range) -> list[int]:
        if rows.start >= len(self):
            return []
        within: list[int] = self._own[
            self._shown[rows.start] : self._shown[rows.stop] if rows.stop < len(self) else None
        ].tolist()
        return within
