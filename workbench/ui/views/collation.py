"""A collation, as a table or as a base text with its apparatus, with the means to correct it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from workbench.model.apparatus import sigla_of
from workbench.model.columns import ONE_SIDED, class_against, profiles_used
from workbench.model.folding import fold
from workbench.model.lines import cited_range
from workbench.model.records import Result, Side, Status, Text
from workbench.model.variants import Variant
from workbench.project.navigation import RowFlag, next_flagged
from workbench.tasks import collating, column_edits, rows
from workbench.tasks.agreement import Agreement, count_agreement
from workbench.tasks.library import counted
from workbench.tasks.profiles import profile_of
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.views.base import Details
from workbench.ui.views.collation_page import CollationPage
from workbench.ui.views.collation_panes import Apparatus, ClassBox, Matrix, cited_entries
from workbench.ui.views.collation_rows import ColumnStore
from workbench.ui.views.columns import ColumnsView, copy_cited
from workbench.ui.views.overview import Lane
from workbench.ui.views.tool_rows import ToolRow, action_buttons, tool_button
from workbench.ui.widgets import add_choice, label, without_mnemonics

_HINTS = {
    "next_variant": "Next variant",
    "move_word_left": "Move word left",
    "move_word_right": "Move word right",
    "merge_columns": "Merge with next",
    "choose_class": "Set class",
    "toggle_pinned": "Pin",
    "use_as_base": "Use as base",
}
_MOST_COPIED = 20_000  # columns
_CONTEXT = 30  # columns read beyond the page, so that an entry at its edge is whole


@dataclass
class _Target:
    """The columns that queued edits act on. Each hands on to the next where its word has gone."""

    columns: list[int]
    moves: int
    waiting: int = 0


class CollationView(ColumnsView):
    store_type, page_type, row_noun = ColumnStore, CollationPage, "column"
    item: Result
    store: ColumnStore
    page: CollationPage

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self._target = _Target([], 0)
        self._agreement: Agreement | None = None
        self._counting = LatestJob(session.jobs)
        self.menu, self.apparatus, self.matrix = QMenu(self), Apparatus(), Matrix()
        self._build_head()
        self.marking.hide()
        self.classes = {variant: ClassBox(session.look, variant) for variant in Variant}
        for place, box in enumerate(self.classes.values()):
            self.footer.insertWidget(place, box)
            box.clicked.connect(lambda: self._arrange())
        self.footer.setSpacing(12)
        self.below.insertWidget(0, self.apparatus, 1)
        self.below.insertWidget(1, self.matrix)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._show_apparatus)
        for signal in (self.page.scrolled, self.page.cursor_moved):
            signal.connect(lambda: self._soon.start())
        self.apparatus.chosen.connect(self._go_to_entry)
        self.store.changed.connect(self._count_again)
        session.look.changed.connect(self._show_matrix)
        self.matrix.hide()
        self._arrange()

    def details(self) -> Details | None:
        if not (column := self.store.column(self.page.index)):
            return None
        link, side, sigla = column.link, self.page.side, self.page.arrangement.sigla
        status = "Text edited" if link.status is Status.NEEDS_REVIEW else "Pinned" if link.decided else ""
        facts = [
            ("Witness", self.texts[side].name),
            ("At", column.cells[side][0].citation if column.written(side) else ""),
            ("Class", class_against(link, self.page.arrangement.base) or "no variant"),
            ("Status", status),
            ("Author", link.author),
        ]
        attested: dict[str, list[str]] = {}
        for siglum, reading in zip(sigla, column.readings, strict=True):
            attested.setdefault((reading.written or "(nothing)") if reading else "(lacuna)", []).append(siglum)
        readings = "\n".join(f"\u200e{words}\u200e  ({', '.join(own)})" for words, own in attested.items())
        title = f"Column {self.page.index + 1:,}"
        return Details(link.id, title, facts, (), link.note, self.note_saver(link), [("Readings", readings)], _HINTS)

    def summary(self) -> str:
        if not (outline := self.store.outline):
            return ""
        pinned, edited = (outline.having(flag).count(1) for flag in (RowFlag.CONFIRMED, RowFlag.DOUBTFUL))
        variants = outline.of_class(self.page.arrangement.shown).count(1)
        parts = [f"Column {self.page.index + 1:,} of {len(outline):,}", f"{counted(variants, 'variant')} shown"]
        return "  ·  ".join([*parts, f"{pinned:,} pinned", *([f"{edited:,} to review"] if edited else [])])

    def place(self) -> dict[str, Any]:
        arrangement = self.page.arrangement
        shown = {"base": arrangement.base, "running": arrangement.running, "shown": sorted(arrangement.shown)}
        return (place := super().place()) and place | shown

    def return_to(self, place: dict[str, Any]) -> None:
        for variant, box in self.classes.items():
            box.setChecked(variant in place["shown"])
        self._arrange(base=min(place["base"], len(self.texts) - 1), running=place["running"])
        super().return_to(place)

    def leave(self) -> None:
        self._counting.stop()
        self._soon.timeout.disconnect()
        super().leave()

    def copy(self) -> None:
        """The current witness's words in the selected columns."""
        side, selection = self.page.side, self.page.selection
        if len(selection) > _MOST_COPIED:
            self.session.said.emit(f"Up to {_MOST_COPIED:,} columns can be copied. Export the collation for more.")
        elif columns := [column for column in self.store.columns(selection) if column.written(side)]:
            words = "".join(column.written(side) + " " * column.is_spaced(side) for column in columns).rstrip()
            citation = cited_range(segment.citation for column in columns for segment in column.cells[side])
            copy_cited(self.session, words, self.page.arrangement.sigla[side], citation)
        else:
            self.session.said.emit("This witness has no words here to copy.")

    def move_word_left(self) -> None:
        self._correct(column_edits.move_word, self.page.side, 1 if self.page.arrangement.right_to_left else -1)

    def move_word_right(self) -> None:
        self._correct(column_edits.move_word, self.page.side, -1 if self.page.arrangement.right_to_left else 1)

    def merge_columns(self) -> None:
        self._correct(column_edits.merge)

    def split_column(self) -> None:
        self._correct(column_edits.split, self.page.side)

    def toggle_pinned(self) -> None:
        self._correct(column_edits.toggle_pinned)

    def toggle_lacuna(self) -> None:
        self._correct(column_edits.toggle_lacuna, self.page.side)

    def choose_class(self) -> None:
        self.menu.clear()
        column, base = self.store.column(self.page.index), self.page.arrangement.base
        for name in (*Variant, ""):
            if column and class_against(replace(column.link, label=name), base) != name:
                continue  # the base decides whether a gap is an addition or an omission
            title = f"&{(name or 'no variant').capitalize()}"
            self.menu.addAction(title, partial(self._correct, column_edits.reclass, str(name)))
        line, y = self.page.line(self.page.index), self.page.y_of(self.page.index)
        corner = line.box(self.page.index).translated(0, y).bottomLeft().toPoint() if line and y is not None else None
        self.menu.popup(self.page.mapToGlobal(corner or self.page.rect().center()))

    def toggle_bookmark(self) -> None:
        self._correct(lambda project, result, columns: rows.toggle_bookmark(project, result, columns[0]))

    def write_note(self) -> None:
        self.note_wanted.emit()

    def run_again(self) -> None:
        work = partial(collating.collate_again, self.session.project, self.item.id)
        self.session.run_after_edits("Collating", work, "Collated again. The pinned columns are as they were.")

    def use_as_base(self) -> None:
        """The witness at the cursor or, if that is the base, the next one."""
        base, side = self.page.arrangement.base, self.page.side
        self.page.side = side if side != base else (base + 1) % len(self.texts)
        self._arrange(base=self.page.side)

    def toggle_differences(self) -> None:
        self.classes[Variant.SPELLING].click()

    def toggle_apparatus(self) -> None:
        self._arrange(running=not self.page.arrangement.running)

    def toggle_agreement(self) -> None:
        self.matrix.setVisible(self.matrix.isHidden())
        self.buttons["Agreement"].setChecked(not self.matrix.isHidden())
        self._show_matrix()

    def next_variant(self, step: int = 1) -> None:
        self.store.when_loaded(partial(self._step_to_variant, step))  # a new base has other additions

    def _step_to_variant(self, step: int) -> None:
        flags = self.store.outline.of_class(self.page.arrangement.shown)
        if (index := next_flagged(flags, self.page.index, step)) is None:
            self.session.said.emit("There is no variant of the classes that are shown.")
            return
        column, arrangement = self.store.column(index), self.page.arrangement
        differing = (s for s in arrangement.sides if column and column.variant(s, arrangement.base, arrangement.shown))
        self.page.move_cursor(index, next(differing, None), jump=True)

    def next_sentence(self, step: int = 1) -> None:
        self.next_variant(step)

    def next_doubtful(self, step: int = 1) -> None:
        self.seek(step, "No column needs review.", RowFlag.DOUBTFUL)

    def next_bookmark(self, step: int = 1) -> None:
        self.seek(step, "There is no bookmark. M sets one.", RowFlag.BOOKMARKED)

    def _build_head(self) -> None:
        head = ToolRow("head")
        self.base = tool_button("", self._list_bases, "use_as_base")
        self.base.setFont(serif(14, italic=True))
        head.row.addWidget(label("Base", "faint"))
        head.row.addWidget(self.base)
        head.row.addStretch()
        acts = {"Apparatus": self.toggle_apparatus, "Agreement": self.toggle_agreement, "Collate Again": self.run_again}
        self.buttons = action_buttons(acts)
        for title, button in self.buttons.items():
            button.setCheckable(title != "Collate Again")
            head.row.addWidget(button)
        self.buttons["Collate Again"].setEnabled(not self.session.project.read_only)
        self._heads.hide()
        self.above.addWidget(head)

    def _list_bases(self) -> None:
        self.menu.clear()
        for side in range(len(self.texts)):
            add_choice(
                self.menu, self._title(side), side == self.page.arrangement.base, partial(self._arrange, base=side)
            )
        self.menu.popup(self.base.mapToGlobal(self.base.rect().bottomLeft()))

    def _title(self, side: int) -> str:
        return " · ".join(dict.fromkeys((self.page.arrangement.sigla[side], self.texts[side].name)))

    def _arrange(self, **changes: Any) -> None:
        shown = {variant for variant, box in self.classes.items() if box.isChecked()}
        self.page.arrange(sigla=sigla_of(self.texts), shown=shown, **changes)
        self.store.set_base(self.page.arrangement.base)
        running = self.page.arrangement.running
        self.base.setText(f"{without_mnemonics(self._title(self.page.arrangement.base))} ▾")
        self.buttons["Apparatus"].setChecked(running)
        self.apparatus.setVisible(running)
        self.grid.setRowStretch(3, int(running))
        self._draw_overview()
        self._show_matrix()

    def _offer_differences(self) -> None:
        self.legend.hide()
        self.page.arrange(sigla=sigla_of(self.texts))

    def _show_notice(self) -> None:
        edited = self.store.outline.having(RowFlag.DOUBTFUL).count(1)
        advice = "D goes to the next; F5 collates again."
        used = zip(self.texts, profiles_used(self.item), strict=False)
        if edited:
            self.banner.say(f"A witness was edited at {counted(edited, 'column')}, marked “?”. {advice}")
        elif any(profile_of(text).source != rules for text, (_, rules) in used):
            self.banner.say(
                "A folding profile has changed since this was collated. F5 collates again by the new rules."
            )
        else:
            self.banner.say(self.item.notice)

    def _current_sides(self) -> list[Side]:
        column = self.store.column(self.page.index)
        return [column.link.sides[self.page.side], *column.link.sides] if column else []

    def _part_lanes(self) -> list[Lane]:
        return [Lane(self.store.outline.of_class(self.page.arrangement.shown), self.session.look.colours.context, 7, 9)]

    def _show_match(self, index: int) -> None:
        self.page.found = self._matches or ()
        column, word = self.store.column(index), fold(self.page.query).split()[0]
        holding = (side for side in self.page.arrangement.sides if column and word in fold(column.written(side)))
        self.page.move_cursor(index, next(holding, None), jump=True)

    def _show_position(self) -> None:
        self.overview.set_in_sight(self.page.columns_in_sight())

    def _go_to_entry(self, index: int) -> None:
        self.page.put_cursor(index)
        self.page.setFocus()

    def _show_apparatus(self) -> None:
        page = self.page
        if page.arrangement.running and (seen := page.columns_in_sight()):
            around = range(max(seen.start - _CONTEXT, 0), min(seen.stop + _CONTEXT, len(self.store.outline)))
            if len(columns := self.store.columns(around)) == len(around):
                shown = cited_entries(columns, around.start, seen, page.arrangement)
                self.apparatus.show_entries(shown, page.index, page.arrangement, self.session.look.colours)

    def _count_again(self) -> None:
        self._counting.stop()
        self._agreement = None
        self._show_notice()
        self._show_matrix()

    def _show_matrix(self) -> None:
        def show(agreement: Agreement) -> None:
            self._agreement = agreement
            self._show_matrix()

        if self.matrix.isHidden():
            return
        arrangement = self.page.arrangement
        shown = set(arrangement.shown)
        shown.update(ONE_SIDED if shown.intersection(ONE_SIDED) else ())  # what one adds, the other omits
        self.matrix.show_agreement(self._agreement, arrangement.sigla, shown, self.session.look.colours)
        if not (self._agreement or self._counting.running):
            work = partial(count_agreement, self.session.project, self.item, list(self.store.outline.ids))
            self._counting.start(work, show)

    def _correct(self, correction: Callable[..., int | None], *arguments: object) -> None:
        project, result, page = self.session.project, self.item.id, self.page
        if not self.store.outline:
            return
        page.reveal(page.index, centre=page.y_of(page.index) is None)  # nothing is changed out of sight
        if not self._target.waiting or self._target.moves != page.moves:
            self._target = _Target(page.selected_ids, page.moves)
        target = self._target
        target.waiting += 1

        def work(_: object) -> int | None:
            if (column := correction(project, result, target.columns, *arguments)) is not None:
                target.columns = [column]
            return column

        def follow(column: int | None = None) -> None:
            target.waiting -= 1
            if target.moves == page.moves and (index := self.store.outline.index_of(column)) is not None:
                page.put_cursor(index)
                page.reveal(index)

        loaded = self.once_loaded(follow)
        self.session.edit(work, lambda column: self.session.read(lambda _: loaded(column)), failed=follow)
