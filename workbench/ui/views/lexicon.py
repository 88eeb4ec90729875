"""A Strong's dictionary, entry by entry. The search box narrows it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QTextCharFormat
from PySide6.QtWidgets import QVBoxLayout

from workbench.model.folding import find_folded, fold
from workbench.model.lexicon import ENTRY
from workbench.model.records import Result, Role, Text
from workbench.model.strongs import parse_numbers
from workbench.project.file import Project
from workbench.project.journal import Change
from workbench.project.neighbours import texts_in_order
from workbench.tasks.library import counted
from workbench.ui.jobs import LatestJob
from workbench.ui.look import Look, serif
from workbench.ui.session import Session
from workbench.ui.views.base import Details, View
from workbench.ui.views.row_list import RowList
from workbench.ui.views.sentences import small_font
from workbench.ui.views.typesetting import Highlight, Setting, TextBlock

# In ems.
_MARGIN, _LONGEST_LINE, _PADDING = 5.5, 42, 0.5
_LEFT_TO_RIGHT = "\u200e"  # keeps what follows a Hebrew lemma in its place
_MOST_SET = 300


class Entry(NamedTuple):
    segment: int
    number: str
    lemma: str
    transliteration: str
    glosses: str
    definition: str
    folded: str


def _load(project: Project, text: int) -> list[Entry]:
    with project.snapshot() as queries:
        document = queries.document(text)
    about = {note.segment: note.attributes for note in document.annotations if note.kind == ENTRY}
    entries = []
    for segment in (segment for segment in document.segments if segment.role == Role.MAIN):
        lemma, sound, glosses = (
            about.get(segment.id, {}).get(name, "") for name in ("lemma", "transliteration", "glosses")
        )
        parts = (segment.citation, lemma, sound, glosses, segment.content)
        entries.append(Entry(segment.id, *parts, fold(" ".join(parts))))
    return entries


class _Entries(RowList[Entry]):
    def __init__(self, look: Look) -> None:
        super().__init__(look)
        self.query = ""
        self._blocks: dict[object, TextBlock] = {}

    def row_height(self, index: int) -> float:
        return round(self._block(index).height + 2 * _PADDING * self.look.em)

    def draw_row(self, painter: QPainter, index: int) -> None:
        block, em, colours = self._block(index), self.look.em, self.look.colours
        left = round((self.width() - self._measure + _MARGIN * em) / 2)
        found = [Highlight(*span, colours.match) for span in find_folded(block.content, self.query)]
        block.draw(painter, QPointF(left, round(_PADDING * em)), colours.ink, found)
        painter.setFont(small_font(em))
        painter.setPen(QColor(colours.faint))
        number = self.rows[index].number
        right = left - em - painter.fontMetrics().horizontalAdvance(number)
        painter.drawText(QPointF(right, round(_PADDING * em) + block.baseline_of(0)), number)

    @property
    def _measure(self) -> float:
        return max(min(self.width() - (_MARGIN + 2) * self.look.em, _LONGEST_LINE * self.look.em), 3 * self.look.em)

    def _block(self, index: int) -> TextBlock:
        entry, em = self.rows[index], self.look.em
        if len(self._blocks) > _MOST_SET:
            self._blocks.clear()
        if (key := (entry, em, self._measure, self.look.dark)) not in self._blocks:
            lemma, sound = QTextCharFormat(), QTextCharFormat()
            lemma.setForeground(QColor(self.look.colours.rubric))
            sound.setFontItalic(True)
            head = f"{entry.lemma}{_LEFT_TO_RIGHT}\u2002" * bool(entry.lemma)
            sounded = head + f"{entry.transliteration}\u2002" * bool(entry.transliteration)
            styles = [(0, len(head), lemma), (len(head), len(sounded), sound)]
            setting = Setting(serif(em), round(1.5 * em), styles=styles)
            self._blocks[key] = TextBlock(sounded + (entry.definition or entry.glosses), self._measure, setting)
        return self._blocks[key]


class LexiconView(View):
    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.page = _Entries(session.look)
        self._entries: list[Entry] = []
        self._wanted: int | None = None  # the entry to show once they have loaded
        self._loading = LatestJob(session.jobs)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.page.with_overview())
        self.setFocusProxy(self.page)
        self.page.cursor_moved.connect(self.selection_changed)
        session.changed.connect(self._follow)
        self._reload()

    def details(self) -> Details | None:
        if not (entry := self.page.current):
            return None
        facts = [("Lemma", entry.lemma), ("Read as", entry.transliteration)]
        return Details(
            entry.segment, entry.number, facts, sections=[("Renderings", entry.glosses)] * bool(entry.glosses)
        )

    def summary(self) -> str:
        return f"Entry {self.page.index + 1:,} of {len(self.page.rows):,}" if self.page.rows else ""

    def search(self, query: str) -> None:
        """An entry whose number, lemma or gloss is the query comes first."""
        self.query, self.page.query, wanted = query, query.strip(), fold(query.strip())
        found = [entry for entry in self._entries if wanted in entry.folded]
        if len(wanted) > 1:
            found.sort(key=lambda entry: wanted not in fold("; ".join(entry[1:5])).split("; "))
        self.page.nothing = "No entry has these letters." if wanted else "This dictionary is empty."
        self.page.show_rows(found)
        self.search_reported.emit(counted(len(found), "result") if wanted else "")

    def find_next(self, step: int = 1) -> None:
        self.page.move_cursor(self.page.index + step)

    def go_to(self, citation: str) -> None:
        prefix = self.page.current.number[:1] if self.page.current else ""
        numbers = {str(number) for number in parse_numbers(citation, prefix)}
        if not self._show(lambda entry: entry.number in numbers):
            self.session.said.emit(f"There is no entry {citation.strip()} in this list.")

    def show_row(self, key: int) -> None:
        self._wanted = key
        self._show(lambda entry: entry.segment == key)

    def place(self) -> dict[str, Any]:
        return {"entry": self.page.current.segment} if self.page.current else {}

    def return_to(self, place: dict[str, Any]) -> None:
        self._wanted = place.get("entry")

    def leave(self) -> None:
        self.session.changed.disconnect(self._follow)
        self._loading.stop()

    def _show(self, fits: Callable[[Entry], bool]) -> bool:
        found = next((index for index, entry in enumerate(self.page.rows) if fits(entry)), None)
        if found is not None:
            self.page.move_cursor(found, jump=True)
        return found is not None

    def _follow(self, change: Change) -> None:
        if not (touched := change.segments | change.annotated) or self.item.id not in self.session.texts:
            return
        owners = texts_in_order(self.session.project.queries, touched)  # which a deleted entry no longer has
        if self.item.id in owners.values() or any(entry.segment in touched for entry in self._entries):
            self._wanted = self.place().get("entry")
            self._reload()

    def _reload(self) -> None:
        project, text = self.session.project, self.item.id
        self._loading.start(lambda _: _load(project, text), self._loaded)

    def _loaded(self, entries: list[Entry]) -> None:
        self._entries = entries
        self.search(self.query)
        self._show(lambda entry: entry.segment == self._wanted)
