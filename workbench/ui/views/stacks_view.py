"""Words over their tags, to be read: all of a tagged text's view, and the ground of a tagging's."""

from collections.abc import Sequence
from functools import partial

from workbench.model.interlinear import Pairing, Word, book_and_verse, chapter_of
from workbench.model.records import SOURCE, Result, Text
from workbench.ui import settings
from workbench.ui.dialogs.retagging import RetagDialog
from workbench.ui.session import Session
from workbench.ui.views import word_details
from workbench.ui.views.base import Details
from workbench.ui.views.columns import ColumnsView
from workbench.ui.views.interlinear_bars import HeadBar
from workbench.ui.views.interlinear_page import InterlinearPage
from workbench.ui.views.interlinear_rows import TokenStore
from workbench.ui.views.stacks import LEMMA, MORPHOLOGY, NUMBER, ORIGINAL, TRANSLITERATION
from workbench.ui.widgets import add_choice, present


class StacksView(ColumnsView):
    aspect = "Tags"
    store_type, page_type = TokenStore, InterlinearPage
    store: TokenStore
    page: InterlinearPage
    tiers: Sequence[str] = (TRANSLITERATION, LEMMA, NUMBER, MORPHOLOGY)  # that can be switched off
    usual_tiers: Sequence[str] = (ORIGINAL, *tiers)

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.head = HeadBar()
        self._heads.hide()
        self.above.addWidget(self.head)
        self.head.menu.aboutToShow.connect(self._list_tiers)
        self.page.scrolled.connect(self._show_head)
        usual = {"lead": SOURCE, "tiers": [*self.usual_tiers], "others": []}
        self._shown = settings.recall(f"interlinear/{item.id}", usual)
        self._arrange()

    def details(self) -> Details | None:
        row, pairing, word = self.store.row(self.page.index), self._pairing(), self.page.current_word()
        if not (row and pairing and word):
            return None
        side, index = self.page.side, self.page.word
        tokens = word_details.tokens_behind(pairing, side, index)
        sections = [word_details.morphology(tokens), *self._usage_of(word)]
        sections += self.session.ask(lambda queries: word_details.entries(queries, tokens)) or []
        footnotes = [note.content for segment in row.segments for note in row.notes.get(segment.id, ())]
        facts = word_details.facts(pairing, side, index)
        if not (link := next(iter(pairing.links[side][index]), None)):
            return Details(0, word.form, facts, footnotes, sections=sections)
        return Details(link.id, word.form, facts, footnotes, link.note, self.note_saver(link), sections=sections)

    def summary(self) -> str:
        word, row = self.page.current_word(), self.store.row(self.page.index)
        segments = [word.segment] if word else row.segments if row else []
        place = " ".join(book_and_verse(segments[0].citation)).strip() if segments else ""
        return place or f"Row {self.page.index + 1:,}"

    def correct_tags(self) -> None:
        """From a word of the translation, those of the token that it renders."""
        pairing, page = self._pairing(), self.page
        if pairing and page.current_word() and (tokens := word_details.tokens_behind(pairing, page.side, page.word)):
            present(RetagDialog(self.window(), self.session, tokens[0]))
        else:
            self.session.said.emit("Choose a word of the original first.")

    def choose_tiers(self) -> None:
        self.head.show_menu()

    def _usage_of(self, word: Word) -> list[tuple[str, str]]:
        return []

    def _pairing(self, index: int | None = None) -> Pairing | None:
        row = self.store.word_row(self.page.index if index is None else index)
        return row.pairings[0] if row else None

    def _show_match(self, index: int) -> None:
        found = self.page.matches(setting) if (setting := self.page.setting(index)) else [set(), set()]
        side = 1 - self.page.side if found[1 - self.page.side] and not found[self.page.side] else self.page.side
        self.page.go_to_word(index, side, min(found[side], default=0), jump=True)

    def _list_tiers(self) -> None:
        self.head.menu.clear()
        for tier in self.tiers:
            self._add_switch(tier, "tiers", tier)

    def _add_switch(self, title: str, group: str, key: str | int) -> None:
        add_choice(self.head.menu, title, key in self._shown[group], partial(self._toggle_shown, group, key))

    def _toggle_shown(self, group: str, key: str | int) -> None:
        shown = self._shown[group]
        (shown.remove if key in shown else shown.append)(key)
        self._arrange()

    def _arrange(self) -> None:
        settings.remember(f"interlinear/{self.item.id}", self._shown)
        self._offer_differences()
        self.page.arrange(self._shown["lead"], self._shown["tiers"])

    def _offer_differences(self) -> None:
        super()._offer_differences()
        self._footer_frame.hide()

    def _show_head(self) -> None:
        row = self.store.row(self.page.top)
        chapter = chapter_of(row.segments[0].citation) if row and row.segments else ""
        self.head.title.setText(chapter or " · ".join(text.name for text in self.texts))
