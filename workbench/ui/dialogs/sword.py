"""Chooses among the Bibles of the user's SWORD library."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QWidget

from workbench.ui.dialogs.form import FormDialog
from workbench.ui.widgets import label


class SwordDialog(FormDialog):
    def __init__(
        self, parent: QWidget, modules: Sequence[tuple[str, Path]], chosen: Callable[[list[Path]], object]
    ) -> None:
        super().__init__(parent, "Import from the SWORD Library", "Import…")
        self.modules = QListWidget()
        self.modules.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.modules.addItems([title for title, _ in modules])
        self.modules.setCurrentRow(0)
        self.modules.itemDoubleClicked.connect(self.accept)
        self.modules.itemSelectionChanged.connect(lambda: self.proceed.setEnabled(bool(self.modules.selectedItems())))
        self.body.addWidget(label("These Bibles are installed on this computer. Choose one or more.", wrap=True))
        self.body.addWidget(self.modules)
        self.accepted.connect(lambda: chosen([modules[index.row()][1] for index in self.modules.selectedIndexes()]))
