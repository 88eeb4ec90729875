"""Scrolls through any number of rows of any height, asking the height only of those in sight."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from workbench.ui.look import Colours, serif

_PIXELS_PER_NOTCH = 84
_CONTEXT = 56  # pixels kept in sight beyond a revealed row


class RowArea(QWidget):
    """The position is a top row and how much of it is hidden, so rows that change elsewhere move nothing."""

    scrolled = Signal()
    zoomed = Signal(int)
    nothing = ""  # what to say while there are no rows

    def __init__(self, count: Callable[[], int], height_of: Callable[[int], float]) -> None:
        super().__init__()
        self._count, self._height_of = count, height_of
        self.top, self.hidden = 0, 0.0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def rows_in_sight(self) -> Iterator[tuple[int, float]]:
        """Each row's index and the y of its top."""
        index, y = self.top, -self.hidden
        while index < self._count() and y < self.height():
            yield index, y
            y += self._height_of(index)
            index += 1

    def row_at(self, y: float) -> tuple[int, float] | None:
        return next(((index, top) for index, top in self.rows_in_sight() if y < top + self._height_of(index)), None)

    def y_of(self, index: int) -> float | None:
        return dict(self.rows_in_sight()).get(index)

    def scroll_to(self, index: int, y: float = 0.0) -> None:
        """Put the top of this row at `y`, or as near as the ends allow."""
        self._anchor(index, -y)
        if self._count():
            last = self._count() - 1
            last_y, lowest = self.y_of(last), self.height() * 2 / 3
            if last_y is not None and last_y + self._height_of(last) < lowest:
                self._anchor(last, self._height_of(last) - lowest)
        self.update()
        self.scrolled.emit()

    def scroll_by(self, pixels: float) -> None:
        self.scroll_to(self.top, -self.hidden - pixels)

    def reveal(self, index: int, *, centre: bool = False) -> None:
        """Scroll as little as will show this row. With `centre`, one that is not in full sight comes well in."""
        y, room = self.y_of(index), self.height() - self._height_of(index)
        context = min(_CONTEXT, max(room / 2, 0))
        highest, lowest = context, max(room - context, 0)
        if y is not None and highest <= y <= lowest:
            self.update()
        elif centre:
            self.scroll_to(index, max(room / 3, 0))
        else:
            self.scroll_to(index, highest if (index <= self.top if y is None else y < highest) else lowest)

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = event.angleDelta().y() / 120
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.scroll_by(-(event.pixelDelta().y() or notches * _PIXELS_PER_NOTCH))
        elif round(notches):
            self.zoomed.emit(round(notches))

    def _draw_nothing(self, painter: QPainter, colours: Colours) -> None:
        painter.setFont(serif(16))
        painter.setPen(QColor(colours.faint))
        box = QRectF(self.width() / 2 - 230, 0, 460, self.height() * 0.8)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.nothing)

    def _anchor(self, index: int, hidden: float) -> None:
        last = self._count() - 1
        index = max(min(index, last), 0)
        while hidden < 0 and index > 0:
            index -= 1
            hidden += self._height_of(index)
        while index < last and hidden >= self._height_of(index):
            hidden -= self._height_of(index)
            index += 1
        self.top, self.hidden = index, max(round(hidden), 0)
