"""Visits a result's doubtful links one by one, the least sure first."""

from collections.abc import Callable

from workbench.model.progress import Progress
from workbench.project import navigation
from workbench.ui.session import Session


class LeastSure:
    def __init__(self, session: Session, result: int) -> None:
        self._session, self._result = session, result
        self._last: tuple[float, int] | None = None

    def advance(self, arrive: Callable[[int | None], object]) -> None:
        """`arrive` gets the next link's id, or None if none is doubtful. After the last comes the first again."""

        def find(progress: Progress) -> int | None:
            with self._session.project.snapshot() as queries:
                following = self._last and navigation.least_sure(queries, self._result, self._last)
                self._last = following or navigation.least_sure(queries, self._result)
                return self._last[1] if self._last else None

        self._session.jobs.start_in_turn("", find, arrive)
