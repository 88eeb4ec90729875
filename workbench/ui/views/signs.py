"""The small signs beside a row. They are drawn, since no font can be relied on to have them."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.project.navigation import Mark
from workbench.ui.look import Colours, serif

_GRID = 16  # the shapes below are in sixteenths of an em
_TICK = [QPointF(-4.5, 0), QPointF(-1.5, 3.5), QPointF(4.5, -4)]
_RIBBON = [QPointF(-15, -21), QPointF(-8, -21), QPointF(-8, -7), QPointF(-11.5, -10), QPointF(-15, -7)]
_PENCIL = [QPointF(8, 4), QPointF(8.7, 1), QPointF(14, -4.3), QPointF(16.3, -2), QPointF(11, 3.3)]


def draw_signs(painter: QPainter, centre: QPointF, em: int, colours: Colours, marks: Mark, *, noted: bool) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(em / _GRID, em / _GRID)
    if Mark.CONFIRMED in marks:
        painter.setPen(QPen(QColor(colours.confirmed), 1.7, c=Qt.PenCapStyle.RoundCap))
        painter.drawPolyline(_TICK)
    elif Mark.DOUBTFUL in marks:
        painter.setPen(QColor(colours.doubt))
        painter.setFont(serif(_GRID))
        painter.drawText(QRectF(-8, -12, 16, 24), Qt.AlignmentFlag.AlignCenter, "?")
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.rubric))
    if Mark.BOOKMARKED in marks:
        painter.drawPolygon(_RIBBON)
    if noted:
        painter.drawPolygon(_PENCIL)
    painter.restore()
