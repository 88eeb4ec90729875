"""Leads a new project through its imports to the dialog that does the job."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.widgets import label

_WIDTH = 600


class Step(NamedTuple):
    title: str
    advice: str
    actions: tuple[str, ...]


class Route(NamedTuple):
    title: str
    summary: str
    page: str  # of the manual
    steps: tuple[Step, ...]  # the last does the job; the text imported last is the one that its dialog starts from


ROUTES = (
    Route(
        "Find and collate",
        "Find a work in a transcribed manuscript, whatever its spelling, and set the copies word under word.",
        "finding.md",
        (
            Step(
                "Import the manuscript",
                "A folder or zip of PAGE XML or ALTO pages becomes one text. TEI and plain text will do too.",
                ("import_folder", "import_texts"),
            ),
            Step("Import the work to look for", "The whole of it, or just its opening.", ("import_texts",)),
            Step(
                "Find it",
                "Then accept the passages that convince you, and collate them from the Parallels menu.",
                ("find_parallels",),
            ),
        ),
    ),
    Route(
        "Align a translation",
        "Pair an edition with its translation sentence by sentence, with notes and prefaces set aside.",
        "aligning.md",
        (
            Step("Import the edition", "TEI, Word or plain text.", ("import_texts",)),
            Step(
                "Import the translation",
                "It may be a whole volume, with its preface and notes, or a PDF that has a text layer.",
                ("import_texts",),
            ),
            Step("Align them", "Then go through the doubtful rows, and correct them.", ("align_texts",)),
        ),
    ),
    Route(
        "Tag a Bible",
        "Link each word of a translation to the Greek or Hebrew, and review it as an interlinear.",
        "tagging.md",
        (
            Step(
                "Import the original",
                "Greek or Hebrew with Strong's numbers, as OSIS, USFM, Zefania or a SWORD module.",
                ("import_texts", "import_sword"),
            ),
            Step("Import the translation", "USFM, OSIS or Zefania.", ("import_texts",)),
            Step("Tag it", "Then review the links by verse, or in the concordance.", ("tag_translation",)),
        ),
    ),
)


class Guide(QFrame):
    def __init__(
        self, route: Route, session: Session, actions: Mapping[str, QAction], read_about: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setObjectName("page")
        self._route, self._session, self._actions = route, session, actions
        self._step_of: dict[int, int] = {}  # by text
        self._begun: int | None = None
        self.buttons: list[list[QPushButton]] = []
        self.numbers: list[QLabel] = []
        self.advice: list[QLabel] = []
        title = label(route.title, "rubric")
        title.setFont(serif(32))
        column = QWidget()
        column.setFixedWidth(_WIDTH)
        self._grid = QGridLayout(column)
        self._grid.setColumnMinimumWidth(0, 32)
        self._grid.setColumnStretch(1, 1)
        self._grid.addWidget(title, 0, 0, 1, 2)
        for index, step in enumerate(route.steps):
            self._add_step(index, step)
        manual = QPushButton("Read about this in the manual")
        manual.setObjectName("link")
        manual.setCursor(Qt.CursorShape.PointingHandCursor)
        manual.clicked.connect(lambda: read_about(route.page))
        self._grid.setRowMinimumHeight(self._grid.rowCount(), 18)
        self._grid.addWidget(manual, self._grid.rowCount(), 1, Qt.AlignmentFlag.AlignLeft)
        layout = QVBoxLayout(self)
        layout.addStretch(2)
        layout.addWidget(column, alignment=Qt.AlignmentFlag.AlignHCenter)
        layout.addStretch(3)
        session.changed.connect(self._show_progress)
        self._show_progress()

    def _add_step(self, index: int, step: Step) -> None:
        number, title, advice = label(tone="rubric"), label(step.title), label(tone="faint", wrap=True)
        number.setFont(serif(18))
        title.setFont(serif(18))
        buttons, line = [QPushButton(self._actions[name].text()) for name in step.actions], QHBoxLayout()
        for button, name in zip(buttons, step.actions, strict=True):
            button.setMinimumSize(130, 30)
            button.setAutoDefault(True)
            button.clicked.connect(partial(self._begin, index, name))
            line.addWidget(button)
        line.addStretch()
        row = self._grid.rowCount()
        self._grid.setRowMinimumHeight(row, 14)
        self._grid.addWidget(number, row + 1, 0)
        self._grid.addWidget(title, row + 1, 1)
        self._grid.addWidget(advice, row + 2, 1)
        self._grid.addLayout(line, row + 3, 1)
        self.buttons.append(buttons)
        self.numbers.append(number)
        self.advice.append(advice)

    def _begin(self, index: int, action: str) -> None:
        self._begun = index
        self._actions[action].trigger()

    def _show_progress(self) -> None:
        texts, steps = self._session.texts, self._route.steps
        last = len(steps) - 1
        self._step_of = {key: index for key, index in self._step_of.items() if key in texts}
        for key in [key for key in texts if key not in self._step_of]:
            # A dropped file belongs to no button, and goes to the first step that lacks a text.
            lacking = next((index for index in range(last) if index not in self._step_of.values()), last - 1)
            self._step_of[key] = lacking if self._begun in (None, last) else self._begun or 0
            self._begun = None
        for index, step in enumerate(steps):
            names = [f"“{texts[key].name}”" for key, place in self._step_of.items() if place == index]
            self.numbers[index].setText("✓" if names else str(index + 1))
            self.advice[index].setText(f"Imported {', '.join(names)}." if names else step.advice)
        self.buttons[last][0].setEnabled(len(texts) >= last)
        next_step = self.buttons[min(len(texts), last)][0]
        self.setFocusProxy(next_step)
        if self.isVisible():
            next_step.setFocus()
