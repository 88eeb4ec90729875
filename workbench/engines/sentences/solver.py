"""One pass of alignment: weigh every step in a band, and choose the path with the most beads expected to be right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, offsets
from workbench.engines.sentences import lattice
from workbench.engines.sentences.features import Evidence, Feature, bead_features, gap_features
from workbench.engines.sentences.lattice import Lattice
from workbench.engines.sentences.runs import Beads
from workbench.engines.sentences.weights import PLAIN, WITH_MODEL
from workbench.engines.threads import side_by_side
from workbench.model.progress import Progress

_STEPS_AT_ONCE = 60_000  # small enough for the processor's cache
_CAUTION = 0.3  # a bead less likely than this is not worth proposing, if a larger one covers it


@dataclass(frozen=True)
class Path:
    """Beads that cover both texts in order."""

    beads: Beads
    confidence: Floats
    certainty: Floats  # that the alignment passes through the point where each bead begins
    support: Floats  # the log-odds that each bead's words and meaning give it

    @classmethod
    def joined(cls, parts: Sequence["Path"]) -> "Path":
        fields = ((*part.sizes, part.confidence, part.certainty, part.support) for part in parts)
        rows, columns, *judgements = map(np.concatenate, zip(*fields, strict=True))
        return cls(Beads(offsets(rows)[:-1], offsets(columns)[:-1], rows, columns), *judgements)

    def head(self, count: int) -> "Path":
        return Path(
            self.beads.pick(slice(count)), self.confidence[:count], self.certainty[:count], self.support[:count]
        )

    @property
    def points(self) -> Ints:
        return np.vstack([[0, 0], np.column_stack([self.beads.rows, self.beads.columns]).cumsum(axis=0)])

    @property
    def firmness(self) -> Floats:
        """From -1 to 1, how far the words support each bead and its neighbours."""
        return np.convolve(np.tanh(self.support / 5), np.full(5, 1 / 5))[2 : len(self.support) + 2]

    @property
    def tempered_confidence(self) -> Floats:
        """The best of several bad paths is still bad, so confidence falls where the words speak against it."""
        return self.confidence * (1 + np.minimum(self.firmness + 0.1, 0) * self.two_sided)

    @property
    def sizes(self) -> tuple[Ints, Ints]:
        return self.beads.rows, self.beads.columns

    @property
    def two_sided(self) -> Flags:
        return (self.beads.rows > 0) & (self.beads.columns > 0)


def lattice_of(evidence: Evidence) -> Lattice:
    source, target = evidence.texts
    scale = evidence.habits.ratio**0.5
    return lattice.build(evidence.band, source.letters * scale, target.letters / scale)


def step_features(evidence: Evidence, steps: Beads) -> Iterator[tuple[Ints, Iterator[Feature]]]:
    """Groups of steps, each with its features."""
    (paired,) = np.nonzero((steps.rows > 0) & (steps.columns > 0))
    for first in range(0, len(paired), _STEPS_AT_ONCE):
        group = paired[first : first + _STEPS_AT_ONCE]
        yield group, bead_features(evidence, steps.pick(group))
    for text, side in zip(evidence.texts, (steps, steps.transposed), strict=True):
        (alone,) = np.nonzero(side.columns == 0)
        yield alone, gap_features(text, side.row[alone])


def solve(evidence: Evidence, progress: Progress, gap_bonus: float = 0.0) -> Path:
    """Leaving a sentence out gains `gap_bonus`, in log-odds."""
    weights = WITH_MODEL if evidence.meaning else PLAIN
    graph = lattice_of(evidence)
    steps = graph.steps
    scores = np.zeros(len(steps.row), np.float32)

    def weigh(job: tuple[Ints, Iterator[Feature]]) -> None:
        group, features = job
        total = np.zeros(len(group), np.float32)
        for name, values in features:
            total += np.float32(weights[name]) * values
        scores[group] = total

    progress.step("Aligning")
    side_by_side(weigh, step_features(evidence, steps))
    scores[~graph.two_sided] += gap_bonus
    taken, _, _ = graph.posteriors(scores, np.full(3, weights["opening a gap"]))
    certainty = np.bincount(graph.start, taken, graph.points).astype(np.float32)
    for side in (steps, steps.transposed):
        # A sentence is just as unpaired wherever the other text stands meanwhile.
        alone = side.columns == 0
        taken[alone] = np.bincount(side.row[alone], taken[alone])[side.row[alone]]
    chosen = graph.best_path(taken - _CAUTION)
    beads, paired = steps.pick(chosen), graph.two_sided[chosen]
    support = np.zeros(len(chosen))
    found = dict(bead_features(evidence, beads.pick(paired)))
    support[paired] = found["lexicon"] + found.get("word vectors", 0)
    return Path(beads, np.minimum(taken[chosen], 1), certainty[graph.start[chosen]], support)
