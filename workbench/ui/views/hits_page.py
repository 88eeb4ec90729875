"""The page of a retrieval: passages under their titles, then hits, each with buttons to accept and reject it."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent

from workbench.model.records import Status
from workbench.project.navigation import RowFlag
from workbench.tasks.library import percent
from workbench.ui.look import serif
from workbench.ui.views.differences import share_letters
from workbench.ui.views.page import Page, SetRow
from workbench.ui.views.sentences import small_font
from workbench.ui.views.signs import draw_verdict

_BUTTON = 1.5  # ems
_VERDICTS = (Status.CONFIRMED, Status.REJECTED)


class HitsPage(Page):
    judged = Signal(object)  # the Status whose button was clicked

    right_gutter = 2 * _BUTTON + 0.5

    def button(self, index: int, status: Status) -> QRectF:
        """Relative to the top of the row."""
        em, count = self._look.em, len(self._texts)
        left = self.column(count - 1).right() + (self.margin if self._texts[-1].right_to_left else 0.7) * em
        top = self._headroom(index) + 0.6 * em
        return QRectF(left + _VERDICTS.index(status) * _BUTTON * em, top, _BUTTON * em, _BUTTON * em)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self._store.outline or self._store.loading):
            with QPainter(self) as painter:
                self._draw_nothing(painter, self._look.colours)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        status = self._verdict_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        super().mousePressEvent(event)
        if status:
            self.judged.emit(status)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._verdict_at(event.position()):
            super().mouseDoubleClickEvent(event)

    def _verdict_at(self, point: QPointF) -> Status | None:
        if not (found := self.row_at(point.y())):
            return None
        within = point - QPointF(0, found[1])
        return next((status for status in _VERDICTS if self.button(found[0], status).contains(within)), None)

    def _is_passage(self, index: int) -> bool:
        return index >= 0 and RowFlag.PASSAGE in self._store.outline.flags(index)

    def _compares(self, index: int) -> bool:
        if not (self.comparing and (row := self._store.row(index))) or self._is_passage(index):
            return False
        return self.comparing_all or share_letters(*row.texts)

    def _headroom(self, index: int) -> float:
        titled = self._is_passage(index) or self._is_passage(index - 1) or self._among_several(index)
        return round(self._look.em * (1.7 if titled else 0))

    def _among_several(self, index: int) -> bool:
        row = self._store.row(index)
        return bool(row and row.texts[1].id != self._texts[1].id)

    def _draw_cells(self, painter: QPainter, index: int, set_row: SetRow, citations: list[str], y: float) -> None:
        row, colours, em = set_row.row, self._look.colours, self._look.em
        assert row.link
        titles = ["Hit by hit" if self._is_passage(index - 1) else "", row.texts[1].name * self._among_several(index)]
        if self._is_passage(index):
            cited = [cell[0].citation if cell else "" for cell in row.cells]
            citations[:] = cited  # they stand in the titles, and not again in the margins
            covered = f"covers {percent(row.link.score)} of the query"
            titles[0] = f"Passage {index + 1} {covered}" + f" ({cited[0]})" * bool(cited[0])
            titles[1] = ", ".join(filter(None, (titles[1], cited[1])))
        else:
            citations[1] = ""
        painter.setFont(serif(0.9 * em, italic=True))
        painter.setPen(QColor(colours.rubric))
        for side, title in enumerate(titles):
            column = self.column(side)
            shown = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, int(column.width()))
            slack = column.width() - painter.fontMetrics().horizontalAdvance(shown)
            painter.drawText(QPointF(column.x() + slack * (row.texts[side].right_to_left), 1.6 * em), shown)
        painter.setOpacity(0.55 if row.link.status == Status.REJECTED else 1)
        super()._draw_cells(painter, index, set_row, citations, y)
        painter.setOpacity(1)
        buttons = [self.button(index, status) for status in _VERDICTS]
        if index in (self.index, self.hovered):
            for box, status in zip(buttons, _VERDICTS, strict=True):
                draw_verdict(painter, box, colours, status, chosen=status == row.link.status)
        elif not self._is_passage(index):
            painter.setFont(small_font(em))
            painter.setPen(QColor(colours.faint))
            painter.drawText(buttons[0].united(buttons[1]), Qt.AlignmentFlag.AlignCenter, percent(row.link.score))
