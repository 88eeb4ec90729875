"""Fixes the selected occurrences of a concordance at once, showing first what would change."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.tasks import fix_choices, word_fixes
from workbench.tasks.concordance import Concordance, Occurrence
from workbench.tasks.library import counted
from workbench.tasks.word_fixes import Fix, Plan, Remedy
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.views.occurrences import FixPreview
from workbench.ui.views.shelves import key_title
from workbench.ui.widgets import label

_REMEDIES = {
    Remedy.GIVE: "Give the words to another word of the original",
    Remedy.ADD: "Add a word to the rendering",
    Remedy.DROP: "Drop a word from the rendering",
    Remedy.UNLINK: "Unlink",
}


class FixDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        concordance: Concordance,
        chosen: Sequence[Occurrence],
        remedy: Remedy,
        word: str,
        carry_out: Callable[[Sequence[Fix]], object],
    ) -> None:
        super().__init__(parent, f"Fix {counted(len(chosen), 'Occurrence')}", "Fix")
        self._session, self._concordance, self._chosen, self._word = session, concordance, chosen, word
        self._planning = LatestJob(session.jobs)
        self.remedy, self.word, self.key = QComboBox(), QComboBox(), QComboBox()
        for each, title in _REMEDIES.items():
            self.remedy.addItem(title, each)
        self.remedy.setCurrentIndex(list(_REMEDIES).index(remedy))
        self.preview, self.outcome = FixPreview(session.look, concordance), label(tone="faint", wrap=True)
        self.form.addRow("&Remedy", self.remedy)
        self.form.addRow("&Word", self.word)
        self.form.addRow("&To", self.key)
        self.body.addWidget(self.preview.with_overview(), 1)
        self.body.addWidget(self.outcome)
        self.resize(820, 560)
        self.remedy.currentIndexChanged.connect(self._offer_words)
        self.word.currentIndexChanged.connect(self._offer_keys)
        self.key.currentIndexChanged.connect(self._plan)
        self.accepted.connect(lambda: carry_out(self.preview.rows))
        self.finished.connect(self._planning.stop)
        self._offer_words()

    def _offer_words(self) -> None:
        remedy = self.remedy.currentData()
        offered = [(word, word) for word in fix_choices.words_for(self._concordance, self._chosen, remedy)]
        _fill(self.word, [("The whole rendering", ""), *offered] if remedy is Remedy.GIVE else offered, self._word)
        self.form.setRowVisible(self.word, remedy is not Remedy.UNLINK)
        self.form.setRowVisible(self.key, remedy is Remedy.GIVE)
        self._offer_keys()

    def _offer_keys(self) -> None:
        concordance, giving = self._concordance, self.remedy.currentData() is Remedy.GIVE
        keys = fix_choices.keys_for(concordance, self._chosen, self.word.currentData() or "") if giving else []
        _fill(self.key, [(key_title(concordance, key), key) for key in keys], "")
        self._plan()

    def _plan(self) -> None:
        self.proceed.setEnabled(False)
        concordance, chosen, remedy = self._concordance, self._chosen, self.remedy.currentData()
        word, key = self.word.currentData() or "", self.key.currentData() or ""
        self._planning.start(
            lambda progress: word_fixes.plan(concordance, chosen, remedy, word=word, key=key, progress=progress),
            self._show,
        )

    def _show(self, plan: Plan) -> None:
        self.preview.nothing = "This would change nothing."
        self.preview.show_rows(plan.fixes)
        self.preview.select(set())
        left = f" It does not apply to {counted(plan.skipped, 'occurrence')}." if plan.skipped else ""
        self.outcome.setText(f"This changes {counted(len(plan.fixes), 'link')}, in one step that you can undo.{left}")
        self.proceed.setEnabled(bool(plan.fixes))


def _fill(box: QComboBox, choices: Iterable[tuple[str, str]], preferred: str) -> None:
    with QSignalBlocker(box):
        box.clear()
        for title, choice in choices:
            box.addItem(title, choice)
        box.setCurrentIndex(max(box.findData(preferred), 0))
