"""An alignment of whole texts, whose beads may cross and may skip sentences."""

from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints

Sentences = tuple[Ints, Ints]  # some of the source's, and some of the target's


@dataclass(frozen=True)
class Matching:
    beads: tuple[Ints, Ints]  # for each sentence of each text, the number of its bead or -1
    confidence: Floats  # by bead; a number may have fallen out of use

    @classmethod
    def empty(cls, rows: int, columns: int) -> "Matching":
        return cls((np.full(rows, -1), np.full(columns, -1)), np.empty(0))

    @property
    def two_sided(self) -> Flags:
        ours, theirs = (np.bincount(beads[beads >= 0], minlength=len(self.confidence)) > 0 for beads in self.beads)
        return ours & theirs

    @property
    def of_pairs(self) -> tuple[Ints, Ints]:
        """As `beads`, but -1 for each sentence with no partner."""
        paired = np.append(self.two_sided, False)
        ours, theirs = (np.where(paired[beads], beads, -1) for beads in self.beads)
        return ours, theirs

    def with_beads(self, sentences: Sentences, sizes: tuple[Ints, Ints], confidence: Floats) -> "Matching":
        """Share these sentences out among new beads, each taking so many from each text."""
        numbers = len(self.confidence) + np.arange(len(confidence))
        ours, theirs = (beads.copy() for beads in self.beads)
        ours[sentences[0]], theirs[sentences[1]] = (np.repeat(numbers, counts) for counts in sizes)
        return Matching((ours, theirs), np.append(self.confidence, confidence))
