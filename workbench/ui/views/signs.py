"""The signs beside a row, and the frame round a word. They are drawn, since no font is sure to have them."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.model.records import Status
from workbench.project.navigation import RowFlag
from workbench.ui.look import Colours, serif

_GRID = 16  # the shapes below are in sixteenths of an em
_TICK = [QPointF(-4.5, 0), QPointF(-1.5, 3.5), QPointF(4.5, -4)]
_CROSS = [QLineF(-3.5, -3.5, 3.5, 3.5), QLineF(-3.5, 3.5, 3.5, -3.5)]
_RIBBON = [QPointF(-15, -21), QPointF(-8, -21), QPointF(-8, -7), QPointF(-11.5, -10), QPointF(-15, -7)]
_PENCIL = [QPointF(8, 4), QPointF(8.7, 1), QPointF(14, -4.3), QPointF(16.3, -2), QPointF(11, 3.3)]


def draw_signs(painter: QPainter, centre: QPointF, em: int, colours: Colours, flags: RowFlag, *, noted: bool) -> None:
    _enter_grid(painter, centre, em)
    if RowFlag.CONFIRMED in flags:
        _draw_status(painter, Status.CONFIRMED, colours.confirmed)
    elif RowFlag.REJECTED in flags:
        _draw_status(painter, Status.REJECTED, colours.rubric)
    elif RowFlag.DOUBTFUL in flags:
        painter.setPen(QColor(colours.doubt))
        painter.setFont(serif(_GRID))
        painter.drawText(QRectF(-8, -12, 16, 24), Qt.AlignmentFlag.AlignCenter, "?")
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.rubric))
    if RowFlag.BOOKMARKED in flags:
        painter.drawPolygon(_RIBBON)
    if noted:
        painter.drawPolygon(_PENCIL)
    painter.restore()


def draw_verdict(painter: QPainter, box: QRectF, colours: Colours, status: Status, *, chosen: bool) -> None:
    """A button that accepts or rejects."""
    colour = colours.confirmed if status == Status.CONFIRMED else colours.rubric
    _enter_grid(painter, box.center(), box.width() / 1.5)
    painter.setPen(QColor(colour if chosen else colours.rule))
    painter.setBrush(QColor(colour if chosen else colours.paper))
    painter.drawRoundedRect(QRectF(-10.5, -10.5, 21, 21), 4, 4)
    _draw_status(painter, status, colours.paper if chosen else colour)
    painter.restore()


def _enter_grid(painter: QPainter, centre: QPointF, em: float) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(em / _GRID, em / _GRID)


def _draw_status(painter: QPainter, status: Status, colour: str) -> None:
    painter.setPen(QPen(QColor(colour), 1.7, c=Qt.PenCapStyle.RoundCap))
    if status == Status.CONFIRMED:
        painter.drawPolyline(_TICK)
    else:
        painter.drawLines(_CROSS)


def draw_frame(painter: QPainter, box: QRectF, colour: str, *, fill: bool = False) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    wash = QColor(colour)
    wash.setAlphaF(0.16 * fill)
    painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DashLine if fill else Qt.PenStyle.SolidLine))
    painter.setBrush(wash)
    painter.drawRoundedRect(QRectF(box.toRect()).adjusted(-2.5, -0.5, 2.5, 0.5), 3, 3)
    painter.restore()
