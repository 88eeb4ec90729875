"""An alignment as a volume: its translations side by side, its paratext folded, and its parts in a strip."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRectF

from workbench.model.progress import Progress
from workbench.model.records import SOURCE, TARGET, Result, ResultKind, Role, Text
from workbench.project import translations
from workbench.project.journal import Change
from workbench.project.navigation import RowFlag
from workbench.project.queries import Queries
from workbench.tasks import volumes
from workbench.ui import settings
from workbench.ui.session import Session
from workbench.ui.views.editing import EditableView
from workbench.ui.views.parallel_page import ParallelPage
from workbench.ui.views.parallel_rows import ParallelStore, Translation
from workbench.ui.views.parts import NUMERALS
from workbench.ui.views.row_store import Row
from workbench.ui.views.sentences import Sentence
from workbench.ui.views.tool_rows import tool_button
from workbench.ui.views.volume_strip import VolumeStrip
from workbench.ui.widgets import add_choice, passing_menu


class VolumeView(EditableView):
    store_type, page_type = ParallelStore, ParallelPage
    store: ParallelStore
    page: ParallelPage
    item: Result

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self._shown: dict[str, Any] = {"added": [], "hidden": [], "stacked": False, "folding": True}
        self._shown |= settings.recall(f"parallel/{item.id}", {})
        self._ranks: list[int] = []
        self.strip = VolumeStrip(session, self.item, self.store)
        self.chooser = tool_button("Translations…", self.choose_translations, "choose_translations")
        self.footer.insertWidget(0, self.chooser)
        self.footer.takeAt(self.footer.count() - 1)
        self.footer.addWidget(self.strip.key, 1)
        self.grid.addWidget(self.strip, 1, 2, 2, 1)
        self.strip.row_chosen.connect(partial(self._go, unfold=False))
        self.strip.counted.connect(self._offer_differences)
        self.page.translation_wanted.connect(self._focus_on)
        self.page.fold_clicked.connect(self.toggle_fold)
        self.page.cursor_moved.connect(self._mark_place)
        self.store.changed.connect(self._count_translations)
        self._arrange()

    def heads(self) -> list[tuple[str, QRectF, Text, bool]]:
        page, source = self.page, self.texts[SOURCE]
        if page.stacked:
            titles = " / ".join([source.name, *(shown.title for shown in page.translations)])
            return [(titles, page.column(SOURCE), source, True)]
        return [(source.name, page.column(SOURCE), source, True)] + [
            (shown.title, page.column_of(1 + number), shown.text, number == page.focus)
            for number, shown in enumerate(page.translations)
        ]

    def place(self) -> dict[str, Any]:
        return place | {"rank": self.store.rank} if (place := super().place()) else {}

    def return_to(self, place: dict[str, Any]) -> None:
        self.store.rank = place.get("rank", 0)
        self._arrange()
        super().return_to(place)

    def show_row(self, key: int) -> None:
        self.store.when_loaded(lambda: self._go(key))

    def toggle_fold(self) -> None:
        index, outline = self.page.index, self.store.outline
        if not (run := outline.run_at(index)):
            self.session.said.emit("There is no paratext here to fold or open.")
        elif not self.store.folding:
            self.toggle_paratext()
        else:
            opened = self.store.opened
            self.store.opened = opened.union(run) if outline.is_fold(index) else opened.difference(run)
            self.store.rearrange()

    def toggle_paratext(self) -> None:
        self.store.opened = frozenset()
        self._choose("folding", not self._shown["folding"])

    def toggle_stacked(self) -> None:
        self._choose("stacked", not self._shown["stacked"])

    def choose_translations(self) -> None:
        menu = passing_menu(self)
        own = self._translations_of(self.item, self.store.outline.ranks)
        for shown in own if len(own) > 1 else ():
            add_choice(menu, shown.title, shown in self.page.translations, partial(self._toggle, "hidden", shown.rank))
        for other in self._alignments():
            add_choice(menu, other.name, other.id in self._shown["added"], partial(self._toggle, "added", other.id))
        if menu.isEmpty():
            menu.addAction("Align another translation with this source to add it here").setEnabled(False)
        menu.addSeparator()
        add_choice(menu, "Stacked", self.page.stacked, self.toggle_stacked)
        add_choice(menu, "Fold Paratext", self.store.folding, self.toggle_paratext)
        menu.popup(self.page.mapToGlobal(QPoint(8, self.page.height() - menu.sizeHint().height())))

    def accept_role(self) -> None:
        project, result, links = self.session.project, self.item.id, self._selected_links()
        self.session.edit(lambda _: volumes.accept_roles(project, result, links), self._report("Accepted."))

    def refuse_role(self) -> None:
        project, result, links = self.session.project, self.item.id, self._selected_links()
        said = "Made text. Shift+R releases such rows to the aligner."
        self.session.edit(lambda _: volumes.refuse_roles(project, result, links), self._report(said))

    def set_role(self, role: Role) -> None:
        project, result, chosen = self.session.project, self.item.id, self._chosen_segments()
        self.session.edit(lambda _: volumes.set_role(project, result, chosen(), role), self._report(""))

    def move_to_other_translation(self) -> None:
        project, result, chosen, rank = self.session.project, self.item.id, self._chosen_segments(), self.store.rank
        self.session.edit(
            lambda _: volumes.move_to_translation(project, result, chosen(), int(not rank)),
            self._report(f"Moved to translation {NUMERALS[not rank]}."),
        )

    def _report(self, message: str) -> Callable[[object], None]:
        """Also keeps the cursor in sight, since paratext that becomes text unfolds above it."""
        moves = self.page.moves

        def report(_: object) -> None:
            if message:
                self.session.said.emit(message)
            if moves == self.page.moves and self.store.outline and self.page.y_of(self.page.index) is None:
                self.page.reveal(self.page.index)

        return self.once_loaded(report)

    def _selected_links(self) -> list[int]:
        return self.store.outline.links_in(self.page.selection)

    def _selected_rows(self) -> list[Row]:
        shown = (index for index in self.page.selection if not self.store.outline.is_fold(index))
        return [row for row in map(self.store.row, shown) if row]

    def _sentence(self) -> Sentence | None:
        if self.store.outline.is_fold(self.page.index):
            self.session.said.emit("This paratext is folded. Space opens it.")
            return None
        return super()._sentence()

    def _selected_range(self) -> Callable[[], list[int]]:
        project, links, side = self.session.project, self._selected_links(), self._side_meant()

        def segments() -> list[int]:
            with project.snapshot() as queries:
                return volumes.segments_of(queries, links, side)

        return segments

    def _side_meant(self) -> int:
        """Paratext has one cell, whichever column the cursor is in."""
        row, outline = self.store.row(self.page.index), self.store.outline
        if row and all(RowFlag.PARATEXT in outline.flags(index) for index in self.page.selection):
            return SOURCE if row.cells[SOURCE] else TARGET
        return self.page.side

    def _toggle(self, group: str, key: int) -> None:
        chosen = self._shown[group]
        self._choose(group, [each for each in chosen if each != key] if key in chosen else [*chosen, key])

    def _choose(self, name: str, value: object) -> None:
        self._shown[name] = value
        settings.remember(f"parallel/{self.item.id}", self._shown)
        self._arrange()

    def _alignments(self) -> list[Result]:
        return [
            result
            for result in self.session.results.values()
            if result.kind is ResultKind.ALIGNMENT
            and result.id != self.item.id
            and result.texts[SOURCE] == self.item.texts[SOURCE]
        ]

    def _translations_of(self, result: Result, ranks: Sequence[int]) -> list[Translation]:
        text = self.session.texts[result.texts[TARGET]]
        if len(ranks) == 1:
            return [Translation(result.id, 0, text, text.name, text.siglum or text.name)]
        return [Translation(result.id, rank, text, f"{text.name}, {NUMERALS[rank]}", NUMERALS[rank]) for rank in ranks]

    def _arrange(self) -> None:
        self.store.when_loaded(lambda: self.session.read(self._arrange_by))

    def _arrange_by(self, queries: Queries) -> None:
        store = self.store
        if store.closed or self.item.id not in self.session.results:
            return
        own = self._translations_of(self.item, store.outline.ranks)
        shown = [each for each in own if each.rank not in self._shown["hidden"]] or own[:1]
        focus = next((number for number, each in enumerate(shown) if each.rank == store.rank), 0)
        for other in self._alignments():
            if other.id in self._shown["added"]:
                shown += self._translations_of(other, translations.ranks(queries, other.id))
        store.rank = shown[focus].rank
        store.others, store.folding = shown[:focus] + shown[focus + 1 :], bool(self._shown["folding"])
        place = super().place()
        self.page.arrange(shown, focus, bool(self._shown["stacked"]))
        store.rearrange()
        if place:
            self.page.return_to(place)
        self._offer_differences()

    def _focus_on(self, wanted: Translation, insisting: bool) -> None:
        """The cursor stays on its source sentence, and that stays where it is on the page."""
        row, y = self.store.row(self.page.index), self.page.y_of(self.page.index)
        source = [segment.id for segment in row.cells[SOURCE][:1]] if row else []
        links = self.session.ask(lambda queries: queries.links_on(source, wanted.result)) or []
        key = next((link.id for link in links if link.rank == wanted.rank), None)
        if wanted.result != self.item.id:
            if insisting:
                self.session.show(self.session.results[wanted.result], key)
            else:
                self.session.said.emit(f"Double-click “{wanted.title}” to correct it in its own alignment.")
            return
        self.finish_typing()
        self.store.rank = wanted.rank
        self._arrange()
        index = self.store.outline.index_of(key)
        self.page.moves += 1
        self.page.put_cursor(self.page.index if index is None else index, TARGET)
        self.page.scroll_to(self.page.index, y or 0)

    def _go(self, key: int, *, unfold: bool = True) -> None:
        """To a row that may be folded away, or of the other translation."""
        outline = self.store.outline
        if (rank := outline.rank_of(key)) is not None and rank != self.store.rank:
            self.store.rank = rank
            self._shown["hidden"] = [each for each in self._shown["hidden"] if each != rank]
            self._arrange()
        elif unfold and outline.is_fold(index := outline.index_of(key) or 0):
            self.store.opened |= set(outline.run_at(index))
            self.store.rearrange()
        self._jump(outline.index_of(key) or 0)

    def _row_cited(self, citation: str) -> Callable[[Progress], int | None]:
        find, project, result, rank = super()._row_cited(citation), self.session.project, self.item.id, self.store.rank

        def in_focus(progress: Progress) -> int | None:
            key = find(progress)
            with project.snapshot() as queries:
                source = volumes.segments_of(queries, [key or 0], SOURCE)[:1]
                return next((row.id for row in queries.links_on(source, result) if row.rank == rank), key)

        return in_focus

    def _match_flags(self) -> bytearray:
        outline = self.store.outline
        if not self._matches or outline.ids is outline.whole.ids:
            return super()._match_flags()
        flags = bytearray(len(outline))
        for key in self._matches:
            if (index := outline.index_of(key)) is not None:
                flags[index] = 1
        return flags

    def _show_match(self, index: int) -> None:
        found = [key for key in self.store.outline.links_in(range(index, index + 1)) if key in (self._matches or ())]
        if found:
            self._go(found[0])
        else:
            self._jump(index)

    def _follow(self, change: Change) -> None:
        super()._follow(change)
        if change.library:
            self._arrange()

    def _offer_differences(self) -> None:
        super()._offer_differences()
        is_volume = bool(self.store.others or self._alignments() or self.store.outline.is_divided)
        alike = self.page.comparing or self._alike()
        self.marking.setVisible(bool(self.store.others or alike))
        self._footer_frame.setVisible(bool(is_volume or alike or self.page.stacked))

    def _count_translations(self) -> None:
        earlier, self._ranks = self._ranks, self.store.outline.ranks
        if len(self._ranks) != len(earlier):
            self._arrange()

    def _mark_place(self) -> None:
        if self.page.index < len(self.store.outline):
            self.strip.mark(self.store.outline.ids[self.page.index])
