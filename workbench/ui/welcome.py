"""The page shown while no project is open: three jobs to start from, the sample, and recent projects."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QScrollArea, QVBoxLayout, QWidget

from workbench.ui import settings
from workbench.ui.guide import ROUTES, Route
from workbench.ui.look import serif
from workbench.ui.widgets import label

_WIDTH, _GAP, _COLUMNS = 900, 14, 3
_CARD_WIDTH = (_WIDTH - (_COLUMNS - 1) * _GAP) // _COLUMNS
_PADDING = 16
_MOST_RECENT = 6
_MOTTO = "Set texts side by side, let the machine propose what answers to what, and correct it."
_OFFERS = {
    "open_sample": ("Open the sample", "Every kind of work, ready to try"),
    "new_project": ("New project", "Begin with an empty one"),
    "open_project": ("Open a project", "Your own, or a colleague's"),
    "show_manual": ("Read the manual", "A short guide to each job"),
    "show_preferences": ("Preferences", "Your name, fonts, keys and models"),
}


class Card(QPushButton):
    """A button with a title and a line or a paragraph under it."""

    def __init__(self, title: str, detail: str, act: Callable[[], object], *, large: bool = False) -> None:
        super().__init__()
        self.setObjectName("card" if large else "entry")
        self.setAccessibleName(title)
        self.setAccessibleDescription(detail)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)  # so that Return presses it
        self.clicked.connect(lambda: act())
        heading, body = label(title, "rubric" if large else ""), label(detail, "" if large else "faint", wrap=large)
        heading.setFont(serif(19 if large else 15))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(_PADDING, 14 if large else 6, _PADDING, 14 if large else 7)
        layout.setSpacing(6 if large else 0)
        if large:
            body.setFont(serif(14))
        for line in (heading, body):
            if not line.wordWrap():
                room = _CARD_WIDTH - 2 * _PADDING
                line.setText(line.fontMetrics().elidedText(line.text(), Qt.TextElideMode.ElideMiddle, room))
            layout.addWidget(line)
        layout.addStretch()
        self.setFixedWidth(_CARD_WIDTH)
        self.setMinimumHeight(layout.totalHeightForWidth(_CARD_WIDTH) if large else layout.sizeHint().height())


class Welcome(QScrollArea):
    def __init__(
        self, actions: Mapping[str, QAction], follow: Callable[[Route], object], open_path: Callable[[Path], object]
    ) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        title, motto = label("Hexapla", "rubric"), label(_MOTTO)
        title.setFont(serif(40))
        motto.setFont(serif(16))
        column = QWidget()
        column.setFixedWidth(_WIDTH)
        self._column = QVBoxLayout(column)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(title)
        self._column.addWidget(motto)
        jobs = [Card(route.title, route.summary, partial(follow, route), large=True) for route in ROUTES]
        for card in jobs:
            card.setFixedHeight(max(other.minimumHeight() for other in jobs))
        self._add_section("What would you like to do?", jobs)
        self._add_section("", [Card(*words, actions[name].trigger) for name, words in _OFFERS.items()])
        if recent := settings.recent_projects()[:_MOST_RECENT]:
            cards = [Card(path.stem, str(path.parent), partial(open_path, path)) for path in recent]
            self._add_section("Recent projects", cards)
        page = QFrame()
        page.setObjectName("page")
        QHBoxLayout(page).addWidget(column, alignment=Qt.AlignmentFlag.AlignCenter)
        self.setWidget(page)

    def _add_section(self, title: str, cards: list[Card]) -> None:
        self._column.addSpacing(22 if title else 4)
        if title:
            heading = label(title, "faint")
            heading.setFont(serif(15, italic=True))
            self._column.addWidget(heading)
        grid = QGridLayout()
        grid.setHorizontalSpacing(_GAP)
        grid.setVerticalSpacing(2)
        grid.setAlignment(Qt.AlignmentFlag.AlignLeft)
        for index, card in enumerate(cards):
            grid.addWidget(card, *divmod(index, _COLUMNS))
        self._column.addLayout(grid)
