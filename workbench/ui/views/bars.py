"""A list that is also a bar chart."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.ui.look import Look, serif
from workbench.ui.tables import Index, RowsModel

_ROW_HEIGHT, _COLUMN_WIDTH = 30, 168


class Bar(NamedTuple):
    name: str
    title: str
    figure: str
    share: float = 0.0  # of the full length
    confirmed: float = 0.0  # likewise


class _Model(RowsModel[Bar]):
    def data(self, index: Index, role: int = 0) -> Any:
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.StatusTipRole):
            return f"{self.rows[index.row()].title}: {self.rows[index.row()].figure}"
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, parent: "BarList", look: Look) -> None:
        super().__init__(parent)
        self._list, self._look = parent, look

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(_COLUMN_WIDTH if self._list.isWrapping() else 0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, area, bar = self._look.colours, option.rect, self._list.bars[index.row()]
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.rule))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(area.x(), area.y(), 2, area.height(), QColor(colours.rubric))
        left, width, baseline = area.x() + 10, area.width() - 20, area.y() + (18 if bar.share else 20)
        painter.setFont(serif(11))
        painter.setPen(QColor(colours.faint))
        taken = painter.fontMetrics().horizontalAdvance(bar.figure)
        painter.drawText(left + width - taken, baseline, bar.figure)
        painter.setFont(serif(14))
        painter.setPen(QColor(colours.ink))
        painter.drawText(
            left, baseline, painter.fontMetrics().elidedText(bar.title, Qt.TextElideMode.ElideRight, width - taken - 6)
        )
        for share, colour, height in ((bar.share, colours.context, 3), (bar.confirmed, colours.confirmed, 5)):
            if share:
                painter.fillRect(
                    QRectF(left, baseline + 7 - height // 2, max(share * width, 2), height), QColor(colour)
                )
        painter.restore()


class BarList(QListView):
    chosen = Signal(str)  # by the user

    def __init__(self, look: Look, name: str) -> None:
        super().__init__()
        self._model, self._setting = _Model(self), False
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, look))
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.SinglePass)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setObjectName("library")
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.selectionModel().currentChanged.connect(self._announce)

    @property
    def bars(self) -> Sequence[Bar]:
        return self._model.rows

    def wrap_after(self, rows: int) -> None:
        """Into columns, which scroll sideways."""
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setFixedHeight(rows * _ROW_HEIGHT + 14)

    def show_bars(self, bars: Sequence[Bar], current: str | None) -> None:
        self._setting = True
        if len(bars) == len(self.bars):  # spares the layout, and keeps the scroll position
            self._model.rows = bars
            self.viewport().update()
        else:
            self._model.show_rows(bars)
        self.point_at(current)

    def point_at(self, name: str | None) -> None:
        self._setting = True
        self.setCurrentIndex(self._model.index(next((n for n, bar in enumerate(self.bars) if bar.name == name), -1), 0))
        self._setting = False

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid() and not self._setting:
            self.chosen.emit(self.bars[index.row()].name)
