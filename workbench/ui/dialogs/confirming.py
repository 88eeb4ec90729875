"""Shows the links that are about to be confirmed together."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from workbench.model.listing import first_few
from workbench.tasks.concordance import Concordance, Occurrence, Standing
from workbench.tasks.library import counted
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.look import Look
from workbench.ui.views.occurrences import OccurrencePage
from workbench.ui.widgets import label

_MOST_NAMED = 6


class ConfirmDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        look: Look,
        concordance: Concordance,
        chosen: Sequence[Occurrence],
        title_of: Callable[[Occurrence], str],
    ) -> None:
        super().__init__(parent, f"Confirm {counted(len(chosen), 'Link')}", "Confirm")
        self.preview = OccurrencePage(look, title_of)
        self.preview.concordance = concordance
        self.preview.show_rows(sorted(chosen, key=lambda each: each.standing != Standing.DOUBTFUL))
        self.preview.select(set())
        named = [f"{count:,} × {rendering}" for rendering, count in concordance.tally(chosen)]
        doubtful = sum(each.standing == Standing.DOUBTFUL for each in chosen)
        warning = f" Doubtful ones ({doubtful:,}) are listed first." * bool(doubtful)
        said = f"This confirms {counted(len(chosen), 'link')}, in one step that you can undo.{warning}"
        self.outcome = label(said, "faint", wrap=True)
        self.body.addWidget(label(first_few(named, _MOST_NAMED), wrap=True))
        self.body.addWidget(self.preview.with_overview(), 1)
        self.body.addWidget(self.outcome)
        self.resize(820, 560)
        self.proceed.setFocus()
