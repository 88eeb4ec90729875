"""Occurrences in context: the original over its translation, with the words in question lit and in one column."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from workbench.model.interlinear import cited
from workbench.model.records import Span
from workbench.project.navigation import RowFlag
from workbench.tasks.concordance import NOT_LINKED, SETTLED, Concordance, Occurrence, Standing
from workbench.tasks.word_fixes import Fix
from workbench.ui.look import Look, serif
from workbench.ui.views.overview import Lane
from workbench.ui.views.row_list import RowList
from workbench.ui.views.sentences import small_font
from workbench.ui.views.signs import draw_signs
from workbench.ui.views.typesetting import Setting, TextBlock

# In ems.
_LEADING, _PADDING, _MARGIN, _GUTTER = 1.45, 0.3, 9.4, 1.7
_REACH = 110  # characters of context that are set on either side
_UNWRAPPED = 20_000  # pixels
_FLAGS = {Standing.DOUBTFUL: RowFlag.DOUBTFUL} | dict.fromkeys(SETTLED, RowFlag.CONFIRMED)


def draw_in_context(
    painter: QPainter, look: Look, concordance: Concordance, spans: Sequence[Span], side: int, line: int, box: QRectF,
    *, lit: bool = True,
) -> None:  # fmt: skip
    """One line of `box`, in which the first span begins at the same place in every row."""
    segment, start, _ = spans[0]
    content, rtl = concordance.segments[segment].content, concordance.texts[side].right_to_left
    first = max(start - _REACH, 0)
    excerpt = content[first : start + 2 * _REACH].replace("\n", " ")
    font = serif(look.em, family=look.family_of(concordance.texts[side]))
    block = TextBlock(excerpt, _UNWRAPPED, Setting(font, round(_LEADING * look.em), rtl))
    marked = [
        (span.start - first, min((span.end or len(content)) - first, len(excerpt)))
        for span in spans
        if span.segment == segment and 0 <= span.start - first < len(excerpt)
    ]
    boxes = block.boxes(*marked[0]) if marked else []
    left = box.x() + round(0.42 * box.width()) - (boxes[0].left() if boxes else block.caret(0).x())
    top = (_PADDING + line * _LEADING) * look.em
    clip = QRectF(box)
    for edge, cut in ((box.left(), clip.setLeft), (box.right(), clip.setRight)):  # so that only whole words show
        at = block.offset_at(QPointF(edge - left, 0))
        for word in block.boxes(excerpt.rfind(" ", 0, at) + 1, f"{excerpt} ".find(" ", at)):
            if word.left() < edge - left < word.right() and word.width() < box.width() / 3:
                cut(left + (word.right() + 1 if edge == box.left() else word.left() - 1))
    painter.save()
    painter.setClipRect(clip)
    origin, wash = QPointF(round(left), round(top)), QColor(look.colours.match)
    wash.setAlpha(150)
    for area in (area for each in marked if lit for area in block.boxes(*each)):
        painter.fillRect(area.translated(origin).adjusted(-1, 0, 1, 0), wash)
    block.draw(painter, origin, look.colours.ink if lit else look.colours.context)
    painter.restore()


def _draw_margin(painter: QPainter, em: int, line: int, content: str, colour: str) -> None:
    painter.setPen(QColor(colour))
    shown = painter.fontMetrics().elidedText(content, Qt.TextElideMode.ElideRight, int((_MARGIN - _GUTTER - 0.4) * em))
    painter.drawText(QPointF(_GUTTER * em, round((_PADDING + (line + 0.5) * _LEADING + 0.33) * em)), shown)


def _draw_pair(painter: QPainter, look: Look, concordance: Concordance, each: Occurrence, box: QRectF) -> None:
    """Where one side has nothing, its verse shows unlit, at about the same point."""
    here = concordance.segments[each.place.segment]
    for side, spans in enumerate(([each.token] if each.token else [], each.words)):
        if spans:
            draw_in_context(painter, look, concordance, spans, side, side, box)
        elif partners := concordance.partners(here.id):
            words = list(concordance.units_in([Span(partners[0])]))
            if near := words[len(words) * each.place.start // max(len(here.content), 1) :][:1]:
                draw_in_context(painter, look, concordance, near, side, side, box, lit=False)
    painter.setFont(small_font(look.em))
    _draw_margin(painter, look.em, 0, cited(here.citation), look.colours.faint)


def _measure(width: int, em: int, height: float) -> QRectF:
    return QRectF(_MARGIN * em, 0, width - (_MARGIN + 0.8) * em, height)


class OccurrencePage(RowList[Occurrence]):
    def __init__(self, look: Look, title_of: Callable[[Occurrence], str]) -> None:
        super().__init__(look)
        self.concordance: Concordance | None = None
        self._title_of = title_of
        self.setAccessibleName("Occurrences")

    def row_height(self, index: int) -> float:
        return round(2 * (_LEADING + _PADDING) * self.look.em)

    def lanes(self) -> list[Lane]:
        colours, standings = self.look.colours, [row.standing for row in self.rows]
        settled, doubtful = set(SETTLED), {Standing.DOUBTFUL}
        flags = [bytearray(map(wanted.__contains__, standings)) for wanted in (settled, doubtful)]
        return [Lane(flags[0], colours.confirmed, 2, 5), Lane(flags[1], colours.doubt, 10, 9)]

    def draw_row(self, painter: QPainter, index: int) -> None:
        each, em, colours = self.rows[index], self.look.em, self.look.colours
        if not self.concordance:
            return
        _draw_pair(painter, self.look, self.concordance, each, _measure(self.width(), em, self.row_height(index)))
        title = self._title_of(each)
        opens = not index or title != self._title_of(self.rows[index - 1])
        if opens or index == self.top + bool(self.hidden):
            painter.setFont(serif(0.9 * em, italic=True))
            _draw_margin(painter, em, 1, title, colours.rubric)
        left = 0 if opens else _MARGIN * em
        painter.fillRect(QRectF(left, 0, self.width() - left, 1), QColor(colours.rule))
        centre = QPointF(0.9 * em, (_PADDING + _LEADING / 2) * em)
        draw_signs(painter, centre, em, colours, _FLAGS.get(each.standing, RowFlag(0)), noted=False)


class FixPreview(RowList[Fix]):
    """Each token, with its words as they are and as they would be."""

    def __init__(self, look: Look, concordance: Concordance) -> None:
        super().__init__(look)
        self._concordance = concordance
        self.setAccessibleName("Preview")

    def row_height(self, index: int) -> float:
        return round((3 * _LEADING + 2 * _PADDING) * self.look.em)

    def draw_row(self, painter: QPainter, index: int) -> None:
        (before, words, *_), look = self.rows[index], self.look
        box = _measure(self.width(), look.em, self.row_height(index))
        _draw_pair(painter, look, self._concordance, before, box)
        if spans := sorted(words, key=before.words.__contains__) or before.words:  # what is new must be in sight
            draw_in_context(painter, look, self._concordance, spans, 1, 2, box, lit=bool(words))
        painter.setFont(serif(0.9 * look.em, italic=True))
        _draw_margin(
            painter, look.em, 1, self._concordance.written(before.words) or before.rendering, look.colours.faint
        )
        after = self._concordance.written(words) or NOT_LINKED
        _draw_margin(painter, look.em, 2, f"→ {after}", look.colours.rubric)
        painter.fillRect(QRectF(0, 0, self.width(), 1), QColor(look.colours.rule))
