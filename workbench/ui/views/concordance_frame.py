"""The parts of the concordance view, and where they stand."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QFrame, QHBoxLayout, QTabBar, QVBoxLayout, QWidget

from workbench.model.records import Result, Text
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.views.bars import BarList
from workbench.ui.views.base import View
from workbench.ui.views.shelves import SHELVES
from workbench.ui.widgets import label

_LIST_WIDTH, _CHART_ROWS = 216, 3


class ConcordanceFrame(View):
    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.ways = QTabBar(drawBase=False, usesScrollButtons=False)
        self.ways.setStyleSheet("QTabBar::tab { padding: 6px 4px; min-width: 0; }")
        for shelf in SHELVES:
            self.ways.addTab(shelf.name)
        self.entries, self.chart = BarList(session.look, "Entries"), BarList(session.look, "Chart")
        self.by_count, self.legend = QCheckBox("Commonest first"), label("Confirmed + proposed", "faint")
        self.by_count.setChecked(True)
        self.title, self.figures = label(tone="rubric"), label(tone="faint")

    def _lay_out(self, page: QWidget, tools: Sequence[QWidget]) -> None:
        self.title.setFont(serif(20))
        self.title.setMinimumWidth(1)
        self.figures.setMinimumWidth(1)
        self.chart.wrap_after(_CHART_ROWS)
        heading, order, footer = QHBoxLayout(), QHBoxLayout(), QFrame()
        heading.setContentsMargins(10, 5, 12, 3)
        heading.addWidget(self.title, 1)
        heading.addWidget(self.figures)
        order.setContentsMargins(10, 6, 0, 7)
        order.addWidget(self.by_count)
        order.addWidget(self.legend)
        self.legend.hide()
        buttons = QHBoxLayout(footer)
        buttons.setContentsMargins(8, 3, 8, 3)
        for button in tools:
            buttons.addWidget(button)
        buttons.insertStretch(len(tools) - 1)
        left, right, rule = QWidget(), QVBoxLayout(), QFrame()
        left.setFixedWidth(_LIST_WIDTH)
        rule.setFixedWidth(1)
        rule.setObjectName("rule")
        footer.setObjectName("footer")
        lists, whole = QVBoxLayout(left), QHBoxLayout(self)
        for layout in (lists, right, whole):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        lists.setContentsMargins(0, 6, 0, 0)
        lists.addWidget(self.ways)
        lists.addWidget(self.entries, 1)
        lists.addLayout(order)
        right.addLayout(heading)
        right.addWidget(self.chart)
        right.addWidget(page, 1)
        right.addWidget(footer)
        whole.addWidget(left)
        whole.addWidget(rule)
        whole.addLayout(right, 1)
