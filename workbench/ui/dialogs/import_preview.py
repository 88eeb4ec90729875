"""The table in which an import is previewed: a text's segments, or the links of a file that holds several texts."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from workbench.model.records import LinkedTexts, Role, Segment
from workbench.ui.look import Colours, serif
from workbench.ui.views.sentences import ROLE_NAMES

_LONGEST_SHOWN = 400
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_Cell = Callable[[int, int], tuple[str, bool]]  # by row and column: the content, and whether it is main text


class _Cells(QAbstractTableModel):
    def __init__(self, faint: str) -> None:
        super().__init__()
        self._faint, self._font = QColor(faint), serif(14)
        self.replace((), 0, 0, lambda row, column: ("", False))

    def replace(self, headings: Sequence[str], labels: int, rows: int, cell: _Cell) -> None:
        """The first `labels` columns tell of the words in the others."""
        self.beginResetModel()
        self._headings, self._labels, self._rows, self._cell = headings, labels, rows, cell
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return self._rows

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return self._headings[section] if (orientation, role) == (Qt.Orientation.Horizontal, 0) else None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        has_words = index.column() >= self._labels
        if role == _Role.DisplayRole:
            return self._cell(index.row(), index.column())[0][:_LONGEST_SHOWN]
        if role == _Role.ForegroundRole and not (has_words and self._cell(index.row(), index.column())[1]):
            return self._faint
        return self._font if role == _Role.FontRole and has_words else None


class PreviewTable(QTableView):
    def __init__(self, colours: Colours) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self._cells = _Cells(colours.faint)
        self.setModel(self._cells)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_segments(self, segments: Sequence[Segment]) -> None:
        def cell(row: int, column: int) -> tuple[str, bool]:
            segment = segments[row]
            return (segment.citation, ROLE_NAMES[segment.role], segment.content)[column], segment.role == Role.MAIN

        self._cells.replace(("Citation", "Role", "Text"), 2, len(segments), cell)

    def show_links(self, linked: LinkedTexts) -> None:
        by_id = {segment.id: segment for document in linked.documents for segment in document.segments}

        def cell(row: int, column: int) -> tuple[str, bool]:
            link = linked.links[row]
            if not column:
                return next((by_id[segment].citation for segment in link.segments), ""), False
            return " ".join(by_id[segment].content[start:end] for segment, start, end in link.sides[column - 1]), True

        names = [document.text.name for document in linked.documents]
        self._cells.replace(("Citation", *names), 1, len(linked.links), cell)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
