"""Where each short run of letters occurs in a corpus, and how surprising a query's letters are there."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.threads import side_by_side

SHORTEST, LONGEST = 3, 5  # the runs whose places are kept; shorter ones are only counted
_SMOOTHING = 6.0
_LETTERS_PER_BUCKET = 4


class Grams(NamedTuple):
    bounds: Ints  # by length and bucket, where its places begin
    places: Ints  # by length, from SHORTEST on


def index_grams(letters: Ints) -> Grams:
    buckets = 1 << max(16, (len(letters) // _LETTERS_PER_BUCKET).bit_length())
    grams = Grams(
        np.zeros((LONGEST + 1, buckets + 1), np.int32), np.zeros((LONGEST - SHORTEST + 1, len(letters)), np.int32)
    )
    side_by_side(lambda length: _index(letters, length, *grams), range(LONGEST, 0, -1))
    return grams


@kernel
def bucket(letters: Ints, start: int, length: int, bounds: Ints) -> int:
    key = 0
    for place in range(start, start + length):
        key = key * 128 + letters[place]
    return (key * 0x2545F4914F6CDD1D >> 32) & (bounds.shape[1] - 2)


@kernel
def _index(letters: Ints, length: int, bounds: Ints, places: Ints) -> None:
    keys = np.empty(max(len(letters) - length + 1, 0), np.int32)
    for start in range(len(keys)):
        keys[start] = bucket(letters, start, length, bounds)
        bounds[length, keys[start] + 1] += 1
    for key in range(1, bounds.shape[1]):
        bounds[length, key] += bounds[length, key - 1]
    if length >= SHORTEST:
        free = bounds[length].copy()
        for start in range(len(keys)):
            places[length - SHORTEST, free[keys[start]]] = start
            free[keys[start]] += 1


@kernel
def surprisal(letters: Ints, segments: Ints, bounds: Ints) -> tuple[Floats, Floats]:
    """Of each letter on its own, and after the letters before it in its segment. A formula holds little surprise."""
    alone, in_context = np.empty(len(letters), np.float32), np.empty(len(letters), np.float32)
    counts, earlier = np.zeros(LONGEST + 1), np.zeros(LONGEST + 1)
    for segment in range(len(segments) - 1):
        for place in range(segments[segment], segments[segment + 1]):
            earlier[0], chance = bounds[1, -1], 1 / 30
            for length in range(1, min(LONGEST, place - segments[segment] + 1) + 1):
                key = bucket(letters, place - length + 1, length, bounds)
                # Less one, which may be the very parallel that is sought.
                counts[length] = max(bounds[length, key + 1] - bounds[length, key] - 1, 0)
                seen = min(counts[length], earlier[length - 1])
                chance = (seen + _SMOOTHING * chance) / (earlier[length - 1] + _SMOOTHING)
                if length == 1:
                    alone[place] = -np.log(chance)
            in_context[place] = -np.log(chance)
            counts, earlier = earlier, counts
    return alone, in_context
