"""The passages and hits of a retrieval, with the means to judge them."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from workbench.model.progress import Progress
from workbench.model.records import Level, Link, Result, Side, Status, Text
from workbench.project import navigation
from workbench.project.journal import Change
from workbench.project.navigation import RowFlag
from workbench.project.queries import Queries
from workbench.tasks import passages, reviewing, searching
from workbench.tasks.library import counted, percent
from workbench.ui.dialogs.collating import collate_passages
from workbench.ui.dialogs.finding import find_again
from workbench.ui.dialogs.passage_bounds import BoundsDialog
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.views.base import Details, confidence_fact
from workbench.ui.views.columns import ColumnsView
from workbench.ui.views.dot_plot import DotPlot, Dots, load_dots
from workbench.ui.views.hit_rows import HitStore
from workbench.ui.views.hits_page import HitsPage
from workbench.ui.views.tool_rows import action_buttons
from workbench.ui.widgets import present

T = TypeVar("T")
_STATUS_NAMES = {Status.CONFIRMED: "Accepted", Status.REJECTED: "Rejected", Status.PROPOSED: "Undecided"}
_HINTS = {
    "accept_hit": "Accept",
    "reject_hit": "Reject",
    "next_unconfirmed": "Next undecided",
    "show_in_text": "Show in its text",
    "adjust_passage": "Set the bounds",
}
_NOTHING = "Nothing convincing was found.\n\nTick “Weak hits” below to see the nearest matches all the same."


class HitsView(ColumnsView):
    store_type, page_type = HitStore, HitsPage
    item: Result
    store: HitStore
    page: HitsPage

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.plot, self.close_up = DotPlot(session.look), DotPlot(session.look, close_up=True)
        self._plots = QWidget()
        self._plotted: list[int] | None = None
        self._plotting = LatestJob(session.jobs)
        layout = QHBoxLayout(self._plots)
        layout.setContentsMargins(14, 10, 14, 2)
        layout.setSpacing(14)
        for plot, share in ((self.plot, 2), (self.close_up, 1)):
            layout.addWidget(plot, share)
            plot.chosen.connect(self._jump)
        self.above.addWidget(self._plots)
        self.weak = QCheckBox("Weak hits")
        self.weak.toggled.connect(self.store.show_weak)
        self.footer.addWidget(self.weak)
        acts = {
            "Bounds…": self.adjust_passage,
            "Open as Alignment": self.open_as_alignment,
            "Collate": self.collate_passages,
            "Run Again": self.run_again,
        }
        self.buttons = action_buttons(acts, enabled=not session.project.read_only)
        for button in self.buttons.values():
            self.footer.addWidget(button)
        self.page.nothing = _NOTHING
        self.page.judged.connect(self._toggle_status)
        self.page.activated.connect(lambda _: self.show_in_text())
        self.page.cursor_moved.connect(self._show_current)
        self.store.changed.connect(self._plot)
        session.look.changed.connect(self._plot)

    @property
    def texts(self) -> list[Text]:
        query, first, *others = super().texts
        return [query, Text(counted(1 + len(others), "text"), "und", direction=first.direction) if others else first]

    def details(self) -> Details | None:
        row = self.store.row(self.page.index)
        if not (row and (link := row.link)):
            return None
        passage = link.level == Level.PASSAGE
        facts = [
            ("Status", _STATUS_NAMES.get(link.status, "Needs review")),
            ("Covers" if passage else "Similarity", percent(link.score)),
            confidence_fact(link.confidence),
            ("Rank", str(link.rank or "")),
            ("Found in", row.texts[1].name),
            ("At", "".join(segment.citation for segment in row.cells[1])),
            ("Author", link.author),
        ]
        number = self.page.index + 1 - (0 if passage else self._passages)
        title = f"{'Passage' if passage else 'Hit'} {number:,}"
        return Details(link.id, title, facts, note=link.note, save_note=self.note_saver(link), hints=_HINTS)

    def summary(self) -> str:
        outline = self.store.outline
        accepted, rejected = (outline.having(flag).count(1) for flag in (RowFlag.CONFIRMED, RowFlag.REJECTED))
        found = f"{counted(self._passages, 'passage')}  ·  {counted(len(outline) - self._passages, 'hit')}"
        return f"{found}  ·  {accepted:,} accepted  ·  {rejected:,} rejected" if outline else ""

    def place(self) -> dict[str, Any]:
        return (place := super().place()) and place | {"weak": self.store.weak}

    def return_to(self, place: dict[str, Any]) -> None:
        self.weak.setChecked(place.get("weak", False))
        super().return_to(place)

    def leave(self) -> None:
        self._plotting.stop()
        super().leave()

    def accept_hit(self) -> None:
        self._judge(Status.CONFIRMED, advance=True)

    def reject_hit(self) -> None:
        self._judge(Status.REJECTED, advance=True)

    def undecide_hit(self) -> None:
        self._judge(Status.PROPOSED)

    def toggle_weak(self) -> None:
        self.weak.toggle()

    def write_note(self) -> None:
        self.note_wanted.emit()

    def next_unconfirmed(self, step: int = 1) -> None:
        self.seek(step, "Every hit is decided.", without=RowFlag.CONFIRMED | RowFlag.REJECTED)

    def run_again(self) -> None:
        find_again(self.window(), self.session, self.item)

    def show_in_text(self) -> None:
        if (row := self.store.row(self.page.index)) and (cell := row.cells[self.page.side]):
            self.session.show(row.texts[self.page.side], cell[0].id)

    def adjust_passage(self) -> None:
        def load(passage: int, progress: Progress) -> tuple[int, list[passages.Stretch]]:
            with self.session.project.snapshot() as queries:
                return passage, passages.stretches_of(queries, passage)

        self._with_passage("", load, lambda loaded: present(BoundsDialog(self, self.session, *loaded)))

    def open_as_alignment(self) -> None:
        work = partial(passages.open_as_alignment, self.session.project)
        self._with_passage("Aligning the passage", work, self.session.show)

    def collate_passages(self) -> None:
        selection = self.page.selection
        if chosen := self.store.outline.ids[selection.start : min(selection.stop, self._passages)]:
            collate_passages(self.window(), self.session, self.item, chosen)
        else:
            self.session.said.emit("Select one passage or more, at the top of the list, to collate them.")

    @property
    def _passages(self) -> int:
        return self.store.outline.having(RowFlag.PASSAGE).count(1)

    def _with_passage(self, title: str, work: Callable[[int, Progress], T], done: Callable[[T], object]) -> None:
        """The current passage, or the best one that holds the current hit."""
        if not ((row := self.store.row(self.page.index)) and (link := row.link)):
            return
        candidates = self.store.outline.ids[: self._passages]

        def start(queries: Queries) -> None:
            holding = [set(navigation.links_holding(queries, self.item.id, [s.id])) for s in row.segments]
            fitting = (key for key in candidates if all(key in links for links in holding))
            if passage := link.id if link.level == Level.PASSAGE else next(fitting, None):
                self.session.jobs.start(title, partial(work, passage), self.once_loaded(done))
            else:
                self.session.said.emit("This hit is not part of a passage.")

        self.session.read(start)

    def _current_sides(self) -> list[Side]:
        if not ((row := self.store.row(self.page.index)) and (link := row.link)):
            return []
        sides = [side[:1] if link.level == Level.PASSAGE else side for side in link.sides if side]
        return sides[::-1] if self.page.side else sides

    def _compared_texts(self) -> list[Text]:
        return super().texts

    def _row_cited(self, citation: str) -> Callable[[Progress], int | None]:
        project, result, texts = self.session.project, self.item.id, super().texts
        ids, count = self.store.outline.ids, self._passages
        listed = ids[count:] + ids[:count]  # hits before passages; a copy, since edits patch the outline meanwhile
        ordered = [*texts[1:], texts[0]] if self.page.side else texts

        def find(progress: Progress) -> int | None:
            segments = filter(None, (searching.row_cited(project, text, citation) for text in ordered))
            for segment in segments:
                with project.snapshot() as queries:
                    holding = set(navigation.links_holding(queries, result, [segment]))
                if row := next(filter(holding.__contains__, listed), None):
                    return row
            return None

        return find

    def _toggle_status(self, status: Status) -> None:
        link: Link | None = row.link if (row := self.store.row(self.page.index)) else None
        self._judge(Status.PROPOSED if link and link.status == status else status)

    def _judge(self, status: Status, *, advance: bool = False) -> None:
        project, selection = self.session.project, self.page.selection
        if project.read_only or not (links := self.page.selected_ids):
            return
        self.session.edit(lambda _: reviewing.set_status(project, links, status))
        if advance:
            self.page.move_cursor(selection.stop)

    def _follow(self, change: Change) -> None:
        if change.segments or change.everything:
            self._plotted = None
        super()._follow(change)

    def _plot(self) -> None:
        outline, project, result, count = self.store.outline, self.session.project, self.item, self._passages
        self._plots.setVisible(bool(outline))
        self._plotting.stop()
        if outline.ids == self._plotted:
            self._show_dots(self.plot.dots)
            return
        self._show_dots(None)
        links, self._plotted = list(outline.ids), None

        def loaded(dots: Dots) -> None:
            self._plotted = links
            self._show_dots(dots)

        self._plotting.start(lambda _: load_dots(project, result, links, count), loaded)

    def _show_dots(self, dots: Dots | None) -> None:
        for plot in (self.plot, self.close_up):
            plot.set_dots(dots, self.store.outline)
        if dots:  # a close-up of nearly everything would only repeat the plot
            self.close_up.setVisible(len(dots.citations) > 200)

    def _show_current(self) -> None:
        for plot in (self.plot, self.close_up):
            plot.set_current(self.page.index)
