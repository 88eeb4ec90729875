"""Counts of how often a type of source word and a type of target word were linked."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints
from workbench.engines.cognates import Pairs
from workbench.engines.word_pairs import number_pairs, spread
from workbench.engines.words.wording import Grid, Types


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
        counts = totals(self.slots[links.cells], links.weights[links.cells], len(self._keys)) + self.prior
        ours = totals(self._source_types, counts, len(self._source.names))[self._source.ids] - links.rows
        theirs = totals(self._target_types, counts, len(self._target.names))[self._target.ids] - links.columns
        return Counts(
            *(np.maximum(each, 0) for each in (counts[self.slots[cells]] - links.weights[cells], ours, theirs))
        )


class Links:
    """A weight for each cell, with the sums for each source word and each target word."""

    _NEGLIGIBLE = 1e-3

    def __init__(self, grid: Grid, weights: Floats) -> None:
        self.weights = weights
        self.cells = np.flatnonzero(weights > self._NEGLIGIBLE)
        kept = weights[self.cells]
        self.rows = totals(grid.rows[self.cells], kept, len(grid.source.forms.ids))
        self.columns = totals(grid.columns[self.cells], kept, len(grid.target.forms.ids))
