"""Chooses a backup to restore."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from workbench.project.backups import Backup, backups_of
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.widgets import label


def when(backup: Backup) -> str:
    return f"{backup.time:%A} {backup.time.day} {backup.time:%B %Y, %H:%M:%S}"


class RestoreDialog(FormDialog):
    def __init__(
        self, parent: QWidget, projects: Sequence[Path], current: Path | None, restore: Callable[[Path, Backup], None]
    ) -> None:
        super().__init__(parent, "Restore a Backup", "Restore")
        self._projects, self._restore = projects, restore
        self._backups: list[Backup] = []
        self.project, self.times = QComboBox(), QListWidget()
        self.project.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.project.addItems([f"{path.stem} — {path.parent}" for path in projects])
        if current and current.resolve() in projects:
            self.project.setCurrentIndex(projects.index(current.resolve()))
        self.form.addRow("&Project", self.project)
        self.form.addRow("&Backup", self.times)
        self.form.addRow("", label("It opens as a new file beside the project, which stays as it is.", "faint"))
        self.project.currentIndexChanged.connect(self._list_backups)
        self.times.itemDoubleClicked.connect(self.accept)
        self._list_backups()
        self.times.setFocus()

    def accept(self) -> None:
        super().accept()
        self._restore(self._projects[self.project.currentIndex()], self._backups[self.times.currentRow()])

    def _list_backups(self) -> None:
        self._backups = backups_of(self._projects[self.project.currentIndex()])
        self.times.clear()
        self.times.addItems([when(one) + " — before the file was replaced" * one.kept for one in self._backups])
        self.times.setCurrentRow(0)
        self.proceed.setEnabled(bool(self._backups))
