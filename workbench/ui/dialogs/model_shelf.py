"""Shows which language models are on this computer, and fetches, adopts or copies them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget
from shiboken6 import isValid

from workbench.engines.model_files import GLOTLID, LABSE, MBERT
from workbench.model.progress import Progress
from workbench.tasks import models
from workbench.ui.dialogs.models import adopt_copy
from workbench.ui.jobs import Job, Jobs
from workbench.ui.look import serif
from workbench.ui.widgets import label, push_button

_PURPOSES = {
    LABSE: ("LaBSE", f"Aligns and searches across languages. {models.DEFAULT_MODEL_BYTES / 1e9:.1f} GB."),
    MBERT: ("mBERT", "Only for the published search method of that name."),
    GLOTLID: ("GlotLID", "Only for the published fastText search method."),
}
_ADVICE = (
    "A model is downloaded once from huggingface.co; your texts are never sent anywhere. For a computer that is never "
    "online, copy the model to a folder here, carry it over, and use the copy there."
)
_REFRESH_MILLISECONDS = 300


class ModelLine(QWidget):
    def __init__(self, name: str, jobs: Jobs) -> None:
        super().__init__()
        self._name, self._jobs = name, jobs
        self._title, purpose = _PURPOSES[name]
        heading = label(self._title, "rubric")
        heading.setFont(serif(16))
        self.state, self.remark = label(wrap=True), label(tone="rubric", wrap=True)
        self.download = push_button("Download", self._download)
        self.adopt = push_button("Use a Copy…", lambda: self._say(adopt_copy(self, name)))
        self.copy = push_button("Copy to a Folder…", self._copy)
        self.stop = push_button("Stop", lambda: self._job.cancel() if self._job else None)
        top, buttons = QHBoxLayout(), QHBoxLayout()
        top.addWidget(heading)
        top.addWidget(label(purpose, "faint"), 1)
        for button in (self.download, self.adopt, self.copy, self.stop):
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 4)
        layout.addLayout(top)
        layout.addWidget(self.state)
        layout.addLayout(buttons)
        layout.addWidget(self.remark)
        self._timer = QTimer(self, interval=_REFRESH_MILLISECONDS)
        self._timer.timeout.connect(self._show_state)
        jobs.changed.connect(self._show_state)
        self._say("")

    @property
    def _job(self) -> Job | None:
        titles = (f"Downloading {self._title}", f"Copying {self._title}")
        return next((job for job in self._jobs.running if job.title in titles), None)

    def _download(self) -> None:
        self._start("Downloading", partial(models.download_model, self._name), "")

    def _copy(self) -> None:
        model = models.find_model(self._name)
        if model and (folder := QFileDialog.getExistingDirectory(self, "Copy the Model Into")):
            self._start("Copying", partial(models.copy_model, model, Path(folder)), f"Copied into {folder}.")

    def _start(self, verb: str, work: Callable[[Progress], object], said: str) -> None:
        self._say("")
        self._jobs.start(f"{verb} {self._title}", work, lambda _: self._say(said) if isValid(self) else None)

    def _say(self, remark: str) -> None:
        self.remark.setText(remark)
        self.remark.setVisible(bool(remark))
        self._show_state()

    def _show_state(self) -> None:
        model, job = models.find_model(self._name), self._job
        if job:
            self.state.setText(job.stage or job.title)
            self._timer.start()
        else:
            carried = model and model != models.cached_model(self._name)
            place = f", in {model.folder}" if model and carried else ""
            self.state.setText(f"On this computer{place}." if model else "Not on this computer.")
            self._timer.stop()
        self.download.setEnabled(not (model or job))
        self.adopt.setEnabled(not job)
        self.copy.setEnabled(bool(model and not job))
        self.stop.setVisible(bool(job))


class ModelsPage(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.lines = {name: ModelLine(name, jobs) for name in _PURPOSES}
        layout = QVBoxLayout(self)
        layout.addWidget(label(_ADVICE, wrap=True))
        for line in self.lines.values():
            layout.addWidget(line)
        layout.addStretch()
