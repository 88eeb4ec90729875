"""Counts of how often a type of source word and a type of target word were linked."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.cognates import Pairs
from workbench.engines.word_pairs import number_pairs, spread
from workbench.engines.words.wording import Grid, Types

_NEGLIGIBLE = 1e-3


def totals(groups: Ints, values: Floats, count: int) -> Floats:
    return np.bincount(groups, values, count).astype(np.float32)


class Counts(NamedTuple):
    """Each leaves out the links of the very cell or word that it is for, so that no link vouches for itself."""

    pair: Floats  # by cell
    source: Floats  # by source word, the links of its type
    target: Floats


class Table:
    def __init__(self, grid: Grid, source: Types, target: Types) -> None:
        self._source, self._target, self._width = source, target, max(len(target.names), 1)
        self.slots, self._keys = number_pairs(source.ids, target.ids, grid.bounds, self._width)
        self._source_types, self._target_types = np.divmod(self._keys, self._width)
        self.prior: Floats = np.zeros(len(self._keys), np.float32)

    def by_slot(self, pairs: Pairs) -> Floats:
        keys, which = np.unique(pairs.source.astype(np.int64) * self._width + pairs.target, return_inverse=True)
        return spread(keys, totals(which, pairs.weight, len(keys)), self._keys)

    def count(self, links: "Links", cells: Ints | slice = slice(None)) -> Counts:
        counts = _count(self.slots, links.weights, links.cells, self.prior)
        ours = totals(self._source_types, counts, len(self._source.names))[self._source.ids] - links.rows
        theirs = totals(self._target_types, counts, len(self._target.names))[self._target.ids] - links.columns
        pair = _others(counts, self.slots[cells], links.weights[cells])
        return Counts(pair, np.maximum(ours, 0), np.maximum(theirs, 0))


class Links:
    """A weight for each cell, with the sums for each source word and each target word."""

    def __init__(self, grid: Grid, weights: Floats) -> None:
        self.weights = weights
        self.rows, self.columns = (np.zeros(len(text.passages), np.float32) for text in (grid.source, grid.target))
        self.cells = _sum_up(weights, grid.rows, grid.columns, self.rows, self.columns)


@kernel
def _sum_up(weights: Floats, rows: Ints, columns: Ints, row_sums: Floats, column_sums: Floats) -> Ints:
    """Gives the cells whose weight is not negligible."""
    cells, count = np.empty(len(weights), np.int32), 0
    for cell, weight in enumerate(weights):
        if weight > _NEGLIGIBLE:
            row_sums[rows[cell]] += weight
            column_sums[columns[cell]] += weight
            cells[count] = cell
            count += 1
    return cells[:count]


@kernel
def _count(slots: Ints, weights: Floats, cells: Ints, prior: Floats) -> Floats:
    counts = prior.copy()
    for cell in cells:
        counts[slots[cell]] += weights[cell]
    return counts


@kernel
def _others(counts: Floats, slots: Ints, weights: Floats) -> Floats:
    others = np.empty(len(slots), np.float32)
    for cell, slot in enumerate(slots):
        others[cell] = max(counts[slot] - weights[cell], 0)
    return others
