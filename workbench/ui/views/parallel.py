"""An alignment, row by row, with the means to correct it."""

from collections.abc import Callable
from dataclasses import dataclass

from workbench.model.progress import Progress
from workbench.model.records import Result, Role, Status, Text
from workbench.project.file import Project
from workbench.project.navigation import RowFlag
from workbench.tasks import rows
from workbench.tasks.library import percent
from workbench.ui.dialogs.aligning import link_words, realign
from workbench.ui.session import Session
from workbench.ui.views.base import Details, confidence_fact
from workbench.ui.views.least_sure import LeastSure
from workbench.ui.views.parts import NUMERALS
from workbench.ui.views.volume import VolumeView

_ROW_HINTS = {
    "shift_first_up": "Sentence up",
    "pop_last_down": "Sentence down",
    "merge_with_above": "Merge",
    "split_row": "Split",
    "edit_sentence": "Edit the text",
    "realign_here": "Re-align here",
    "toggle_confirmed": "Confirm",
    "next_doubtful": "Next doubtful",
}
_PARATEXT_HINTS = {
    "toggle_fold": "Open or fold",
    "choose_role": "Set another role",
    "refuse_role": "This is text",
    "next_doubtful": "Next doubtful",
}
_PROPOSAL_HINTS = {"accept_role": "Accept the role", **_PARATEXT_HINTS}


@dataclass
class _Target:
    """The row that queued corrections act on. Each leaves it where the next should begin."""

    link: int
    moves: int


class ParallelView(VolumeView):
    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self._target: _Target | None = None
        self._least_sure = LeastSure(session, item.id)

    def details(self) -> Details | None:
        row = self.store.row(self.page.index)
        if not (row and (link := row.link)):
            return None
        flags = self.store.outline.flags(self.page.index)
        if self.store.outline.is_fold(self.page.index):
            held = (self.page.fold_title(self.page.index), "\n\n".join(self.store.opening(self.page.index)))
            return Details(-link.id, "Folded", sections=[held], hints=_PROPOSAL_HINTS)
        is_proposed = row.segments[0].role is Role.MAIN
        alone = f"Proposed as {link.label}" if is_proposed else f"Stands alone ({link.label})"
        status = link.status.value.capitalize()
        if link.status == Status.PROPOSED:
            status = "Corrected" if link.author else "Doubtful" if RowFlag.DOUBTFUL in flags else status
        facts = [
            ("Status", alone if RowFlag.PARATEXT in flags else status),
            confidence_fact(link.confidence),
            ("Author", link.author),
            ("Sentences", " : ".join(str(len(cell)) for cell in row.cells)),
            ("Citations", " | ".join(cell[0].citation for cell in row.cells if cell and cell[0].citation)),
            ("Bookmark", "Yes" if link.bookmarked else ""),
        ]
        footnotes = [note.content for segment in row.segments for note in row.notes.get(segment.id, ())]
        hints = _ROW_HINTS if RowFlag.PARATEXT not in flags else _PROPOSAL_HINTS if is_proposed else _PARATEXT_HINTS
        title = f"Row {self.page.index + 1:,}"
        return Details(link.id, title, facts, footnotes, link.note, self.note_saver(link), hints=hints)

    def summary(self) -> str:
        outline = self.store.outline
        if not outline:
            return ""
        main, confirmed, doubtful = (
            outline.having(flag, without=RowFlag.PARATEXT).count(1)
            for flag in (RowFlag.NONE, RowFlag.CONFIRMED, RowFlag.DOUBTFUL)
        )
        whole = outline.whole  # which the library counts: every translation, and each row of a fold
        position = f"Row {self.page.index + 1:,} of {len(outline):,}{_in_all(len(outline), len(whole))}"
        doubts = f"{doubtful:,} doubtful{_in_all(doubtful, whole.having(RowFlag.DOUBTFUL).count(1))}"
        if len(outline.ranks) > 1:
            position = f"Translation {NUMERALS[self.store.rank]}  ·  {position}"
        return f"{position}  ·  {confirmed:,} confirmed ({percent(confirmed / max(main, 1))})  ·  {doubts}"

    def move_down(self) -> None:
        self._shift_column(rows.move_down)

    def move_up(self) -> None:
        self._shift_column(rows.move_up)

    def shift_first_up(self) -> None:
        self._correct(rows.shift_first_up, self.page.side)

    def pop_last_down(self) -> None:
        self._correct(rows.pop_last_down, self.page.side)

    def swap_with_above(self) -> None:
        self._correct(rows.swap_with_above, self.page.side)

    def merge_with_above(self) -> None:
        self._correct(rows.merge_with_above)

    def split_row(self) -> None:
        """Before the current sentence, or after the first if that is the current one."""
        row = self.store.row(self.page.index)
        self._correct(rows.split_row, (self.page.sentence,) * len(row.cells) if row and self.page.sentence else None)

    def unlink(self) -> None:
        self._correct(rows.unlink)

    def toggle_confirmed(self) -> None:
        self._correct_selected(rows.toggle_confirmed)

    def release_row(self) -> None:
        self._correct_selected(rows.release)

    def confirm_through(self) -> None:
        self._correct(rows.confirm_through, self.store.rank)

    def toggle_bookmark(self) -> None:
        self._correct(rows.toggle_bookmark)

    def write_note(self) -> None:
        self.note_wanted.emit()

    def realign_here(self) -> None:
        if self.store.outline and RowFlag.PARATEXT in self.store.outline.flags(self.page.index):
            self.session.said.emit("Paratext is not aligned. Choose a row of the text.")
        elif self.store.outline:
            realign(self.window(), self.session, self.item.id, around=self.store.outline.ids[self.page.index])

    def realign_all(self) -> None:
        realign(self.window(), self.session, self.item.id, around=None)

    def link_alignment_words(self) -> None:
        link_words(self.window(), self.session, self.item.id)

    def next_doubtful(self, step: int = 1) -> None:
        self.seek(step, "No row is doubtful.", RowFlag.DOUBTFUL)

    def next_unconfirmed(self, step: int = 1) -> None:
        self.seek(step, "Every row is confirmed.", without=RowFlag.CONFIRMED | RowFlag.PARATEXT)

    def next_uneven(self, step: int = 1) -> None:
        self.seek(step, "Every row is 1:1.", RowFlag.UNEVEN, without=RowFlag.PARATEXT)

    def next_bookmark(self, step: int = 1) -> None:
        self.seek(step, "There is no bookmark. M sets one.", RowFlag.BOOKMARKED)

    def next_least_sure(self) -> None:
        def arrive(found: int | None) -> None:
            if found and self.store.outline.index_of(found) is not None:
                self._go(found)
            else:
                self.session.said.emit("No row is doubtful.")

        self._least_sure.advance(self.once_loaded(arrive))

    def _shift_column(self, shift: Callable[[Project, int, int, int, Progress], int]) -> None:
        project, result, side = self.session.project, self.item.id, self.page.side
        self._queue(lambda link, progress: shift(project, result, link, side, progress), cancellable=True)

    def _correct_selected(self, correction: Callable[[Project, int, list[int]], int | None]) -> None:
        others = self.page.selected_ids if len(self.page.selection) > 1 else None
        self._correct(lambda project, result, link: correction(project, result, others or [link]))

    def _correct(self, correction: Callable[..., int | None], *arguments: object) -> None:
        project, result = self.session.project, self.item.id
        self._queue(lambda link, _: correction(project, result, link, *arguments))

    def _queue(self, correction: Callable[[int, Progress], int | None], *, cancellable: bool = False) -> None:
        if not self.store.outline:
            return
        if not (self._target and self._target.moves == self.page.moves and self.session.jobs.queued):
            self._target = _Target(self.store.outline.ids[self.page.index], self.page.moves)
        target = self._target
        if self.page.y_of(self.page.index) is None:  # nothing is changed out of sight
            self.page.reveal(self.page.index, centre=True)

        def work(progress: Progress) -> int | None:
            link = correction(target.link, progress)
            target.link = link or target.link
            return link

        def follow(link: int | None) -> None:
            if target.moves == self.page.moves and (index := self.store.outline.index_of(link)) is not None:
                self.page.put_cursor(index)
                if self.page.y_of(index) is None:
                    self.page.reveal(index)

        self.session.edit(work, self.once_loaded(follow), cancellable=cancellable)


def _in_all(shown: int, total: int) -> str:
    return f" ({total:,} in all)" * (total != shown)
