"""A sparse chain of sentence pairs that tells the band where to run."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, Pairs, distinct, kernel, offsets, ranges
from workbench.engines.stems import Stems

_PAIRS_PER_SENTENCE = 60  # the rarest clues are used until they suggest this many pairs
_KEPT_PER_SENTENCE = 4
_CITATION_WEIGHT = 8.0
_USUAL_RATIO = 1.2
_STRIDE = 4  # anchors, over which the ratio is measured
_SUSPECT_RATIO = 1.9
_BEYOND_CHANCE = 1.4
_LOOKBACK = 300
_JUMP_COST = 12.0
_DRIFT = 6.0  # over n letters, a translation drifts from its source by about this times the root of n


def word_clues(source: Stems, target: Stems, equivalents: Pairs) -> Pairs:
    """Pairs of sentences that share rare equivalent stems, weighted by the log-odds against chance."""
    rows, columns = len(source.sizes), len(target.sizes)
    our_bounds, ours = _sentences_by_stem(source)
    their_bounds, theirs = _sentences_by_stem(target)
    our_counts, their_counts = np.diff(our_bounds)[equivalents.source], np.diff(their_bounds)[equivalents.target]
    sizes = our_counts * their_counts
    order = np.argsort(sizes / equivalents.weight, kind="stable")
    order = order[np.cumsum(sizes[order]) <= _PAIRS_PER_SENTENCE * (rows + columns)]
    found, strengths = [], []
    # In blocks: repeat and cumsum hold the GIL, which on millions of pairs stalls the window.
    for block in np.split(order, np.flatnonzero(np.diff(np.cumsum(sizes[order]) >> 20)) + 1):
        clue = np.repeat(block, sizes[block])
        our_place, their_place = np.divmod(ranges(np.zeros_like(block), sizes[block]), their_counts[clue])
        row = ours[our_bounds[equivalents.source[clue]] + our_place]
        column = theirs[their_bounds[equivalents.target[clue]] + their_place]
        rarity = np.minimum(rows / our_counts[clue], columns / their_counts[clue])
        found.append(row * columns + column)
        strengths.append(np.log1p(0.3 * equivalents.weight[clue] * rarity))
    pairs, weights = _totals(np.concatenate(found), np.concatenate(strengths))
    row, column = np.divmod(pairs, columns)
    # Long sentences share something with everything.
    chance = source.sizes[row] * target.sizes[column] / (source.sizes.mean() * target.sizes.mean())
    return Pairs(row, column, weights - np.log1p(chance))


def citation_clues(source_units: Ints, target_units: Ints) -> Pairs:
    units, ours, theirs = np.intersect1d(source_units, target_units, return_indices=True)
    shared = units >= 0
    return Pairs(ours[shared], theirs[shared], np.full(shared.sum(), _CITATION_WEIGHT))


def meaning_clues(source: Floats, target: Floats) -> Pairs:
    """Each sentence with the nearest in meaning, weighted by how far that stands out."""
    alike = source @ target.T
    alike -= (alike.mean(axis=0) + alike.mean(axis=1, keepdims=True)) / 2
    alike /= alike.std() + 1e-6
    row = np.append(np.arange(len(source)), alike.argmax(axis=0))
    column = np.append(alike.argmax(axis=1), np.arange(len(target)))
    return Pairs(row, column, np.clip(alike[row, column], 0, 5) ** 2 / 4)


class Chain(NamedTuple):
    points: Ints  # pairs (i, j) that rise on both sides
    score: float
    ratio: float  # target letters to a source letter


def best_chain(clues: list[Pairs], source_letters: Floats, target_letters: Floats) -> Chain:
    """The pairs that weigh most and keep the two texts best in step."""
    row, column, weights, x, y, spacing = _strongest(clues, source_letters, target_letters)
    columns = len(target_letters) - 1

    def chain(ratio: float) -> Chain:
        chosen, score = _chain(row, column, x * ratio, y, weights, columns, spacing * ratio, False)
        if len(chosen) >= 3 * _STRIDE:
            across, down = (places[chosen[_STRIDE:]] - places[chosen[:-_STRIDE]] for places in (x, y))
            ratio = float(np.median(down / across))
        if len(chosen) and ratio > _SUSPECT_RATIO:
            # Notes between the anchors pass for a wordy translation, but do not lengthen the anchors themselves.
            own = np.median(np.diff(target_letters)[column[chosen]] / np.diff(source_letters)[row[chosen]])
            ratio = float(np.clip(own * _USUAL_RATIO, _USUAL_RATIO, ratio))
        return Chain(np.column_stack([row[chosen], column[chosen]]), score, ratio)

    # The ratio of the whole texts is spoilt by whatever only one of them has.
    overall = float(target_letters[-1] / source_letters[-1])
    whole, usual = chain(overall), chain(_USUAL_RATIO)
    best = chain(usual.ratio if usual.score > whole.score + _JUMP_COST / 4 else whole.ratio)
    # Chance makes chains too, and makes them as well with the target read backwards.
    _, chance = _chain(row, columns - 1 - column, x * best.ratio, -y, weights, columns, spacing * best.ratio, False)
    if best.score < _BEYOND_CHANCE * chance + _JUMP_COST:
        return Chain(best.points[:0], 0, overall)
    return best


def wandering_chain(clues: list[Pairs], source_letters: Floats, target_letters: Floats, ratio: float) -> Ints:
    """Pairs (j, i) that rise in the target, and may jump to anywhere in the source."""
    turned = [Pairs(each.target, each.source, each.weight) for each in clues]
    row, column, weights, x, y, spacing = _strongest(turned, target_letters, source_letters)
    chosen, _ = _chain(row, column, x, y * ratio, weights, len(source_letters) - 1, spacing, True)
    return np.column_stack([row[chosen], column[chosen]])


def _strongest(
    clues: list[Pairs], source_letters: Floats, target_letters: Floats
) -> tuple[Ints, Ints, Floats, Floats, Floats, float]:
    """Each row's best few pairs, with their weights and their places in letters; and a row's usual length."""
    columns = len(target_letters) - 1
    row, column, each = Pairs.joined(clues)
    pairs, weight = _totals(row * columns + column, each)
    row, column = np.divmod(pairs, columns)
    order = np.lexsort((-weight, row))
    rank = np.arange(len(order)) - np.searchsorted(row, row[order])
    kept = order[(rank < _KEPT_PER_SENTENCE) & (weight[order] > 0)]
    row, column, weights = row[kept], column[kept], weight[kept].astype(float)
    x, y = (
        (source_letters[row] + source_letters[row + 1]) / 2,
        (target_letters[column] + target_letters[column + 1]) / 2,
    )
    spacing = float(source_letters[-1]) / (len(source_letters) - 1)
    return row, column, weights, x, y, spacing


def _totals(keys: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """The distinct keys and their summed weights. np.unique's inverse would hold the GIL."""
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    return keys[firsts], np.add.reduceat(weights[order], firsts)


def _sentences_by_stem(stems: Stems) -> tuple[Ints, Ints]:
    count = np.int64(len(stems.sizes))
    stem, sentence = np.divmod(distinct(stems.ids * count + stems.sentence_of_word), count)
    return offsets(np.bincount(stem, minlength=len(stems.examples))), sentence


@kernel
def _chain(
    row: Ints, column: Ints, x: Floats, y: Floats, weight: Floats, columns: int, spacing: float, anywhere: bool
) -> tuple[Ints, float]:
    """Near pairs pay for their drift. A Fenwick tree over the columns finds the best far one to jump from."""
    best, previous = np.zeros(len(row) + 1), np.full(len(row), -1)
    tree = np.full(columns + 1, -1)
    entered = 0
    for pair in range(len(row)):
        while row[entered] < row[pair]:
            node = column[entered] + 1
            while node <= columns:
                if best[entered] > best[tree[node]]:
                    tree[node] = entered
                node += node & -node
            entered += 1
        score, node = 0.0, columns if anywhere else column[pair]
        while node:
            if best[tree[node]] - _JUMP_COST > score:
                score, previous[pair] = best[tree[node]] - _JUMP_COST, tree[node]
            node -= node & -node
        for earlier in range(max(entered - _LOOKBACK, 0), entered):
            if column[earlier] < column[pair] and best[earlier] > score:
                across, down = x[pair] - x[earlier], y[pair] - y[earlier]
                usual = _DRIFT * np.sqrt(across) + 0.1 * across + spacing / 2
                cost = 1.5 * np.log1p(((across - down) / usual) ** 2) + 0.7 * np.log1p(across / spacing)
                if best[earlier] - cost > score:
                    score, previous[pair] = best[earlier] - cost, earlier
        best[pair] = score + weight[pair]
    chosen, length = np.empty(len(row), np.int64), 0
    pair = int(np.argmax(best)) if best.max() > 0 else -1
    while pair >= 0:
        chosen[length] = pair
        pair = previous[pair]
        length += 1
    return chosen[:length][::-1].copy(), best.max()
