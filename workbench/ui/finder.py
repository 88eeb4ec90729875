"""The one search box and the one go-to box, which serve whichever view is in front."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSizePolicy, QWidget

from workbench.ui.views.base import View
from workbench.ui.widgets import label, typing_pause


class Finder(QWidget):
    def __init__(self, current_view: Callable[[], View | None]) -> None:
        super().__init__()
        self._view = current_view
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.report = label(tone="faint")
        self.query = QLineEdit(placeholderText="Find, with or without accents", clearButtonEnabled=True)
        self.citation = QLineEdit(placeholderText="Go to citation")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addStretch()
        layout.addWidget(self.report)
        for box, width in ((self.query, 240), (self.citation, 130)):
            # In a narrow window they shrink, or the toolbar would hide them in mid-search.
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setMinimumWidth(70)
            box.setMaximumWidth(width)
            layout.addWidget(box, width)
        self._pause = typing_pause(self, self._search)
        self.query.textEdited.connect(lambda: self._pause.start())

    def follow(self, view: View | None) -> None:
        """Another view has come to the front."""
        self._pause.stop()
        self.setEnabled(view is not None)
        self.query.setText(view.query if view else "")
        self.citation.clear()
        self.report.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        view, key = self._view(), event.key()
        if not view or key not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Escape:
            view.setFocus()
        elif self.citation.hasFocus():
            if self.citation.text().strip():
                view.go_to(self.citation.text())
            view.setFocus()
        elif self._pause.isActive():
            self._search()
        else:
            view.find_next(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)

    def _search(self) -> None:
        self._pause.stop()
        if view := self._view():
            view.search(self.query.text())
