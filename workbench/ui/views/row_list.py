"""A list of rows that draw themselves, with a cursor, a selection of many, and an overview strip beside it."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from workbench.ui.look import Look
from workbench.ui.views.overview import Lane, Overview
from workbench.ui.views.row_area import RowArea

T = TypeVar("T")


class RowList(RowArea, Generic[T]):
    cursor_moved = Signal()
    activated = Signal()

    def __init__(self, look: Look) -> None:
        super().__init__(lambda: len(self.rows), self.row_height)
        self.look, self.overview = look, Overview(look)
        self.rows: Sequence[T] = ()
        self.index = self._anchored = 0
        self.selection: set[int] = set()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.overview.chosen.connect(lambda index: self.scroll_to(index, self.height() / 2))
        self.zoomed.connect(look.zoom)
        look.changed.connect(self._restyle)

    def row_height(self, index: int) -> float:
        raise NotImplementedError

    def draw_row(self, painter: QPainter, index: int) -> None:
        raise NotImplementedError

    def lanes(self) -> list[Lane]:
        return []

    def with_overview(self) -> QWidget:
        both = QWidget()
        layout = QHBoxLayout(both)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self, 1)
        layout.addWidget(self.overview)
        return both

    @property
    def current(self) -> T | None:
        return self.rows[self.index] if self.rows else None

    @property
    def selected(self) -> list[T]:
        return [self.rows[index] for index in sorted(self.selection)]

    def show_rows(self, rows: Sequence[T], index: int = 0) -> None:
        self.rows, self.top, self.hidden = rows, 0, 0
        self._restyle()
        self.move_cursor(index, jump=True)

    def replace_rows(self, rows: Sequence[T], index: int, selection: set[int]) -> None:
        """Without scrolling."""
        self.rows, self.index = rows, max(min(index, len(rows) - 1), 0)
        self.selection = selection or ({self.index} if rows else set())
        self._anchored = min(self._anchored, max(len(rows) - 1, 0))
        self.scroll_to(self.top, -self.hidden)
        self._restyle()
        self.cursor_moved.emit()

    def move_cursor(self, index: int, *, extend: bool = False, jump: bool = False) -> None:
        self.index = max(min(index, len(self.rows) - 1), 0)
        self._anchored = self._anchored if extend else self.index
        first, last = sorted((self.index, self._anchored))
        self.select(set(range(first, min(last + 1, len(self.rows)))))
        if self.rows:
            self.reveal(self.index, centre=jump)

    def select(self, selection: set[int]) -> None:
        self.selection = selection
        self.update()
        self.cursor_moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, in_sight = self.look.colours, list(self.rows_in_sight())
        self.overview.set_in_sight(range(self.top, self.top + len(in_sight)))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            if not self.rows:
                self._draw_nothing(painter, colours)
            for index, y in in_sight:
                painter.resetTransform()
                painter.translate(0, y)
                if index in self.selection:
                    painter.fillRect(QRectF(0, 0, self.width(), self.row_height(index)), QColor(colours.cursor))
                    colour = colours.rubric if index == self.index else colours.context
                    painter.fillRect(QRectF(0, 0, 2, self.row_height(index)), QColor(colour))
                self.draw_row(painter, index)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, key = max(len(list(self.rows_in_sight())) - 1, 1), Qt.Key
        steps = {key.Key_Up: -1, key.Key_Down: 1, key.Key_PageUp: -page, key.Key_PageDown: page}
        steps |= {key.Key_Home: -len(self.rows), key.Key_End: len(self.rows)}
        if key(event.key()) in steps:
            extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.move_cursor(self.index + steps[key(event.key())], extend=extend)
        elif event.key() in (key.Key_Return, key.Key_Enter):
            self.activated.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self.row_at(event.position().y())
        if not found or (event.button() == Qt.MouseButton.RightButton and found[0] in self.selection):
            return
        top, hidden = self.top, self.hidden
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.index = self._anchored = found[0]
            self.select(self.selection ^ {self.index})
        else:
            self.move_cursor(found[0], extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            self.scroll_to(top, -hidden)  # or a second click would fall on another row

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.activated.emit()

    def _restyle(self) -> None:
        self.overview.set_lanes(len(self.rows), self.lanes())
        self.update()
