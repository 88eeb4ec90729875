"""The few actions that most work in a view needs, as buttons that teach their keys."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from workbench.ui import keymap
from workbench.ui.widgets import label


class Hint(QPushButton):
    def __init__(self, title: str, action: QAction) -> None:
        super().__init__()
        self._action = action
        self.setObjectName("entry")
        self.setAccessibleName(title)
        self.setToolTip(action.text())
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the text
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.key = label(tone="faint")
        layout = QHBoxLayout(self)
        layout.setContentsMargins(4, 3, 4, 3)
        layout.addWidget(label(title), 1)
        layout.addWidget(self.key)
        self.setFixedHeight(layout.sizeHint().height())
        self.clicked.connect(action.trigger)
        action.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        self.key.setText(keymap.spelled([self._action.shortcut().toString()]))
        self.setEnabled(self._action.isEnabled())


class Hints(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self._titles: Mapping[str, str] = {}
        self.buttons: dict[str, Hint] = {}
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(8, 0, 8, 8)
        self._layout.setSpacing(0)

    def offer(self, titles: Mapping[str, str]) -> None:
        """A short title for each action."""
        if titles == self._titles:
            return
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        self._titles = titles
        self.buttons = {name: Hint(title, self._actions[name]) for name, title in titles.items()}
        for button in self.buttons.values():
            self._layout.addWidget(button)
