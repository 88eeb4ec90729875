"""An open project, as the views see it."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal
from shiboken6 import isValid

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import Result, Text
from workbench.project.faults import FileFault
from workbench.project.file import Project
from workbench.project.journal import Change
from workbench.project.navigation import Committing, without_waiting
from workbench.project.queries import Queries
from workbench.ui.jobs import Jobs
from workbench.ui.look import Look

T = TypeVar("T")
RETRY_MILLISECONDS = 15


class Session(QObject):
    changed = Signal(object)  # a Change; by then `texts` and `results` are up to date
    said = Signal(str)
    failed = Signal(object)
    item_wanted = Signal(object, object)  # see `show`
    _announced = Signal(object)

    def __init__(self, project: Project, jobs: Jobs, look: Look) -> None:
        super().__init__()
        self.project, self.jobs, self.look = project, jobs, look
        self.texts: dict[int, Text] = {}
        self.results: dict[int, Result] = {}
        self.closed = False
        self._readers: deque[Callable[[Queries], object]] = deque()
        self._read_library(project.queries)
        self._announced.connect(self._relay)
        project.listeners.append(self._announced.emit)

    def item(self, key: int) -> Text | Result | None:
        return self.texts.get(key) or self.results.get(key)

    def show(self, item: Text | Result, row: int | None = None) -> None:
        """Have it opened, at the row of this id. If a job has just made it, its change notice comes first."""
        self.read(lambda _: self.item_wanted.emit(item, row) if self.item(item.id) else None)

    def read(self, use: Callable[[Queries], object]) -> None:
        """Call `use` now or, if a job is committing, as soon as it has. Readers keep their order."""
        self._readers.append(use)
        self._serve_readers()

    def ask(self, query: Callable[[Queries], T]) -> T | None:
        """None while a job commits."""
        try:
            with without_waiting(self.project.queries) as queries:
                return query(queries)
        except Committing:
            return None

    def edit(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        *,
        cancellable: bool = False,
        failed: Callable[[], object] | None = None,
    ) -> None:
        """Edits queue up in a thread, so that neither a busy project nor a slow disk holds up the window."""

        def refuse(error: Exception) -> None:
            if failed:
                failed()
            self._refuse(error)

        self.jobs.start_in_turn("Saving", work, done, refuse, cancellable=cancellable)

    def after_edits(self, then: Callable[[], object]) -> None:
        """Call `then` once the edits that are still queued have been saved."""
        self.edit(lambda _: None, lambda _: then())

    def run_after_edits(self, title: str, work: Callable[[Progress], object], said: str) -> None:
        """For long work that must respect the edits that are still queued."""
        self.after_edits(lambda: self.jobs.start(title, work, lambda _: self.said.emit(said)))

    def close(self) -> None:
        self.closed = True
        self.jobs.finish()
        self.project.listeners.clear()
        self.project.close()

    def _serve_readers(self) -> None:
        try:
            while self._readers and not self.closed:
                with without_waiting(self.project.queries) as queries:
                    use = self._readers.popleft()
                    if isValid(getattr(use, "__self__", self)):  # its dialog may have closed while it waited
                        use(queries)
        except Committing:
            QTimer.singleShot(RETRY_MILLISECONDS, self, self._serve_readers)

    def _refuse(self, error: Exception) -> None:
        if isinstance(error, Cancelled):
            self.said.emit("The edit was cancelled. Nothing has changed.")
        elif isinstance(error, HexaplaError) and not (error.__cause__ or isinstance(error, FileFault)):
            self.said.emit(str(error))  # merely impossible: no need for a dialog
        else:
            self.failed.emit(error)

    def _relay(self, change: Change) -> None:
        def announce(queries: Queries) -> None:
            if change.library:
                self._read_library(queries)
            self.changed.emit(change)

        self.read(announce)

    def _read_library(self, queries: Queries) -> None:
        self.texts = {text.id: text for text in queries.texts()}
        self.results = {result.id: result for result in queries.results()}
