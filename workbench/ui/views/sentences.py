"""Sets one segment as a printed edition would: its lines, its speakers, and its numbers in the margin."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextCharFormat

from workbench.model.folding import find_folded
from workbench.model.records import Annotation, Role, Segment
from workbench.ui.look import Colours, font_cache, serif
from workbench.ui.views.typesetting import Highlight, Setting, TextBlock

LEADING = 1.56
_NUMBERED_EVERY = 5  # verse lines
_SMALL = 0.76
_RIGHT_TO_LEFT = 1.15  # vowel points are too small to read at the size of Latin letters
_ITALIC_KINDS = ("emph", "foreign", "title", "supplied")
ROLE_NAMES = {
    Role.MAIN: "Main text",
    Role.HEADING: "Heading",
    Role.NOTE: "Note",
    Role.MARGIN: "Marginal note",
    Role.FRONT: "Front matter",
    Role.BACK: "Back matter",
    Role.FACING: "Facing source",
}


@font_cache
def text_font(role: Role, em: int, family: str = "") -> QFont:
    return serif(em * {Role.MAIN: 1, Role.HEADING: 1.08}.get(role, 0.84), italic=role == Role.HEADING, family=family)


@font_cache
def small_font(em: int, *, speaker: bool = False) -> QFont:
    font = serif(em * _SMALL)
    if speaker:
        font.setCapitalization(QFont.Capitalization.AllUppercase)
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 107)
    return font


class Sentence:
    """Its `box` is relative to the top of its row, and leaves out the margin."""

    role_is_proposed = False
    leading = LEADING

    def __init__(
        self,
        segment: Segment,
        annotations: Sequence[Annotation],
        notes: Sequence[Segment],
        column: QRectF,
        em: int,
        right_to_left: bool,
        focus: tuple[int, int] | None = None,
        context_colour: str = "",
        family: str = "",
    ) -> None:
        """What lies outside the `focus` is only context."""
        self.segment, self.right_to_left, self._em = segment, right_to_left, em
        content, font = (
            segment.content,
            text_font(segment.role, round(em * _RIGHT_TO_LEFT) if right_to_left else em, family),
        )
        self.font = font
        self.focus = first, last = focus or (0, len(content))
        self.focused = content[first:last]
        faded = QTextCharFormat()
        faded.setForeground(QColor(context_colour))
        context = [(start, end, faded) for start, end in ((0, first), (last, len(content))) if start < end]
        lines = {_word_start(content, a.start): a.attributes.get("n", "") for a in annotations if a.kind == "line"}
        lines.pop(len(content), None)
        metrics = QFontMetricsF(small_font(em, speaker=True))
        self._speakers = {
            _word_start(content, a.start): metrics.elidedText(name, Qt.TextElideMode.ElideRight, column.width() / 2)
            for a in annotations
            if a.kind == "speaker" and (name := a.attributes.get("name", ""))
        }
        breaks = dict.fromkeys(lines, 0.0)
        if lines:
            breaks.setdefault(0, 3.0 * em)  # the rest of a line that the sentence before began
        elif segment.starts_paragraph and segment.role == Role.MAIN:
            breaks[0] = 1.2 * em
        breaks.update({at: metrics.horizontalAdvance(name) + 0.6 * em for at, name in self._speakers.items()})
        self.indent = breaks.get(0, 0.0)
        setting = Setting(
            font,
            round(font.pixelSize() * self.leading),
            right_to_left,
            breaks,
            turnover=1.2 * em if lines else 0.0,
            styles=[*_styles(content, annotations, notes), *context],
        )
        self.block = TextBlock(content, column.width(), setting)
        self.box = QRectF(column.x(), column.y(), column.width(), self.block.height)
        self._baseline = self.block.baseline_of(0)
        numbers = {at: n for at, n in lines.items() if n.isdecimal() and int(n[-2:]) % _NUMBERED_EVERY == 0}
        pages = (a for a in annotations if a.kind == "page" and "n" in a.attributes)
        self._pages = {a.start: _page_name(a.attributes["n"]) for a in pages}
        numbers |= self._pages
        numbers |= {a.start: "lacuna" for a in annotations if a.kind == "gap"}
        self._numbers = {self.block.baseline_of(at): number for at, number in numbers.items()}
        self._numbers.pop(self._baseline, None)

    def draw(self, painter: QPainter, colours: Colours, margin: float, query: str, opening: str) -> None:
        """`opening` stands in the margin by the first line, where paratext has its role."""
        segment, box = self.segment, self.box
        ink = {Role.MAIN: colours.ink, Role.HEADING: colours.rubric}.get(segment.role, colours.faint)
        matches = [Highlight(start, end, colours.match) for start, end in find_folded(segment.content, query)]
        self.block.draw(painter, box.topLeft(), ink, matches)
        painter.setPen(QColor(colours.rubric))
        painter.setFont(small_font(self._em, speaker=True))
        for at, name in self._speakers.items():
            x = box.right() - QFontMetricsF(painter.font()).horizontalAdvance(name) if self.right_to_left else box.x()
            painter.drawText(QPointF(x, box.y() + self.block.baseline_of(at)), name)
        painter.setPen(QColor(colours.faint))
        painter.setFont(small_font(self._em))
        metrics, gap = QFontMetricsF(painter.font()), 0.85 * self._em
        opening = segment.role.value if segment.role != Role.MAIN else opening
        if self.role_is_proposed:
            opening = "title?" if segment.role == Role.HEADING else f"{opening}?"  # "heading?" overruns the margin
        for baseline, number in {self._baseline: opening, **self._numbers}.items():
            # A folio and its line, if too wide for the margin, stand one above the other.
            parts = number.rsplit(" ", 1) if metrics.horizontalAdvance(number) > margin - gap else [number]
            for drop, part in enumerate(parts):
                shown = metrics.elidedText(part, Qt.TextElideMode.ElideLeft, margin - gap)
                x = box.right() + gap if self.right_to_left else box.x() - gap - metrics.horizontalAdvance(shown)
                painter.drawText(QPointF(x, box.y() + baseline + drop * 0.85 * self._em), shown)

    def draw_page_turns(self, painter: QPainter, colours: Colours) -> None:
        """A stroke where a page begins, and its name in the outer margin, which only a single column has."""
        painter.setPen(QColor(colours.rubric))
        painter.setFont(small_font(self._em))
        for at, name in self._pages.items():
            stroke = self.block.caret(at).translated(self.box.topLeft())
            painter.fillRect(stroke.adjusted(-1, 0, -2, 0), QColor(colours.rubric))
            x = self.box.right() + 0.5 * self._em
            if self.right_to_left:
                x = self.box.x() - 0.5 * self._em - painter.fontMetrics().horizontalAdvance(name)
            painter.drawText(QPointF(x, self.box.y() + self.block.baseline_of(at)), name)


def _page_name(number: str) -> str:
    return f"{'f.' if re.search(r'(?i)[0-9][rv][ab]?$', number) else 'p.'} {number}"


def _word_start(content: str, offset: int) -> int:
    return len(content) - len(content[offset:].lstrip())


def _styles(
    content: str, annotations: Sequence[Annotation], notes: Sequence[Segment]
) -> Iterator[tuple[int, int, QTextCharFormat]]:
    for annotation in annotations:
        italic = annotation.kind in _ITALIC_KINDS or "ital" in annotation.attributes.get("rend", "")
        if annotation.end > annotation.start and (italic or annotation.kind == "del"):
            style = QTextCharFormat()
            (style.setFontItalic if italic else style.setFontStrikeOut)(True)
            yield annotation.start, annotation.end, style
    for note in notes:
        # The word that a footnote hangs on.
        end = len(content[: note.anchor_offset].rstrip())
        style = QTextCharFormat()
        style.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        yield content.rfind(" ", 0, end) + 1, end, style
