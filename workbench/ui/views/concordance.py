"""A tagging word by word: every rendering of a word in context, with the means to judge and fix many at once."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent

from workbench.model.folding import fold
from workbench.model.interlinear import cited
from workbench.model.records import SOURCE, TARGET, Result, Span, Status, Text
from workbench.model.scripture import normalise_reference
from workbench.tasks import audit, reviewing, word_fixes, word_links
from workbench.tasks.concordance import SETTLED, Concordance, Occurrence, Standing
from workbench.tasks.library import counted, percent
from workbench.tasks.word_fixes import Remedy
from workbench.ui.concordances import concordance_of
from workbench.ui.dialogs.confirming import ConfirmDialog
from workbench.ui.dialogs.fixing import FixDialog
from workbench.ui.dialogs.tagging import is_tagging, tag_again
from workbench.ui.session import Session
from workbench.ui.views.bars import Bar
from workbench.ui.views.base import Details, confidence_fact
from workbench.ui.views.concordance_frame import ConcordanceFrame
from workbench.ui.views.occurrences import OccurrencePage
from workbench.ui.views.shelves import AUDIT, SHELVES, Books, Shelf, TranslatedWords, key_title
from workbench.ui.views.tool_rows import action_buttons
from workbench.ui.widgets import present

_ALL = "\0all"
_HINTS = {"next_doubtful": "Next doubtful", "select_alike": "Select alike", "show_in_text": "Show in verse"}


class ConcordanceView(ConcordanceFrame):
    aspect = "Concordance"
    item: Result

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.live = concordance_of(session, item.id)
        self.shelf: Shelf | None = None
        self.entry: str | None = None
        self.group = _ALL
        self._wanted_word: tuple[int, Span] | None = None
        self._behind = True
        self.page = OccurrencePage(session.look, self._title_of)
        self.page.nothing = "Indexing the words…"
        again = "Tag Again" if is_tagging(session.results[item.id]) else "Link Again"
        commands: dict[str, Callable[[], None]] = {
            "Select All": self.select_all,
            "Confirm": self.toggle_confirmed,
            "Unlink": self.unlink,
            "No Counterpart": self.mark_alone,
            "Fix…": self.fix_links,
            again: self.run_again,
        }
        self.buttons = action_buttons(commands, enabled=not session.project.read_only)
        self._lay_out(self.page.with_overview(), list(self.buttons.values()))
        self.ways.currentChanged.connect(self._change_way)
        self.by_count.toggled.connect(self._list_entries)
        self.entries.chosen.connect(self.open_entry)
        self.chart.chosen.connect(self._show_group)
        for chooser in (self.entries, self.chart):
            chooser.clicked.connect(lambda: self.page.setFocus())
            chooser.activated.connect(lambda: self.page.setFocus())
        self.page.cursor_moved.connect(self.selection_changed)
        self.page.activated.connect(self.show_in_text)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(lambda at: self.menu_wanted.emit(self.page.mapToGlobal(at)))
        self.setFocusProxy(self.page)
        self.live.changed.connect(self._follow)
        self.live.fell_behind.connect(self._say_behind)

    def showEvent(self, event: QShowEvent) -> None:
        if self._behind:
            self._follow()

    def open_entry(self, entry: str | None, group: str = _ALL, at: Span | None = None) -> None:
        if not self.shelf:
            return
        self.entry, self.group = entry, group
        rows = self._occurrences()
        if entry != AUDIT:  # which stays in random order, so that any first part of it is a fair sample
            rows = self.shelf.for_review(rows)
        spans = ((n, span) for n, each in enumerate(rows) for span in (each.place, *each.words)) if at else ()
        self.page.show_rows(rows, next((index for index, span in spans if at and _holds(span, at)), 0))

    def show_word(self, side: int, word: Span) -> None:
        self._wanted_word = side, word
        if not (concordance := self._concordance) or word.segment not in concordance.segments:
            return
        self._wanted_word, self.query = None, ""
        self._turn_to(side)
        self._show_shelf(concordance.content(word).lower() if side else concordance.keys_at(word)[0], word)

    def selected_word(self) -> tuple[int, Span] | None:
        """The word on the other side from this list's, so that opening it looks at the link from its other end."""
        if not (each := self.page.current) or not self._concordance:
            return None
        words = list(self._concordance.units_in(each.words))
        if each.token and (isinstance(self.shelf, TranslatedWords | Books) or not words):
            return 0, each.token
        return 1, max(words, key=lambda word: (word.end or 0) - word.start)

    def details(self) -> Details | None:
        if not ((each := self.page.current) and (concordance := self._concordance)):
            return None
        verse = concordance.segments[each.place.segment]
        facts = [
            ("Word", key_title(concordance, each.key)),
            ("Rendering", concordance.written(each.words) or each.rendering),
            ("Status", each.standing.value),
            confidence_fact(each.confidence),
        ]
        verses = [verse.content, *(concordance.segments[key].content for key in concordance.partners(verse.id))]
        return Details(
            verse.id,
            cited(verse.citation) or "Occurrence",
            facts,
            sections=[("In full", "\n\n".join(verses))],
            hints=_HINTS,
        )

    def summary(self) -> str:
        if not self._concordance:
            return ""
        books = self._concordance.coverage()
        tokens = sum(book.tokens for book in books)
        confirmed, proposed = sum(book.confirmed for book in books), sum(book.proposed for book in books)
        shares = f"{percent(confirmed / max(tokens, 1))} confirmed, {percent(proposed / max(tokens, 1))} proposed"
        return f"{len(self.page.selection):,} selected  ·  Of {counted(tokens, 'word')} in the original, {shares}"

    def search(self, query: str) -> None:
        """Looks in the other language too, if this one has no such word."""
        self.query, first = query, self.ways.currentIndex()
        if concordance := self._concordance:
            ways = (way for way in (first, 0, 1) if SHELVES[way](concordance).entries(query, by_count=True))
            self._turn_to(next(ways, first))
            self._show_shelf(None if query else self.entry)
            self.search_reported.emit(f"{len(self.entries.bars):,} found" if query else "")

    def find_next(self, step: int = 1) -> None:
        if bars := self.entries.bars:
            entry = bars[(self.entries.currentIndex().row() + step) % len(bars)].name
            self.entries.point_at(entry)
            self.open_entry(entry)

    def go_to(self, citation: str) -> None:
        wanted = fold(normalise_reference(citation) or citation.strip()) + "."
        if concordance := self._concordance:
            self._seek(
                lambda each: fold(concordance.segments[each.place.segment].citation + ".").startswith(wanted),
                f"Nothing in this list stands at {citation.strip()}.",
            )

    def place(self) -> dict[str, Any]:
        return {"way": self.ways.currentIndex(), "entry": self.entry, "by count": self.by_count.isChecked()}

    def return_to(self, place: dict[str, Any]) -> None:
        self._turn_to(place["way"])
        self.by_count.setChecked(place["by count"])
        self.entry = place["entry"]

    def leave(self) -> None:
        self.live.changed.disconnect(self._follow)

    def select_all(self) -> None:
        self.page.select(set(range(len(self.page.rows))))

    def select_alike(self) -> None:
        if (shelf := self.shelf) and (chosen := set(map(shelf.group_of, self.page.selected))):
            self.page.select({n for n, each in enumerate(self.page.rows) if shelf.group_of(each) in chosen})

    def toggle_confirmed(self) -> None:
        """Several are shown first. A link made by hand stays confirmed, since no engine stands behind it."""
        if not (chosen := self._chosen()) or not self._concordance:
            return
        linked = [each for each in chosen if each.link]
        undecided = [each for each in linked if each.standing not in SETTLED]
        if len(undecided) > 1:
            dialog = ConfirmDialog(self.window(), self.session.look, self._concordance, undecided, self._title_of)
            dialog.accepted.connect(lambda: self._judge(undecided, Status.CONFIRMED))
            present(dialog)
        elif undecided:
            self._judge(undecided, Status.CONFIRMED)
        else:
            self._judge([each for each in linked if each.standing == Standing.CONFIRMED], Status.PROPOSED)

    def unlink(self) -> None:
        """Several are shown first."""
        if len(chosen := self._chosen()) > 1:
            self.fix_links(Remedy.UNLINK)
        elif chosen and self._concordance:
            self._carry_out(word_fixes.plan(self._concordance, chosen, Remedy.UNLINK).fixes)
            if chosen[0].link:
                self._advance()

    def mark_alone(self) -> None:
        """Of several, only those that are not linked, so that nothing is lost unseen."""
        if not (chosen := self._chosen()):
            return
        session, result = self.session, self.item.id
        if not (marked := [each for each in chosen if not (each.link and chosen[1:])]):
            session.said.emit("These words are linked. Unlink them first.")
            return
        side, spans = SOURCE, [each.place for each in marked]
        if isinstance(self.shelf, TranslatedWords) and (concordance := self._concordance):
            words = concordance.units_in(span for each in marked for span in each.words)
            side, spans = TARGET, [word for word in words if concordance.content(word).lower() == self.entry]
        said = f"Marked {counted(len(spans), 'word')} as {word_links.ALONE[side]}."
        session.edit(
            lambda _: word_links.mark_alone(session.project, result, side, spans), lambda _: session.said.emit(said)
        )
        self._advance()

    def fix_links(self, remedy: Remedy | None = None) -> None:
        if self._concordance and (chosen := self._chosen()):
            word = self.entry or "" if isinstance(self.shelf, TranslatedWords) else ""
            remedy = remedy or (Remedy.GIVE if any(each.words for each in chosen) else Remedy.ADD)
            present(FixDialog(self.window(), self.session, self._concordance, chosen, remedy, word, self._carry_out))

    def next_doubtful(self, step: int = 1) -> None:
        self._seek(lambda each: each.standing == Standing.DOUBTFUL, "Nothing in this list is doubtful.", step)

    def next_unconfirmed(self, step: int = 1) -> None:
        self._seek(lambda each: each.standing not in SETTLED, "Everything in this list is confirmed.", step)

    def show_in_text(self) -> None:
        if each := self.page.current:
            self.session.show(self.item, each.link or each.place.segment)

    def run_again(self) -> None:
        tag_again(self.session, self.item.id)

    @property
    def _concordance(self) -> Concordance | None:
        return self.shelf.concordance if self.shelf else None

    def _chosen(self) -> list[Occurrence]:
        if self.live.catching_up:
            self.session.said.emit("The list is being brought up to date. Try again in a moment.")
            return []
        return self.page.selected

    def _judge(self, changing: Sequence[Occurrence], status: Status) -> None:
        session, links = self.session, [each.link for each in changing if each.link]
        verb = "Confirmed" if status == Status.CONFIRMED else "Unconfirmed"
        said = f"{verb} {counted(len(links), 'link')}." if links else "There is nothing here to confirm."
        session.edit(lambda _: reviewing.set_status(session.project, links, status), lambda _: session.said.emit(said))
        if status == Status.CONFIRMED:
            self._advance()

    def _advance(self) -> None:
        self.page.move_cursor(max(self.page.selection, default=self.page.index) + 1)

    def _change_way(self, way: int) -> None:
        """A search that finds nothing here was meant for the list that is left."""
        if self._concordance and self.query and not SHELVES[way](self._concordance).entries(self.query, by_count=True):
            self.query = ""
            self.search_reported.emit("")
        self._show_shelf(None)

    def _say_behind(self) -> None:
        self.figures.setText("Bringing the list up to date…")

    def _title_of(self, each: Occurrence) -> str:
        return self.shelf.group_title(self.shelf.group_of(each)) if self.shelf else ""

    def _carry_out(self, fixes: Sequence[word_fixes.Fix]) -> None:
        session, result = self.session, self.item.id
        said = f"Changed {counted(len(fixes), 'link')}." if fixes else "There is no link here."
        session.edit(lambda _: word_fixes.carry_out(session.project, result, fixes), lambda _: session.said.emit(said))

    def _seek(self, fits: Callable[[Occurrence], bool], otherwise: str, step: int = 1) -> None:
        rows, here = self.page.rows, self.page.index
        around = ((here + step * distance) % len(rows) for distance in range(1, len(rows) + 1))
        if (found := next((index for index in around if fits(rows[index])), None)) is None:
            self.session.said.emit(otherwise)
        else:
            self.page.move_cursor(found, jump=True)

    def _turn_to(self, way: int) -> None:
        with QSignalBlocker(self.ways):
            self.ways.setCurrentIndex(way)

    def _show_shelf(self, entry: str | None, at: Span | None = None) -> None:
        if not self.live.concordance:
            return
        self.shelf, self.entry = SHELVES[self.ways.currentIndex()](self.live.concordance), entry
        self.page.concordance, self.page.nothing = self.live.concordance, "There is nothing to list."
        self.legend.setVisible(isinstance(self.shelf, Books))
        self.by_count.setHidden(isinstance(self.shelf, Books))
        self._list_entries()
        if self.entries.currentIndex().row() < 0:
            entry = next((bar.name for bar in self.entries.bars), None)
            self.entries.point_at(entry)
        self.open_entry(entry, at=at)

    def _list_entries(self) -> None:
        if self.shelf:
            self.entries.show_bars(self.shelf.entries(self.query, self.by_count.isChecked()), self.entry)

    def _show_group(self, group: str) -> None:
        self.open_entry(self.entry, group)

    def _occurrences(self) -> list[Occurrence]:
        """Those of the chosen group, once the heading and chart of the entry have been brought up to date."""
        shelf = self.shelf
        assert shelf
        every = [] if self.entry is None else shelf.occurrences(self.entry)
        shelf.open(every)
        bars, standings = shelf.chart(every), [each.standing for each in every]
        if not any(bar.name == self.group for bar in bars):
            self.group = _ALL
        self.chart.show_bars([Bar(_ALL, "All", f"{len(every):,}"), *bars], self.group)
        self.title.setText("" if self.entry is None else shelf.title(self.entry))
        settled, doubtful = sum(map(standings.count, SETTLED)), standings.count(Standing.DOUBTFUL)
        self.figures.setText(f"{counted(len(every), 'occurrence')}  ·  {settled:,} confirmed  ·  {doubtful:,} doubtful")
        if self.entry == AUDIT:
            self.session.read(
                lambda queries: self.figures.setText(audit.estimate(audit.verdicts(queries, self.item.id, every)))
            )
        return every if self.group == _ALL else [each for each in every if shelf.group_of(each) == self.group]

    def _follow(self) -> None:
        """After an edit, the rows keep their order, so that nothing jumps away from the eye."""
        concordance, page = self.live.concordance, self.page
        self._behind = not self.isVisible()  # a tab out of sight costs the one in use nothing
        if self._behind or not concordance:
            return
        if not self.shelf:
            self._show_shelf(self.entry)
        else:
            self.shelf.concordance = page.concordance = concordance
            self._list_entries()
            name = self.shelf.name_of
            was = {name(each): index for index, each in enumerate(page.rows)}
            ranked = sorted(
                ((was.get(name(each), page.index + 0.5), each) for each in self._occurrences()), key=itemgetter(0)
            )
            index = sum(rank < page.index for rank, _ in ranked)
            selection = {n for n, (rank, _) in enumerate(ranked) if rank in page.selection}
            page.replace_rows([each for _, each in ranked], index, selection)
        if self._wanted_word:
            self.show_word(*self._wanted_word)


def _holds(span: Span, word: Span) -> bool:
    return span.segment == word.segment and span.start <= word.start and (span.end is None or word.start < span.end)
