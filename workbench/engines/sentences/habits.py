"""How this translator handles length, sentence breaks and punctuation, as the current alignment shows it."""

from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Floats, Ints
from workbench.engines.sentences.prose import Ending, Prose
from workbench.engines.sentences.runs import LONGEST_RUN, Beads

# The general expectation counts as this many beads, so that a short text cannot talk itself into anything.
_PRIOR_BEADS = 25
_USUAL_SPREAD = 0.16
_SHORT_SENTENCE = 80  # letters; below this the ratio of two lengths scatters widely


@dataclass(frozen=True)
class Habits:
    ratio: float  # target letters to a source letter
    spread: float
    shapes: Floats  # log-probability by the number of sentences on each side
    endings: Floats  # log-odds against chance that two endings close a bead together
    breaks: Floats  # the same for ending a paragraph or not

    def lengths(self, source: Prose, target: Prose, beads: Beads) -> tuple[Floats, Floats]:
        """Of each bead's two sides, on one scale."""
        ours = source.letters[beads.row + beads.rows] - source.letters[beads.row]
        theirs = target.letters[beads.column + beads.columns] - target.letters[beads.column]
        return (ours * self.ratio**0.5).astype(np.float32), (theirs / self.ratio**0.5).astype(np.float32)

    def misfit(self, ours: Floats, theirs: Floats) -> Floats:
        """In standard deviations."""
        return np.log(theirs / ours) / (self.spread * np.sqrt(1 + 2 * _SHORT_SENTENCE / (ours + theirs)))


def expected_habits(source: Prose, target: Prose, ratio: float) -> Habits:
    sentences_each = ratio * (source.letters[-1] / source.count) / (target.letters[-1] / target.count)
    rows, columns = np.indices((LONGEST_RUN + 1, LONGEST_RUN + 1))
    shapes = np.exp(-1.4 * (rows + columns) + 1.2 * np.clip(np.log(sentences_each), -1, 1) * (columns - rows))
    shapes *= (rows > 0) & (columns > 0)
    return Habits(
        ratio, _USUAL_SPREAD, np.log(shapes / shapes.sum() + 1e-9), np.zeros((len(Ending),) * 2), np.zeros((2, 2))
    )


def observed_habits(source: Prose, target: Prose, beads: Beads, weights: Floats, earlier: Habits) -> Habits:
    if weights.sum() < 1:
        return earlier
    ours, theirs = earlier.lengths(source, target, beads)
    trust = float(weights.sum() / (weights.sum() + _PRIOR_BEADS))
    correction = float((theirs @ weights + 200) / (ours @ weights + 200))
    expected = expected_habits(source, target, earlier.ratio * correction)
    misfit = np.minimum(np.abs(expected.misfit(ours * correction, theirs)), 4)
    spread = _USUAL_SPREAD * (1 - trust + trust * 1.3 * float(np.average(misfit, weights=weights)))

    shapes = np.exp(expected.shapes) * _PRIOR_BEADS
    np.add.at(shapes, (beads.rows, beads.columns), weights)
    our_last, their_last = beads.row + beads.rows - 1, beads.column + beads.columns - 1

    def against_chance(our_kinds: Ints, their_kinds: Ints, kinds: int) -> Floats:
        together = np.zeros((kinds, kinds))
        np.add.at(together, (our_kinds[our_last], their_kinds[their_last]), weights)
        shares = [np.bincount(each, minlength=kinds) / len(each) for each in (our_kinds, their_kinds)]
        return np.log((together + 3) / (np.outer(*shares) * weights.sum() + 3))

    endings = against_chance(source.endings, target.endings, len(Ending))
    breaks = against_chance(source.ends_paragraph, target.ends_paragraph, 2)
    return Habits(expected.ratio, spread, np.log(shapes / shapes.sum()), endings, breaks)
