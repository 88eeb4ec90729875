"""The page of an interlinear, whose cursor stands on a word: `side` is its text and `word` its index in the row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from workbench.model.folding import fold
from workbench.model.interlinear import Word, chapter_of, verse_range
from workbench.model.records import SOURCE, TARGET, Span, Text
from workbench.model.scripture import verses_of
from workbench.project.navigation import RowFlag
from workbench.tasks.profiles import profile_of, same_language
from workbench.tasks.searching import numbers_asked
from workbench.ui.look import Look
from workbench.ui.views import interlinear_drawing as drawing
from workbench.ui.views.differences import Differences
from workbench.ui.views.interlinear_rows import TokenStore
from workbench.ui.views.page import Page, SetRow
from workbench.ui.views.signs import draw_frame, draw_signs
from workbench.ui.views.stacks import Handle, Interlinear

_LONGEST_LINE, _MARGIN, _EDGE = 62, 5.0, 1.6  # ems
_MOST_SET = 100
_Key = Qt.Key


@dataclass(kw_only=True)
class SetStacks(SetRow):
    setting: Interlinear
    compared: list[tuple[Differences, tuple[int, ...]]] | None = field(default=None)  # each with the sides to mark


class InterlinearPage(Page):
    candidate_chosen = Signal(int)
    dropped = Signal(object)  # the tokens and the words that a drag has brought together
    _store: TokenStore

    def __init__(self, store: TokenStore, look: Look, texts: Sequence[Text]) -> None:
        super().__init__(store, look, texts)
        self.lead = SOURCE
        self.tiers: Collection[str] = ()
        self.word = 0
        self._wanted_side = SOURCE  # which the cursor leaves only for a row that lacks it
        self.candidates: Sequence[int] = ()  # on the other side, best first
        self.picked: tuple[set[Span], set[Span]] = (set(), set())
        self.pointed: tuple[int, Handle] | None = None  # the row and the word under the mouse
        self._dragged: tuple[int, Span] | None = None
        self.scrolled.connect(self._point_at)

    def arrange(self, lead: int, tiers: Collection[str]) -> None:
        self.lead, self.tiers = lead, tiers
        self._set_again()

    def number_candidates(self, candidates: Sequence[int]) -> None:
        self.candidates = candidates
        self.update()

    def setting(self, index: int) -> Interlinear | None:
        return found.setting if (found := self._set(index)) else None

    def current_word(self) -> Word | None:
        words = setting.words(self.side) if (setting := self.setting(self.index)) else []
        return words[self.word] if self.word < len(words) else None

    def chosen(self) -> tuple[list[Span], list[Span]]:
        """The picked tokens and words, with the one at the cursor."""
        sides = set(self.picked[SOURCE]), set(self.picked[TARGET])
        if word := self.current_word():
            sides[self.side].add(word.span)
        return sorted(sides[SOURCE]), sorted(sides[TARGET])

    def pick(self) -> None:
        if word := self.current_word():
            self.picked[self.side].symmetric_difference_update({word.span})
            self.update()

    def drop_picks(self) -> None:
        self.picked = (set(), set())
        self.update()

    def put_cursor(self, index: int, side: int | None = None, sentence: int = 0, *, extend: bool = False) -> None:
        if index != self.index:
            self.word = 0
        if setting := self.setting(index):
            self._wanted_side = self._wanted_side if side is None else side
            side = self._wanted_side if setting.words(self._wanted_side) else 1 - self._wanted_side
            self.word = max(min(self.word, len(setting.words(side)) - 1), 0)
        super().put_cursor(index, side)

    def go_to_word(self, index: int, side: int, word: int, *, jump: bool = False) -> None:
        self.moves += 1
        self.index, self.word = index, word
        self.put_cursor(index, side)
        if jump or self.y_of(index) is None:
            self.reveal(index, centre=jump)
        y, margin = self.y_of(index), 1.5 * self._look.em
        if y is not None and (box := self._cursor_box()):
            self.scroll_by(min(y + box.top() - margin, 0) or max(y + box.bottom() + margin - self.height(), 0))

    def step_word(self, step: int) -> None:
        setting, beside = self.setting(self.index), self.setting(self.index + step)
        if setting and 0 <= self.word + step < len(setting.words(self.side)):
            self.go_to_word(self.index, self.side, self.word + step)
        elif beside:
            self.go_to_word(self.index + step, self.side, 0 if step > 0 else len(beside.words(self.side)))

    def place(self) -> dict[str, Any]:
        return super().place() | {"word": self.word}

    def return_to(self, place: dict[str, Any]) -> None:
        super().return_to(place)
        if self.word != place["word"]:
            self.word = place["word"]
            self.put_cursor(self.index, place["side"])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shifted = _Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in (_Key.Key_Left, _Key.Key_Right):
            step = 1 if key == _Key.Key_Right else -1
            if shifted:
                self.move_cursor(self.index + step)
            else:
                self.step_word(-step if self._texts[self.side].right_to_left else step)
        elif key in (_Key.Key_Up, _Key.Key_Down):
            self._step_line(1 if key == _Key.Key_Down else -1)
        elif _Key.Key_1 <= key <= _Key.Key_9:
            self.candidate_chosen.emit(key - _Key.Key_1)
        elif key == _Key.Key_Escape:
            self.drop_picks()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self._handle_at(event.position())
        if not found or found[1].layer > TARGET:
            if row := self.row_at(event.position().y()):
                self.put_cursor(row[0])
            return
        index, handle = found
        picking = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
        if picking and index == self.index and not any(self.picked):
            self.pick()  # the word that was clicked before belongs to the choice
        elif not picking and event.button() == Qt.MouseButton.LeftButton:
            self.drop_picks()
        self.index, self.word = index, handle.word
        self.put_cursor(index, handle.layer)
        if picking:
            self.pick()
        elif event.button() == Qt.MouseButton.LeftButton and (word := self.current_word()):
            self._dragged = (handle.layer, word.span)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, None
        self.unsetCursor()
        found = self._handle_at(event.position())
        if dragged and found and found[1].layer == 1 - dragged[0] and (setting := self.setting(found[0])):
            ends = [[dragged[1]], [setting.words(found[1].layer)[found[1].word].span]]
            self.dropped.emit(ends[::-1] if dragged[0] == TARGET else ends)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._handle_at(event.position()))
        if self._dragged:
            self.setCursor(Qt.CursorShape.DragLinkCursor)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at()

    def comparisons(self, index: int) -> list[tuple[Differences, tuple[int, ...]]]:
        """Each running text is compared with the first in its language."""
        if not (self.comparing and (found := self._set(index))):
            return []
        if found.compared is None:
            found.compared, lines, marked = [], found.setting.lines, set()
            for place, line in enumerate(lines):
                if base := next((other for other in lines[:place] if same_language(other.text, line.text)), None):
                    differences = Differences(
                        (base.sentences, line.sentences), [profile_of(base.text), profile_of(line.text)]
                    )
                    found.compared.append((differences, (1,) if base.layer in marked else (0, 1)))
                    marked.add(base.layer)
        return found.compared

    def _point_at(self, found: tuple[int, Handle] | None = None) -> None:
        if found != self.pointed:
            self.pointed = found
            self.update()

    def _handle_at(self, point: QPointF) -> tuple[int, Handle] | None:
        row = self.row_at(point.y())
        if row and (setting := self.setting(row[0])) and (handle := setting.handle_at(point - QPointF(0, row[1]))):
            return row[0], handle
        return None

    def _cursor_handle(self) -> Handle | None:
        handles = setting.handles(self.side) if (setting := self.setting(self.index)) else []
        return next((handle for handle in handles if handle.word == self.word), None)

    def _cursor_box(self) -> QRectF | None:
        return handle.box if (handle := self._cursor_handle()) else None

    def _step_line(self, step: int) -> None:
        """To the nearest word of the next line up or down, in either text."""
        box = self._cursor_box() or QRectF()
        for index in (self.index, self.index + step):
            if not (setting := self.setting(index)):
                return
            handles = [*setting.handles(SOURCE), *setting.handles(TARGET)]
            if beyond := [each for each in handles if index != self.index or (each.box.y() - box.y()) * step > 0]:
                best = min(
                    beyond, key=lambda each: (each.box.y() * step, abs(each.box.center().x() - box.center().x()))
                )
                self.go_to_word(index, best.layer, best.word)
                return
        self.move_cursor(self.index + step)

    def _measure(self) -> QRectF:
        em = self._look.em
        right_to_left = [text.right_to_left for text in self._texts]
        left, right = _MARGIN * em, (_MARGIN - 1 if any(right_to_left) else _EDGE) * em
        width = max(min(self.width() - left - right, _LONGEST_LINE * em), 6 * em)
        return QRectF(round(left + max(self.width() - left - right - width, 0) / 2), 0, width, 0)

    def _compares(self, index: int) -> bool:
        return False  # there are no columns; see `comparisons`

    def _set_again(self) -> None:
        self.pointed = None
        super()._set_again()

    def _set(self, index: int) -> SetStacks | None:
        if not (row := self._store.word_row(index)):
            return None
        if isinstance(known := self._set_rows.get(row.id), SetStacks) and known.row is row:
            return known
        if len(self._set_rows) > _MOST_SET:
            self._set_rows.clear()
        lead, others = row.texts[self.lead], [row.texts[SOURCE], *(each.text for each in row.renderings)]
        both = self.comparing and sum(same_language(lead, text) for text in others) > 1
        citation = next((cell[0].citation for cell in row.cells[:: -1 if self.lead else 1] if cell), "")
        heading = chapter_of(citation) if index and any(verse[2] == 1 for verse in verses_of(citation)) else ""
        setting = Interlinear(row, self._measure(), self._look, self.lead, self.tiers, both, heading)
        self._set_rows[row.id] = found = SetStacks(row, [[], []], setting.height, 0, setting=setting)
        return found

    def _draw_ground(self, painter: QPainter, index: int, set_row: SetRow) -> None:
        colours, em, measure = self._look.colours, self._look.em, self._measure()
        painter.fillRect(measure.adjusted(0, set_row.height - 1, 0, set_row.height), QColor(colours.rule))
        flags = self._store.outline.flags(index) & ~RowFlag.DOUBTFUL  # doubt is shown on the words
        assert isinstance(set_row, SetStacks)
        centre = QPointF(measure.x() - (_MARGIN - 0.9) * em, set_row.setting.baseline - em / 4)
        draw_signs(painter, centre, em, colours, flags, noted=False)

    def _draw_cells(self, painter: QPainter, index: int, set_row: SetRow, citations: list[str], y: float) -> None:
        assert isinstance(set_row, SetStacks)
        setting, colours, em = set_row.setting, self._look.colours, self._look.em
        comparisons = self.comparisons(index)
        if index == self.index and self.current_word():
            wash = QColor(colours.faint)
            wash.setAlphaF(0.2)
            drawing.light(painter, setting, setting.partners(self.side, self.word), wash)
        drawing.draw_states(painter, setting, colours, running=not comparisons)
        for differences, sides in comparisons:
            differences.draw(painter, colours, sides)
        if self.query:
            drawing.light(painter, setting, self.matches(setting), QColor(colours.match))
        if self.pointed and self.pointed[0] == index:
            drawing.light(painter, setting, setting.partners(*self.pointed[1][1:3]), QColor(colours.match))
        for side in (side for side in (SOURCE, TARGET) if self.picked[side]):
            for handle in setting.handles(side):
                if setting.words(side)[handle.word].span in self.picked[side]:
                    draw_frame(painter, handle.outline, colours.spelling, fill=True)
        if index == self.index and (current := self._cursor_handle()):
            draw_frame(painter, current.outline, colours.rubric if self.hasFocus() else colours.faint)
            drawing.draw_ranks(painter, setting.handles(1 - self.side), self.candidates, colours, em)
        drawing.draw_words(painter, setting, colours, em, (_MARGIN - 0.3) * em, self.query)
        cells = set_row.row.cells[:: -1 if setting.lead else 1]
        cited = [verse_range(cell[0].citation, cell[-1].citation) for cell in cells if cell]
        beside = self._measure().translated(0, setting.baseline)
        drawing.draw_citations(painter, cited, beside, setting.right_to_left, colours, em)

    def matches(self, setting: Interlinear) -> list[set[int]]:
        """For each layer, the words that the search has found, and their partners."""
        wanted, numbers = fold(self.query).strip(), numbers_asked(self.query)
        found: list[set[int]] = [set() for _ in range(setting.layers)]
        for side in (SOURCE, TARGET):
            for index, word in enumerate(setting.words(side)):
                if wanted in fold(word.form) or not numbers.isdisjoint(word.token.numbers):
                    for words, partners in zip(found, setting.partners(side, index), strict=True):
                        words |= partners
        return found

    def _keep_place(self) -> None:
        self.pointed = None
        super()._keep_place()
