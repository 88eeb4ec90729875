"""The hidden Markov model of word alignment: each word of one side picks a word of the other, or none."""

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel

LONGEST_JUMP = 10  # farther jumps count as this


@kernel
def forward_backward(
    passages: Ints,
    bounds: tuple[Ints, Ints, Ints],
    source_picks: bool,
    odds: Floats,
    classes: Ints,
    jumps: Floats,
    posteriors: Floats,
) -> Floats:
    """Write each cell's posterior, and return the expected count of each jump.

    `odds` are each cell's against the picking word's having no partner. `jumps` has a row for each class of the word
    before: after an article or an auxiliary, the next word tends to stay on the same partner.
    """
    pickers, picked = (bounds[0], bounds[1]) if source_picks else (bounds[1], bounds[0])
    counts = np.zeros(jumps.shape)
    for passage in passages:
        first, last = bounds[2][passage], bounds[2][passage + 1]
        if first == last:
            continue
        steps, states = pickers[passage + 1] - pickers[passage], picked[passage + 1] - picked[passage]
        step_stride, state_stride = (states, 1) if source_picks else (1, steps)
        # `moves[step, states - 1 + d]` weighs a jump of d. A word with no partner keeps the place of the one before.
        moves, shares = np.empty((steps, 2 * states), np.float32), np.empty((steps, states), np.float32)
        placed, linked = np.zeros((steps + 1, states), np.float32), np.zeros((steps, states), np.float32)
        scales, kinds = np.empty(steps, np.float32), np.empty(steps, np.int64)
        placed[0, 0] = 1
        for step in range(steps):
            kinds[step] = classes[pickers[passage] + step - 1] if step else len(jumps) - 1
            _lay_out(jumps[kinds[step]], moves[step], shares[step])
            move, arriving = moves[step], linked[step]
            for state in range(states):
                leaving, onward = placed[step, state] * shares[step, state], move[states - 1 - state :]
                for to in range(states):
                    arriving[to] += leaving * onward[to]
            total = np.float32(1)
            for state in range(states):
                arriving[state] *= odds[first + step * step_stride + state * state_stride]
                total += arriving[state]
            scales[step] = 1 / total
            for state in range(states):
                arriving[state] *= scales[step]
                placed[step + 1, state] = arriving[state] + placed[step, state] * scales[step]

        ahead, weighted, taken = (
            np.ones(states, np.float32),
            np.empty(states, np.float32),
            np.empty(2 * states, np.float32),
        )
        for step in range(steps - 1, -1, -1):
            for state in range(states):
                cell = first + step * step_stride + state * state_stride
                posteriors[cell] = linked[step, state] * ahead[state]
                weighted[state] = odds[cell] * ahead[state] * scales[step]
            taken[:] = 0
            for state in range(states):
                onward, tally = moves[step, states - 1 - state :], taken[states - 1 - state :]
                leaving, total = placed[step, state] * shares[step, state], np.float32(0)
                for to in range(states):
                    total += onward[to] * weighted[to]
                    tally[to] += leaving * weighted[to]
                ahead[state] = total * shares[step, state] + ahead[state] * scales[step]
            for at in range(2 * states - 1):
                counts[kinds[step], _bucket(at - states + 1)] += taken[at] * moves[step, at]
    return counts


@kernel
def _bucket(jump: int) -> int:
    return min(max(jump, -LONGEST_JUMP), LONGEST_JUMP) + LONGEST_JUMP


@kernel
def _lay_out(jumps: Floats, move: Floats, shares: Floats) -> None:
    """The weight of each jump, and for each state what makes the jumps that are open to it sum to 1."""
    states, total = len(shares), 0.0
    for at in range(2 * states - 1):
        jump = at - states + 1
        move[at] = jumps[_bucket(jump)] / (1 if abs(jump) < LONGEST_JUMP else abs(jump) - LONGEST_JUMP + 4)
        total += move[at] - (move[at - states] if at >= states else 0)
        if at >= states - 1:
            shares[2 * states - 2 - at] = 1 / total
