"""Shares work that releases the GIL out among the processor's cores."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from workbench.engines.arrays import Ints
from workbench.model.progress import Progress

THREADS = min(os.cpu_count() or 1, 8)
_LARGEST_CHUNK = 1000


def in_chunks(work: Callable[[Ints], object], items: Ints, stage: str, progress: Progress) -> None:
    size = min(len(items) // THREADS + 1, _LARGEST_CHUNK)
    chunks = [items[first : first + size] for first in range(0, len(items), size)]
    progress.step(stage)
    with ThreadPoolExecutor(THREADS) as pool, closing(pool.map(work, chunks)) as finished:  # type: ignore[type-var]
        for done, _ in enumerate(finished, 1):
            progress.step(stage, done / len(chunks))
