"""Sets where a passage begins and ends, in the query and in the text where it was found."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTableView, QWidget

from workbench.model.records import Segment
from workbench.tasks import passages
from workbench.tasks.passages import Stretch
from workbench.ui.dialogs.form import SavingDialog
from workbench.ui.look import Colours, serif
from workbench.ui.session import Session
from workbench.ui.tables import Index, PlainTable, RowsModel
from workbench.ui.widgets import label

_LONGEST_SHOWN, _ROW_HEIGHT = 200, 30


class _Clauses(RowsModel[Segment]):
    """Those outside the bounds are grey."""

    def __init__(self, parent: QWidget, stretch: Stretch, colours: Colours) -> None:
        super().__init__(parent, rows=stretch.witness.segments)
        self.bounds, self._colours = list(stretch.bounds), colours

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_citation = (orientation, role) == (Qt.Orientation.Vertical, Qt.ItemDataRole.DisplayRole)
        return f" {self.rows[section].citation} " if is_citation else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()].content[:_LONGEST_SHOWN]
        is_outside = not self.bounds[0] <= index.row() <= self.bounds[1]
        return QColor(self._colours.context) if is_outside and role == Qt.ItemDataRole.ForegroundRole else None

    def set_bound(self, end: int, row: int) -> None:
        self.bounds[end] = row
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, 0))


class BoundsDialog(SavingDialog):
    def __init__(self, parent: QWidget, session: Session, passage: int, stretches: Sequence[Stretch]) -> None:
        super().__init__(parent, session, "Passage Bounds", "Accept the Passage")
        self._passage = passage
        self._sides = [_Clauses(self, stretch, session.look.colours) for stretch in stretches]
        self.lists: list[QTableView] = []  # the query's beginning and end, then the copy's
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for column, (stretch, clauses) in enumerate(zip(stretches, self._sides, strict=True), 1):
            name = label(stretch.witness.text.name, "rubric", wrap=True)
            name.setFont(serif(14, italic=True))
            grid.addWidget(name, 0, column)
            grid.setColumnStretch(column, 1)
            for end in (0, 1):
                self.lists.append(self._list(stretch, clauses, end))
                grid.addWidget(self.lists[-1], 1 + end, column)
        for row, title in enumerate(("Begins with", "Ends with"), 1):
            grid.addWidget(label(title), row, 0)
        self.body.addLayout(grid, 1)
        self.resize(1240, 580)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for table in self.lists:
            table.scrollTo(table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def _list(self, stretch: Stretch, clauses: _Clauses, end: int) -> QTableView:
        text = stretch.witness.text
        table = PlainTable(selecting=True)
        table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        table.setAccessibleName(f"{('Beginning', 'End')[end]} in {text.name}")
        table.setModel(clauses)
        table.setFont(serif(15))
        table.setLayoutDirection(Qt.LayoutDirection(int(text.right_to_left)))
        table.horizontalHeader().hide()
        table.horizontalHeader().setStretchLastSection(True)
        citations = table.verticalHeader()
        citations.show()
        citations.setFont(serif(11))
        citations.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        citations.setDefaultSectionSize(_ROW_HEIGHT)
        table.setCurrentIndex(clauses.index(clauses.bounds[end], 0))
        table.selectionModel().currentChanged.connect(lambda index, _: clauses.set_bound(end, index.row()))
        return table

    def _change(self) -> Callable[[], None]:
        project, passage = self._session.project, self._passage
        bounds = [[side.rows[place].id for place in side.bounds] for side in self._sides]
        return lambda: passages.set_bounds(project, passage, bounds)
