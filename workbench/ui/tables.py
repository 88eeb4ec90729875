"""What the dialogs' tables and lists share."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTableView

from workbench.model.records import Text

T = TypeVar("T")
Index = QModelIndex | QPersistentModelIndex


class RowsModel(QAbstractTableModel, Generic[T]):
    """Any number of rows. A subclass says in `data` what their cells show."""

    def __init__(self, parent: QObject, headings: Sequence[str] = ("",), rows: Sequence[T] = ()) -> None:
        super().__init__(parent)
        self.headings, self.rows = headings, rows

    def show_rows(self, rows: Sequence[T]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_heading = (orientation, role) == (Qt.Orientation.Horizontal, Qt.ItemDataRole.DisplayRole)
        return self.headings[section] if is_heading else None


class PlainTable(QTableView):
    """One line a row, without a grid. Tab leaves it."""

    def __init__(self, selecting: bool = False) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection if selecting else self.SelectionMode.NoSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """`Home` and `End` go to the first and last rows, as in a list."""
        if action in (self.CursorAction.MoveHome, self.CursorAction.MoveEnd):
            modifiers |= Qt.KeyboardModifier.ControlModifier
        return super().moveCursor(action, modifiers)


class TextList(QListWidget):
    """Texts to tick."""

    def add(self, text: Text, title: str = "", *, ticked: bool = False) -> None:
        entry = QListWidgetItem(title or text.name, self)
        entry.setData(Qt.ItemDataRole.UserRole, text)
        entry.setCheckState(_state(ticked))

    def ticked(self) -> list[Text]:
        return [text for entry, text in self._entries() if entry.checkState() == Qt.CheckState.Checked]

    def tick_only(self, texts: Sequence[Text]) -> None:
        for entry, text in self._entries():
            entry.setCheckState(_state(text in texts))
            if text in texts:
                self.scrollToItem(entry)

    def _entries(self) -> list[tuple[QListWidgetItem, Text]]:
        return [(entry, entry.data(Qt.ItemDataRole.UserRole)) for entry in map(self.item, range(self.count()))]


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
