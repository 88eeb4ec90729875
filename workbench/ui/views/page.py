"""Rows of sentences in one or more columns, with a cursor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from workbench.model.comparison import Piece
from workbench.model.records import Role, Text
from workbench.model.rows import is_paratext
from workbench.project.navigation import RowFlag
from workbench.tasks.profiles import profile_of
from workbench.ui.look import Look, serif
from workbench.ui.views.differences import Differences
from workbench.ui.views.row_area import RowArea
from workbench.ui.views.row_store import Row, RowStore
from workbench.ui.views.sentences import Sentence
from workbench.ui.views.signs import draw_signs

# In ems.
_LONGEST_LINE = 36
_MARGIN, _READING_MARGIN = 3.9, 6.4  # for citations
_GUTTER = 1.7  # for the signs of status
_EDGE = 0.9
_UNREAD_HEIGHT = 4
_MOST_SET = 300


@dataclass
class SetRow:
    row: Row
    cells: list[list[Sentence]]
    height: float
    headroom: float
    differences: Differences | None = None


def set_cell(row: Row, side: int, column: QRectF, look: Look, text: Text) -> list[Sentence]:
    """The sentences of a cell, one under another from the top of `column`."""
    cell, rtl, focus = [], text.right_to_left, row.focus.get(side)
    family = look.family_of(row.texts[side] if row.texts else text)
    for segment in row.cells[side]:
        annotations, notes = row.annotations.get(segment.id, ()), row.notes.get(segment.id, ())
        shown = replace(segment, role=Role(row.link.label)) if row.link and is_paratext(row.link) else segment
        cell.append(Sentence(shown, annotations, notes, column, look.em, rtl, focus, look.colours.context, family))
        cell[-1].role_is_proposed = shown.role is not segment.role
        column = QRectF(column.x(), cell[-1].box.bottom() + round(0.3 * look.em), column.width(), 0)
    return cell


class Page(RowArea):
    cursor_moved = Signal()
    activated = Signal(object)  # at this point

    right_gutter = 0.0  # ems

    def __init__(self, store: RowStore, look: Look, texts: Sequence[Text]) -> None:
        super().__init__(lambda: len(store.outline), self._row_height)
        self._store, self._look, self._texts = store, look, texts
        self.index = self.side = self.sentence = 0
        self._selection_start = 0
        self.moves = 0  # how often the user has moved the cursor
        self.query = ""
        self.margin = _MARGIN if len(texts) > 1 else _READING_MARGIN
        self.comparing = False
        self.comparing_all = False  # even rows whose own texts do not share their letters
        self.hovered: int | None = None  # the row under the mouse
        self.lit: Piece | None = None  # and the letters
        self.setMouseTracking(True)
        self.scrolled.connect(self._light)
        self._set_rows: dict[int, SetRow] = {}
        self._place: dict[str, Any] = {}
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        store.changing.connect(self._note_place)
        store.changed.connect(self._keep_place)
        store.readable.connect(self._set_again)
        look.changed.connect(self._set_again)
        self.zoomed.connect(look.zoom)

    @property
    def selection(self) -> range:
        return range(min(self.index, self._selection_start), max(self.index, self._selection_start) + 1)

    @property
    def selected_ids(self) -> list[int]:
        return self._store.outline.ids[self.selection.start : self.selection.stop]

    def set_texts(self, texts: Sequence[Text]) -> None:
        self._texts = texts
        self._set_again()

    def column(self, side: int) -> QRectF:
        """The measure of a column's text, without its margin."""
        return self.column_among(self._texts, side)

    def column_among(self, texts: Sequence[Text], side: int) -> QRectF:
        em, count = self._look.em, len(texts)
        width = self.width() - self.right_gutter * em
        pitch = min((width - _GUTTER * em) / count, (_LONGEST_LINE + self.margin + _EDGE) * em)
        left = (width + _GUTTER * em - count * pitch) / 2 + side * pitch
        left += (_EDGE if texts[side].right_to_left else self.margin) * em
        return QRectF(round(left), 0, max(pitch - (self.margin + _EDGE) * em, 3 * em), 0)

    def cell(self, index: int, side: int) -> list[Sentence]:
        return set_row.cells[side] if (set_row := self._set(index)) else []

    def differences(self, index: int) -> Differences | None:
        if not (self._compares(index) and (set_row := self._set(index))):
            return None
        if not set_row.differences:
            profiles = [profile_of(text) for text in set_row.row.texts or self._texts]
            set_row.differences = Differences(set_row.cells, profiles)
        return set_row.differences

    def current_sentence(self) -> Sentence | None:
        cell = self.cell(self.index, self.side)
        return cell[min(self.sentence, len(cell) - 1)] if cell else None

    def move_cursor(
        self, index: int, side: int | None = None, sentence: int = 0, *, extend: bool = False, jump: bool = False
    ) -> None:
        self.moves += 1
        self.put_cursor(index, side, sentence, extend=extend)
        self.reveal(self.index, centre=jump)

    def put_cursor(self, index: int, side: int | None = None, sentence: int = 0, *, extend: bool = False) -> None:
        """Without scrolling."""
        self.index, self.sentence = max(min(index, len(self._store.outline) - 1), 0), sentence
        if side is not None:
            self.side = max(min(side, len(self._texts) - 1), 0)
        if not extend:
            self._selection_start = self.index
        self.update()
        self.cursor_moved.emit()

    def step_sentence(self, step: int) -> bool:
        """To the next or previous sentence of this column, if there is one."""
        within = min(self.sentence, len(self.cell(self.index, self.side)) - 1) + step
        if 0 <= within < len(self.cell(self.index, self.side)):
            self.move_cursor(self.index, sentence=within)
            return True
        index = self.index + step
        while row := self._store.row(index):
            if cell := row.cells[self.side]:
                self.move_cursor(index, sentence=0 if step > 0 else len(cell) - 1)
                return True
            index += step
        return False

    def place(self) -> dict[str, Any]:
        def landmark(index: int) -> list[int | None]:
            ids, set_row = self._store.outline.ids, None
            if index < len(ids):
                set_row = self._set_rows.get(ids[index])
            segments = set_row.row.segments if set_row else []
            return [ids[index] if index < len(ids) else None, segments[0].id if segments else None, index]

        rows = {"top": self.top, "cursor": self.index, "selection": self._selection_start}
        return {name: landmark(index) for name, index in rows.items()} | {"hidden": self.hidden, "side": self.side}

    def return_to(self, place: dict[str, Any]) -> None:
        def locate(name: str) -> int:
            key, segment, index = place[name]
            found = self._store.find(key, segment)
            return min(index, max(len(self._store.outline) - 1, 0)) if found is None else found

        self._selection_start = locate("selection")
        self.put_cursor(locate("cursor"), place["side"], self.sentence, extend=True)
        self.scroll_to(locate("top"), -place["hidden"])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._look.colours.paper))
            citations = [""] * len(self._texts)
            for index, y in self.rows_in_sight():
                if set_row := self._set(index):
                    painter.resetTransform()
                    painter.translate(0, y)
                    self._draw_ground(painter, index, set_row)
                    if differences := self.differences(index):
                        differences.draw(
                            painter, self._look.colours, (0, 1), self.lit if index == self.hovered else None
                        )
                    self._draw_cells(painter, index, set_row, citations, y)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._set_rows.clear()
        self.scrolled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, last = Qt.Key(event.key()), len(self._store.outline) - 1
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        rows = {
            Qt.Key.Key_Up: self.index - 1,
            Qt.Key.Key_Down: self.index + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: last,
        }
        if key in rows:
            self.move_cursor(rows[key], extend=extend)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.move_cursor(self.index, self.side + (1 if key == Qt.Key.Key_Right else -1))
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._turn(1 if key == Qt.Key.Key_PageDown else -1, extend)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if not (found := self.row_at(point.y())):
            return
        index, top = found
        if event.button() == Qt.MouseButton.RightButton and len(self.selection) > 1 and index in self.selection:
            return
        side = self._side_at(index, point - QPointF(0, top))
        sentence = sum(sentence.box.bottom() < point.y() - top for sentence in self.cell(index, side)[:-1])
        self.moves += 1
        self.put_cursor(index, side, sentence, extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.activated.emit(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if found := self.row_at(event.position().y()):
            differences = self.differences(found[0])
            self._light(
                found[0], differences.piece_at(event.position() - QPointF(0, found[1])) if differences else None
            )
        else:
            self._light()

    def leaveEvent(self, event: QEvent) -> None:
        self._light()

    def _light(self, index: int | None = None, piece: Piece | None = None) -> None:
        if (index, piece) != (self.hovered, self.lit):
            self.hovered, self.lit = index, piece
            self.update()

    def _compares(self, index: int) -> bool:
        return self.comparing

    def _side_at(self, index: int, point: QPointF) -> int:
        return min(range(len(self._texts)), key=lambda side: abs(self.column(side).center().x() - point.x()))

    def _ruled(self, set_row: SetRow) -> list[QRectF]:
        """The columns that have a rule under this row."""
        return [self.column(side) for side in range(len(self._texts))]

    def _empty_top(self, set_row: SetRow, side: int) -> float:
        return set_row.headroom

    def _headroom(self, index: int) -> float:
        """Room above a row's text, for a title."""
        return 0

    def _turn(self, step: int, extend: bool) -> None:
        y, before = self.y_of(self.index), (self.top, self.hidden)
        self.scroll_by(step * self.height() * 0.88)
        found = self.row_at(max(y or 0, 0) + 1)
        at_end = (self.top, self.hidden) == before or not found
        self.moves += 1
        self.put_cursor(found[0] if found and not at_end else step * len(self._store.outline), extend=extend)
        if self.index == self.top and self._row_height(self.top) < self.height() / 2:
            self.scroll_to(self.top)

    def _note_place(self) -> None:
        self._place = self.place()

    def _keep_place(self) -> None:
        self.return_to(self._place)

    def _set_again(self) -> None:
        self._set_rows.clear()
        self.scroll_by(0)
        self.cursor_moved.emit()

    def _row_height(self, index: int) -> float:
        return set_row.height if (set_row := self._set(index)) else _UNREAD_HEIGHT * self._look.em

    def _set(self, index: int) -> SetRow | None:
        if not (row := self._store.row(index)):
            return None
        headroom = self._headroom(index)
        if (known := self._set_rows.get(row.id)) and known.row is row and known.headroom == headroom:
            return known
        if len(self._set_rows) > _MOST_SET:
            self._set_rows.clear()
        em = self._look.em
        padding = round(em * (0.55 if row.link else 0.15))
        opens = any(s.role == Role.HEADING or (s.starts_paragraph and not row.link) for s in row.segments)
        top = headroom + padding + (round(0.7 * em) if opens else 0)
        cells = [
            set_cell(row, side, self.column(side).translated(0, top), self._look, text)
            for side, text in enumerate(row.texts or self._texts)
        ]
        bottom = max((cell[-1].box.bottom() for cell in cells if cell), default=0)
        self._set_rows[row.id] = SetRow(row, cells, max(bottom, 2.0 * em if row.link else 0) + padding, headroom)
        return self._set_rows[row.id]

    def _draw_ground(self, painter: QPainter, index: int, set_row: SetRow) -> None:
        colours, em, flags = self._look.colours, self._look.em, self._store.outline.flags(index)
        band = QRectF(0, 0, self.width(), set_row.height)
        if index in self.selection:
            painter.fillRect(band, QColor(colours.doubt_cursor if RowFlag.DOUBTFUL in flags else colours.cursor))
        elif RowFlag.DOUBTFUL in flags:
            painter.fillRect(band, QColor(colours.doubt_wash))
        if link := set_row.row.link:
            first = self.column(0)
            left = first.x() - ((_EDGE if self._texts[0].right_to_left else self.margin) + _GUTTER) * em
            rule = QColor(colours.rule)
            rule.setAlphaF(0.6)
            for column in self._ruled(set_row):
                painter.fillRect(column.adjusted(0, set_row.height - 1, 0, set_row.height), rule)
            draw_signs(
                painter, QPointF(left + em, set_row.headroom + 1.35 * em), em, colours, flags, noted=bool(link.note)
            )

    def _draw_cells(self, painter: QPainter, index: int, set_row: SetRow, citations: list[str], y: float) -> None:
        """`citations` holds the last one shown in each column, which is not repeated."""
        colours, em = self._look.colours, self._look.em
        for side, cell in enumerate(set_row.cells):
            for sentence in cell:
                citation = sentence.segment.citation
                plain_to_see = sentence is cell[0] if set_row.row.link else sentence.segment.starts_paragraph
                point = "" if plain_to_see else "•"  # where the sentence begins
                opening = citation if citation and citation != citations[side] else point
                sentence.draw(painter, colours, self.margin * em, self.query, opening)
                if len(self._texts) == 1:
                    sentence.draw_page_turns(painter, colours)
                if sentence.segment.role == Role.MAIN and y + sentence.box.y() > -em / 2:
                    citations[side] = citation
            if not cell and RowFlag.PARATEXT not in self._store.outline.flags(index):
                painter.setFont(serif(0.84 * em, italic=True))
                painter.setPen(QColor(colours.faint))
                painter.drawText(
                    QPointF(self.column(side).x(), self._empty_top(set_row, side) + 1.65 * em), "no counterpart"
                )
        if index == self.index:
            current = self.current_sentence()
            top = self._empty_top(set_row, self.side)
            box = current.box if current else self.column(self.side).adjusted(0, top + 0.55 * em, 0, top + 2.1 * em)
            x = box.right() + 0.4 * em if current and current.right_to_left else box.x() - 0.5 * em
            bar = QRectF(round(x), box.y() + 3, 2, box.height() - 6)
            painter.fillRect(bar, QColor(colours.rubric if self.hasFocus() else colours.faint))
