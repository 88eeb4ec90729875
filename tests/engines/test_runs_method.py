import numpy as np
import pytest

from workbench.engines.sentences.beads import Bead
from workbench.engines.sentences.published import align_runs
from workbench.model.records import Segment


class SummingEncoder:
    """Each word is the number of a random vector."""

    vectors = np.random.default_rng(0).normal(size=(3000, 128))

    def __init__(self):
        self.chance = np.random.default_rng(1)

    def sentence_vectors(self, sentences, progress):
        exact = np.array([self.vectors[list(map(int, sentence.split()))].sum(axis=0) for sentence in sentences])
        noise = self.chance.normal(size=exact.shape)
        return exact / np.linalg.norm(exact, axis=1, keepdims=True) + 0.02 * noise


def parallel(count):
    source, target, truth = [], [], []
    for number in range(count):
        words = [str(3 * number + step) for step in range(3)]
        whole = [" ".join(words)]
        ours, theirs = {2: (whole, words), 5: (words, whole)}.get(number % 10, (whole, whole))
        sides = [tuple(range(len(text), len(text) + len(new))) for text, new in ((source, ours), (target, theirs))]
        truth.append(Bead(*sides))
        source += map(Segment, ours)
        target += map(Segment, theirs)
    return source, target, truth


@pytest.mark.parametrize("count", [1, 30, 700])
def test_runs_are_paired(count):
    source, target, truth = parallel(count)
    assert align_runs(source, target, (), SummingEncoder()).beads == truth


@pytest.mark.parametrize("count", [30, 700])
def test_no_bead_crosses_a_fixed_one(count):
    source, target, _ = parallel(count)
    beads = align_runs(source, target, [Bead((10,), (30,))], SummingEncoder()).beads
    assert [i for bead in beads for i in bead.source] == [i for i in range(len(source)) if i != 10]
    assert [j for bead in beads for j in bead.target] == [j for j in range(len(target)) if j != 30]
    assert all((i < 10) == (j < 30) for bead in beads for i in bead.source for j in bead.target)
