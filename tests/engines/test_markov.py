from itertools import product

import numpy as np
import pytest

from workbench.engines.words.markov import LONGEST_JUMP, forward_backward


@pytest.mark.parametrize("source_picks", [False, True])
def test_posteriors_are_those_of_summing_over_every_alignment(source_picks):
    chance, height, width = np.random.default_rng(0), 3, 4
    odds, jumps = (chance.random(shape, np.float32) + 0.1 for shape in ((height, width), (2, 2 * LONGEST_JUMP + 1)))
    picking = odds if source_picks else odds.T
    steps, states = picking.shape
    expected, total = np.zeros_like(picking), 0
    for picks in product([None, *range(states)], repeat=steps):
        weight, place = 1, 0
        for step, pick in enumerate(picks):
            if pick is not None:
                moves = jumps[0 if step else 1, np.arange(states) - place + LONGEST_JUMP]
                weight, place = weight * moves[pick] / moves.sum() * picking[step, pick], pick
        total += weight
        for step, pick in enumerate(picks):
            if pick is not None:
                expected[step, pick] += weight
    found, bounds = (
        odds.flatten(),
        tuple(np.array([0, n]) for n in (height, width, height * width)),
    )
    counts = forward_backward(np.arange(1), bounds, source_picks, found, np.zeros(4, np.int32), jumps)
    assert found.reshape(height, width) == pytest.approx((expected if source_picks else expected.T) / total, rel=1e-4)
    assert counts.sum() == pytest.approx(found.sum(), rel=1e-4)
