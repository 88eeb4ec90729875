"""The hidden Markov model of word alignment: each word of one side picks a word of the other, or none."""

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel

LONGEST_JUMP = 10  # farther jumps count as this
_LEAST_LIKELY = 3e-4  # of a place from which jumps are followed


@kernel
def forward_backward(
    chunk: Ints,
    bounds: tuple[Ints, Ints, Ints],
    source_picks: bool,
    odds: Floats,
    classes: Ints,
    jumps: Floats,
) -> Floats:
    """Write each cell's posterior over its odds, and return the expected count of each jump.

    `odds` are each cell's against the picking word's having no partner. `jumps` has a row for each class of the word
    before: after an article or an auxiliary, the next word tends to stay on the same partner.
    """
    pickers, picked = (bounds[0], bounds[1]) if source_picks else (bounds[1], bounds[0])
    passages = [passage for passage in chunk if bounds[2][passage] < bounds[2][passage + 1]]
    counts, longest, widest = np.zeros(jumps.shape), 1, 1
    for passage in passages:
        longest = max(longest, pickers[passage + 1] - pickers[passage])
        widest = max(widest, picked[passage + 1] - picked[passage])
    moves, running = _laid_out(jumps, widest)
    # A word with no partner keeps the place of the one before. `live` lists the places likely enough to follow.
    live, lives = np.zeros((longest + 1, widest), np.int32), np.ones(longest + 1, np.int32)
    linked, leaving, shares = np.empty((3, longest, widest), np.float32)
    placed, ahead, weighted = np.empty((3, widest), np.float32)
    scales, kinds = np.empty(longest, np.float32), np.empty(longest, np.int32)
    for passage in passages:
        steps, states = pickers[passage + 1] - pickers[passage], picked[passage + 1] - picked[passage]
        first, (step_stride, state_stride) = bounds[2][passage], (states, 1) if source_picks else (1, steps)
        placed[:] = 0
        placed[0] = 1
        for step in range(steps):
            kind = kinds[step] = classes[pickers[passage] + step - 1] if step else len(jumps) - 1
            for to in range(states):
                linked[step, to] = 0
            for at in range(lives[step]):
                state = live[step, at]
                shares[step, at] = 1 / (running[kind, widest - state + states] - running[kind, widest - state])
                leaving[step, at] = mass = placed[state] * shares[step, at]
                for to in range(np.uint32(states)):
                    linked[step, to] += mass * moves[kind, np.uint32(widest - state) + to]
            total = np.float32(1)
            for to in range(states):
                linked[step, to] *= odds[first + step * step_stride + to * state_stride]
                total += linked[step, to]
            scale, count = np.float32(1) / total, 0
            for to in range(states):
                linked[step, to] *= scale
                placed[to] = linked[step, to] + placed[to] * scale
                live[step + 1, count] = to
                count += placed[to] > _LEAST_LIKELY
            scales[step], lives[step + 1] = scale, count

        ahead[:] = 1
        for step in range(steps - 1, -1, -1):
            kind, row = kinds[step], first + step * step_stride
            for to in range(states):
                weighted[to] = odds[row + to * state_stride] * ahead[to] * scales[step]
                odds[row + to * state_stride] = linked[step, to] * ahead[to]
                ahead[to] *= scales[step]
            for at in range(lives[step]):
                state, total = live[step, at], np.float32(0)
                for other in range(lives[step + 1]):
                    to = live[step + 1, other]
                    flow = moves[kind, widest - state + to] * weighted[to]
                    counts[kind, _bucket(to - state)] += leaving[step, at] * flow
                    total += flow
                ahead[state] += total * shares[step, at]
    return counts


@kernel
def _bucket(jump: int) -> int:
    return min(max(jump, -LONGEST_JUMP), LONGEST_JUMP) + LONGEST_JUMP


@kernel
def _laid_out(jumps: Floats, widest: int) -> tuple[Floats, Floats]:
    """For each class, the weight of a jump of d at `widest + d`, and the sum of the weights before it."""
    moves, running = np.empty((len(jumps), 2 * widest), np.float32), np.zeros((len(jumps), 2 * widest + 1))
    for kind in range(len(jumps)):
        for at in range(2 * widest):
            jump = at - widest
            sharers = 1 if abs(jump) < LONGEST_JUMP else abs(jump) - LONGEST_JUMP + 4
            moves[kind, at] = jumps[kind, _bucket(jump)] / sharers
            running[kind, at + 1] = running[kind, at] + moves[kind, at]
    return moves, running
