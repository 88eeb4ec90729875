"""The strip beside a view: the whole text at a glance, and its scroll bar."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from workbench.ui.look import Look

_WIDTH = 22
_BAND = 3  # pixels
_SHORTEST_THUMB = 10


class Lane(NamedTuple):
    """Each has its own place across the strip, so that colour is not the only signal."""

    flags: bytearray  # 1 for each row that counts
    colour: str
    left: int
    width: int


class Overview(QWidget):
    chosen = Signal(int)

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._lanes: Sequence[Lane] = ()
        self._count = 0
        self._in_sight = range(0)
        self._picture = QPixmap()
        self.setFixedWidth(_WIDTH)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Overview")

    def set_lanes(self, count: int, lanes: Sequence[Lane]) -> None:
        self._count, self._lanes, self._picture = count, lanes, QPixmap()
        self.update()

    def set_in_sight(self, rows: range) -> None:
        if rows != self._in_sight:
            self._in_sight = rows
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.height() != self.height():
            self._picture = self._draw_lanes()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self._count:
                scale = self.height() / self._count
                height = max(len(self._in_sight) * scale, _SHORTEST_THUMB)
                top = min(self._in_sight.start * scale, self.height() - height)
                colour = QColor(self._look.colours.faint)
                painter.setPen(colour)
                colour.setAlpha(36)
                painter.setBrush(colour)
                painter.drawRect(QRectF(0, round(top), _WIDTH - 1, round(height) - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._count:
            self.chosen.emit(min(max(int(event.position().y() / self.height() * self._count), 0), self._count - 1))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _draw_lanes(self) -> QPixmap:
        picture = QPixmap(self.size())
        picture.fill(QColor(self._look.colours.panel))
        bands = min(self.height() // _BAND, self._count)
        with QPainter(picture) as painter:
            for flags, name, left, width in self._lanes:
                colour = QColor(name)
                for band in range(bands if 1 in flags else 0):
                    first, end = band * self._count // bands, (band + 1) * self._count // bands
                    if found := flags.count(1, first, end):
                        colour.setAlphaF(0.25 + 0.75 * found / (end - first))  # a single row still shows
                        top, bottom = band * self.height() // bands, (band + 1) * self.height() // bands
                        painter.fillRect(left, top, width, bottom - top, colour)
        return picture
