"""Sets and draws text for every view. Callers count code points; only this module knows that Qt counts UTF-16."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, QTextBoundaryFinder
from PySide6.QtGui import QColor, QFont, QPainter, QTextCharFormat, QTextLayout, QTextLine, QTextOption

_LINE_SEPARATOR = "\u2028"


class Highlight(NamedTuple):
    start: int
    end: int
    colour: str


def to_utf16(content: str, offset: int) -> int:
    return len(content[:offset].encode("utf-16-le")) // 2


def from_utf16(content: str, units: int) -> int:
    return len(content.encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))


def grapheme_range(content: str, start: int, end: int) -> tuple[int, int]:
    """In UTF-16, and widened so that no letter is parted from its marks."""
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Grapheme, content)
    finder.setPosition(to_utf16(content, start))
    first = finder.position() if finder.isAtBoundary() else finder.toPreviousBoundary()
    finder.setPosition(to_utf16(content, end))
    return first, finder.position() if finder.isAtBoundary() else finder.toNextBoundary()


@dataclass(frozen=True)
class Setting:
    font: QFont
    leading: float
    right_to_left: bool = False
    # Where a line must begin, and how far in. A break takes the place of a space, so offsets hold.
    breaks: Mapping[int, float] = field(default_factory=dict)
    turnover: float = 0.0  # the indent of every other line
    styles: Iterable[tuple[int, int, QTextCharFormat]] = ()
    wraps: bool = True


class TextBlock:
    """A stretch of text, wrapped to a width on an even leading."""

    def __init__(self, content: str, width: float, setting: Setting) -> None:
        self.content = content
        characters = list(content.replace("\n", _LINE_SEPARATOR))
        for offset in setting.breaks:
            if 0 < offset < len(content) and content[offset - 1].isspace():
                characters[offset - 1] = _LINE_SEPARATOR
        option = QTextOption(Qt.AlignmentFlag.AlignRight if setting.right_to_left else Qt.AlignmentFlag.AlignLeft)
        modes = QTextOption.WrapMode
        option.setWrapMode(modes.WrapAtWordBoundaryOrAnywhere if setting.wraps else modes.NoWrap)
        option.setTextDirection(
            Qt.LayoutDirection.RightToLeft if setting.right_to_left else Qt.LayoutDirection.LeftToRight
        )
        self._layout = QTextLayout("".join(characters), setting.font)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.setFormats([self._range(*style) for style in setting.styles])
        self._leading = setting.leading
        self._ascent = round(setting.leading / 2 + 0.33 * setting.font.pixelSize())
        # The rise and height of a marked stretch. An underline must clear Hebrew's vowel points.
        shares = (0.85, 1.33) if setting.right_to_left else (0.92, 1.25)
        self._band = [round(share * setting.font.pixelSize()) for share in shares]
        self._one_unit_each = to_utf16(content, len(content)) == len(content)
        self.height = self._break_lines(width, setting) * setting.leading

    def baseline_of(self, offset: int) -> float:
        line = self._layout.lineForTextPosition(to_utf16(self.content, offset))
        return line.lineNumber() * self._leading + self._ascent

    def offset_at(self, point: QPointF) -> int:
        number = min(max(int(point.y() // self._leading), 0), self._layout.lineCount() - 1)
        return from_utf16(self.content, self._layout.lineAt(number).xToCursor(point.x()))

    def letter_at(self, point: QPointF) -> int:
        """The offset of the letter under a point, not of the nearest gap. Past the end of a line there is none: -1."""
        line = self._layout.lineAt(min(max(int(point.y() // self._leading), 0), self._layout.lineCount() - 1))
        if not line.naturalTextRect().left() <= point.x() <= line.naturalTextRect().right():
            return -1
        return from_utf16(self.content, line.xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter))

    def boxes(self, start: int, end: int) -> list[QRectF]:
        """What these whole graphemes cover: a box for each line, or more where the direction changes."""
        if not self._one_unit_each:
            start, end = to_utf16(self.content, start), to_utf16(self.content, end)
        boxes: list[QRectF] = []
        while start < end and (line := self._layout.lineForTextPosition(start)).isValid():
            stop = max(min(end, line.textStart() + line.textLength()), start + 1)
            runs = [run.boundingRect() for run in line.glyphRuns(start, stop - start)]
            on_line: list[QRectF] = []
            for left, right in sorted((round(run.left()), round(run.right())) for run in runs):
                if on_line and left <= on_line[-1].right() + 1:
                    on_line[-1].setRight(max(right, on_line[-1].right()))
                elif left < right:
                    on_line.append(self._box(line.lineNumber(), left, right - left))
            boxes += on_line
            start = stop
        return boxes

    def caret(self, offset: int) -> QRectF:
        units = to_utf16(self.content, offset)
        line = self._layout.lineForTextPosition(units)
        x, _ = line.cursorToX(units)  # type: ignore[misc]
        return self._box(line.lineNumber(), round(x) - 1, 2)  # type: ignore[has-type]

    def draw(self, painter: QPainter, origin: QPointF, colour: str, highlights: Iterable[Highlight] = ()) -> None:
        selections = []
        for start, end, background in highlights:
            style = QTextCharFormat()
            style.setBackground(QColor(background))
            selections.append(self._range(start, end, style))
        painter.setPen(QColor(colour))
        self._layout.draw(painter, origin, selections)

    def _box(self, line: int, left: float, width: float) -> QRectF:
        rise, height = self._band
        return QRectF(left, line * self._leading + self._ascent - rise, width, height)

    def _break_lines(self, width: float, setting: Setting) -> int:
        indents = {to_utf16(self.content, offset): indent for offset, indent in setting.breaks.items()}
        start = count = 0
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            indent = indents.get(start, setting.turnover)
            line.setLineWidth(width - indent)
            # Placed by baseline: a letter from a fallback font must not push its line down.
            top = count * self._leading + self._ascent - line.ascent()
            line.setPosition(QPointF(0 if setting.right_to_left else indent, top))
            start += line.textLength()
            count += 1
        self._layout.endLayout()
        return count

    def _range(self, start: int, end: int, style: QTextCharFormat) -> QTextLayout.FormatRange:
        styled = QTextLayout.FormatRange()
        first, last = grapheme_range(self.content, start, end)
        styled.start, styled.length, styled.format = first, last - first, style
        return styled
