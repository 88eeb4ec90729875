"""Chooses which spellings count as the same in a text, and edits a copy of the rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QTabWidget,
    QTextEdit,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.model.errors import HexaplaError
from workbench.model.profiles import Profile, parse_profile
from workbench.model.strays import Stray
from workbench.project import navigation
from workbench.project.queries import Queries
from workbench.tasks import profiles
from workbench.ui.dialogs.form import SavingDialog, text_box
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.widgets import push_button, typing_pause

_PREVIEWED_SEGMENTS, _PREVIEWED_WORDS = 400, 200


def _fill(table: QTreeWidget, rows: Sequence[Sequence[str]]) -> list[QTreeWidgetItem]:
    """It stays scrolled as it was."""
    scrolled = table.verticalScrollBar().value()
    table.clear()
    entries = [QTreeWidgetItem(table, row) for row in rows]
    for entry, column in product(entries, range(table.columnCount())):
        entry.setFont(column, serif(14))
    table.doItemsLayout()
    table.verticalScrollBar().setValue(scrolled)
    return entries


class ProfileDialog(SavingDialog):
    def __init__(self, parent: QWidget, session: Session, text: int) -> None:
        super().__init__(parent, session, "Folding Profile", "Use This Profile")
        self._words: list[str] = []
        self._strays: list[Stray] = []
        self._job = LatestJob(session.jobs)
        self.text, self.choice, self.copy = (
            text_box(session, text),
            QComboBox(),
            push_button("&Copy and Edit", self._copy),
        )
        self.name, self.rules, self.preview = QLineEdit(), QPlainTextEdit(tabChangesFocus=True), QTreeWidget()
        self.strays, self.tabs = QTreeWidget(), QTabWidget(tabBarAutoHide=True, documentMode=True)
        self.trial = QLineEdit(placeholderText="Try other words")
        self.rules.setAccessibleName("Rules")
        self.rules.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setHeaderLabels(["As written", "As compared"])
        self.strays.setHeaderLabels(["Character", "Compared as", "Times", "As in"])
        for table in (self.preview, self.strays):
            table.setRootIsDecorated(False)
            table.header().setStretchLastSection(False)
            table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for widget in (self.rules, self.trial):
            widget.setFont(serif(14))
        self._lay_out()
        self._pause = typing_pause(self, self._show_preview)
        self.rules.textChanged.connect(lambda: self._pause.start())
        self.trial.textChanged.connect(self._show_preview)
        self.text.activated.connect(lambda: session.read(self._read_text))
        self.choice.currentIndexChanged.connect(self._show_choice)
        self.finished.connect(self._job.stop)
        session.read(self._read_text)

    def _lay_out(self) -> None:
        chooser, panes, trying = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(words := QWidget())
        chooser.addWidget(self.choice, 1)
        chooser.addWidget(self.copy)
        self.form.addRow("&Text", self.text)
        self.form.addRow("Profile", chooser)
        self.form.addRow("&Name", self.name)
        trying.addWidget(self.trial)
        trying.addWidget(self.preview)
        trying.setContentsMargins(0, 0, 0, 0)
        self.tabs.addTab(words, "Words")
        panes.addWidget(self.rules, 2)
        panes.addWidget(self.tabs, 1)
        self.body.addLayout(panes, 1)
        self.resize(1180, 620)

    def _read_text(self, queries: Queries) -> None:
        text = self.text.currentData()
        opening = navigation.contents_after(queries, text.id, float("-inf"), _PREVIEWED_SEGMENTS)
        words = Counter(word.strip(".,:;·") for *_, content in opening for word in content.split()[:_PREVIEWED_WORDS])
        self._words = [word for word in words if word][:_PREVIEWED_WORDS]
        if not (self.rules.document().isModified() and self.choice.count()):  # rules being written are kept
            self.choice.clear()
            for profile in profiles.available_profiles(queries):
                self.choice.addItem(profile.name, profile)
            self.choice.setCurrentText(profiles.profile_of(text).name)
        self._show_strays([])
        self._job.start(partial(profiles.strays_in, self._session.project, text.id), self._show_strays)

    def _show_strays(self, strays: list[Stray]) -> None:
        self._strays = strays[:_PREVIEWED_WORDS]
        self.tabs.removeTab(1)
        if strays:
            self.tabs.addTab(self.strays, f"Odd characters ({len(strays):,})")
        self._show_preview()

    def _show_choice(self) -> None:
        if profile := self.choice.currentData():
            self.name.setText(profile.name)
            self.rules.setPlainText(profile.source)
            self.rules.setReadOnly(built_in := profiles.is_built_in(profile.name))
            self.form.setRowVisible(self.name, not built_in)

    def _copy(self) -> None:
        taken = {self.choice.itemText(index) for index in range(self.choice.count())}
        name = f"{self.name.text()} for {self.text.currentData().name}"
        while name in taken:
            name += " (copy)"
        source = self.rules.toPlainText()
        self.choice.addItem(name, parse_profile(name, ""))
        self.choice.setCurrentText(name)
        self.rules.setPlainText(source)
        self.rules.document().setModified(True)
        self._show_preview()
        self.rules.setFocus()

    def _profile(self) -> Profile:
        return parse_profile(self.name.text().strip(), self.rules.toPlainText())

    def _show_preview(self) -> None:
        try:
            profile = self._profile()
        except HexaplaError as error:
            self._show_fault(str(error))
            return
        self._show_fault("")
        self.choice.setItemData(self.choice.currentIndex(), profile)  # so that a look at another profile loses nothing
        words = self.trial.text().split()[:_PREVIEWED_WORDS] or self._words
        _fill(self.preview, [(word, profile.fold(word)) for word in words])
        rows = [(one.character, profile.fold(one.character), f"{one.times:,}", one.example) for one in self._strays]
        for entry, stray in zip(_fill(self.strays, rows), self._strays, strict=True):
            entry.setToolTip(0, stray.name)

    def _show_fault(self, fault: str) -> None:
        self.complain(fault)
        self.proceed.setEnabled(not fault)
        self.preview.setEnabled(not fault)
        marked = []
        if (number := fault.partition(":")[0].removeprefix("Line ")).isdecimal():
            line = QTextEdit.ExtraSelection()
            line.cursor = QTextCursor(self.rules.document().findBlockByNumber(int(number) - 1))
            line.format.setBackground(QColor(self._session.look.colours.doubt_cursor))
            line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marked.append(line)
        self.rules.setExtraSelections(marked)

    def _change(self) -> Callable[[], None]:
        project, text, profile = self._session.project, self.text.currentData().id, self._profile()
        return lambda: profiles.use_profile(project, text, profile)
