"""Array types, and the few array idioms that several engines use."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])


class Pairs(NamedTuple):
    """Weighted pairs of a source and a target number."""

    source: Ints
    target: Ints
    weight: Floats

    @classmethod
    def joined(cls, parts: Sequence["Pairs"]) -> "Pairs":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


NO_PAIRS = Pairs(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))


def kernel(function: Function) -> Function:
    """Compile an inner loop. It releases the GIL, so the window stays alive while it runs.

    The first run of each is spent compiling, which takes far longer for array expressions than for plain loops.
    """
    import numba

    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def offsets(sizes: ArrayLike) -> Ints:
    """Where each of several runs begins when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The numbers of several ranges, end to end."""
    bounds = offsets(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def longest_rising(values: Sequence[int]) -> Ints:
    """The positions of the longest series of values that never falls."""
    ends: list[int] = []  # the lowest value at which a series of each length ends
    ranks = []
    for value in values:
        ranks.append(bisect_right(ends, value))
        ends[ranks[-1] : ranks[-1] + 1] = [value]
    series: list[int] = []
    for position in reversed(range(len(values))):
        if ranks[position] == len(ends) - len(series) - 1:
            series.append(position)
    return np.array(series[::-1], np.int64)


def unit_rows(vectors: Floats) -> Floats:
    """Rows of zeros stay zeros."""
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]


def distinct(values: Ints) -> Ints:
    """In order. Asked for counts, numpy sorts; otherwise it hashes and holds the GIL, which stalls the window."""
    return np.unique(values, return_counts=True)[0]


def code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
