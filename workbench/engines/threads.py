"""Shares work that releases the GIL out among the processor's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from workbench.engines.arrays import Ints
from workbench.model.progress import Progress

Item = TypeVar("Item")
T = TypeVar("T")

_MOST_THREADS = 8
THREADS = min(os.cpu_count() or 1, _MOST_THREADS)
_LARGEST_CHUNK = 1000


def side_by_side(work: Callable[[Item], T], items: Iterable[Item]) -> list[T]:
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, items))


def in_chunks(work: Callable[[Ints], T], items: Ints, stage: str, progress: Progress) -> list[T]:
    """The chunks do not depend on the number of cores, so neither does a sum over their outcomes."""
    size = min(len(items) // _MOST_THREADS + 1, _LARGEST_CHUNK)
    chunks = [items[first : first + size] for first in range(0, len(items), size)]
    outcomes = []
    progress.step(stage)
    with ThreadPoolExecutor(THREADS) as pool, closing(pool.map(work, chunks)) as finished:  # type: ignore[type-var]
        for outcome in finished:
            outcomes.append(outcome)
            progress.step(stage, len(outcomes) / len(chunks))
    return outcomes
