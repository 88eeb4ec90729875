"""Finds in a collation the lacunae and the transposed words, which only a look along the columns can tell."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from workbench.engines.arrays import Flags, Ints

_LACUNA_WORDS = 40  # a witness that lacks so many in a row is taken to be defective, not to omit them
_FEW_AT_AN_END = 8
_NEAR, _LONG_WORD = 10, 3
_MOVED_RUN = 4  # words; so many in a row are a transposition at any distance
_COMMON = 60  # columns


def lacunae(fences: Ints) -> Flags:
    """By column and witness. Words that most witnesses lack are an addition, and no lacuna in those."""
    filled = np.diff(fences, axis=0) > 0
    missing = np.zeros_like(filled)
    usual = np.append(0, (2 * filled.sum(axis=1) >= filled.shape[1]).cumsum())
    for witness, own in enumerate(filled.T):
        edges = np.concatenate([[-1], np.flatnonzero(own), [len(own)]])
        for before, after in np.column_stack([edges[:-1], edges[1:]])[np.diff(edges) > _FEW_AT_AN_END].tolist():
            at_an_end = before < 0 or after == len(own)
            missing[before + 1 : after, witness] = at_an_end or usual[after] - usual[before + 1] >= _LACUNA_WORDS
    return missing


def transposed(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Flags:
    """By column: its reading stands in another column too, and no witness has both."""
    filled = np.diff(fences, axis=0) > 0
    readings: dict[int, set[str]] = {}
    present: dict[int, int] = {}
    columns_of = defaultdict(list)
    for column in np.flatnonzero(~filled.all(axis=1)).tolist():
        cells = [
            "".join(words[a:b]) for words, a, b in zip(witnesses, *fences[column : column + 2].tolist(), strict=True)
        ]
        readings[column] = set(filter(None, cells))
        present[column] = sum(1 << witness for witness, has in enumerate(filled[column].tolist()) if has)
        for reading in readings[column]:
            columns_of[reading].append(column)

    def swapped(one: int, other: int) -> bool:
        both = one in readings and other in readings
        return both and not present[one] & present[other] and not readings[one].isdisjoint(readings[other])

    moved = np.zeros(len(filled), bool)
    for column, own in readings.items():
        reach = _NEAR if max(map(len, own), default=0) >= _LONG_WORD else 2
        for other in range(column + 1, column + reach + 1):
            if swapped(column, other):
                moved[[column, other]] = True
    for columns in columns_of.values():
        for at, column in enumerate(columns if len(columns) <= _COMMON else ()):
            for other in columns[at + 1 :]:
                first = last = 0
                if not moved[column] and swapped(column, other):
                    while swapped(column + first - 1, other + first - 1) or swapped(
                        column + first - 2, other + first - 2
                    ):
                        first -= 1
                    while swapped(column + last, other + last) or swapped(column + last + 1, other + last + 1):
                        last += 1
                if last - first >= _MOVED_RUN:
                    moved[column + first : column + last] = moved[other + first : other + last] = True
    return moved
