"""Shows what a colleague's project would bring in, and has its conflicts settled."""

from collections.abc import Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QHeaderView,
    QMessageBox,
    QPushButton,
    QTextBrowser,
    QWidget,
)

from workbench.model.diffing import common_items
from workbench.model.disputes import QuotedWord, quoted_links
from workbench.model.progress import Progress
from workbench.project.backups import Backup, restore
from workbench.tasks import merging
from workbench.tasks.library import counted
from workbench.tasks.new_versions import verdict_on
from workbench.ui.dialogs.form import FormDialog, Report
from workbench.ui.look import Colours, serif
from workbench.ui.session import Session
from workbench.ui.tables import Index, PlainTable, RowsModel
from workbench.ui.widgets import label, message_box, present, push_button

_LONGEST_SHOWN = 200
_MOST_WORDS = 600  # of one side of a link, which may be a whole book


class _Conflicts(RowsModel[merging.Conflict]):
    def __init__(self, parent: QWidget, conflicts: list[merging.Conflict], sides: tuple[str, str]) -> None:
        super().__init__(parent, ("Keep", "Place", *sides), conflicts)
        self._sides = sides
        self.theirs = {row for row, conflict in enumerate(conflicts) if conflict.is_correction}

    def settle(self, rows: range, theirs: bool) -> None:
        self.theirs = self.theirs.union(rows) if theirs else self.theirs.difference(rows)
        self.dataChanged.emit(self.index(rows[0], 0), self.index(rows[-1], 0))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        conflict, kept = self.rows[index.row()], self._sides[index.row() in self.theirs]
        cells = (kept, f"{conflict.citation}, {conflict.name}", conflict.ours, conflict.theirs)
        return cells[index.column()][:_LONGEST_SHOWN].replace("\n", " / ")


class MergeDialog(FormDialog):
    def __init__(
        self, parent: QWidget, session: Session, plan: merging.MergePlan, sides: tuple[str, str] = ("Ours", "Theirs")
    ) -> None:
        super().__init__(parent, f"Merge {plan.other.name}", "Merge")
        self._window, self._session, self._plan, self._sides = parent, session, plan, sides
        # What needs a choice comes first.
        self._conflicts = _Conflicts(self, sorted(plan.conflicts, key=lambda conflict: conflict.is_correction), sides)
        nothing = "Nothing comes in but what you choose below." if plan.conflicts else "It holds nothing new."
        self.report = Report([*(plan.arrivals or [nothing]), *plan.remarks])
        self.body.addWidget(label(f"From {plan.other.name}", wrap=True))
        self.body.addWidget(self.report, 1)
        self.proceed.setEnabled(bool(plan.arrivals or plan.conflicts))
        self.resize(640, 280)
        if plan.conflicts:
            self._add_conflicts()
            self.resize(980, 720)

    def _add_conflicts(self) -> None:
        everything = range(len(self._plan.conflicts))
        self.table = PlainTable(selecting=True)
        self.table.setModel(self._conflicts)
        header = self.table.horizontalHeader()
        header.setHighlightSections(False)
        header.resizeSection(0, 70)
        header.resizeSection(1, 200)
        self.report.setMaximumHeight(self.report.fontMetrics().lineSpacing() * (min(self.report.blockCount(), 5) + 2))
        heading, sides = QHBoxLayout(), QGridLayout()
        rule = f"{self._sides[0]} stays unless you choose {self._sides[1].lower()}."
        if corrections := len(self._conflicts.theirs):
            rule = f"{self._sides[1]} is chosen for {counted(corrections, 'correction')} made on that side alone."
            if disputed := len(everything) - corrections:
                rule = f"{disputed:,} to decide, listed first. {rule}"
        heading.addWidget(label(f"{counted(len(everything), 'difference')}. {rule}"), 1)
        self.panes: list[QTextBrowser] = []
        self.choose: list[QPushButton] = []
        for side, (whose, key) in enumerate(zip(self._sides, ("Left", "Right"), strict=True)):
            header.setSectionResizeMode(2 + side, QHeaderView.ResizeMode.Stretch)
            heading.addWidget(push_button(f"All {whose}", partial(self._settle, everything, bool(side))))
            pane = QTextBrowser()
            pane.setAccessibleName(whose)
            pane.setFont(serif(16))
            one = push_button(f"Keep &{whose} ({'←→'[side]})", partial(self._settle_current, bool(side)))
            one.setCheckable(True)
            QShortcut(QKeySequence(key), self).activated.connect(one.click)
            sides.addWidget(pane, 0, side)
            sides.addWidget(one, 1, side)
            self.panes.append(pane)
            self.choose.append(one)
        self.body.addLayout(heading)
        self.body.addWidget(self.table, 4)
        self.context = label(wrap=True)
        self.context.setFont(serif(14))
        self.body.addWidget(self.context)
        self.body.addLayout(sides, 3)
        self.table.selectionModel().currentRowChanged.connect(self._show)
        self.table.selectRow(0)
        self.table.setFocus()

    def _settle(self, rows: range, theirs: bool) -> None:
        self._conflicts.settle(rows, theirs)
        self._show()

    def _settle_current(self, theirs: bool) -> None:
        row = self.table.currentIndex().row()
        self._settle(range(row, row + 1), theirs)
        self.table.selectRow(min(row + 1, len(self._plan.conflicts) - 1))

    def _show(self) -> None:
        row = self.table.currentIndex().row()
        conflict = self._conflicts.rows[row]
        pages = (_wordings if conflict.is_wording else _decisions)(conflict, self._session.look.colours)
        self.context.setText(conflict.context)
        self.context.setVisible(bool(conflict.context))
        for side, page in enumerate(pages):
            self.panes[side].setHtml(page)
            self.choose[side].setChecked(bool(side) == (row in self._conflicts.theirs))

    def accept(self) -> None:
        window, session, plan = self._window, self._session, self._plan
        choices = [self._conflicts.rows[row] for row in self._conflicts.theirs]

        def merged(losses: list[str]) -> None:
            session.said.emit(f"Merged {plan.other.name}.")
            if losses:
                told = f"Beyond the preview, the merge touched {counted(len(losses), 'decision')}. Undo takes it back."
                box = message_box(window, QMessageBox.Icon.Information, told)
                box.setDetailedText("\n".join(losses))
                present(box)

        def merge(progress: Progress) -> list[str]:
            losses = merging.apply_merge(session.project, plan, choices, progress)
            plan.release()
            return losses

        session.edit(merge, merged, cancellable=True)
        super().accept()

    def reject(self) -> None:
        plan = self._plan
        self._session.jobs.start("", lambda progress: plan.release())
        super().reject()


def _wordings(conflict: merging.Conflict, colours: Colours) -> Iterator[str]:
    """The words that the other side lacks are marked."""
    words = [content.replace("\n", " \n ").split(" ") for content in (conflict.ours, conflict.theirs)]
    common = common_items(*words)
    for side, own in enumerate(words):
        same = {pair[side] for pair in common}
        marked = _marked([QuotedWord(word, at not in same) for at, word in enumerate(own)], colours)
        yield "<p>" + marked.replace("\n", "</p><p>") + "</p>"


def _decisions(conflict: merging.Conflict, colours: Colours) -> Iterator[str]:
    """Each link, with who decided what beneath it."""
    assert conflict.dispute
    for links, quotes in zip(conflict.dispute, quoted_links(conflict.dispute, conflict.texts), strict=True):
        page = ""
        for link, sides in zip(links, quotes, strict=True):
            shown = (
                _marked(words[:_MOST_WORDS], colours) + " …" * (len(words) > _MOST_WORDS) or "—"
                for words in sides
                if words or len(sides) == 2
            )
            verdict = f'<small style="color: {colours.faint}"><i>{escape(verdict_on(link))}</i></small>'
            page += f"<p>{' ‖ '.join(shown)}<br>{verdict}</p>"
        yield page


def _marked(words: Sequence[QuotedWord], colours: Colours) -> str:
    mark = f'<u style="background-color: {colours.doubt_cursor}">{{}}</u>'
    return " ".join(mark.format(escape(word)) if is_disputed else escape(word) for word, is_disputed in words)


def offer_merge(parent: QWidget, session: Session, other: Path) -> None:
    session.jobs.start(
        f"Comparing with {other.name}",
        lambda progress: merging.preview_merge(session.project, other, progress),
        lambda plan: present(MergeDialog(parent, session, plan)),
    )


def offer_own_version(parent: QWidget, session: Session, mine: Backup) -> None:
    """After a sync program has replaced the project, the user's own edits are the ones that have to come in."""

    def compare(progress: Progress) -> merging.MergePlan:
        with TemporaryDirectory() as folder:  # restored, for a name that the dialog and Undo can show
            return merging.preview_merge(session.project, restore(mine, session.project.path, Path(folder)), progress)

    def offer(plan: merging.MergePlan) -> None:
        if plan.arrivals or plan.conflicts:
            present(MergeDialog(parent, session, plan, ("Synced", "Mine")))
        else:
            session.said.emit("Your version has nothing to add to the new file.")

    session.jobs.start("Comparing with your version", compare, offer)
