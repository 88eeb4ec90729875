"""Fixes the selected occurrences of a concordance at once, showing first what would change."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QWidget

from workbench.model.records import Span
from workbench.tasks import word_fixes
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
_SAMPLED = 300  # occurrences from which the choices are drawn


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
        self._sample = chosen[:: 1 + len(chosen) // _SAMPLED]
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
        remedy, concordance = self.remedy.currentData(), self._concordance
        spans = (span for each in self._sample for span in (self._beside(each) if remedy is Remedy.ADD else each.words))
        words = Counter(concordance.content(span).lower() for span in concordance.units_in(spans))
        offered = [(word, word) for word, _ in words.most_common()]
        _fill(self.word, [("The whole rendering", ""), *offered] if remedy is Remedy.GIVE else offered, self._word)
        self.form.setRowVisible(self.word, remedy is not Remedy.UNLINK)
        self.form.setRowVisible(self.key, remedy is Remedy.GIVE)
        self._offer_keys()

    def _beside(self, each: Occurrence) -> list[Span]:
        """The words next to its rendering or, if it has none, the free words of the verse."""
        concordance = self._concordance
        if not each.words:
            around = (
                other for verse in concordance.partners(each.place.segment) for other in concordance.within(verse)
            )
            return [other.place for other in around if not other.link]
        verse, own = list(concordance.units_in([Span(each.words[0].segment)])), set(concordance.units_in(each.words))
        return [word for n, word in enumerate(verse) if word not in own and own & {*verse[max(n - 1, 0) : n + 2]}]

    def _offer_keys(self) -> None:
        """Those that these verses have, and the words render elsewhere, come first."""
        concordance, present = self._concordance, Counter[str]()
        for each in self._sample if self.remedy.currentData() is Remedy.GIVE else ():
            verses = concordance.partners(each.words[0].segment) if each.words else []
            tokens = (token for token in concordance.units_in(map(Span, verses)) if token != each.token)
            present.update(dict.fromkeys((key for token in tokens for key in concordance.keys_at(token)), 1))
        lasts = Counter(each.rendering.split()[-1] for each in self._sample if each.words).most_common(1)
        elsewhere = Counter(dict(concordance.keys_of(self.word.currentData() or (lasts[0][0] if lasts else ""))))
        own = {each.key for each in self._sample}
        keys = sorted(present, key=lambda key: (key in own, -present[key] * elsewhere[key], -present[key]))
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
