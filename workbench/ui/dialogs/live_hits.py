"""The hits for a phrase, kept up to date as it is typed. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent

from workbench.engines.retrieval.hits import CONVINCING
from workbench.model.progress import Progress
from workbench.model.records import Segment, Text
from workbench.tasks import finding
from workbench.tasks.library import percent
from workbench.tasks.profiles import profile_of
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.views.differences import Differences
from workbench.ui.views.hit_rows import hit_row
from workbench.ui.views.page import set_cell
from workbench.ui.views.row_area import RowArea
from workbench.ui.views.row_store import Row
from workbench.ui.views.sentences import Sentence, small_font

_INSET = 14
_MOST_SHOWN = 20


class _SetHit(NamedTuple):
    title: str
    sentence: Sentence
    differences: Differences


class LiveHits(RowArea):
    def __init__(self, session: Session) -> None:
        super().__init__(lambda: len(self.hits), lambda index: self.hits[index].sentence.box.bottom() + 6)
        self._session = session
        self.hits: list[_SetHit] = []
        self.message = ""
        self._rows: list[Row] = []
        self._wanted: tuple[str, Sequence[Text]] = ("", ())
        self._opened: tuple[Sequence[Text], finding.Searcher] | None = None
        self._job = LatestJob(session.jobs)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Hits")
        self.setMinimumHeight(140)

    def sizeHint(self) -> QSize:
        return QSize(600, 270)

    def search(self, typed: str, corpus: Sequence[Text]) -> None:
        """One search runs at a time. What is typed meanwhile is looked for next."""
        self._wanted = wanted = (typed.strip(), corpus)
        if not (wanted[0] and corpus):
            self._show([], "Hits appear here as you type." if corpus else "Tick a text to search in.")
        elif not self._job.running:
            if not self.hits:
                self._show([], "Searching…")
            self._job.start(
                lambda progress: self._find(*wanted, progress),
                lambda rows: self._found(wanted, rows),
                lambda error: self._show([], str(error)),
            )

    def stop(self) -> None:
        self._job.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show(self._rows, self.message)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, em = self._session.look.colours, self._session.look.em
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.setFont(serif(14, italic=True))
            painter.setPen(QColor(colours.faint))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message)
            for index, y in self.rows_in_sight():
                title, sentence, differences = self.hits[index]
                painter.translate(0, y)
                painter.setFont(small_font(em))
                painter.setPen(QColor(colours.rubric))
                painter.drawText(QPointF(_INSET, 1.25 * em), title)
                differences.draw(painter, colours, (1,))
                sentence.block.draw(painter, sentence.box.topLeft(), colours.ink)
                painter.resetTransform()
            painter.setPen(QColor(colours.rule))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _find(self, typed: str, corpus: Sequence[Text], progress: Progress) -> list[Row]:
        project = self._session.project
        if not self._opened or self._opened[0] != corpus:
            self._opened = corpus, finding.open_corpus(project, [text.id for text in corpus], progress)
        links = self._opened[1].search(typed)[:_MOST_SHOWN]
        with project.snapshot() as queries:
            rows = [hit_row(queries, link, [corpus[0], *corpus]) for link in links]
        return [replace(row, cells=[[Segment(typed)], row.cells[1]]) for row in rows if row.cells[1]]

    def _found(self, asked: tuple[str, Sequence[Text]], rows: list[Row]) -> None:
        self._show(rows, "" if rows else "Nothing like it was found.")
        if asked != self._wanted:
            self.search(*self._wanted)

    def _show(self, rows: list[Row], message: str) -> None:
        self._rows, self.message, self.hits = rows, message, [self._set(row) for row in rows]
        self.scroll_to(0)

    def _set(self, row: Row) -> _SetHit:
        look, text, link = self._session.look, row.texts[1], row.link
        assert link
        column = QRectF(_INSET, round(1.5 * look.em), max(self.width() - 2 * _INSET, 100), 0)
        cells = [set_cell(row, side, column, look, text) for side in (0, 1)]
        place = ", ".join(filter(None, (text.name, row.cells[1][0].citation)))
        title = f"{place}  ·  {percent(link.score)} alike" + "  ·  weak" * ((link.confidence or 0) < CONVINCING)
        return _SetHit(title, cells[1][0], Differences(cells, [profile_of(text)] * 2))
