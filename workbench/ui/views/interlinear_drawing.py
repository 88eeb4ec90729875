"""Draws a row of an interlinear. A blank is a missing link, dots on amber are doubt, and a green rule is confirmed."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.model.interlinear import book_and_verse
from workbench.ui.look import Colours, serif
from workbench.ui.views.sentences import small_font
from workbench.ui.views.stacks import Handle, Interlinear, State, font_of


def draw_states(painter: QPainter, setting: Interlinear, colours: Colours, *, running: bool) -> None:
    for cell in setting.cells:
        box = cell.box.adjusted(0, 2, 0, -1)
        blank = QRectF(box.x() + 2, box.center().y() - box.width() / 4, box.width() - 4, box.width() / 2)
        _draw_state(painter, box if cell.content else blank, cell.state, colours)
    for handle in setting.running:
        if running and handle.state == State.DOUBTFUL:
            _draw_state(painter, handle.box.adjusted(1, 0, -1, 0), handle.state, colours)


def light(painter: QPainter, setting: Interlinear, words: Sequence[Collection[int]], colour: QColor) -> None:
    """Wherever these words of each layer stand."""
    boxes = [cell.box for cell in setting.cells if any(word in words[cell.layer] for word in cell.words)]
    for box in (*boxes, *(handle.box for handle in setting.running if handle.word in words[handle.layer])):
        painter.fillRect(box.adjusted(-2, 0, 2, 0), colour)


def draw_words(painter: QPainter, setting: Interlinear, colours: Colours, em: int, margin: float, query: str) -> None:
    for cell in (*setting.captions, *setting.cells):
        font = font_of(cell.face, em)
        painter.setFont(font)
        painter.setPen(QColor(getattr(colours, cell.face.ink)))
        painter.drawText(QPointF(cell.box.x(), round(cell.box.center().y() + 0.3 * font.pixelSize())), cell.content)
    for line in setting.lines:
        for sentence in line.sentences:
            name = line.text.siglum or line.text.name if sentence is line.sentences[0] else ""
            sentence.draw(painter, colours, margin, query, name if setting.lines[1:] else "")
    veil = QColor(colours.paper)
    veil.setAlphaF(0.35)
    painter.setPen(QColor(colours.context))
    for box in (handle.box for handle in setting.running if handle.state == State.UNLINKED):
        painter.fillRect(box, veil)
        left, right, foot = box.left(), box.right() - 1, box.bottom() + 1
        painter.drawPolyline(
            [QPointF(left, foot - 2), QPointF(left, foot), QPointF(right, foot), QPointF(right, foot - 2)]
        )


def draw_ranks(painter: QPainter, handles: Sequence[Handle], ranked: Sequence[int], colours: Colours, em: int) -> None:
    """Over each candidate, the digit that links it."""
    painter.setFont(serif(0.6 * em))
    painter.setPen(QColor(colours.spelling))
    for handle in handles:
        if handle.word in ranked:
            painter.drawText(handle.box.topLeft() + QPointF(0, 0.08 * em), str(ranked.index(handle.word) + 1))


def draw_citations(
    painter: QPainter, citations: Sequence[str], beside: QRectF, right: bool, colours: Colours, em: int
) -> None:
    """In the margin, from the top of `beside` down: the first text's, and the other's where that differs."""
    painter.setFont(small_font(em))
    for line, citation in enumerate(dict.fromkeys(filter(None, citations))):
        shown = book_and_verse(citation)[1]
        shown = painter.fontMetrics().elidedText(f"({shown})" if line else shown, Qt.TextElideMode.ElideLeft, 3 * em)
        x = (
            beside.right() + 0.85 * em
            if right
            else beside.x() - 0.85 * em - painter.fontMetrics().horizontalAdvance(shown)
        )
        painter.setPen(QColor(colours.faint if line else colours.rubric))
        painter.drawText(QPointF(x, beside.y() + 1.1 * line * em), shown)


def _draw_state(painter: QPainter, box: QRectF, state: State, colours: Colours) -> None:
    under = QLineF(box.left(), round(box.bottom()), box.right(), round(box.bottom()))
    if state == State.DOUBTFUL:
        wash = QColor(colours.doubt)
        wash.setAlphaF(0.13)
        painter.fillRect(box.adjusted(-2, 0, 2, 0), wash)
        painter.setPen(QPen(QColor(colours.doubt), 1, Qt.PenStyle.DotLine))
        painter.drawLine(under)
    elif state == State.CONFIRMED:
        painter.setPen(QColor(colours.confirmed))
        painter.drawLine(under)
    elif state == State.UNLINKED:
        outline = QColor(colours.faint)
        outline.setAlphaF(0.45)
        painter.setPen(outline)
        painter.drawRect(box.toRect().adjusted(-2, 0, 1, -1))
