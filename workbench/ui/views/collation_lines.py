"""Wraps the columns of a collation into lines, and draws a line."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QPainter

from workbench.model.comparison import Difference, compare
from workbench.model.folding import find_folded
from workbench.model.records import Role, Status, Text
from workbench.model.variants import Variant
from workbench.model.words import WORD
from workbench.project.navigation import RowFlag
from workbench.tasks.profiles import profile_of
from workbench.ui.look import Colours, font_cache, serif
from workbench.ui.views.collation_rows import Column
from workbench.ui.views.differences import underline
from workbench.ui.views.sentences import LEADING, small_font, text_font
from workbench.ui.views.signs import draw_signs
from workbench.ui.views.typesetting import Setting, TextBlock

# In ems.
_GAP, _HEAD, _FOOT, _NARROWEST, _CITATION_ROOM, _EDGE = 0.85, 1.35, 0.6, 1.1, 4.6, 0.9
_LONGEST_SIGLUM, _LONGEST_RUNNING_LINE = 6, 42
_Line = Qt.PenStyle
# The colour, line, wash and heading of each class.
_STYLES = {
    Variant.SPELLING: ("spelling", _Line.DotLine, 0.1, ""),
    Variant.ENDING: ("doubt", _Line.DashLine, 0.18, "end."),
    Variant.WORD: ("rubric", _Line.SolidLine, 0.16, "word"),
    Variant.ADDITION: ("added", _Line.SolidLine, 0.14, "add."),
    Variant.OMISSION: ("added", _Line.DashDotDotLine, 0.14, "om."),
    Variant.TRANSPOSITION: ("spelling", _Line.DashDotLine, 0.2, "tr."),
}


def mark_variant(
    painter: QPainter, colours: Colours, variant: Variant, boxes: Sequence[QRectF], *, washed: bool = True
) -> None:
    ink, line, wash, _ = _STYLES[variant]
    underline(painter, boxes, getattr(colours, ink), line, wash * washed, double=variant == Variant.ADDITION)


@font_cache
def _advance(written: str, em: int) -> float:
    return QFontMetricsF(text_font(Role.MAIN, em)).horizontalAdvance(written)


@dataclass(frozen=True)
class Arrangement:
    texts: Sequence[Text]
    sigla: Sequence[str]
    base: int
    shown: Collection[Variant]
    running: bool  # the base alone, as running text
    width: int
    em: int

    @cached_property
    def sides(self) -> list[int]:
        """From top to bottom."""
        return [self.base, *(side for side in range(len(self.texts)) if side != self.base and not self.running)]

    @property
    def right_to_left(self) -> bool:
        return self.texts[self.base].right_to_left

    @property
    def gap(self) -> float:
        return (0.3 if self.running else _GAP) * self.em

    @cached_property
    def measure(self) -> QRectF:
        """As if the text ran from left to right."""
        em = self.em
        if self.running:
            width = min(self.width - (_CITATION_ROOM + 3 * _EDGE) * em, _LONGEST_RUNNING_LINE * em)
            return QRectF(round((self.width - width + _CITATION_ROOM * em) / 2), 0, max(width, 6 * em), 0)
        left = round(min(max(_advance(siglum, em) for siglum in self.sigla), _LONGEST_SIGLUM * em) + 2 * _EDGE * em)
        return QRectF(left, 0, max(self.width - left - (_CITATION_ROOM + _EDGE) * em, 6 * em), 0)

    def placed(self, box: QRectF) -> QRectF:
        return box.translated(self.width - box.right() - box.x(), 0) if self.right_to_left else box

    def gravest(self, column: Column) -> Variant | None:
        found = {column.variant(side, self.base, self.shown) for side in range(len(self.texts))}
        return next((variant for variant in reversed(Variant) if variant in found), None)

    def width_of(self, column: Column) -> float:
        widest = max(_advance(column.written(side), self.em) for side in self.sides)
        if self.running:
            return (
                widest + 1 if widest else 0.4 * self.em * bool(self.gravest(column) or not column.readings[self.base])
            )
        signs = column.link.decided or column.link.note or column.link.status == Status.NEEDS_REVIEW
        return max(widest + 2, (_NARROWEST + 0.9 * bool(signs)) * self.em)


@dataclass
class Line:
    arrangement: Arrangement
    first: int  # the index of its first column
    columns: list[Column] = field(default_factory=list)
    extents: list[tuple[float, float]] = field(default_factory=list)  # the left edge and width of each

    @property
    def last(self) -> int:
        return self.first + len(self.columns) - 1

    @property
    def height(self) -> float:
        return self._tops[-1] + round((0.2 if self.arrangement.running else _FOOT) * self.arrangement.em)

    def box(self, index: int, side: int | None = None) -> QRectF:
        """Of a cell, or of the whole column."""
        sides, (left, width) = self.arrangement.sides, self.extents[index - self.first]
        first, last = (sides.index(side),) * 2 if side in sides else (0, len(sides) - 1)
        return self.arrangement.placed(QRectF(left, self._tops[first], width, self._tops[last + 1] - self._tops[first]))

    def nearest(self, point: QPointF) -> tuple[int, int]:
        """The column and the witness."""

        def distance(index: int) -> float:
            return max(self.box(index).left() - point.x(), point.x() - self.box(index).right())

        sides = self.arrangement.sides
        return min(range(self.first, self.last + 1), key=distance), sides[sum(y <= point.y() for y in self._tops[1:-1])]

    def draw(
        self, painter: QPainter, colours: Colours, flags: Sequence[RowFlag], query: str, found: Collection[int]
    ) -> None:
        arrangement = self.arrangement
        self._draw_margins(painter, colours)
        for index, column in enumerate(self.columns, self.first):
            if not arrangement.running:
                self._draw_head(painter, colours, column, self.box(index), flags[index - self.first])
            for side in arrangement.sides:
                self._draw_cell(painter, colours, index, side, query, column.id in found)

    @cached_property
    def _tops(self) -> list[float]:
        arrangement = self.arrangement
        tops: list[float] = [round((0.2 if arrangement.running else _HEAD) * arrangement.em)]
        for side in arrangement.sides:
            wraps = self.extents[0][1] >= arrangement.measure.width()
            tops.append(tops[-1] + (self._block(self.first, side).height if wraps else round(LEADING * arrangement.em)))
        return tops

    def _block(self, index: int, side: int) -> TextBlock:
        arrangement, width = self.arrangement, self.extents[index - self.first][1]
        wraps = width >= arrangement.measure.width()  # or a mark that overhangs the last letter would break the word
        font, leading = text_font(Role.MAIN, arrangement.em), round(LEADING * arrangement.em)
        setting = Setting(font, leading, arrangement.right_to_left, wraps=wraps)
        return TextBlock(self.columns[index - self.first].written(side), width, setting)

    @cached_property
    def _cells(self) -> dict[tuple[int, int], tuple[TextBlock, list[tuple[Variant, list[QRectF]]]]]:
        cells = {}
        for index, column in enumerate(self.columns, self.first):
            for side in filter(column.written, self.arrangement.sides):
                block = self._block(index, side)
                stretches = _differing(self.arrangement, column, side)
                cells[index, side] = (
                    block,
                    [(v, block.boxes(a, b) if a < b else [block.caret(a)]) for v, a, b in stretches],
                )
        return cells

    def _draw_cell(self, painter: QPainter, colours: Colours, index: int, side: int, query: str, found: bool) -> None:
        arrangement, column, box = self.arrangement, self.columns[index - self.first], self.box(index, side)
        inset, em = box.adjusted(0, 0.25 * arrangement.em, 0, -0.2 * arrangement.em), arrangement.em
        if column.written(side):
            block, marked = self._cells[index, side]
            painter.translate(box.topLeft())
            for kind, boxes in marked:
                mark_variant(painter, colours, kind, boxes, washed=not arrangement.running)
            for start, end in find_folded(block.content, query.split()[0]) if query and found else ():
                for letters in block.boxes(start, end):
                    painter.fillRect(letters, QColor(colours.match))
            block.draw(painter, QPointF(), colours.ink)
            painter.translate(-box.topLeft())
        elif not column.readings[side]:
            hatching = QBrush(QColor(colours.context), Qt.BrushStyle.BDiagPattern)
            painter.fillRect(inset.adjusted(-arrangement.gap / 2, 2, arrangement.gap / 2, -2).toRect(), hatching)
        elif arrangement.running:
            if box.width():  # a caret where others add
                painter.setPen(QColor(colours.added))
                painter.drawPolyline([inset.bottomLeft(), inset.center() + QPointF(0, 0.15 * em), inset.bottomRight()])
        else:
            if variant := column.variant(side, arrangement.base, arrangement.shown):
                mark_variant(painter, colours, variant, [inset])
            painter.setPen(QColor(colours.ink if variant else colours.context))
            middle = QPointF(round(inset.center().x()), round(inset.center().y()))
            painter.drawLine(QLineF(middle - QPointF(0.3 * em, 0), middle + QPointF(0.3 * em, 0)))

    def _draw_head(self, painter: QPainter, colours: Colours, column: Column, box: QRectF, flags: RowFlag) -> None:
        em, x = self.arrangement.em, box.x()
        if flags or column.link.note:
            shown = RowFlag.DOUBTFUL if RowFlag.DOUBTFUL in flags else flags
            draw_signs(
                painter,
                QPointF(x + 0.25 * em, box.y() - 0.4 * em),
                round(0.75 * em),
                colours,
                shown,
                noted=bool(column.link.note),
            )
            x += (0.95 if column.link.note else 0.65) * em
        if variant := self.arrangement.gravest(column):
            painter.setFont(serif(0.68 * em, italic=True))
            painter.setPen(QColor(getattr(colours, _STYLES[variant][0])))
            painter.drawText(QPointF(x, box.y() - 0.15 * em), _STYLES[variant][3])

    def _draw_margins(self, painter: QPainter, colours: Colours) -> None:
        arrangement, measure, em = self.arrangement, self.arrangement.measure, self.arrangement.em

        def write(content: str, left: float, width: float, side: int, *, outwards: bool = False) -> None:
            box = arrangement.placed(QRectF(left, 0, width, 0))
            shown = painter.fontMetrics().elidedText(content, Qt.TextElideMode.ElideMiddle, round(width) + 1)
            x = (
                box.right() - painter.fontMetrics().horizontalAdvance(shown)
                if outwards != arrangement.right_to_left
                else box.x()
            )
            painter.drawText(QPointF(x, self.box(self.first, side).y() + round((LEADING / 2 + 0.33) * em)), shown)

        for side in arrangement.sides:
            cells = [
                (column.link.sides[side][0], column.cells[side][0]) for column in self.columns if column.written(side)
            ]
            painter.setFont(small_font(em))
            painter.setPen(QColor(colours.rubric if arrangement.running else colours.faint))
            if arrangement.running:
                opening = next((segment.citation for span, segment in cells if not span.start), "")
                write(opening, measure.x() - (_CITATION_ROOM + _EDGE) * em, _CITATION_ROOM * em, side, outwards=True)
                return
            write(
                cells[0][1].citation if cells else "",
                measure.right(),
                _CITATION_ROOM * em,
                side,
                outwards=True,
            )
            painter.setFont(serif(0.9 * em, italic=True))
            painter.setPen(QColor(colours.rubric if side == arrangement.base else colours.faint))
            write(arrangement.sigla[side], _EDGE * em, measure.x() - 1.5 * _EDGE * em, side)
        painter.fillRect(
            QRectF(_EDGE * em, self.height - 1, arrangement.width - 2 * _EDGE * em, 1), QColor(colours.rule)
        )


def wrap(columns: Sequence[Column], first: int, arrangement: Arrangement) -> list[Line]:
    measure, lines, x = arrangement.measure, list[Line](), 0.0
    base, in_addition = arrangement.base, False
    for index, column in enumerate(columns, first):
        width = min(arrangement.width_of(column), measure.width())
        if arrangement.running and lines and not column.written(base) and column.readings[base]:
            width *= not in_addition  # one caret stands for all its words
            in_addition = in_addition or bool(width)
        else:
            in_addition = False
        if not lines or x + width > measure.right():
            lines.append(Line(arrangement, index))
            x = measure.x()
        lines[-1].columns.append(column)
        lines[-1].extents.append((x, width))
        is_spaced = width and (not arrangement.running or column.is_spaced(base))
        x = round(x + width + arrangement.gap * bool(is_spaced))
    return lines


def _differing(arrangement: Arrangement, column: Column, side: int) -> Iterator[tuple[Variant, int, int]]:
    """The letters to mark in a cell. An empty stretch is the place of letters that only the base has."""
    base = arrangement.base
    written, standard = column.written(side), column.standard(base)
    variant = arrangement.gravest(column) if arrangement.running else column.variant(side, base, arrangement.shown)
    if not variant:
        return
    pieces = []
    if not arrangement.running and (ours := column.written(standard)):
        profiles = (profile_of(arrangement.texts[each]) for each in (standard, side))
        for kind, a, end_a, b, end_b in compare(ours, written, *profiles):
            one, other = ours[a:end_a].lower(), written[b:end_b].lower()
            if kind != Difference.SAME and one != other and (WORD.search(one + other) or (one + other).isspace()):
                pieces.append((Variant.SPELLING if kind == Difference.SPELLING else variant, b, end_b))
    if any(kind == variant for kind, _, _ in pieces):
        yield from (piece for piece in pieces if piece[0] in arrangement.shown)
    else:
        yield from ((variant, start, end) for _, start, end in pieces or [(variant, 0, len(written))])
