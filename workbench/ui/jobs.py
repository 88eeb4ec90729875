"""Work that runs outside the interface's thread."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from workbench.model.progress import Cancelled, Progress

T = TypeVar("T")


class Job(QThread):
    def __init__(
        self,
        title: str,
        work: Callable[[Progress], Any],
        done: Callable[[Any], object] | None,
        failed: Callable[[Exception], object] | None,
    ) -> None:
        super().__init__()
        self.title = title  # empty for a job that the user is not told about
        self.stage, self.fraction = "", 0.0
        self.created = time.monotonic()
        self.cancellable = True
        self.in_turn = False
        self.cancelled = False
        self.outcome: Any = None
        self.error: Exception | None = None
        self.done, self.failed = done, failed
        self._work = work

    def run(self) -> None:
        try:
            self.outcome = self._work(Progress(self._report, lambda: self.cancelled))
        except Exception as error:
            self.error = error

    def cancel(self) -> None:
        self.cancelled = self.cancellable

    def abandon(self) -> None:
        """Cancel, and tell nobody how it ended."""
        self.cancel()
        self.done, self.failed = None, lambda error: None

    def release(self) -> None:
        """Let go of what may be large, since whoever keeps the job may be part of a cycle."""
        self.outcome = self.done = self.failed = None

    def _report(self, stage: str, fraction: float) -> None:
        self.stage, self.fraction = stage, fraction


class Jobs(QObject):
    """Owns every running job. Their `done` and `failed` are called in the interface's thread."""

    changed = Signal()
    stopped = Signal(object)  # a job that failed or was cancelled, and has no `failed` of its own

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.running: list[Job] = []
        self._in_turn: deque[Job] = deque()

    @property
    def queued(self) -> bool:
        return bool(self._in_turn)

    def start(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
    ) -> Job:
        job = Job(title, work, done, failed)
        self._launch(job)
        return job

    def start_in_turn(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        *,
        cancellable: bool = False,
    ) -> None:
        """Such jobs run one at a time, in the order asked."""
        job = Job(title, work, done, failed)
        job.cancellable, job.in_turn = cancellable, True
        self._in_turn.append(job)
        if len(self._in_turn) == 1:
            self._launch(job)

    def finish(self) -> None:
        """Cancel long work and wait for the queue, so that no edit is lost."""
        while self.running:
            for job in self.running:
                job.done = None
                if not job.in_turn:
                    job.abandon()
            self._end(self.running[0])

    def _launch(self, job: Job) -> None:
        self.running.append(job)
        job.finished.connect(self._reap)
        job.start()
        self.changed.emit()

    def _reap(self) -> None:
        job = self.sender()
        if isinstance(job, Job) and job in self.running:
            self._end(job)

    def _end(self, job: Job) -> None:
        job.wait()
        self.running.remove(job)
        if job.in_turn:
            self._in_turn.popleft()
            if self._in_turn:
                self._launch(self._in_turn[0])
        self.changed.emit()
        if job.error is None:
            if job.done:
                job.done(job.outcome)
        elif job.failed:
            job.failed(job.error)
        elif job.title or not isinstance(job.error, Cancelled):
            self.stopped.emit(job)
        job.release()


class LatestJob:
    """Work of which only the last request counts."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None

    @property
    def running(self) -> bool:
        return self._job in self._jobs.running

    def start(
        self,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        title: str = "",
    ) -> None:
        self.stop()
        self._job = self._jobs.start(title, work, done, failed)

    def stop(self) -> None:
        if self._job:
            self._job.abandon()
            self._job = None
