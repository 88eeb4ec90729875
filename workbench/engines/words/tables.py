"""Counts of how often a type of source word and a type of target word were linked."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, Pairs, kernel
from workbench.engines.word_pairs import number_pairs, spread
from workbench.engines.words.wording import Grid, Types

_NEGLIGIBLE = np.float32(1e-3)


def totals(groups: Ints, values: Floats | Flags, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float32)


def greatest(groups: Ints, values: Floats, count: int) -> Floats:
    """Of each group's values, which are not negative."""
    best = np.zeros(count, values.dtype)
    np.maximum.at(best, groups, values)
    return best


class Counts(NamedTuple):
    pairs: Floats  # by slot
    source: Floats  # by source word, the links of the other words of its type
    target: Floats


class Table:
    def __init__(self, grid: Grid, source: Types, target: Types) -> None:
        self._source, self._target, self._width = source, target, max(len(target.names), 1)
        self.slots, self._keys = number_pairs(source.ids, target.ids, grid.bounds, self._width)
        self._types = tuple(each.astype(np.int32) for each in np.divmod(self._keys, self._width))
        self._sizes = len(source.names), len(target.names)
        self.prior: Floats = np.zeros(len(self._keys), np.float32)

    def by_slot(self, pairs: Pairs) -> Floats:
        keys, which = np.unique(pairs.source.astype(np.int64) * self._width + pairs.target, return_inverse=True)
        return spread(keys, totals(which, pairs.weight, len(keys)), self._keys)

    def count(self, links: "Links") -> Counts:
        pairs, ours, theirs = _count(self.slots, links.weights, self.prior, self._types, self._sizes)
        ours, theirs = ours[self._source.ids] - links.rows, theirs[self._target.ids] - links.columns
        return Counts(pairs, np.maximum(ours, 0), np.maximum(theirs, 0))

    def others(self, counts: Counts, links: "Links", cells: Ints) -> Floats:
        """For each cell, how often its two types were linked elsewhere."""
        return np.maximum(counts.pairs[self.slots[cells]] - links.weights[cells], 0)


class Links:
    """A weight for each cell, with the sums for each source word and each target word."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self.weights = grid, np.zeros(len(grid.rows), np.float32)
        self.rows, self.columns = (np.zeros(len(text.passages), np.float32) for text in (grid.source, grid.target))

    def sum_up(self, passages: Ints) -> None:
        """After these passages' weights have changed."""
        _sum_up(passages, self._grid.bounds, self.weights, self.rows, self.columns)


@kernel
def _sum_up(passages: Ints, bounds: tuple[Ints, Ints, Ints], weights: Floats, rows: Floats, columns: Floats) -> None:
    for passage in passages:
        sums, cell = columns[bounds[1][passage] : bounds[1][passage + 1]], bounds[2][passage]
        if cell == bounds[2][passage + 1]:
            continue
        sums[:] = 0
        for row in range(bounds[0][passage], bounds[0][passage + 1]):
            line, total = weights[cell : cell + len(sums)], np.float32(0)
            for column in range(len(sums)):
                weight = line[column] if line[column] > _NEGLIGIBLE else np.float32(0)
                sums[column] += weight
                total += weight
            rows[row] = total
            cell += len(sums)


@kernel
def _count(
    slots: Ints, weights: Floats, prior: Floats, types: tuple[Ints, ...], sizes: tuple[int, int]
) -> tuple[Floats, Floats, Floats]:
    """By slot, by source type and by target type."""
    pairs, ours, theirs = prior.copy(), np.zeros(sizes[0]), np.zeros(sizes[1])
    for cell in range(len(weights)):
        if weights[cell] > _NEGLIGIBLE:
            pairs[slots[cell]] += weights[cell]
    for slot in range(len(pairs)):
        ours[types[0][slot]] += pairs[slot]
        theirs[types[1][slot]] += pairs[slot]
    return pairs, ours.astype(np.float32), theirs.astype(np.float32)
