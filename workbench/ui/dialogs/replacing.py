"""Lists every occurrence of a string in a text, and replaces those that stay ticked."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from workbench.model.progress import Progress
from workbench.model.records import Text
from workbench.tasks import replacing
from workbench.tasks.library import counted
from workbench.tasks.replacing import Replaceable
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.tables import Index, PlainTable, RowsModel
from workbench.ui.widgets import label, push_button, typing_pause

_CITATION, _BEFORE, _FOUND, _AFTER = _COLUMNS = range(4)
_CONTEXT, _LONGEST_WORD = 160, 16  # characters
_ROW_HEIGHT = 30


def _in_context(content: str, start: int, end: int) -> tuple[str, str, str]:
    """The whole words that it stands in, between the text before and after them."""
    start = max(content.rfind(" ", 0, start) + 1, start - _LONGEST_WORD)
    end = min(f"{content} ".index(" ", end), end + _LONGEST_WORD)
    return content[max(start - _CONTEXT, 0) : start], content[start:end], content[end : end + _CONTEXT].lstrip()


class _Occurrences(RowsModel[Replaceable]):
    def __init__(self, parent: QWidget, rubric: str) -> None:
        super().__init__(parent, [""] * len(_COLUMNS))
        self.ticked = bytearray()
        self._rubric = QColor(rubric)

    def show(self, found: Sequence[Replaceable], *, ticked: bool = True) -> None:
        self.ticked = bytearray([ticked]) * len(found)
        self.show_rows(found)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = 0) -> Any:
        (segment, start, end), column = self.rows[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return (segment.citation, *_in_context(segment.content, start, end))[column]
        if role == Qt.ItemDataRole.CheckStateRole and column == _CITATION:
            return Qt.CheckState.Checked if self.ticked[index.row()] else Qt.CheckState.Unchecked
        return self._rubric if role == Qt.ItemDataRole.ForegroundRole and column == _FOUND else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.ticked[index.row()] = Qt.CheckState(value) == Qt.CheckState.Checked
        self.dataChanged.emit(index, index)
        return True


class _Preceding(QStyledItemDelegate):
    """Words that run up to the next column."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.displayAlignment = Qt.AlignmentFlag.AlignTrailing | Qt.AlignmentFlag.AlignVCenter
        option.textElideMode = Qt.TextElideMode.ElideLeft


class ReplaceDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, text: Text, wanted: str) -> None:
        super().__init__(parent, "Replace", "Replace")
        self._session, self._text = session, text
        self._search = LatestJob(session.jobs)
        self.resize(820, 560)
        self.wanted, self.replacement = QLineEdit(wanted), QLineEdit(placeholderText="Nothing")
        self.wanted.setPlaceholderText("Letter for letter, with its capitals and accents")
        self.whole_words = QCheckBox("W&hole words only")
        self.model, self.table = _Occurrences(self, session.look.colours.rubric), PlainTable()
        self.count = label(tone="faint")
        self.tick_all = push_button("Tick &All", lambda: self.model.show(self.model.rows))
        self.tick_none = push_button("Tick &None", lambda: self.model.show(self.model.rows, ticked=False))
        for widget in (self.wanted, self.replacement, self.table):
            widget.setFont(serif(14, family=session.look.family_of(text)))
        self.form.addRow(label(f"In “{text.name}”, with its notes and headings.", "faint", wrap=True))
        self.form.addRow("&Find", self.wanted)
        self.form.addRow("Replace &with", self.replacement)
        self.form.addRow("", self.whole_words)
        self._build_list()
        self._pause = typing_pause(self, self._find)
        self.wanted.textChanged.connect(self._find_soon)
        self.whole_words.toggled.connect(self._find_soon)
        self.model.modelReset.connect(self._show_count)
        self.model.dataChanged.connect(self._show_count)
        self.finished.connect(self._stop_searching)
        self.wanted.selectAll()
        self.wanted.setFocus()
        self._find_soon()

    def accept(self) -> None:
        session, text, replacement = self._session, self._text, self.replacement.text()
        chosen = [each for each, ticked in zip(self.model.rows, self.model.ticked, strict=True) if ticked]
        session.jobs.start_in_turn(
            "Replacing",
            lambda progress: replacing.replace(session.project, text.id, chosen, replacement, progress),
            lambda _: session.said.emit(f"Replaced {counted(len(chosen), 'occurrence')}. Undo takes it back."),
            cancellable=True,
        )
        super().accept()

    def _build_list(self) -> None:
        table, columns, rows = self.table, self.table.horizontalHeader(), self.table.verticalHeader()
        table.setModel(self.model)
        table.setItemDelegateForColumn(_BEFORE, _Preceding(table))
        table.setAccessibleName("Occurrences")
        if self._text.right_to_left:
            table.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
        columns.hide()
        columns.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setMinimumSectionSize(8)
        columns.setResizeContentsPrecision(0)  # by the rows in sight
        for column in (_CITATION, _FOUND):
            columns.setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        rows.setDefaultSectionSize(_ROW_HEIGHT)
        below = QHBoxLayout()
        below.addWidget(self.count, 1)
        below.addWidget(self.tick_all)
        below.addWidget(self.tick_none)
        self.body.addWidget(table, 1)
        self.body.addLayout(below)

    def _find_soon(self) -> None:
        self._stop_searching()
        self._pause.start()
        self.model.show(())

    def _find(self) -> None:
        project, text = self._session.project, self._text.id
        wanted, whole_words = self.wanted.text(), self.whole_words.isChecked()

        def find(progress: Progress) -> list[Replaceable]:
            return replacing.occurrences(project, text, wanted, whole_words=whole_words, progress=progress)

        self._search.start(find, self.model.show)

    def _stop_searching(self) -> None:
        self._pause.stop()
        self._search.stop()

    def _show_count(self) -> None:
        found, ticked = len(self.model.rows), self.model.ticked.count(1)
        none = "Searching…" if self._pause.isActive() else "Not found"
        self.count.setText(f"{ticked:,} of {found:,} ticked" if found else none * bool(self.wanted.text()))
        self.proceed.setEnabled(bool(ticked))
        self.tick_all.setEnabled(ticked < found)
        self.tick_none.setEnabled(bool(ticked))
