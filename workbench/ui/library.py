"""The list of a project's texts and results."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from workbench.model.languages import language_name
from workbench.model.progress import Progress
from workbench.model.records import Result, ResultKind, Text
from workbench.project.journal import Change
from workbench.tasks import library
from workbench.ui.jobs import LatestJob
from workbench.ui.look import Look, serif
from workbench.ui.session import Session
from workbench.ui.tables import Index

_ITEM, _SUMMARY = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1
_QUIET_MILLISECONDS = 1500  # counting waits for a pause in the editing
_SHELVES = {
    ResultKind.ALIGNMENT: "Alignments",
    ResultKind.RETRIEVAL: "Parallels",
    ResultKind.WORDS: "Word links",
    ResultKind.COLLATION: "Collations",
}


class _Entries(QStyledItemDelegate):
    def __init__(self, parent: QListWidget, look: Look) -> None:
        super().__init__(parent)
        self._look = look

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 48 if index.data(_ITEM) else 34)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, area, state = self._look.colours, option.rect, option.state
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, QColor(colours.rule))
        if state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(area.x(), area.y(), 2, area.height(), QColor(colours.rubric))
        small = painter.font()
        small.setPixelSize(11)
        if index.data(_ITEM):
            lines = [(index.data(), serif(14), colours.ink, 21), (index.data(_SUMMARY) or "", small, colours.faint, 38)]
        else:
            lines = [(index.data(), serif(14, italic=True), colours.rubric, 23)]
        for content, font, colour, baseline in lines:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            shown = painter.fontMetrics().elidedText(content, Qt.TextElideMode.ElideRight, area.width() - 20)
            painter.drawText(area.x() + 12, area.y() + baseline, shown)
        painter.restore()


class Library(QListWidget):
    opened = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._entries: dict[int, QListWidgetItem] = {}
        self._summaries: dict[int, str] = {}
        self._counting = LatestJob(session.jobs)
        self.setObjectName("library")
        self.setAccessibleName("Library")
        self.setItemDelegate(_Entries(self, session.look))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(self._open)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self._count)
        session.changed.connect(self._follow)
        self._fill()

    def chosen(self) -> Text | Result | None:
        entry = self.currentItem()
        return entry.data(_ITEM) if entry else None

    def choose(self, key: int) -> None:
        if key in self._entries:
            self.setCurrentItem(self._entries[key])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Home and self._entries:  # Qt would stop at the heading
            self.choose(next(iter(self._entries)))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # which activates nothing on macOS
            self._open(self.currentItem())
        else:
            super().keyPressEvent(event)

    def _open(self, entry: QListWidgetItem | None) -> None:
        if entry and (item := entry.data(_ITEM)):
            self.opened.emit(item)

    def _follow(self, change: Change) -> None:
        if change.library:
            self._fill()
        else:
            self._quiet.start()

    def _fill(self) -> None:
        chosen, self._entries = self.chosen(), {}
        self.clear()
        shelves: dict[str, Mapping[int, Text | Result]] = {"Texts": self._session.texts}
        for kind, title in _SHELVES.items():
            shelves[title] = {key: result for key, result in self._session.results.items() if result.kind == kind}
        for title, items in shelves.items():
            if items or title == "Texts":
                QListWidgetItem(title, self).setFlags(Qt.ItemFlag.NoItemFlags)
            for key, item in items.items():
                entry = self._entries[key] = QListWidgetItem(item.name, self)
                entry.setData(_ITEM, item)
        if chosen:
            self.choose(chosen.id)
        self._show_summaries(self._summaries)
        self._count()

    def _count(self) -> None:
        project = self._session.project
        items: list[Text | Result] = [*self._session.texts.values(), *self._session.results.values()]

        def count(progress: Progress) -> dict[int, str]:
            summaries = {}
            for item in items:
                progress.step("Counting")
                with project.snapshot() as queries:
                    language = f"{language_name(item.language)}, " if isinstance(item, Text) else ""
                    summaries[item.id] = language + library.summary(queries, item)
            return summaries

        if not self._session.closed:
            self._counting.start(count, self._show_summaries)

    def _show_summaries(self, summaries: dict[int, str]) -> None:
        self._summaries = summaries
        for key, entry in self._entries.items():
            entry.setData(_SUMMARY, summaries.get(key, ""))
            entry.setToolTip(f"<p>{escape(entry.text())}<br>{escape(summaries.get(key, ''))}</p>")
