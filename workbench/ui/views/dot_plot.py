"""The hits as dots, the query down and the corpus across. A copied passage shows as a falling line."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.model.records import Result
from workbench.project import hit_lists
from workbench.project.file import Project
from workbench.project.navigation import Outline, RowFlag
from workbench.ui.look import Look, serif

_Numbers = NDArray[np.int64]
_REACH = 14  # pixels within which a click finds a dot
_NEAR = 30  # segments
_MOST_FRAMED = 50  # passages
_CAPTION_EDGES = (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
_ELIDED = Qt.TextElideMode.ElideRight


class Dots(NamedTuple):
    """Places count segments, through one corpus text after another. The passages come first, as in the outline."""

    down: _Numbers
    across: _Numbers
    passage_ends: _Numbers  # across
    passage_feet: _Numbers  # down
    query_length: int
    citations: Sequence[str]  # of the corpus
    text_starts: Sequence[int]
    text_names: Sequence[str]


def load_dots(project: Project, result: Result, links: Sequence[int], passages: int) -> Dots:
    with project.snapshot() as queries:
        texts = [hit_lists.cited_segments(queries, text) for text in result.texts]
        names = [queries.text(text).name for text in result.texts[1:]]
        in_query, in_corpus = hit_lists.end_segments(queries, links)
        feet, ends = hit_lists.end_segments(queries, links[:passages], last=True)
    corpus = [key for ids, _ in texts[1:] for key in ids]
    return Dots(
        _places(texts[0][0], in_query),
        _places(corpus, in_corpus),
        _places(corpus, ends),
        _places(texts[0][0], feet),
        len(texts[0][0]),
        [citation for _, citations in texts[1:] for citation in citations],
        np.cumsum([len(ids) for ids, _ in texts[1:-1]]).tolist(),
        names,
    )


def _places(order: Sequence[int], wanted: Sequence[int]) -> _Numbers:
    ids = np.array(order or [0], np.int64)
    sorting = np.argsort(ids)
    return sorting.take(np.searchsorted(ids, np.array(wanted, np.int64), sorter=sorting), mode="clip")


def _with_room(first: int, last: int, within: range) -> range:
    room = abs(last - first) // 12 + 1
    return range(max(min(first, last) - room, within.start), min(max(first, last) + room + 1, within.stop))


class DotPlot(QWidget):
    """Shows the whole corpus or, as a close-up, the stretch around the current row."""

    chosen = Signal(int)

    def __init__(self, look: Look, *, close_up: bool = False) -> None:
        super().__init__()
        self._look, self._close_up = look, close_up
        self.dots: Dots | None = None
        self._outline: Outline | None = None
        self._current = 0
        self._across = self._down = range(1)
        self._picture = QImage()
        self.setFixedHeight(124)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Dot plot, close up" if close_up else "Dot plot")
        self.setToolTip("Each dot is a hit: the query runs down, and the searched text across. Click one to see it.")

    def set_dots(self, dots: Dots | None, outline: Outline) -> None:
        self.dots, self._outline, self._picture = dots, outline, QImage()
        self.set_current(self._current)

    def set_current(self, index: int) -> None:
        self._current = index
        if (dots := self.dots) and index < len(dots.across):
            shown = range(len(dots.citations) or 1), range(dots.query_length or 1)
            shown = self._around(dots, index) if self._close_up else shown
            if shown != (self._across, self._down):
                (self._across, self._down), self._picture = shown, QImage()
        self.update()

    def point_of(self, index: int) -> QPointF:
        assert self.dots
        return QPointF(float(self._x(self.dots.across[index])), float(self._y(self.dots.down[index])))

    def captions(self) -> tuple[str, str, str]:
        """Below the plot, from left to right. Citations mean nothing across several texts, so there names stand."""
        assert self.dots
        dots, ends = self.dots, (self._across[0], self._across[-1])
        first, last = (dots.text_names[bisect_right(dots.text_starts, place)] for place in ends)
        middle = "close-up" if self._close_up else "the query runs down, the searched text across"
        if first != last:
            return first, middle, last
        left, right = (dots.citations[place] if dots.citations else "" for place in ends)
        return left, f"{middle} of {first}" if self._close_up and dots.text_starts else middle, right

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, frame, dots = self._look.colours, self._frame(), self.dots
        with QPainter(self) as painter:
            painter.fillRect(frame, QColor(colours.paper))
            painter.setPen(QColor(colours.rule))
            painter.drawRect(frame)
            if not dots or self._current >= len(dots.across):
                return
            painter.setFont(serif(11))
            painter.setPen(QColor(colours.faint))
            below = QRectF(frame.x(), frame.bottom() + 2, frame.width(), 16)
            for caption, edge in zip(self.captions(), _CAPTION_EDGES, strict=True):
                room = int(frame.width() * (0.56 if edge == Qt.AlignmentFlag.AlignHCenter else 0.21))
                painter.drawText(below, edge, painter.fontMetrics().elidedText(caption, _ELIDED, room))
            painter.setClipRect(frame)
            for start, end in zip(dots.across, dots.passage_ends[:_MOST_FRAMED], strict=False):
                left, right = float(self._x(start - 0.5)), float(self._x(end + 0.5))
                painter.fillRect(QRectF(left - 1, frame.y() + 1, right - left + 2, frame.height()), colours.doubt_wash)
            for start in dots.text_starts:
                painter.fillRect(QRectF(float(self._x(start - 0.5)), frame.y(), 1, frame.height()), colours.faint)
            if self._picture.size() != self.size():
                self._picture = self._draw_dots(dots)
            painter.drawImage(0, 0, self._picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours.rubric), 1.4))
            painter.drawEllipse(self.point_of(self._current), 5, 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not (dots := self.dots) or len(dots.across) == (passages := len(dots.passage_ends)):
            return
        point = event.position()
        distances = np.hypot(self._x(dots.across) - point.x(), self._y(dots.down) - point.y())[passages:]
        if distances.min() < _REACH:
            self.chosen.emit(passages + int(distances.argmin()))

    def _around(self, dots: Dots, index: int) -> tuple[range, range]:
        """The best passage that holds this row, with a little room, or else its neighbourhood, within its text."""
        x, y, passages = int(dots.across[index]), int(dots.down[index]), len(dots.passage_ends)
        left, top, right, bottom = dots.across[:passages], dots.down[:passages], dots.passage_ends, dots.passage_feet
        holding = (
            [index] if index < passages else np.flatnonzero((left <= x) & (x <= right) & (top <= y) & (y <= bottom))
        )
        if len(holding):
            across, down = (left[holding[0]], right[holding[0]]), (top[holding[0]], bottom[holding[0]])
        else:
            across, down = (x - _NEAR, x + _NEAR), (y - _NEAR, y + _NEAR)
        edges, text = [0, *dots.text_starts, len(dots.citations) or 1], bisect_right(dots.text_starts, x)
        return _with_room(*across, range(edges[text], edges[text + 1])), _with_room(
            *down, range(dots.query_length or 1)
        )

    def _frame(self) -> QRectF:
        return QRectF(0, 0, self.width() - 1, self.height() - 20)

    def _x(self, places: _Numbers | float) -> NDArray[np.float64]:
        return np.asarray(6 + (places - self._across.start + 0.5) * (self._frame().width() - 12) / len(self._across))

    def _y(self, places: _Numbers | float) -> NDArray[np.float64]:
        return np.asarray(6 + (places - self._down.start + 0.5) * (self._frame().height() - 12) / len(self._down))

    def _draw_dots(self, dots: Dots) -> QImage:
        """Straight into the pixels, so that a great many take no longer than a few. Weak hits are the smallest."""
        assert self._outline is not None
        colours, width, height = self._look.colours, self.width(), self.height()
        pixels = np.zeros(height * width, np.uint32)
        x, y = self._x(dots.across).astype(int), self._y(dots.down).astype(int)
        inside = (x > 1) & (x < width - 2) & (y > 1) & (y < height - 2)
        for wanted, without, colour, size in (
            (RowFlag.DOUBTFUL, RowFlag.NONE, colours.faint, 1),
            (RowFlag.NONE, RowFlag.DOUBTFUL | RowFlag.REJECTED, colours.ink, 2 if len(x) > 60 else 3),
            (RowFlag.CONFIRMED, RowFlag.NONE, colours.confirmed, 4),
        ):
            drawn = inside & np.frombuffer(self._outline.having(wanted, without | RowFlag.PASSAGE), bool)
            corners = (y[drawn] - size // 2) * width + x[drawn] - size // 2
            for right, down in np.ndindex(size, size):
                pixels[corners + down * width + right] = QColor(colour).rgba()
        return QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32).copy()
