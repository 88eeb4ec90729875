"""The page of a collation. Its rows are the columns: the last of a line has the line's height, and the others none."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from workbench.model.records import Text
from workbench.model.variants import Variant
from workbench.ui.look import Look
from workbench.ui.views.collation_lines import Arrangement, Line, wrap
from workbench.ui.views.collation_rows import ColumnStore
from workbench.ui.views.page import Page
from workbench.ui.views.signs import draw_frame

_PARAGRAPH = 200  # columns are wrapped this many at a time, so that a line is found without setting all before it
_LEEWAY = 40  # and this many more, to reach the end of a sentence
_MOST_CELLS = 800  # in a paragraph of the table, whose lines are tall and few when there are many witnesses
_MOST_SET = 5000  # columns
_Key = Qt.Key


class CollationPage(Page):
    _store: ColumnStore

    def __init__(self, store: ColumnStore, look: Look, texts: Sequence[Text]) -> None:
        super().__init__(store, look, texts)
        self.arrangement = Arrangement(texts, [text.name for text in texts], 0, set(Variant), False, 0, look.em)
        self.found: Collection[int] = ()
        self._lines: dict[int, Line] = {}  # by column

    def arrange(self, **changes: Any) -> None:
        seen = self.y_of(self.index) is not None
        self.arrangement = replace(self.arrangement, **changes)
        self._set_again()
        self.put_cursor(self.index, self.side, extend=True)
        if seen:
            self.reveal(self.index)

    def line(self, index: int) -> Line | None:
        if not 0 <= index < len(self._store.outline):
            return None
        if index not in self._lines:
            if len(self._lines) > _MOST_SET:
                self._lines.clear()
            number = index // self._paragraph
            number -= index < self._opening(number)
            indexes = range(self._opening(number), self._opening(number + 1))
            if index not in indexes or len(columns := self._store.columns(indexes)) < len(indexes):
                return None
            for line in wrap(columns, indexes.start, self.arrangement):
                self._lines.update(dict.fromkeys(range(line.first, line.last + 1), line))
        return self._lines[index]

    def lines_in_sight(self) -> list[tuple[Line, float]]:
        return [(line, y) for index, y in self.rows_in_sight() if (line := self.line(index)) and line.last == index]

    def columns_in_sight(self) -> range:
        lines = self.lines_in_sight()
        return range(lines[0][0].first, lines[-1][0].last + 1) if lines else range(0)

    def put_cursor(self, index: int, side: int | None = None, sentence: int = 0, *, extend: bool = False) -> None:
        super().put_cursor(index, self.arrangement.base if self.arrangement.running else side, extend=extend)

    def y_of(self, index: int) -> float | None:
        ys = dict(self.rows_in_sight())
        return (
            ys.get(self._end_of_line(index)) if self.top - _PARAGRAPH - _LEEWAY < index <= max(ys, default=-1) else None
        )

    def reveal(self, index: int, *, centre: bool = False) -> None:
        line = self.line(index)
        if not (line and line.height > self.height() and self.y_of(index) is not None):
            super().reveal(self._end_of_line(index), centre=centre)
        if line and (y := self.y_of(index)) is not None:  # a line of many witnesses is taller than the page
            box = line.box(index, self.side).translated(0, y)
            self.scroll_by(min(box.top() - 1.5 * self._look.em, 0) or max(box.bottom() + 4 - self.height(), 0))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, outline, gap = self._look.colours, self._store.outline, self.arrangement.gap / 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            for line, y in self.lines_in_sight():
                painter.resetTransform()
                painter.translate(0, y)
                indexes = range(line.first, line.last + 1)
                for index in filter(self.selection.__contains__, indexes):
                    painter.fillRect(line.box(index).adjusted(-gap, 0, gap, 0), QColor(colours.cursor))
                line.draw(painter, colours, [outline.flags(index) for index in indexes], self.query, self.found)
                if self.index in indexes:
                    draw_frame(
                        painter, line.box(self.index, self.side), colours.rubric if self.hasFocus() else colours.faint
                    )

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() != self.arrangement.width:
            self._set_again()
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, extend = _Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in (_Key.Key_Left, _Key.Key_Right):
            step = 1 if (key == _Key.Key_Right) != self.arrangement.right_to_left else -1
            self.move_cursor(self.index + step, extend=extend)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._step_down(1 if key == _Key.Key_Down else -1, extend)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if found := self._cell_at(event.position()):
            self.moves += 1
            on_selection = len(self.selection) > 1 and found[0] in self.selection
            if not (on_selection and event.button() == Qt.MouseButton.RightButton):
                self.put_cursor(*found, extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton and (found := self._cell_at(event.position())):
            self.put_cursor(found[0], extend=True)

    def _cell_at(self, point: QPointF) -> tuple[int, int] | None:
        row = self.row_at(point.y())
        return line.nearest(point - QPointF(0, row[1])) if row and (line := self.line(row[0])) else None

    def _step_down(self, step: int, extend: bool) -> None:
        """To the next witness, and past the last to the next line."""
        sides, line = self.arrangement.sides, self.line(self.index)
        place = sides.index(self.side) + step
        if 0 <= place < len(sides):
            self.move_cursor(self.index, sides[place], extend=len(self.selection) > 1)
        elif line and (beside := self.line(line.last + 1 if step > 0 else line.first - 1)):
            self.move_cursor(beside.nearest(line.box(self.index).center())[0], sides[place % len(sides)], extend=extend)

    def _turn(self, step: int, extend: bool) -> None:
        before = self.top, self.hidden
        self.scroll_by(step * self.height() * 0.88)
        whole = [line.first for line, y in self.lines_in_sight() if y >= 0] or [self.top]
        self.moves += 1
        self.put_cursor(
            whole[0] if before != (self.top, self.hidden) else step * len(self._store.outline), extend=extend
        )

    @property
    def _paragraph(self) -> int:
        return max(min(_PARAGRAPH, _MOST_CELLS // len(self.arrangement.sides)), 2 * _LEEWAY)

    def _opening(self, paragraph: int) -> int:
        first, base = min(paragraph * self._paragraph, len(self._store.outline)), self.arrangement.base
        for index in range(first, first + _LEEWAY) if first else ():
            if (column := self._store.column(index)) and column.written(base) and not column.link.sides[base][0].start:
                return index
        return first

    def _end_of_line(self, index: int) -> int:
        return line.last if (line := self.line(index)) else index

    def _row_height(self, index: int) -> float:
        line = self.line(index)
        return self._look.em if not line else line.height if line.last == index else 0

    def _set(self, index: int) -> None:
        return None  # there are no cells of sentences

    def _keep_place(self) -> None:
        self._lines.clear()
        super()._keep_place()

    def _set_again(self) -> None:
        self.arrangement = replace(self.arrangement, texts=self._texts, width=self.width(), em=self._look.em)
        self._lines.clear()
        super()._set_again()
