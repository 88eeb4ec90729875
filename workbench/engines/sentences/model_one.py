"""IBM Model 1 in both directions at once, counting a link as far as both believe in it.

It is trained several times over in one sweep, each time without one fold of the beads.
"""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, Pairs, kernel, offsets, ranges
from workbench.engines.stems import Stems
from workbench.engines.threads import side_by_side
from workbench.engines.word_pairs import number_pairs, spread

FOLDS = 8  # as many as one vector instruction holds
_ROUNDS = 4
_MOST_WORD_PAIRS = 12_000_000  # more text than this teaches little and costs memory
_MOST_BEAD_PAIRS = 40_000
_LEAST_COUNT = 0.05
_DIAGONAL_PULL = 2.0  # words tend to keep their place in the sentence

Seen = tuple[Floats, Floats]  # for each text, how often each stem occurred


class Counts(NamedTuple):
    """`links` and both of `seen` have a column for each fold."""

    stems: tuple[Ints, Ints]
    links: Floats  # how often each pair of stems translate each other
    seen: Seen


def count_links(source: Stems, target: Stems, members: tuple[Ints, Ints], weights: Floats, prior: Pairs) -> Counts:
    """`members` has a row of sentences over a row of their beads; `weights` has each bead's in each fold."""
    count, their_stems = len(weights), max(len(target.examples), 1)
    ours, our_sizes = _words_by_bead(source, members[0], count)
    theirs, their_sizes = _words_by_bead(target, members[1], count)
    pairs = our_sizes * their_sizes
    pairs[pairs > _MOST_BEAD_PAIRS] = 0
    pairs[np.arange(count) % (1 + pairs.sum() // _MOST_WORD_PAIRS) > 0] = 0
    weights = (weights * (pairs > 0)[:, None]).astype(np.float32)

    bounds = (offsets(our_sizes), offsets(their_sizes), offsets(pairs))
    slots, keys = number_pairs(ours, theirs, bounds, their_stems)
    seen = (
        _seen(ours, bounds[0], weights, len(source.examples)),
        _seen(theirs, bounds[1], weights, len(target.examples)),
    )
    head_start = spread(prior.source * their_stems + prior.target, prior.weight, keys)
    links = _learn_links((ours, theirs), bounds, weights, slots, head_start, seen)
    kept = np.einsum("pf->p", links) > _LEAST_COUNT * FOLDS
    return Counts(np.divmod(keys[kept], their_stems), links[kept], seen)


def _words_by_bead(stems: Stems, members: Ints, count: int) -> tuple[Ints, Ints]:
    sentences, beads = members[:, np.argsort(members[1], kind="stable")]
    sizes = stems.sizes[sentences]
    return stems.ids[ranges(stems.bounds[sentences], sizes)], np.bincount(beads, sizes, count).astype(np.int64)


@kernel
def _seen(words: Ints, bounds: Ints, weights: Floats, stems: int) -> Floats:
    seen = np.zeros((stems, FOLDS), np.float32)
    for bead in range(len(weights)):
        for word in words[bounds[bead] : bounds[bead + 1]]:
            for fold in range(FOLDS):
                seen[word, fold] += weights[bead, fold]
    return seen


def _learn_links(
    words: tuple[Ints, Ints], bounds: tuple[Ints, Ints, Ints], weights: Floats, slots: Ints, prior: Floats, seen: Seen
) -> Floats:
    """The beads are counted in two halves, whatever the number of cores, so that the sums come out the same."""
    middle = int(np.searchsorted(bounds[2], bounds[2][-1] // 2))
    halves = [(0, middle), (middle, len(weights))]
    known, *counts = np.zeros((3, len(prior), FOLDS), np.float32)
    shares = np.ones_like(seen[0]), np.ones_like(seen[1])

    def count(half: int) -> None:
        counts[half][:] = 0
        _expect_links(words, bounds, halves[half], weights, slots, known, shares, counts[half])

    for turn in range(_ROUNDS):
        known += (prior + np.float32(1e-4 if turn else 0.3))[:, None]
        side_by_side(count, (0, 1))
        np.add(counts[0], counts[1], out=known)
        shares = 1 / (seen[0] + 2), 1 / (seen[1] + 2)
    return known


@kernel
def _expect_links(
    words: tuple[Ints, Ints],
    bounds: tuple[Ints, Ints, Ints],
    beads: tuple[int, int],
    weights: Floats,
    slots: Ints,
    known: Floats,
    shares: Seen,
    counts: Floats,
) -> None:
    """Add to `counts` the links that these beads are expected to hold, given how well each pair is `known`."""
    our_bounds, their_bounds, pair_bounds = bounds
    strength = np.empty((_MOST_BEAD_PAIRS, FOLDS), np.float32)
    for bead in range(beads[0], beads[1]):
        pairs = slots[pair_bounds[bead] : pair_bounds[bead + 1]]
        if not len(pairs):
            continue
        # Fetched first and all together, so that the waits for memory overlap.
        for pair in range(len(pairs)):
            for fold in range(FOLDS):
                strength[pair, fold] = known[np.uint32(pairs[pair]), fold]
        left = shares[0][words[0][our_bounds[bead] : our_bounds[bead + 1]]]
        right = shares[1][words[1][their_bounds[bead] : their_bounds[bead + 1]]]
        rows, columns = np.full_like(left, 0.01), np.full_like(right, 0.01)
        for i in range(len(left)):
            for j in range(len(right)):
                pair, distance = i * len(right) + j, abs((i + 0.5) / len(left) - (j + 0.5) / len(right))
                nearness = np.float32(1 / (1 + _DIAGONAL_PULL * distance) ** 2)
                for fold in range(FOLDS):
                    value = strength[pair, fold] = strength[pair, fold] * nearness
                    rows[i, fold] += value * right[j, fold]
                    columns[j, fold] += value * left[i, fold]
        # The geometric mean of the two directions' posteriors falls into a factor for each word.
        left, right = np.sqrt(left / rows) * weights[bead], np.sqrt(right / columns)
        for i in range(len(left)):
            for j in range(len(right)):
                for fold in range(FOLDS):
                    strength[i * len(right) + j, fold] *= left[i, fold] * right[j, fold]
        for pair in range(len(pairs)):
            for fold in range(FOLDS):
                counts[np.uint32(pairs[pair]), fold] += strength[pair, fold]
