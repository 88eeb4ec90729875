"""The one handle through which long work reports progress and learns that it is cancelled."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

T = TypeVar("T")

_ITEMS_PER_STEP = 500


class Cancelled(Exception):
    """The user stopped the work."""


@dataclass(frozen=True)
class Progress:
    report: Callable[[str, float], None] = lambda stage, fraction: None
    is_cancelled: Callable[[], bool] = lambda: False
    start: float = 0.0
    end: float = 1.0

    def step(self, stage: str, fraction: float = 0.0) -> None:
        """Say what is being done and how much of it is. Raises Cancelled."""
        if self.is_cancelled():
            raise Cancelled
        self.report(stage, self._overall(fraction))

    def through(self, stage: str, items: Collection[T]) -> Iterator[T]:
        """The items, with a step every so often."""
        for done, item in enumerate(items):
            if done % _ITEMS_PER_STEP == 0:
                self.step(stage, done / len(items))
            yield item

    def part(self, start: float, end: float) -> "Progress":
        """A handle for a sub-task that fills this stretch of the bar."""
        return replace(self, start=self._overall(start), end=self._overall(end))

    def _overall(self, fraction: float) -> float:
        return self.start + (self.end - self.start) * fraction


SILENT = Progress()
