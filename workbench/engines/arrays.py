"""Array types, and the few array idioms that several engines use."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile an inner loop. It releases the GIL, so the window stays alive while it runs."""
    import numba

    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def offsets(sizes: ArrayLike) -> Ints:
    """Where each of several runs begins when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The numbers of several ranges, end to end."""
    bounds = offsets(sizes)
    return np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])


def unit_rows(vectors: Floats) -> Floats:
    """Rows of zeros stay zeros."""
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]
