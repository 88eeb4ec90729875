"""Sets a source with any number of translations, in columns or stacked, and paratext folded to a line."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from workbench.model.records import NOTE_ROLES, SOURCE, TARGET, Span, Text
from workbench.project.navigation import RowFlag
from workbench.tasks.library import counted
from workbench.tasks.profiles import profile_of
from workbench.ui.look import Look, serif
from workbench.ui.views.differences import Differences
from workbench.ui.views.page import Page, SetRow, set_cell
from workbench.ui.views.parallel_rows import ParallelRow, ParallelStore, Translation
from workbench.ui.views.row_store import Row
from workbench.ui.views.sentences import ROLE_NAMES, Sentence, small_font

_LONGEST_GROUP = 48  # rows; setting one row means setting its group from the top
# In ems.
_PADDING, _GAP, _FOLD_HEIGHT, _STACK_INDENT, _SIGLUM_ROOM = 0.55, 0.3, 1.75, 1.6, 5.0


@dataclass
class SetGroup(SetRow):
    """A row of a group, which ends where all translations end a row together. Its boxes count from its own top."""

    beside: list[list[Sentence]] = field(default_factory=list)  # of each other translation, from the group's top on
    focused: list[Sentence] = field(default_factory=list)  # likewise
    waiting: list[list[Row]] = field(default_factory=list)  # a stack shows them at the group's end
    runs_on: bool = False
    compared: Differences | None = None


class ParallelPage(Page):
    translation_wanted = Signal(object, bool)  # a Translation, and whether by a double click
    fold_clicked = Signal()

    _store: ParallelStore

    def __init__(self, store: ParallelStore, look: Look, texts: Sequence[Text]) -> None:
        super().__init__(store, look, texts)
        self.translations: Sequence[Translation] = ()
        self.focus, self.stacked = 0, False
        self.partners: list[Span] = []  # of the word under the mouse
        self._pointed: tuple[int, int] | None = None

    def arrange(self, translations: Sequence[Translation], focus: int, stacked: bool) -> None:
        self.translations, self.focus, self.stacked = translations, focus, stacked
        self.right_gutter = _SIGLUM_ROOM * stacked
        self._set_rows.clear()

    def column(self, side: int) -> QRectF:
        return self.column_of(side and 1 + self.focus) if self.translations else super().column(side)

    def column_of(self, number: int) -> QRectF:
        """The source is 0, and the translations follow."""
        texts = [self._texts[SOURCE], *(translation.text for translation in self.translations)]
        if not self.stacked:
            return self.column_among(texts, number)
        return self.column_among([texts[number]], 0).adjusted(
            bool(number) * round(_STACK_INDENT * self._look.em), 0, 0, 0
        )

    def beside(self, index: int) -> list[list[Sentence]]:
        return group.beside if (group := self._set(index)) else []

    def comparison(self, index: int) -> tuple[Differences, float] | None:
        """Of the focused translation with the next, and how far below this row's top its boxes count from."""
        drop = 0.0
        while (group := self._set(index)) and group.runs_on:
            index, drop = index + 1, drop + group.height
        if not (group and group.beside and self.comparing):
            return None
        if not group.compared:
            other = min(self.focus, len(group.beside) - 1)
            profiles = [profile_of(text) for text in (self._texts[TARGET], self._store.others[other].text)]
            group.compared = Differences([group.focused, group.beside[other]], profiles, by_word=True)
        return group.compared, drop

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()), 0)
        wanted = self.translations[self.focus + step :][:1] if step and self.side and self.focus + step >= 0 else ()
        if wanted:
            self.translation_wanted.emit(wanted[0], False)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        other = self._other_at(event.position())
        super().mousePressEvent(event)
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        if self._store.outline.is_fold(self.index):
            if plain:
                self.fold_clicked.emit()
        elif other and len(self.selection) == 1:
            self.translation_wanted.emit(other, False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if other := self._other_at(event.position()):
            self.translation_wanted.emit(other, True)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pointed = None
        if found := self.row_at(event.position().y()):
            point = event.position() - QPointF(0, found[1])
            for sentence in self._sentences(found[0]):
                if sentence.box.contains(point):
                    pointed = sentence.segment.id, sentence.block.letter_at(point - sentence.box.topLeft())
        self._point_at(pointed)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at(None)

    def _point_at(self, pointed: tuple[int, int] | None) -> None:
        if pointed != self._pointed:
            self._pointed, partners = pointed, self._store.partners(*pointed) if pointed else []
            if partners != self.partners:
                self.partners = partners
                self.update()

    def _sentences(self, index: int) -> list[Sentence]:
        return (
            [sentence for cell in (*group.cells, *group.beside) for sentence in cell]
            if (group := self._set(index))
            else []
        )

    def _other_numbers(self) -> list[int]:
        return [1 + number for number in range(len(self.translations)) if number != self.focus]

    def _other_at(self, point: QPointF) -> Translation | None:
        if not (found := self.row_at(point.y())):
            return None
        for number, other, cell in zip(self._other_numbers(), self._store.others, self.beside(found[0]), strict=False):
            column = self.column_of(number)
            level = not self.stacked or any(s.box.top() <= point.y() - found[1] <= s.box.bottom() for s in cell)
            if level and column.left() - self._look.em <= point.x() <= column.right() + self._look.em:
                return other
        return None

    def _side_at(self, index: int, point: QPointF) -> int:
        if self._store.outline.is_fold(index):
            return TARGET
        if self.stacked:
            return int(all(sentence.box.bottom() < point.y() for sentence in self.cell(index, SOURCE)))
        return int(point.x() > self.column(SOURCE).right() + self._look.em)

    def _compares(self, index: int) -> bool:
        return self.comparing and not self._store.others

    def _keep_place(self) -> None:
        if self._store.others:  # a row's setting then depends on its neighbours
            self._set_rows.clear()
        self._point_at(None)
        super()._keep_place()

    def _set(self, index: int) -> SetGroup | None:
        if not isinstance(row := self._store.row(index), ParallelRow):
            return None
        known, is_fold = self._set_rows.get(row.id), self._store.outline.is_fold(index)
        if isinstance(known, SetGroup) and known.row is row and any(known.cells) != is_fold:
            return known
        self._set_rows.pop(row.id, None)
        above = self._continued(index)
        if is_fold:
            group = SetGroup(row, [[], []], round(_FOLD_HEIGHT * self._look.em), -0.5 * self._look.em)
        elif plain := super()._set(index):
            group = SetGroup(**vars(plain))
        else:
            return None
        may_run_on = (index + 1) % _LONGEST_GROUP and index + 1 < len(self._store.outline)
        group.runs_on = bool(may_run_on and (row.runs_on or (above and self._may_run_on(index))))
        if self.stacked or row.beside:
            self._set_beside(group, row, above)
        self._set_rows[row.id] = group
        return group

    def _continued(self, index: int) -> SetGroup | None:
        """The row above, if this one is of its group."""
        above = (
            self._set(index - 1)
            if self._store.others and index % _LONGEST_GROUP and self._may_run_on(index - 1)
            else None
        )
        return above if above and above.runs_on else None

    def _may_run_on(self, index: int) -> bool:
        row, is_paratext = self._store.row(index), RowFlag.PARATEXT in self._store.outline.flags(index)
        return isinstance(row, ParallelRow) and (row.runs_on or is_paratext or not row.cells[SOURCE])

    def _set_beside(self, group: SetGroup, row: ParallelRow, above: SetGroup | None) -> None:
        """In columns, another translation flows on beside the rows of its group, and the last makes room for it."""
        em, is_text = self._look.em, not (row.link and row.link.label)
        padding, gap = round(_PADDING * em), round(_GAP * em)
        if self.stacked and is_text:
            bottom = group.cells[SOURCE][-1].box.bottom() if group.cells[SOURCE] else 2.0 * em
            drop = bottom + gap - (group.cells[TARGET][0].box.top() if group.cells[TARGET] else 0)
            group.cells[TARGET] = _moved(group.cells[TARGET], drop)
            group.height = padding + (
                group.cells[TARGET][-1].box.bottom() if group.cells[TARGET] else bottom + 1.8 * em
            )
        rise = -above.height if above else 0
        group.focused = _moved(above.focused if above else [], rise) + group.cells[TARGET] * is_text
        for place, (number, begun) in enumerate(zip(self._other_numbers(), row.beside, strict=False)):
            cell = _moved(above.beside[place], rise) if above else []
            due = [*(above.waiting[place] if above else ()), *begun]
            group.waiting.append(due if self.stacked and group.runs_on else [])
            for found in () if group.waiting[-1] else due:
                top = max(
                    group.height if self.stacked and not cell else padding, cell[-1].box.bottom() + gap if cell else 0
                )
                column = self.column_of(number).translated(0, top)
                cell += set_cell(found, TARGET, column, self._look, self._store.others[place].text)
            group.beside.append(cell)
            if cell and not group.runs_on:
                group.height = max(group.height, cell[-1].box.bottom() + padding)

    def _empty_top(self, set_row: SetRow, side: int) -> float:
        source = set_row.cells[SOURCE]
        return source[-1].box.bottom() - _GAP * self._look.em if self.stacked and side and source else 0

    def _ruled(self, set_row: SetRow) -> list[QRectF]:
        assert isinstance(set_row, SetGroup)
        if not set_row.runs_on and set_row.row.link and set_row.row.link.label and not any(set_row.beside):
            return [self.column(side) for side, cell in enumerate(set_row.cells) if cell]
        if set_row.runs_on:
            return [] if self.stacked else [self.column(TARGET)]
        return [self.column_of(number) for number in range(1 if self.stacked else 1 + len(self.translations))]

    def _draw_cells(self, painter: QPainter, index: int, set_row: SetRow, citations: list[str], y: float) -> None:
        assert isinstance(set_row, SetGroup)
        colours, em = self._look.colours, self._look.em
        painter.save()
        painter.setClipRect(QRectF(0, 0, self.width(), set_row.height))
        if self.comparing and (compared := self.comparison(index)):
            painter.translate(0, compared[1])
            compared[0].draw(painter, colours, (0, 1))
            painter.translate(0, -compared[1])
        for sentence in self._sentences(index) if self.partners else ():
            for span in (span for span in self.partners if span.segment == sentence.segment.id):
                for box in sentence.block.boxes(span.start, span.end or 0):
                    painter.fillRect(box.translated(sentence.box.topLeft()), QColor(colours.match))
        self._draw_beside(painter, set_row, citations, y)
        painter.restore()
        if self._store.outline.is_fold(index):
            self._draw_fold(painter, index)
            return
        super()._draw_cells(painter, index, set_row, citations, y)
        if self.stacked and self._store.others and RowFlag.PARATEXT not in self._store.outline.flags(index):
            painter.setFont(small_font(em))
            painter.setPen(QColor(colours.rubric))
            named = (self.translations[self.focus], *self._store.others)
            for translation, cell in zip(named, (set_row.cells[TARGET], *set_row.beside), strict=False):
                if cell:
                    siglum = painter.fontMetrics().elidedText(translation.siglum, Qt.TextElideMode.ElideRight, 5 * em)
                    painter.drawText(cell[0].box.topRight() + QPointF(0.6 * em, cell[0].block.baseline_of(0)), siglum)

    def _draw_beside(self, painter: QPainter, group: SetGroup, citations: list[str], y: float) -> None:
        """Each row of a group draws the same sentences, so only the last moves `citations` on."""
        em = self._look.em
        citations += [""] * (len(group.cells) + len(group.beside) - len(citations))
        for column, cell in enumerate(group.beside, len(group.cells)):
            shown = citations[column]
            for sentence in cell:
                citation, point = sentence.segment.citation, "" if sentence is cell[0] else "•"
                if sentence.box.bottom() > 0:
                    opening = citation if citation and citation != shown else point
                    sentence.draw(painter, self._look.colours, self.margin * em, self.query, opening)
                if y + sentence.box.y() > -em / 2:
                    shown = citation
            if not group.runs_on:
                citations[column] = shown

    def _draw_fold(self, painter: QPainter, index: int) -> None:
        em, row = self._look.em, self._store.row(index)
        column = self.column(SOURCE if row and row.cells[SOURCE] else TARGET)
        painter.setFont(serif(0.84 * em, italic=True))
        painter.setPen(QColor(self._look.colours.rubric if index == self.hovered else self._look.colours.faint))
        title = painter.fontMetrics().elidedText(
            self.fold_title(index), Qt.TextElideMode.ElideRight, int(column.width())
        )
        painter.drawText(QPointF(column.x(), 1.15 * em), title)
        painter.drawText(QPointF(column.x() - 1.2 * em, 1.15 * em), "+")

    def fold_title(self, index: int) -> str:
        names = [
            counted(count, ROLE_NAMES[role].lower())
            if role in NOTE_ROLES
            else f"{ROLE_NAMES[role].lower()} ({count:,})"
            for role, count in self._store.outline.roles_in(index).items()
        ]
        return ", ".join(names) + self._store.whose(index)


def _moved(sentences: Sequence[Sentence], drop: float) -> list[Sentence]:
    moved = [copy(sentence) for sentence in sentences]
    for sentence in moved:
        sentence.box = sentence.box.translated(0, drop)
    return moved
