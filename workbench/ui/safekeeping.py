"""Backs up the open project, and offers a way on when its file fails."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled, Progress
from workbench.project import backups
from workbench.project.copies import write_copy
from workbench.project.faults import DamagedError, FileFault, ReplacedError, explained
from workbench.project.file import SUFFIX, Project
from workbench.ui.dialogs.merging import offer_own_version
from workbench.ui.dialogs.restoring import RestoreDialog, when
from workbench.ui.widgets import ask_where_to_save, message_box, present, show_error

if TYPE_CHECKING:
    from workbench.ui.window import Window

_BACKUP_MILLISECONDS = 5 * 60_000


class Safekeeping(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._warned = False
        self._question: QMessageBox | None = None
        self.timer = QTimer(self, interval=_BACKUP_MILLISECONDS)
        self.timer.timeout.connect(self._back_up)

    @property
    def _project(self) -> Project | None:
        return self._window.desk.session.project if self._window.desk else None

    def opened(self) -> None:
        self._warned = False
        self.timer.start()
        self._back_up()

    def closing(self, project: Project) -> None:
        """A version that was replaced exists only as long as it is open."""

        def work(progress: Progress) -> None:
            if project.revision and project.replaced:
                backups.back_up(project, checked=False, kept=True)

        self._window.jobs.start_in_turn("", work)

    def closed(self, project: Project) -> None:
        def work(progress: Progress) -> None:
            with Project(project.path, read_only=True) as last:
                backups.back_up(last, checked=False)

        if self.timer.isActive() and project.revision and not project.replaced:
            self._window.jobs.start("", work, failed=lambda error: self._window.say(f"No backup was made. {error}"))
        self.timer.stop()

    def report(self, error: BaseException, consequence: str = "") -> None:
        if project := self._project:
            error = explained(project.path, error) or error
        if not isinstance(error, FileFault):
            show_error(self._window, error, consequence)
        elif not self._question:  # each queued edit meets the same fault
            self._offer_ways_on(error, consequence)

    def choose_backup(self) -> None:
        if not (projects := backups.backed_up_projects()):
            raise HexaplaError("There are no backups yet. They are made while a project is open in the window.")
        present(RestoreDialog(self._window, projects, self._project.path if self._project else None, self._restore))

    def _back_up(self) -> None:
        if project := self._project:
            self._window.jobs.start("", partial(backups.back_up, project), failed=self._backup_failed)

    def _backup_failed(self, error: Exception) -> None:
        if isinstance(error, DamagedError):
            self.timer.stop()
            self.report(error)
        elif not (self._warned or isinstance(error, Cancelled)):
            self._warned = True
            self.report(error, "No backup was made. Your edits are still saved in the project itself.")

    def _offer_ways_on(self, fault: FileFault, consequence: str) -> None:
        project = self._project if self._project and self._project.path == fault.path else None
        ways: dict[str, Callable[[], None]] = {}
        advice = [str(fault), consequence]
        if project and isinstance(fault, ReplacedError) and fault.path.exists():
            ways["Reopen"] = partial(self._reopen, project)
            if not project.overwritten:
                advice.append("Reopening backs up your version, and offers to merge your edits into the new file.")
        lost = isinstance(fault, DamagedError) or bool(project and project.overwritten)
        if project and not lost:
            ways["Save a Copy…"] = partial(self._go_on_in_copy, project)
            advice.append("A copy holds all your edits before this one, and you go on working in it.")
        if lost and (found := backups.backups_of(fault.path)):
            ways["Restore the Latest Backup"] = partial(self._restore, fault.path, found[0])
            advice.append(f"The latest backup is of {when(found[0])}. It is restored as a new file.")
        elif lost:
            advice.append("This computer has no backup of it. A sync program or its sender may have an earlier copy.")
        box = self._question = message_box(self._window, QMessageBox.Icon.Warning, "\n\n".join(filter(None, advice)))
        for title, way in ways.items():
            box.addButton(title, QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda _=False, way=way: way())
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
        box.finished.connect(lambda: setattr(self, "_question", None))
        present(box)

    def _reopen(self, project: Project) -> None:
        def keep(progress: Progress) -> backups.Backup | None:
            backups.back_up(project, progress, kept=True)
            return None if project.overwritten else backups.backups_of(project.path)[0]

        def reopen(mine: backups.Backup | None) -> None:
            self._window.close_project()
            self._window.open_path(project.path)
            if mine and (desk := self._window.desk):
                offer_own_version(self._window, desk.session, mine)

        # If the backup fails, the project stays open.
        self._window.jobs.start("Backing up your version", keep, reopen)

    def _go_on_in_copy(self, project: Project) -> None:
        usual = project.path.with_stem(f"{project.path.stem} (my copy)")
        if path := ask_where_to_save(self._window, "Save a Copy", usual, "Hexapla projects", [SUFFIX]):
            self._window.jobs.start(
                "Saving a copy", lambda _: write_copy(project, path), lambda _: self._window.open_path(path)
            )

    def _restore(self, project: Path, backup: backups.Backup) -> None:
        folder = str(project.parent)
        if not os.access(folder, os.W_OK):
            folder = QFileDialog.getExistingDirectory(self._window, "Choose a Folder for the Restored Project")
        if folder:
            self._window.jobs.start(
                "Restoring a backup", lambda _: backups.restore(backup, project, Path(folder)), self._window.open_path
            )
