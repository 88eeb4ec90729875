"""Aligns one more witness with the columns of those that are already collated.

A table has a row for each column of the collation and holds, for each witness, the number of a word type or `GAP`.
"""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, distinct, kernel, longest_rising
from workbench.engines.band import along_anchors

GAP = -1
LONGEST_WORD = 62  # letters that are compared: one machine word holds them
ALPHABET = 256

_RADIUS, _WIDEST = 14, 200
_ANCHOR_DRIFT = 12  # words by which an anchor's diagonal may differ from a neighbour's
_SAME, _SUBSTITUTED = 3.0, -0.5
_ALIKE_FROM = 0.5  # the share of letters in common
_OPENING, _EXTENDING = 1.0, 0.15  # a lacuna or a long addition costs little more than a short one


class Spelling(NamedTuple):
    """The letters of every word type, end to end."""

    letters: Ints
    bounds: Ints


def place_words(table: Ints, words: Ints, spelling: Spelling) -> tuple[Ints, Ints]:
    """For each column of the enlarged collation, the old column and the new witness's word; either may be `GAP`."""
    if not (len(table) and len(words)):
        return (
            np.append(np.arange(len(table)), np.full(len(words), GAP)),
            np.append(np.full(len(table), GAP), np.arange(len(words))),
        )
    presence = (table != GAP).mean(axis=1)
    points = _anchors(table, words, len(spelling.bounds))
    band = along_anchors(points, np.arange(len(words) + 1.0), np.append(0, presence.cumsum()), _RADIUS, _WIDEST)
    low, high = np.append(0, band.low), np.append(band.high, len(table))
    return _align(table, presence, words, spelling, low, np.maximum(high, np.append(low[1:], 0)))


def _anchors(table: Ints, words: Ints, types: int) -> Ints:
    """Pairs (word, column) where two words in a row occur once in the new witness, and once in another."""
    ours, places = _unique_bigrams(words, types)
    keys = []
    for witness in table.T:
        columns = np.flatnonzero(witness != GAP)
        theirs, starts = _unique_bigrams(witness[columns], types)
        _, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        keys.append(places[here] * len(table) + columns[starts[there]])
    points = np.column_stack(np.divmod(distinct(np.concatenate(keys)), len(table)))
    points = points[longest_rising(points[:, 1].tolist())]
    # One that stands alone on its diagonal is chance, and would drag a lacuna's edge with it.
    close = np.abs(np.diff(points[:, 1] - points[:, 0])) <= _ANCHOR_DRIFT
    return points[np.append(close, False) | np.append(False, close)] if len(points) else points


def _unique_bigrams(words: Ints, types: int) -> tuple[Ints, Ints]:
    keys, places, counts = np.unique(words[:-1] * np.int64(types) + words[1:], return_index=True, return_counts=True)
    return keys[counts == 1], places[counts == 1]


@kernel
def _worth(masks: Ints, length: int, other: Ints) -> float:
    """Of placing two different words together, by their longest common subsequence, computed a bit to a letter."""
    unmatched = -1
    for letter in other:
        matched = unmatched & masks[letter]
        unmatched = (unmatched + matched) | (unmatched - matched)
    common = 0
    for bit in range(length):
        common += not unmatched >> bit & 1
    alike = 2 * common / max(length + len(other), 1)
    return _SUBSTITUTED + 0.3 * alike + (_SAME - 0.2) * max(alike - _ALIKE_FROM, 0) / (1 - _ALIKE_FROM) * (common > 1)


@kernel
def _align(table: Ints, presence: Floats, words: Ints, spelling: Spelling, low: Ints, high: Ints) -> tuple[Ints, Ints]:
    """Gotoh's algorithm between the bounds. State 0 pairs a word with a column, 1 skips a column and 2 adds one."""
    letters, bounds = spelling
    starts = np.zeros(len(low) + 1, np.int64)
    for i in range(len(low)):
        starts[i + 1] = starts[i] + high[i] - low[i] + 1
    came_from = np.zeros((starts[-1], 3), np.int8)
    above, here = np.full((len(table) + 1, 3), -1e18), np.full((len(table) + 1, 3), -1e18)
    masks, worth, worked_out = np.zeros(ALPHABET, np.int64), np.zeros(len(bounds)), np.zeros(len(bounds), np.int64)
    for i in range(len(words) + 1):
        word = words[max(i - 1, 0)]
        own = letters[bounds[word] : bounds[word + 1]]
        masks[:] = 0
        for bit, letter in enumerate(own):
            masks[letter] |= 1 << bit
        for j in range(low[i], high[i] + 1):
            cell = starts[i] + j - low[i]
            here[j] = -1e18
            here[0, 0] = 0 if i == 0 else -1e18
            if i and low[i - 1] < j <= high[i - 1] + 1:
                best, total, readings = -1e9, 0.0, 0
                for other in table[j - 1]:
                    if other != GAP:
                        if worked_out[other] != i:
                            theirs = letters[bounds[other] : bounds[other + 1]]
                            worth[other] = (
                                _SAME + min(len(own), 8) / 8 if other == word else _worth(masks, len(own), theirs)
                            )
                            worked_out[other] = i
                        best, total, readings = max(best, worth[other]), total + worth[other], readings + 1
                came_from[cell, 0] = np.argmax(above[j - 1])
                here[j, 0] = above[j - 1, came_from[cell, 0]] + (best + total / readings) / 2
            for state in range(3):
                if j > low[i]:
                    score = here[j - 1, state] - presence[j - 1] * (_EXTENDING + _OPENING * (state != 1))
                    if score > here[j, 1]:
                        here[j, 1], came_from[cell, 1] = score, state
                if i and low[i - 1] <= j <= high[i - 1]:
                    score = above[j, state] - _EXTENDING - _OPENING * (state != 2)
                    if score > here[j, 2]:
                        here[j, 2], came_from[cell, 2] = score, state
        above, here = here, above

    i, j, state = len(words), len(table), int(np.argmax(above[len(table)]))
    steps, count = np.empty((2, i + j), np.int64), i + j
    while i or j:
        count -= 1
        steps[0, count], steps[1, count] = GAP if state == 2 else j - 1, GAP if state == 1 else i - 1
        i, j, state = i - (state != 1), j - (state != 2), int(came_from[starts[i] + j - low[i], state])
    return steps[0, count:], steps[1, count:]
