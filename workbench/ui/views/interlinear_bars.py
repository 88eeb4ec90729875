"""The bars above and below an interlinear: what is shown, and what can be done to the current word."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu

from workbench.ui.look import serif
from workbench.ui.views.tool_rows import ToolRow, action_buttons, tool_button
from workbench.ui.widgets import label, without_mnemonics

CANDIDATES = 5
_LONGEST_CANDIDATE = 110  # pixels


class HeadBar(ToolRow):
    def __init__(self) -> None:
        super().__init__("head")
        self.title = label(tone="rubric")
        self.title.setFont(serif(14, italic=True))
        self.order = tool_button("", None, "switch_order")
        self.tiers, self.menu = tool_button("Rows…", self.show_menu, "choose_tiers"), QMenu(self)
        self.row.addWidget(self.title, 1)
        self.row.addWidget(self.tiers)

    def offer_order(self, switch: Callable[[], object]) -> None:
        self.order.clicked.connect(switch)
        self.row.insertWidget(1, self.order)

    def show_menu(self) -> None:
        self.menu.popup(self.tiers.mapToGlobal(self.tiers.rect().bottomLeft()))


class WordBar(ToolRow):
    candidate_chosen = Signal(int)

    def __init__(self, commands: Mapping[str, Callable[[], object]]) -> None:
        super().__init__("footer")
        self._lead_in = label("Link to", "faint")
        self.row.addWidget(self._lead_in)
        self.candidates = [tool_button("", partial(self.candidate_chosen.emit, rank)) for rank in range(CANDIDATES)]
        for button in self.candidates:
            button.setFont(serif(14))
            self.row.addSpacing(8)
            self.row.addWidget(button)
        self.row.addStretch()
        self.buttons = action_buttons(commands)
        for button in self.buttons.values():
            self.row.addWidget(button)
        self.setFixedHeight(36)

    def offer(self, words: Sequence[tuple[str, str]]) -> None:
        """Each with the words around it, which tell one “the” from another."""
        self._lead_in.setVisible(bool(words))
        for rank, button in enumerate(self.candidates):
            button.setVisible(rank < len(words))
            if rank < len(words):
                form, context = words[rank]
                shown = button.fontMetrics().elidedText(form, Qt.TextElideMode.ElideRight, _LONGEST_CANDIDATE)
                button.setText(f"\u200e{rank + 1} {without_mnemonics(shown)}")
                button.setToolTip(f"<p>{escape(context)}</p>")
