"""The table in which an import is previewed: a text's segments, or the links of a file that holds several texts."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView

from workbench.model.records import LinkedTexts, Role, Segment, Text
from workbench.ui.look import Colours, serif
from workbench.ui.tables import Index, PlainTable, RowsModel
from workbench.ui.views.sentences import ROLE_NAMES

_LONGEST_SHOWN = 400
_Role = Qt.ItemDataRole
_Cell = Callable[[int, int], tuple[str, bool]]  # by row and column: the content, and whether it is main text


class _Cells(RowsModel[int]):
    def __init__(self, parent: PlainTable, faint: str) -> None:
        super().__init__(parent)
        self._faint, self._font = QColor(faint), serif(14)
        self.replace((), (), 0, lambda row, column: ("", False))

    def replace(self, headings: Sequence[str], texts: Sequence[Text], rows: int, cell: _Cell) -> None:
        """The last columns hold the words of the `texts`, and the others tell of them."""
        self.headings, self._texts, self._cell = headings, texts, cell
        self.show_rows(range(rows))

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        side = index.column() - len(self.headings) + len(self._texts)
        has_words = side >= 0
        if role == _Role.TextAlignmentRole and has_words and self._texts[side].right_to_left:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.DisplayRole:
            return self._cell(index.row(), index.column())[0][:_LONGEST_SHOWN]
        if role == _Role.ForegroundRole and not (has_words and self._cell(index.row(), index.column())[1]):
            return self._faint
        return self._font if role == _Role.FontRole and has_words else None


class PreviewTable(PlainTable):
    def __init__(self, colours: Colours) -> None:
        super().__init__()
        self._cells = _Cells(self, colours.faint)
        self.setModel(self._cells)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setStretchLastSection(True)

    def show_segments(self, segments: Sequence[Segment], text: Text | None = None) -> None:
        def cell(row: int, column: int) -> tuple[str, bool]:
            segment = segments[row]
            return (segment.citation, ROLE_NAMES[segment.role], segment.content)[column], segment.role == Role.MAIN

        self._cells.replace(("Citation", "Role", "Text"), [text] if text else [], len(segments), cell)

    def show_links(self, linked: LinkedTexts) -> None:
        by_id = {segment.id: segment for document in linked.documents for segment in document.segments}

        def cell(row: int, column: int) -> tuple[str, bool]:
            link = linked.links[row]
            if not column:
                return next((by_id[segment].citation for segment in link.segments), ""), False
            return " ".join(by_id[segment].content[start:end] for segment, start, end in link.sides[column - 1]), True

        texts = [document.text for document in linked.documents]
        self._cells.replace(("Citation", *(text.name for text in texts)), texts, len(linked.links), cell)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
