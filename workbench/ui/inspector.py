"""Shows what is known of the selection, and takes a note on it."""

from collections.abc import Mapping

import regex
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFormLayout, QFrame, QLabel, QPlainTextEdit, QScrollArea, QVBoxLayout, QWidget

from workbench.ui.hints import Hints
from workbench.ui.look import serif
from workbench.ui.views.base import Details
from workbench.ui.widgets import label

_NOTHING = Details(0, "")
_UPRIGHT = regex.compile(r"[^\P{L}\p{Latin}\p{Greek}\p{Cyrillic}\p{Common}]")  # other scripts have no italic


def _heading(content: str) -> QLabel:
    heading = label(content, "rubric")
    heading.setFont(serif(14, italic=True))
    return heading


class Inspector(QWidget):
    note_finished = Signal()

    def __init__(self, actions: Mapping[str, QAction], read_only: bool) -> None:
        super().__init__()
        self._details = _NOTHING
        self.title, self._note_title, self._footnotes_title = _heading(""), _heading("Note"), _heading("Footnotes")
        self.facts = QFormLayout()
        self._fact_labels: list[tuple[QLabel, QLabel]] = []
        self.note = QPlainTextEdit(readOnly=read_only, tabChangesFocus=True)
        self.note.setObjectName("note")
        self.note.setPlaceholderText("" if read_only else "Press T to write")
        self.note.setToolTip("" if read_only else "T begins a note, and Esc ends it")
        self.note.setFont(serif(13))
        self.note.setFixedHeight(80)
        self.note.installEventFilter(self)
        self.footnotes = label(wrap=True)
        self.footnotes.setFont(serif(13))
        self.footnotes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        body = QWidget()
        layout = QVBoxLayout(body)
        layout.setContentsMargins(14, 8, 14, 12)
        layout.setSpacing(8)
        layout.addWidget(self.title)
        layout.addLayout(self.facts)
        self._sections = QVBoxLayout()
        self.sections: list[tuple[QLabel, QLabel]] = []
        layout.addLayout(self._sections)
        for heading, content in ((self._footnotes_title, self.footnotes), (self._note_title, self.note)):
            heading.setContentsMargins(0, 10, 0, 0)
            layout.addWidget(heading)
            layout.addWidget(content)
        layout.addStretch()
        self.hints = Hints(actions)
        self._scrolling = scrolling = QScrollArea(widgetResizable=True)
        scrolling.setFrameShape(QFrame.Shape.NoFrame)
        scrolling.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scrolling.setWidget(body)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(scrolling, 1)
        column.addWidget(self.hints)
        self.describe(None)

    def describe(self, details: Details | None) -> None:
        details = details or _NOTHING
        if details.key != self._details.key:
            self.save_note()
        if not self.note.document().isModified() and self.note.toPlainText() != details.note:
            self.note.setPlainText(details.note)
        self._details = details
        self.title.setText(details.title)
        self.title.setFont(serif(14, italic=not _UPRIGHT.search(details.title)))
        self.hints.offer(details.hints)
        self._show_facts([(name, fact) for name, fact in details.facts if fact])
        self._show_sections([(title, content) for title, content in details.sections if content])
        self.footnotes.setText("\n\n".join(details.footnotes))
        for widget in (self._note_title, self.note):
            widget.setVisible(details.save_note is not None)
        for widget in (self._footnotes_title, self.footnotes):
            widget.setVisible(bool(details.footnotes))

    def start_note(self) -> None:
        self._scrolling.ensureWidgetVisible(self.note)
        self.note.setFocus()
        self.note.moveCursor(QTextCursor.MoveOperation.End)

    def save_note(self) -> None:
        if self.note.document().isModified():
            self.note.document().setModified(False)
            if self._details.save_note and self.note.toPlainText() != self._details.note:
                self._details.save_note(self.note.toPlainText())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.save_note()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.save_note()
            self.note_finished.emit()
            return True
        return super().eventFilter(watched, event)

    def _show_sections(self, sections: list[tuple[str, str]]) -> None:
        while len(self.sections) < len(sections):
            heading, body = _heading(""), label(wrap=True)
            heading.setContentsMargins(0, 10, 0, 0)
            heading.setWordWrap(True)
            body.setFont(serif(13))
            body.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self.sections.append((heading, body))
            self._sections.addWidget(heading)
            self._sections.addWidget(body)
        for row, labels in enumerate(self.sections):
            for widget, content in zip(labels, sections[row] if row < len(sections) else ("", ""), strict=True):
                widget.setText(content)
                widget.setVisible(bool(content))

    def _show_facts(self, facts: list[tuple[str, str]]) -> None:
        while len(self._fact_labels) < len(facts):
            self._fact_labels.append((label(tone="faint"), label(wrap=True)))
            self.facts.addRow(*self._fact_labels[-1])
        for row, labels in enumerate(self._fact_labels):
            self.facts.setRowVisible(row, row < len(facts))
            for widget, content in zip(labels, facts[row] if row < len(facts) else ("", ""), strict=True):
                widget.setText(content)
