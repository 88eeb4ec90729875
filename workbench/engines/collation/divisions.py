"""Joins neighbouring columns where one witness writes as one word what another writes as two."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel

from workbench.engines.arrays import Ints

_ALIKE = 0.75


def join_divided(fences: Ints, witnesses: Sequence[Sequence[str]]) -> Ints:
    """`fences` say, before each column and after the last, how many words of each witness have gone by."""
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
