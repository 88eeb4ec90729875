"""The page that stands where there is nothing to show yet, and says what to do next."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton, QVBoxLayout

from workbench.ui.look import serif
from workbench.ui.widgets import label, without_mnemonics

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
        self._recent = QVBoxLayout()
        self._recent.setSpacing(0)
        layout = QVBoxLayout(self)
        layout.setSpacing(18)
        layout.addStretch(2)
        layout.addWidget(self.title, alignment=_CENTRED)
        layout.addWidget(explanation, alignment=_CENTRED)
        layout.addLayout(buttons)
        layout.addLayout(self._recent)
        layout.addStretch(3)

    def list_recent(self, paths: Sequence[Path], open_path: Callable[[Path], object]) -> None:
        if paths:
            self._recent.addWidget(label("Recent projects", "faint"), alignment=_CENTRED)
            self._recent.addSpacing(6)
        for path in paths:
            button = QToolButton(autoRaise=True)
            button.setText(without_mnemonics(path.stem))
            button.setFont(serif(15))
            button.setStatusTip(str(path))
            button.clicked.connect(lambda checked=False, path=path: open_path(path))
            self._recent.addWidget(button, alignment=_CENTRED)
