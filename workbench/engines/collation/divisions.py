"""Joins neighbouring columns where one witness writes as one word what another writes as two or more."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel

from workbench.engines.arrays import Ints, offsets

_ALIKE = 0.75
# A recogniser runs several words together, and misreads some of their letters too.
_RUN_ON_LETTERS, _RUN_ON_REACH, _RUN_ON_ALIKE = 8, 8, 0.6
_JOINING_COST = 1.5  # letters that must come to agree for each column that is lost


def join_divided(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Ints:
    """`fences` say, before each column and after the last, how many words of each witness have gone by."""
    return _join_pairs(_join_run_on(fences, witnesses), witnesses)


def _join_run_on(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Ints:
    """Around a word far longer than any other in its column, the columns whose joining makes the most letters agree."""
    kept, posts, free = np.ones(len(fences), bool), fences.tolist(), 0
    for column, witness in _long_words(fences, witnesses):
        firsts = range(column, max(column - _RUN_ON_REACH, free) - 1, -1)
        lasts = range(column + 1, min(column + 2 + _RUN_ON_REACH, len(posts)))
        gains = {(a, b): _gain(witnesses, witness, posts[a : b + 1]) for a, b in product(firsts, lasts) if b - a > 2}
        if gains and gains[best := max(gains, key=gains.__getitem__)] > 0:
            kept[best[0] + 1 : best[1]], free = False, best[1]
    return fences[kept]


def _gain(witnesses: Sequence[Sequence[str]], witness: int, posts: Sequence[Sequence[int]]) -> float:
    """Of joining the columns between these posts, for this witness against the others. A shared word forbids it."""
    cells = [
        [words[a:b] for a, b in pairwise(own)] for words, own in zip(witnesses, zip(*posts, strict=True), strict=True)
    ]
    ours, gains = ["".join(cell) for cell in cells.pop(witness)], []
    for theirs in (["".join(cell) for cell in other] for other in cells if any(other)):
        whole = "".join(ours), "".join(theirs)
        if set(ours) & set(theirs) - {""} or Indel.normalized_similarity(*whole) < _RUN_ON_ALIKE:
            return 0
        gains.append(sum(map(Indel.distance, ours, theirs)) - Indel.distance(*whole))
    return fmean(gains or [0]) - _JOINING_COST * (len(posts) - 2)


def _long_words(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Iterator[tuple[int, int]]:
    """Their columns and witnesses, where that witness lacks words close by."""
    ends = [
        offsets(list(map(len, words[own[0] : own[-1]])))[own - own[0]]
        for words, own in zip(witnesses, fences.T, strict=True)
    ]
    letters = np.diff(np.column_stack(ends), axis=0)
    longest, next_longest = np.sort(letters, axis=1)[:, :-3:-1].T
    for column in np.flatnonzero((longest >= _RUN_ON_LETTERS) & (2 * longest >= 3 * next_longest)).tolist():
        near = letters[max(column - _RUN_ON_REACH, 0) : column + _RUN_ON_REACH + 1]
        witness = int(letters[column].argmax())
        if np.count_nonzero(near[:, witness] == 0) >= 2:
            yield column, witness


def _join_pairs(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Ints:
    filled = np.diff(fences, axis=0) > 0
    kept, start, posts = np.ones(len(fences), bool), 0, fences.tolist()
    one_has_either, one_has_both = (filled[:-1] != filled[1:]).any(axis=1), (filled[:-1] & filled[1:]).any(axis=1)
    for post in (np.flatnonzero(one_has_either & one_has_both) + 1).tolist():
        if kept[post - 1]:  # else the left column has been joined to those before it
            start = post - 1
        cells = {
            ("".join(words[first:middle]), "".join(words[middle:last]))
            for words, first, middle, last in zip(witnesses, posts[start], posts[post], posts[post + 1], strict=True)
        }
        kept[post] = not _is_divided(cells)
    return fences[kept]


def _is_divided(cells: set[tuple[str, str]]) -> bool:
    for whole in {left or right for left, right in cells if bool(left) != bool(right)}:
        # A word that some witness has beside another word of its own is that other's neighbour, not its host.
        if any(whole in pair for pair in cells if all(pair)):
            continue
        for left, right in filter(all, cells):
            together = Indel.distance(whole, left + right)
            is_closer = together + max(min(len(left), len(right)) / 2, 1) <= min(
                Indel.distance(whole, left), Indel.distance(whole, right)
            )
            if is_closer and together <= (1 - _ALIKE) * (len(whole) + len(left + right)):
                return True
    return False
