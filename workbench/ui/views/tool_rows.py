"""The flat buttons above and below a view's page."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from workbench.ui import keymap
from workbench.ui.actions import ACTIONS


def tool_button(title: str, act: Callable[[], object] | None = None, action: str = "") -> QToolButton:
    """It leaves the keys with the text."""
    button = QToolButton(autoRaise=True)
    button.setText(title)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    if act:
        button.clicked.connect(lambda: act())
    if action:
        button.setToolTip(f"{ACTIONS[action].title} ({keymap.spelled(keymap.bindings()[action][:1]) or 'no key'})")
    return button


def action_buttons(methods: Mapping[str, Callable[[], object]], *, enabled: bool = True) -> dict[str, QToolButton]:
    """By title, for methods that are actions."""
    buttons = {title: tool_button(title, method, method.__name__) for title, method in methods.items()}
    for button in buttons.values():
        button.setEnabled(enabled)
    return buttons


class ToolRow(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # words must not widen the window
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(14, 3, 8, 3)
        self.row.setSpacing(2)
