"""A result that links words, as an interlinear, with the means to correct it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations

from PySide6.QtWidgets import QInputDialog

from workbench.model.interlinear import Pairing, Word, is_doubtful
from workbench.model.records import SOURCE, TARGET, Link, Result, ResultKind, Span, Status, Text
from workbench.project.navigation import RowFlag, next_flagged
from workbench.project.queries import Queries
from workbench.tasks import rows, word_links
from workbench.tasks.profiles import same_language
from workbench.ui.concordances import concordance_of
from workbench.ui.dialogs.pairing import PairDialog
from workbench.ui.dialogs.tagging import is_tagging, tag_again
from workbench.ui.session import Session
from workbench.ui.views import word_details
from workbench.ui.views.base import Details
from workbench.ui.views.interlinear_bars import CANDIDATES, WordBar
from workbench.ui.views.interlinear_rows import WordStore
from workbench.ui.views.least_sure import LeastSure
from workbench.ui.views.stacks import NUMBER, ORIGINAL, TIERS, TRANSLATION, TRANSLITERATION
from workbench.ui.views.stacks_view import StacksView
from workbench.ui.widgets import present

_HINTS = {
    "next_doubtful": "Next doubtful",
    "toggle_verse_confirmed": "Confirm verse",
    "show_concordance": "Concordance",
}


class InterlinearView(StacksView):
    aspect, store_type = "", WordStore
    tiers, usual_tiers = TIERS, (ORIGINAL, TRANSLITERATION, TRANSLATION, NUMBER)
    item: Result
    store: WordStore

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self._candidates: list[Span] = []
        self._ranked_for: object = None  # the word that they are for, and the words that they were chosen from
        self._has_corrected = False
        self._usage: word_details.Usage | None = None
        self._index = concordance_of(session, item.id)
        self._least_sure = LeastSure(session, item.id)
        self.head.offer_order(self.switch_order)
        self.bar = WordBar(
            {
                "Link": self.link_words,
                "Unlink": self.unlink_word,
                "Confirm": self.toggle_word_confirmed,
                "No Counterpart": self.mark_alone,
            }
        )
        self.bar.setVisible(not session.project.read_only)
        self.grid.addWidget(self.bar, self.grid.rowCount(), 0, 1, -1)
        for source in (self.page, self.bar):
            source.candidate_chosen.connect(self._link_candidate)
        self.page.dropped.connect(lambda ends: self._link(ends[SOURCE], ends[TARGET], adding=True))
        self.page.cursor_moved.connect(self._offer_candidates)
        self._index.changed.connect(self._count_again)
        self._count_again()

    def details(self) -> Details | None:
        return (details := super().details()) and replace(details, hints=_HINTS)

    def summary(self) -> str:
        outline = self.store.outline
        if not outline:
            return ""
        confirmed, doubtful = (outline.having(flag).count(1) for flag in (RowFlag.CONFIRMED, RowFlag.DOUBTFUL))
        noun = "verses" if self.texts[SOURCE].is_bible else "rows"
        place = super().summary()
        return f"{place}  ·  {confirmed:,} of {len(outline):,} {noun} confirmed  ·  {doubtful:,} with doubtful words"

    def show_row(self, key: int) -> None:
        """Takes a row, a word link or a segment."""

        def show(queries: Queries) -> None:
            links = queries.links_by_id([key])
            segments = links[0].segments if links else [key]
            if (index := self.store.find(key, segments[0])) is not None:
                self.page.move_cursor(index, jump=True)
                self._stop_at(index, lambda link: link.id == key, 1)

        self.store.when_loaded(lambda: self.session.read(show))

    def selected_word(self) -> tuple[int, Span] | None:
        return (self.page.side, word.span) if (word := self.page.current_word()) else None

    def link_words(self) -> None:
        self._link(*self.page.chosen())

    def pick_word(self) -> None:
        self.page.pick()

    def unlink_word(self) -> None:
        self._correct(word_links.unlink_words, *self.page.chosen())

    def toggle_word_confirmed(self) -> None:
        self._correct(word_links.toggle_confirmed, *self.page.chosen())

    def toggle_verse_confirmed(self) -> None:
        if (row := self.store.row(self.page.index)) and row.link:
            self._correct(word_links.toggle_confirmed, *row.link.sides)

    def mark_alone(self) -> None:
        """A word of the original as untranslated, or one of the translation as supplied."""
        self._correct(word_links.mark_alone, self.page.side, self.page.chosen()[self.page.side])

    def merge_word(self) -> None:
        if word := self.page.current_word():
            self._correct(word_links.merge_tokens, self.page.side, word.span)

    def split_word(self) -> None:
        if not (word := self.page.current_word()):
            return
        side = self.page.side

        def split(typed: str) -> None:
            first, bar, second = typed.partition("|")
            if bar and first + second == word.form:
                self._correct(word_links.split_token, side, word.span, word.token.start + len(first))
            else:
                self.session.said.emit("Nothing was split. Type one | into the word, and change nothing else.")

        dialog = QInputDialog(self)
        dialog.setWindowTitle("Split Word")
        dialog.setLabelText("Type | where the word is to be split.")
        dialog.setTextValue(word.form)
        dialog.textValueSelected.connect(split)
        present(dialog)

    def toggle_bookmark(self) -> None:
        if row := self.store.row(self.page.index):
            self._correct(rows.toggle_bookmark, row.id)

    def write_note(self) -> None:
        self.note_wanted.emit()

    def run_again(self) -> None:
        tag_again(self.session, self.item.id)

    def pair_verses(self) -> None:
        if not (is_tagging(self.item) and all(text.is_bible for text in self.texts)):
            self.session.said.emit("Only the verses of two Bibles are paired here. Correct other rows in an alignment.")
        elif row := self.store.row(self.page.index):
            dialog = PairDialog(self.window(), self.session, self.item.id, self.texts, row.cells)
            dialog.accepted.connect(lambda: self.run_again() if dialog.again.isChecked() else None)
            present(dialog)

    def switch_order(self) -> None:
        self._shown["lead"] = 1 - self._shown["lead"]
        self._arrange()

    def next_sentence(self, step: int = 1) -> None:
        """To the word's partner, or else to its likeliest one."""
        if (pairing := self._pairing()) and self.page.current_word() and pairing.words[1 - self.page.side]:
            partners = sorted(pairing.partners[self.page.side][self.page.word]) or self._ranked(pairing)
            self.page.go_to_word(self.page.index, 1 - self.page.side, partners[0])

    def next_doubtful(self, step: int = 1) -> None:
        self._seek_word(step, is_doubtful, self.store.outline.having(RowFlag.DOUBTFUL), "No word is doubtful.")

    def next_least_sure(self) -> None:
        say = self.session.said.emit
        self._least_sure.advance(
            self.once_loaded(lambda link: self.show_row(link) if link else say("No word is doubtful."))
        )

    def next_unconfirmed(self, step: int = 1) -> None:
        self.seek(step, "Every row is confirmed.", without=RowFlag.CONFIRMED | RowFlag.PARATEXT)

    def next_bookmark(self, step: int = 1) -> None:
        self.seek(step, "There is no bookmark. M sets one.", RowFlag.BOOKMARKED)

    def _count_again(self) -> None:
        if not (self._usage or self._has_corrected):  # the first counts give a better order
            self._ranked_for = None
        self._usage = word_details.Usage(self._index.concordance) if self._index.concordance else None
        self.page.cursor_moved.emit()

    def _usage_of(self, word: Word) -> list[tuple[str, str]]:
        return [self._usage.section(self.page.side, word)] if self._usage else []

    def _seek_word(self, step: int, wanted: Callable[[Link], bool], flags: bytearray, otherwise: str) -> None:
        if self._stop_at(self.page.index, wanted, step, beyond=True):
            return
        if (index := next_flagged(flags, self.page.index, step)) is None:
            self.session.said.emit(otherwise)
        elif not self._stop_at(index, wanted, step):  # the doubt is whether these verses belong together
            self.page.move_cursor(index, jump=True)

    def _stop_at(self, index: int, wanted: Callable[[Link], bool], step: int, *, beyond: bool = False) -> bool:
        """Go to the row's first or last word with such a link, or to the next `beyond` the cursor."""
        pairing, page = self._pairing(index), self.page
        for side in ([page.side] if beyond else [page.side, 1 - page.side]) if pairing else []:
            assert pairing
            for word, links in list(enumerate(pairing.links[side]))[::step]:
                if any(map(wanted, links)) and not (beyond and (word - page.word) * step <= 0):
                    page.go_to_word(index, side, word, jump=not beyond)
                    return True
        return False

    def _ranked(self, pairing: Pairing) -> list[int]:
        side, index = self.page.side, self.page.word
        share = self._usage.shares(side, pairing.words[side][index]) if self._usage else lambda token, word: 0
        return pairing.candidates(side, index, share)[:CANDIDATES]

    def _offer_candidates(self) -> None:
        """They keep their digits while the cursor stays, since a second digit may follow the first."""
        pairing, word = self._pairing(), self.page.current_word()
        words = pairing.words[1 - self.page.side] if pairing else []
        choice = word and word.span, [(each.span, each.form) for each in words]
        if choice == self._ranked_for:
            return
        ranked = self._ranked(pairing) if pairing and word else []
        self._ranked_for, self._candidates = choice, [words[index].span for index in ranked]
        self.page.number_candidates(ranked)
        self.bar.offer([(words[i].form, " ".join(w.form for w in words[max(i - 2, 0) : i + 3])) for i in ranked])
        self.bar.buttons["No Counterpart"].setText(word_links.ALONE[self.page.side].capitalize())

    def _link_candidate(self, rank: int) -> None:
        if rank < len(self._candidates):
            ends = self.page.chosen()
            ends[1 - self.page.side].append(self._candidates[rank])
            self._link(*ends, adding=True)

    def _link(self, tokens: Sequence[Span], words: Sequence[Span], *, adding: bool = False) -> None:
        """Adding from a token replaces only what the engine proposed for it; from a word it joins that too."""
        keep = [Status.CONFIRMED, *[Status.PROPOSED, Status.NEEDS_REVIEW] * (self.page.side == TARGET)]
        self._correct(word_links.link_words, tokens, words, keep if adding else ())

    def _correct(self, correction: Callable[..., object], *arguments: object) -> None:
        project, result = self.session.project, self.item.id
        if self.page.y_of(self.page.index) is None:  # nothing is changed out of sight
            self.page.reveal(self.page.index, centre=True)
        if self.store.outline:
            picked, self._has_corrected = self.page.picked, True
            self.page.drop_picks()
            self.session.edit(
                lambda _: correction(project, result, *arguments), failed=lambda: setattr(self.page, "picked", picked)
            )

    def _others(self) -> list[Result]:
        """The other translations of this original."""
        return [
            result
            for result in self.session.results.values()
            if result.kind is ResultKind.WORDS
            and result.texts[SOURCE] == self.item.texts[SOURCE]
            and result.id != self.item.id
        ]

    def _list_tiers(self) -> None:
        super()._list_tiers()
        self.head.menu.addSeparator()
        for other in self._others():
            self._add_switch(other.name, "others", other.id)

    def _arrange(self) -> None:
        self.store.show_others(self._shown["others"])
        self.head.order.setText(f"Order: {'Translation' if self._shown['lead'] == TARGET else 'Original'}")
        super()._arrange()

    def _compared_texts(self) -> list[Text]:
        """The first two in one language, if there are any."""
        others = [self.session.texts[other.texts[TARGET]] for other in self._others() if other.id in self.store.others]
        pairs = (list(pair) for pair in combinations([*self.texts, *others], 2) if same_language(*pair))
        return next(pairs, self.texts)

    def _offer_differences(self) -> None:
        super()._offer_differences()
        self._footer_frame.setVisible(same_language(*self._compared_texts()))
        self.page.arrange(self.page.lead, self.page.tiers)
