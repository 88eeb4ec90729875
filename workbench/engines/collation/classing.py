"""Finds in a collation the lacunae and the transposed words, which only a look along the columns can tell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from workbench.engines.arrays import Flags, Ints

_LACUNA_WORDS = 40  # a witness that lacks so many in a row is taken to be defective, not to omit them
_LACUNA_WORDS_AT_AN_END = 8  # where leaves are most often lost
_NEAR, _NEAR_IF_SHORT = 10, 2  # columns that a lone word may move; short words recur by chance
_LONG_WORD = 3  # letters
_MOVED_RUN = 4  # words; so many in a row are a transposition at any distance
_COMMON = 60  # columns; a reading that stands in more is no clue to a moved run

_Pair = tuple[int, int]  # of columns, the earlier first


def lacunae_and_transpositions(fences: Ints, witnesses: Sequence[Sequence[str]]) -> tuple[Flags, Flags]:
    """The lacunae by column and witness, and the transpositions by column."""
    filled = np.diff(fences, axis=0) > 0
    partial = _PartialColumns(fences, filled, witnesses)
    pairs = np.array([*partial.moved_words(), *partial.moved_runs()], np.int64).reshape(-1, 2)
    elsewhere = np.zeros_like(filled)
    np.logical_or.at(elsewhere, pairs, filled[pairs[:, ::-1]])
    missing = _lacunae(filled, elsewhere)
    # Words that are merely lost in one place have not moved to the other, where a formula happens to recur.
    is_omitted = np.count_nonzero(~(filled | missing), axis=1) > 0
    moved = np.zeros(len(filled), bool)
    moved[pairs[is_omitted[pairs].all(axis=1)]] = True
    return missing, moved


def _lacunae(filled: Flags, elsewhere: Flags) -> Flags:
    """A long gap is no lacuna if the witness has its words `elsewhere` or, within the text, most others lack them."""
    missing = np.zeros_like(filled)
    is_usual = 2 * filled.sum(axis=1) >= filled.shape[1]
    for witness, own in enumerate(filled.T):
        edges = np.concatenate([[-1], np.flatnonzero(own), [len(own)]])
        gaps = np.column_stack([edges[:-1] + 1, edges[1:]])
        for start, stop in gaps[gaps[:, 1] - gaps[:, 0] >= _LACUNA_WORDS_AT_AN_END].tolist():
            is_long = start == 0 or stop == len(own) or is_usual[start:stop].sum() >= _LACUNA_WORDS
            missing[start:stop, witness] = is_long and elsewhere[start:stop, witness].mean() < 0.5
    return missing


class _PartialColumns:
    """The columns in which some witness has nothing. Only their words can have moved."""

    def __init__(self, fences: Ints, filled: Flags, witnesses: Sequence[Sequence[str]]) -> None:
        self._readings: dict[int, set[str]] = {}
        self._present: dict[int, int] = {}  # a bit for each witness
        for column in np.flatnonzero(~filled.all(axis=1)).tolist():
            cells = zip(witnesses, *fences[column : column + 2].tolist(), strict=True)
            self._readings[column] = {"".join(words[first:last]) for words, first, last in cells} - {""}
            self._present[column] = sum(has << witness for witness, has in enumerate(filled[column].tolist()))

    def moved_words(self) -> Iterator[_Pair]:
        for column, own in self._readings.items():
            reach = _NEAR if max(map(len, own), default=0) >= _LONG_WORD else _NEAR_IF_SHORT
            for other in range(column + 1, column + reach + 1):
                if self._are_swapped(column, other):
                    yield column, other

    def moved_runs(self) -> Iterator[_Pair]:
        seen: set[_Pair] = set()
        for one, other in self._pairs_with_a_rare_reading():
            if (one, other) not in seen and self._are_swapped(one, other):
                steps = range(self._run_end(one, other, -1), self._run_end(one, other, 1) + 1)
                if len(steps) >= _MOVED_RUN:
                    run = [(one + step, other + step) for step in steps]
                    seen.update(run)
                    yield from run

    def _pairs_with_a_rare_reading(self) -> Iterator[_Pair]:
        columns_of = defaultdict(list)
        for column, own in self._readings.items():
            for reading in own:
                columns_of[reading].append(column)
        for columns in columns_of.values():
            if len(columns) <= _COMMON:
                yield from combinations(columns, 2)

    def _run_end(self, one: int, other: int, direction: int) -> int:
        """How far the two columns' neighbours are swapped too. One variant between them does not end the run."""
        end = 0
        while any(self._are_swapped(one + step, other + step) for step in (end + direction, end + 2 * direction)):
            end += direction
        return end

    def _are_swapped(self, one: int, other: int) -> bool:
        """They share a reading, and no witness has both."""
        return (
            one in self._readings
            and other in self._readings
            and not self._present[one] & self._present[other]
            and not self._readings[one].isdisjoint(self._readings[other])
        )
