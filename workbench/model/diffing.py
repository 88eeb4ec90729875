"""Matches the items of two long sequences, in time and memory that grow with their length."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

from rapidfuzz.distance import Indel

Pair = tuple[int, int]

# The exact method keeps a bit for each pair of items.
_MOST_CELLS = 16_000_000


def unique_pairs(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """The places of the items that stand once in each."""
    in_old, in_new = Counter(old), Counter(new)
    place = {item: j for j, item in enumerate(new) if in_new[item] == 1}
    return [(i, place[item]) for i, item in enumerate(old) if in_old[item] == 1 and item in place]


def longest_chain(pairs: Sequence[Pair]) -> list[Pair]:
    """The most pairs that are in order on both sides. They must be so on the first."""
    tails: list[int] = []
    last: list[int] = []
    before = []
    for number, (_, j) in enumerate(pairs):
        length = bisect_left(tails, j)
        before.append(last[length - 1] if length else -1)
        tails[length : length + 1], last[length : length + 1] = [j], [number]
    chain, number = [], last[-1] if last else -1
    while number >= 0:
        chain.append(pairs[number])
        number = before[number]
    return chain[::-1]


def common_items(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """In order. Long stretches are cut at items that stand once in each (patience diff), or failing that halved."""
    pairs: list[Pair] = []
    waiting = [(0, len(old), 0, len(new))]
    while waiting:
        i, old_end, j, new_end = waiting.pop()
        ours, theirs = old[i:old_end], new[j:new_end]
        if ours == theirs:
            pairs += zip(range(i, old_end), range(j, new_end), strict=True)
        elif len(ours) * len(theirs) <= _MOST_CELLS:
            for a, b, size in Indel.opcodes(ours, theirs).as_matching_blocks():
                pairs += zip(range(i + a, i + a + size), range(j + b, j + b + size), strict=True)
        else:
            cuts = [cut for cut in longest_chain(unique_pairs(ours, theirs)) if cut != (0, 0)]
            edges = [(0, 0), *(cuts or [(len(ours) // 2, len(theirs) // 2)]), (len(ours), len(theirs))]
            waiting += [(i + a, i + c, j + b, j + d) for (a, b), (c, d) in pairwise(edges)]
    return sorted(pairs)
