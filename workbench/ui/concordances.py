"""Keeps one concordance for each tagging, current with every edit, for all the views that want it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.model.progress import Progress
from workbench.project.journal import MOST_LISTED, Change
from workbench.project.queries import Queries
from workbench.tasks.concordance import Concordance, open_concordance
from workbench.tasks.headwords import with_dictionary_headwords
from workbench.ui.jobs import Job
from workbench.ui.session import Session

T = TypeVar("T")
_LINKS_AT_A_TIME = 100  # between which the window draws itself
_MOST_SEGMENTS, _MOST_LINKS = 50, 40_000  # past which a job is gentler than patching


class LiveConcordance(QObject):
    changed = Signal()
    fell_behind = Signal()  # for some seconds, until `changed`

    def __init__(self, session: Session, result: int) -> None:
        super().__init__(session)
        self.setObjectName(str(result))
        self.concordance: Concordance | None = None  # until it has first been built
        self._session, self._result = session, result
        self._building: Job | None = None
        self._links: set[int] = set()
        self._segments: set[int] = set()
        self._patching = QTimer(self, singleShot=True, interval=0)
        self._patching.timeout.connect(lambda: session.read(self._patch))
        session.changed.connect(self._follow)
        self._build()

    @property
    def current(self) -> bool:
        return bool(self.concordance and not (self._building or self._links or self._segments))

    @property
    def catching_up(self) -> bool:
        """With so large a change that nobody should act on what is shown."""
        return bool(self._building) or len(self._links) > MOST_LISTED

    def _follow(self, change: Change) -> None:
        edited = change.segments | change.annotated
        if self._result not in self._session.results:
            self._stop()
            self.concordance = None
        elif len(edited) > _MOST_SEGMENTS or (change.everything if self._building else not self.concordance):
            self._build()
        elif change.links or edited:
            self._links |= change.links
            self._segments |= edited
            self._patching.start()
            if change.everything and self.concordance:
                self._start(partial(self.concordance.outdated, self._session.project), self._compared)

    def _start(self, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        self._building = self._session.jobs.start("", work, done)
        self.fell_behind.emit()

    def _compared(self, links: set[int]) -> None:
        if len(links) > _MOST_LINKS:
            self._build()
        else:
            self._links |= links
            self._building = None
            self._patching.start()

    def _stop(self) -> None:
        if self._building:
            self._building.abandon()
        self._building, self._links, self._segments = None, set(), set()

    def _build(self) -> None:
        self._stop()
        project, result = self._session.project, self._result
        self._start(
            lambda progress: with_dictionary_headwords(project, open_concordance(project, result, progress)),
            self._built,
        )

    def _built(self, concordance: Concordance) -> None:
        self.concordance, self._building = concordance, None
        self._session.read(self._patch)

    def _patch(self, queries: Queries) -> None:
        if self._building or not self.concordance:
            return
        # Links must be read along with the segments whose offsets they use.
        count = len(self._links) if self._segments else min(len(self._links), _LINKS_AT_A_TIME)
        segments, self._segments = self._segments, set()
        self.concordance.refresh(queries, [self._links.pop() for _ in range(count)], segments)
        if self._links:
            self._patching.start()
        else:
            self.changed.emit()


def concordance_of(session: Session, result: int) -> LiveConcordance:
    """The first call starts building it. Listen to `changed`, and read `concordance` if it is not None."""
    return session.findChild(LiveConcordance, str(result)) or LiveConcordance(session, result)
