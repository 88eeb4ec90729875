"""Aligns a query's letters with one place in the corpus. The score is the log-odds against their being unrelated."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.retrieval.stream import ALPHABET

NOTHING = ALPHABET  # in a table of costs, the partner of a letter that was added or lost
LONGEST_QUERY = 1200  # letters; the rest of a longer segment is not compared
_EDGE_BONUS = (0.0, 1.0, 2.0)  # for a match that begins or ends inside a word, between words, between segments
# A stretch that was reworded explains nothing, but costs little once begun.
_REWORDING, _REWORDED_LETTER = 3.5, 0.2
_USUAL_CHANGES, _PRIOR_LETTERS = 0.18, 30.0


class Match(NamedTuple):
    score: float
    begin: int
    end: int
    head: int  # where the whole query would begin, and end
    tail: int
    same: int  # letters


def costs_from(changes: Floats, frequencies: Floats) -> Floats:
    """By query letter and corpus letter, from how often sure matches have paired them."""
    usual = np.zeros_like(changes)
    shares = np.append(frequencies + 0.004, 0)
    usual[:, :NOTHING] = _USUAL_CHANGES / 2 * shares[:, None] + (1 - _USUAL_CHANGES) * np.eye(ALPHABET + 1, ALPHABET)
    usual[NOTHING, :NOTHING] = _USUAL_CHANGES / 4
    seen = changes + _PRIOR_LETTERS * usual
    seen[:, :NOTHING] /= changes[:, :NOTHING].sum(axis=0) + _PRIOR_LETTERS
    chances = changes.sum() + _PRIOR_LETTERS * 30
    seen[:, NOTHING] = (changes[:, NOTHING] + _PRIOR_LETTERS * 30 * _USUAL_CHANGES / 4 * shares) / chances
    return -np.log(seen + 1e-9).astype(np.float32)


@kernel
def reach(length: int) -> int:
    """How far a match may stray from its diagonal."""
    return 9 + min(length // 6, 60)


@kernel
def workspace(length: int) -> Floats:
    return np.empty((2, length + 1, 2 * reach(length) + 3), np.float32)


@kernel
def match_at(
    query: Ints, gains: Floats, diagonal: int, corpus: Ints, edges: Ints, costs: Floats, table: Floats, changes: Floats
) -> Match:
    """Banded alignment of the whole query, letter by letter or as rewording. Adds to `changes` unless it is empty.

    Cell (i, k) lies after i letters of the query and before the corpus's letter i + k + origin.
    """
    length, width = len(query), 2 * reach(len(query)) + 1
    origin, never = diagonal - reach(length) - 1, np.float32(-1e9)
    opening, step = np.float32(_REWORDING), np.float32(_REWORDED_LETTER)
    close, loose = table[0], table[1]
    for i in range(length + 1):
        first, last = max(1, -origin - i), min(width, len(corpus) - origin - i)
        close[i, : width + 2], loose[i, : width + 2] = never, never
        if i == 0:
            for k in range(first, last + 1):
                close[0, k] = _EDGE_BONUS[edges[origin + k]]
            continue
        own, gain = costs[query[i - 1]], gains[i - 1]
        near, far = never, never
        for k in range(first, last + 1):
            letter = corpus[max(origin + i + k - 1, 0)]
            paired = max(close[i - 1, k], loose[i - 1, k], np.float32(-_REWORDING / 2)) - own[letter]
            above = max(paired, close[i - 1, k + 1] - own[NOTHING]) + gain
            far = max(max(near - opening, far) - step, close[i - 1, k + 1] - opening, loose[i - 1, k + 1])
            near = max(above, near - costs[NOTHING, letter])
            close[i, k], loose[i, k] = near, far

    score, i, k = -1e9, 0, 0
    for row in range(1, length + 1):
        for column in range(max(1, -origin - row), min(width, len(corpus) - origin - row) + 1):
            bonus = _EDGE_BONUS[edges[origin + row + column]] if row == length else -_REWORDING / 2
            if close[row, column] + bonus > score:
                score, i, k = close[row, column] + bonus, row, column
    end, tail, same, closely = origin + i + k, origin + length + k, 0, True
    while i:
        letter, own = corpus[max(origin + i + k - 1, 0)], query[i - 1]
        if not closely:
            if loose[i, k] == loose[i - 1, k + 1] or loose[i, k] == close[i - 1, k + 1] - opening:
                i, k, closely = i - 1, k + 1, loose[i, k] != loose[i - 1, k + 1]
            else:
                k, closely = k - 1, close[i, k - 1] - opening > loose[i, k - 1]
            continue
        before, begun = max(close[i - 1, k], loose[i - 1, k]), False
        if close[i, k] == close[i, k - 1] - costs[NOTHING, letter]:
            own, k = NOTHING, k - 1
        elif close[i, k] == close[i - 1, k + 1] - costs[own, NOTHING] + gains[i - 1]:
            letter, i, k = NOTHING, i - 1, k + 1
        else:
            i, closely, begun = i - 1, close[i - 1, k] >= loose[i - 1, k], before <= -_REWORDING / 2
        same += own == letter
        if len(changes):
            changes[own, letter] += 1
        if begun:
            break
    return Match(score, max(origin + i + k, 0), end, origin + k, tail, same)
