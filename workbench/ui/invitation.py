"""The page that stands where there is nothing to show yet, and says what to do next."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from workbench.ui.look import serif
from workbench.ui.widgets import label

_CENTRED = Qt.AlignmentFlag.AlignHCenter


class Invitation(QFrame):
    def __init__(self, title: str, advice: str, actions: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("page")
        self.title, explanation = label(title, "rubric"), label(advice, wrap=True)
        self.title.setFont(serif(32))
        explanation.setFont(serif(16))
        explanation.setAlignment(_CENTRED)
        explanation.setFixedWidth(440)
        explanation.setMinimumHeight(explanation.heightForWidth(440))
        buttons = QHBoxLayout()
        buttons.addStretch()
        for action in actions:
            button = QPushButton(action.text())
            button.setMinimumSize(130, 32)
            button.clicked.connect(action.trigger)
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.addStretch(2)
        layout.addWidget(self.title, alignment=_CENTRED)
        layout.addWidget(explanation, alignment=_CENTRED)
        layout.addLayout(buttons)
        layout.addStretch(3)
