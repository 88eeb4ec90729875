"""Marks, letter by letter, how the two cells of a row differ. Each kind has a line of its own as well as a colour."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from workbench.model.comparison import Difference, Piece, compare, compare_words
from workbench.model.profiles import Profile
from workbench.model.records import Text
from workbench.tasks.profiles import profile_of, same_language
from workbench.ui.look import Colours, Look, serif
from workbench.ui.views.sentences import Sentence

_LONGEST_CELL = 6000  # characters; a longer one is no sentence, and comparing it would hold up the window
_ONE_SIDED = (Difference.ADDED, Difference.MISSING)
_WASH = {Difference.SUBSTITUTED: 0.14, Difference.ADDED: 0.14}  # spelling is everywhere, and would mottle the page
_KEY = {
    Difference.SAME: "identical",
    Difference.SPELLING: "spelling only",
    Difference.SUBSTITUTED: "substituted",
    Difference.ADDED: "added or missing",
}


def share_letters(one: Text, other: Text) -> bool:
    """Only then are differences marked unasked."""
    return same_language(one, other) and profile_of(one).name == profile_of(other).name


class Differences:
    """Its boxes are relative to the top of the row."""

    def __init__(
        self, cells: Sequence[Sequence[Sentence]], profiles: Sequence[Profile], *, by_word: bool = False
    ) -> None:
        self._cells = cells
        one, other = (" ".join(sentence.focused for sentence in cell) for cell in cells)
        comparable = one and other and max(len(one), len(other)) <= _LONGEST_CELL
        self.pieces = (
            (compare_words if by_word else compare)(one, other, profiles[0], profiles[1]) if comparable else []
        )
        self._marked: list[dict[Difference, list[QRectF]]] = [defaultdict(list), defaultdict(list)]
        for piece in self.pieces:
            if piece.kind != Difference.SAME:
                kind = Difference.ADDED if piece.kind in _ONE_SIDED else piece.kind
                for side, marked in enumerate(self._marked):
                    marked[kind] += self.boxes(piece, side)

    def boxes(self, piece: Piece, side: int) -> list[QRectF]:
        return [
            box.translated(sentence.box.topLeft())
            for sentence, start, end in self._stretches(piece, side)
            if start < end
            for box in sentence.block.boxes(*_trimmed(sentence.segment.content, start, end))
        ]

    def piece_at(self, point: QPointF) -> Piece | None:
        for side, cell in enumerate(self._cells):
            if any(sentence.box.contains(point) for sentence in cell):
                for piece in self.pieces:
                    if any(box.contains(point) for box in self.boxes(piece, side)):
                        return piece
        return None

    def draw(self, painter: QPainter, colours: Colours, sides: Iterable[int], lit: Piece | None = None) -> None:
        """Goes under the letters. Where the lit piece has no counterpart, a bar shows the place."""
        for side in sides:
            for kind, boxes in self._marked[side].items():
                _mark(painter, colours, kind, boxes)
            if lit and (boxes := self.boxes(lit, side)):
                for box in boxes:
                    painter.fillRect(box, QColor(colours.match))
            elif lit:
                for sentence, start, _ in list(self._stretches(lit, side))[:1]:
                    painter.fillRect(sentence.block.caret(start).translated(sentence.box.topLeft()), colours.added)

    def _stretches(self, piece: Piece, side: int) -> Iterator[tuple[Sentence, int, int]]:
        start, end = (piece.b_start, piece.b_end) if side else (piece.a_start, piece.a_end)
        for sentence in self._cells[side]:
            first, last = sentence.focus
            if end >= 0 and start <= last - first:
                yield sentence, first + max(start, 0), min(first + end, last)
            start, end = start - (last - first + 1), end - (last - first + 1)


def _trimmed(content: str, start: int, end: int) -> tuple[int, int]:
    """Without the spaces at its ends, unless they are all that differs."""
    stretch = content[start:end]
    if stretch.isspace():
        return start, end
    return end - len(stretch.lstrip()), start + len(stretch.rstrip())


def _mark(painter: QPainter, colours: Colours, kind: Difference, boxes: Sequence[QRectF]) -> None:
    inks = {Difference.SPELLING: colours.spelling, Difference.SUBSTITUTED: colours.rubric}
    line = Qt.PenStyle.DotLine if kind == Difference.SPELLING else Qt.PenStyle.SolidLine
    underline(painter, boxes, inks.get(kind, colours.added), line, _WASH.get(kind, 0), double=kind == Difference.ADDED)


def underline(
    painter: QPainter, boxes: Sequence[QRectF], ink: str, line: Qt.PenStyle, wash: float, *, double: bool
) -> None:
    tint = QColor(ink)
    tint.setAlphaF(wash)
    for box in boxes if wash else ():
        painter.fillRect(box, tint)
    painter.setPen(QPen(QColor(ink), 1, line))
    for drop in (-1, 1) if double else (-1,):
        painter.drawLines([QLineF(b.left(), b.bottom() + drop, b.right() - 1, b.bottom() + drop) for b in boxes])


class Legend(QWidget):
    _GAP = 16

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._font = look, serif(12)
        self._widths = [QFontMetricsF(self._font).horizontalAdvance(name) for name in _KEY.values()]
        self.setFixedSize(round(sum(self._widths) + self._GAP * len(_KEY)), 22)
        self.setAccessibleName("Dotted: spelling only. Underlined: substituted. Doubly underlined: added or missing.")

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, x = self._look.colours, self._GAP / 2
        with QPainter(self) as painter:
            painter.setFont(self._font)
            for (kind, name), width in zip(_KEY.items(), self._widths, strict=True):
                if kind != Difference.SAME:
                    _mark(painter, colours, kind, [QRectF(x - 2, 3, width + 4, 17)])
                painter.setPen(QColor(colours.ink))
                painter.drawText(QPointF(x, 15), name)
                x += width + self._GAP
