"""Shows the running jobs, each with its progress and a way to cancel it."""

import time

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from workbench.ui.jobs import Job, Jobs
from workbench.ui.widgets import label

_UNNOTICED_SECONDS = 0.4  # an edit that takes less is not worth a line
_STEPS = 1000


class JobLine(QWidget):
    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self._stage = label(tone="faint")
        self._stage.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedSize(220, 8)
        self.cancel = QPushButton("Cancel")
        self.cancel.clicked.connect(job.cancel)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(12, 4, 12, 4)
        layout.setSpacing(12)
        layout.addWidget(label(job.title))
        layout.addWidget(self._stage, 1)
        layout.addWidget(self._bar)
        layout.addWidget(self.cancel)

    def refresh(self) -> None:
        job = self._job
        self._stage.setText("Cancelling…" if job.cancelled else "" if job.stage == job.title else job.stage)
        self._bar.setMaximum(_STEPS if job.fraction else 0)
        self._bar.setValue(round(job.fraction * _STEPS))
        self.cancel.setEnabled(job.cancellable and not job.cancelled)


class JobsBar(QWidget):
    occupied = Signal(bool)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._lines: dict[Job, JobLine] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        # Polling, since a job may report far more often than is worth drawing.
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._refresh)
        jobs.changed.connect(self._refresh)

    def _refresh(self) -> None:
        running, noticed = self._jobs.running, time.monotonic() - _UNNOTICED_SECONDS
        for job in self._lines.keys() - running:
            self._lines[job].hide()
            self._lines.pop(job).deleteLater()
        for job in running:
            if job.title and job not in self._lines and (not job.in_turn or job.created < noticed):
                self._lines[job] = JobLine(job)
                self._layout.addWidget(self._lines[job])
        for line in self._lines.values():
            line.refresh()
        self.occupied.emit(bool(self._lines))
        if running:
            self._timer.start()
        else:
            self._timer.stop()
