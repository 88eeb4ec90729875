"""Evidence that a sentence belongs with a run of the other text's sentences, for every run in a band.

A table has a row for each cell of the band, where the run begins, and a column for each length of run.
"""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, kernel
from workbench.engines.band import Band

LONGEST_RUN = 8


class Beads(NamedTuple):
    """Each bead joins `rows` source sentences from `row` on with `columns` target sentences from `column` on."""

    row: Ints
    column: Ints
    rows: Ints
    columns: Ints

    @property
    def transposed(self) -> "Beads":
        return Beads(self.column, self.row, self.columns, self.rows)

    def pick(self, which: Ints | slice | Flags) -> "Beads":
        return Beads(*(values[which] for values in self))


def word_evidence(affinities: Floats, untranslated: Floats, bounds: Ints, other_sizes: Ints, band: Band) -> Floats:
    """The log-odds that the run holds translations of the sentence's words, against its holding them by chance."""
    return _word_evidence(affinities, untranslated, bounds, other_sizes, band.low, band.high, band.bounds)


def over_members(table: Floats, band: Band, beads: Beads) -> tuple[Floats, Floats]:
    """For each bead, the sum and the least of the evidence for its sentences on the band's side."""
    return _over_members(table, band.low, band.bounds, *beads)


@kernel
def _word_evidence(
    affinities: Floats, untranslated: Floats, bounds: Ints, other_sizes: Ints, low: Ints, high: Ints, cells: Ints
) -> Floats:
    table = np.zeros((cells[-1], LONGEST_RUN), np.float32)
    start = 0
    for sentence in range(len(low)):
        width = high[sentence] - low[sentence]
        shares = np.zeros((LONGEST_RUN, width))
        for column in range(width):
            size = 0
            for length in range(min(LONGEST_RUN, width - column)):
                size += other_sizes[low[sentence] + column + length]
                shares[length, column] = 1 / max(size, 1)
        odds, totals = np.ones((LONGEST_RUN, width)), np.zeros(width)
        for word in range(bounds[sentence], bounds[sentence + 1]):
            totals[:] = 0
            for length in range(min(LONGEST_RUN, width)):
                for column in range(width - length):
                    totals[column] += affinities[start + column + length]
                    odds[length, column] *= untranslated[word] + totals[column] * shares[length, column]
            start += width
            # Logarithms are dear, so they are taken only before the product could overflow.
            if word % 48 == 0 or word == bounds[sentence + 1] - 1:
                for column in range(width):
                    for length in range(min(LONGEST_RUN, width - column)):
                        table[cells[sentence] + column, length] += np.log(odds[length, column])
                odds[:] = 1
    return table


@kernel
def _over_members(
    table: Floats, low: Ints, cells: Ints, row: Ints, column: Ints, rows: Ints, columns: Ints
) -> tuple[Floats, Floats]:
    sums, least = np.zeros(len(row), np.float32), np.full(len(row), np.inf, np.float32)
    for bead in range(len(row)):
        for member in range(row[bead], row[bead] + rows[bead]):
            value = table[cells[member] + column[bead] - low[member], columns[bead] - 1]
            sums[bead] += value
            least[bead] = min(least[bead], value)
    return sums, least
