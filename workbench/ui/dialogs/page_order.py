"""The pages of a manuscript that is being imported, to be put in order, left out, and given their folios."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workbench.formats.source import ListedPage
from workbench.model.errors import HexaplaError
from workbench.ui.look import serif
from workbench.ui.widgets import label, push_button

_FILE, _CITED, _OPENING = range(3)
_NUMBER, _STATED = Qt.ItemDataRole.UserRole, Qt.ItemDataRole.UserRole + 1


class _Pages(QTreeWidget):
    dropped = Signal()

    def dropEvent(self, event: QDropEvent) -> None:
        dragged = self.currentItem()
        super().dropEvent(event)
        if dragged:
            self.setCurrentItem(dragged)
        self.dropped.emit()


class PageOrder(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._is_edited = False
        self.pages = _Pages()
        self.pages.setRootIsDecorated(False)
        self.pages.setUniformRowHeights(True)
        self.pages.setAccessibleName("Pages")
        self.pages.setHeaderLabels(["File", "Cited as", "First line"])
        self.pages.setSelectionMode(QTreeWidget.SelectionMode.ContiguousSelection)
        self.pages.setDragDropMode(QTreeWidget.DragDropMode.InternalMove)
        self.folio = QLineEdit(placeholderText="such as 23r")
        self.folio.setFixedWidth(110)
        title = label("&This page is")
        title.setBuddy(self.folio)
        self.up = push_button("Move Up", lambda: self._move(-1))
        self.down = push_button("Move Down", lambda: self._move(1))
        row = QHBoxLayout()
        for widget in (title, self.folio, label("and the next ones count on from it.", "faint")):
            row.addWidget(widget)
        row.addStretch()
        for button, keys in ((self.up, "Ctrl+Up"), (self.down, "Ctrl+Down")):
            button.setShortcut(QKeySequence(keys))
            button.setToolTip(button.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
            row.addWidget(button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.pages)
        layout.addLayout(row)
        self.pages.dropped.connect(self._edited)
        self.pages.itemChanged.connect(self._edited)
        self.pages.currentItemChanged.connect(lambda entry: self.folio.setText(entry and entry.data(_FILE, _STATED)))
        self.folio.textEdited.connect(self._state_folio)

    def order(self) -> dict[int, str]:
        """As `ReadOptions.page_order` takes it. Raises HexaplaError."""
        ticked = [entry for entry in self._entries() if entry.checkState(_FILE) == Qt.CheckState.Checked]
        if self._is_edited and not ticked:
            raise HexaplaError("Tick at least one page.")
        return {entry.data(_FILE, _NUMBER): entry.data(_FILE, _STATED) for entry in ticked if self._is_edited}

    def show_pages(self, pages: Sequence[ListedPage]) -> None:
        with QSignalBlocker(self.pages):
            if not self.pages.topLevelItemCount():
                self._fill(pages)
            labels = {page.number: page.label for page in pages}
            for entry in self._entries():
                entry.setText(_CITED, labels.get(entry.data(_FILE, _NUMBER), ""))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return goes between a page and its folio. The dialog would import, with the other pages still to name."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            (self.pages if self.folio.hasFocus() else self.folio).setFocus()
        else:
            super().keyPressEvent(event)

    def _fill(self, pages: Sequence[ListedPage]) -> None:
        font = serif(14)
        for page in pages:
            entry = QTreeWidgetItem(self.pages, [page.file, "", page.opening])
            entry.setFlags(entry.flags() & ~Qt.ItemFlag.ItemIsDropEnabled)
            entry.setCheckState(_FILE, Qt.CheckState.Checked)
            entry.setData(_FILE, _NUMBER, page.number)
            entry.setData(_FILE, _STATED, "")
            entry.setFont(_OPENING, font)
        self.pages.header().setResizeContentsPrecision(20)
        self.pages.resizeColumnToContents(_FILE)
        self.pages.setColumnWidth(_FILE, min(self.pages.columnWidth(_FILE) + 24, 320))
        self.pages.setCurrentIndex(self.pages.model().index(0, 0))

    def _entries(self) -> list[QTreeWidgetItem]:
        return list(filter(None, map(self.pages.topLevelItem, range(self.pages.topLevelItemCount()))))

    def _state_folio(self, folio: str) -> None:
        if entry := self.pages.currentItem():
            font = entry.font(_CITED)
            font.setBold(bool(folio.strip()))
            entry.setFont(_CITED, font)
            entry.setData(_FILE, _STATED, folio.strip())

    def _move(self, step: int) -> None:
        """The neighbour changes sides, so that the selection stays as it is."""
        rows = sorted(index.row() for index in self.pages.selectionModel().selectedRows())[::step]
        if rows and (neighbour := self.pages.takeTopLevelItem(rows[-1] + step)):
            self.pages.insertTopLevelItem(rows[0], neighbour)
            self.pages.scrollTo(self.pages.currentIndex())
            self._edited()

    def _edited(self) -> None:
        self._is_edited = True
        self.changed.emit()
