"""Works the real window, off screen, with a stopwatch."""

import random
import resource
import statistics
import sys
import time
from itertools import pairwise

from PySide6.QtCore import QCoreApplication, QEventLoop, Qt, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QFileDialog, QMessageBox

from workbench.ui.app import start
from workbench.ui.dialogs.form import FormDialog

from .figures import Figures, mebibytes

_PATIENCE = 1800  # seconds for a job; a window with nothing to do is given far less
_IDLE_PATIENCE = 10


class User:
    def __init__(self, path):
        self.path, self.chance = path, random.Random(0)
        self.figures = {}  # by the part of the step
        qInstallMessageHandler(lambda *message: None)  # the off-screen platform's remarks
        self.window = start(None)
        self._faults, self._ticks = [], []
        sys.excepthook = lambda kind, error, trace: self._faults.append(error)
        self.window.safekeeping.report = lambda error, consequence="": self._faults.append(error)
        self._ticker = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer, timeout=self._tick)
        self._ticker.start()
        self.window.resize(1366, 768)
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    @property
    def view(self):
        return self.window.view

    @property
    def project(self):
        return self.window.desk.session.project

    def wait(self, condition):
        began = busy = time.monotonic()
        while not (self._faults or (outcome := condition())):
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            now = time.monotonic()
            busy = now if self.window.jobs.running else busy
            if now - began > _PATIENCE or now - busy > _IDLE_PATIENCE:
                raise TimeoutError(f"The window did not get there. It says: {self.window.statusBar().currentMessage()}")
        if self._faults:
            raise self._faults[0]
        return outcome

    def settle(self):
        """Until the jobs, and those that they start, are done and the outcome is drawn."""
        while True:
            self.wait(lambda: not self.window.jobs.running)
            QCoreApplication.processEvents()
            if not self.window.jobs.running:
                return

    def open(self, name="", aspect=""):
        if not self.window.desk:
            self.window.open_path(self.path)
        if name:
            self.window.desk.open_item(self.project.queries.named(name), aspect=aspect)
        self.settle()

    def choose(self, action, file=""):
        """From the menus, with the answer to any file dialog."""
        QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_, **__: (str(file), "")
        QFileDialog.getOpenFileNames = lambda *_: ([str(file)], "")
        assert self.window.named_actions[action].isEnabled(), f"{action} is disabled"
        self.window.named_actions[action].trigger()

    def shown(self, kind=FormDialog):
        return next((dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()), None)

    def dialog(self):
        dialog = self.wait(self.shown)
        self.wait(dialog.proceed.isEnabled)
        return dialog

    def proceed(self):
        """With what the dialog offers, and without a language model."""
        self.dialog().proceed.click()
        self.decline_model()

    def decline_model(self):
        self.settle()
        if question := self.shown(QMessageBox):
            next(button for button in question.buttons() if "Without" in button.text()).click()

    def scroll(self):
        self.view.page.scroll_to(self.chance.randrange(self.rows))

    def point(self):
        self.view.page.move_cursor(self.chance.randrange(1, self.rows), jump=True)

    @property
    def rows(self):
        return len(self.view.store.outline if hasattr(self.view, "store") else self.view.page.rows)

    def time(self, part, action, *, times=1, before=None, changes=False):
        """Until the outcome is drawn. Of several times, the median and the longest pause are kept."""
        laps, revision = [], self.window.desk and self.project.revision
        for _ in range(times):
            if before:
                before()
                self.settle()
            self._ticks[:], processor = [time.perf_counter()], time.process_time()
            action()
            self.settle()
            self._tick()
            pause = max(later - earlier for earlier, later in pairwise(self._ticks))
            laps.append((self._ticks[-1] - self._ticks[0], time.process_time() - processor, pause))
        assert not changes or self.project.revision > revision, f"{part or 'It'} changed nothing"
        walls, processors, pauses = zip(*laps, strict=True)
        memory = mebibytes(resource.getrusage(resource.RUSAGE_SELF))
        self.figures[part] = Figures(statistics.median(walls), statistics.median(processors), memory, max(pauses))

    def time_job(self, action, *, changes=True):
        """The user reads on meanwhile."""
        reading = QTimer(interval=250, timeout=lambda: self.view and self.rows and self.scroll())
        reading.start()
        self.time("", action, changes=changes)
        reading.stop()

    def _tick(self):
        self._ticks.append(time.perf_counter())
