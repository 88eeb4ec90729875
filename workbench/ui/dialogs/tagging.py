"""Starts the tagger."""

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLayout,
    QLineEdit,
    QWidget,
)

from workbench.engines.words.published import CATEGORIES, POS_SETS, PaperOptions
from workbench.model.lexicon import is_lexicon
from workbench.model.progress import Progress
from workbench.model.records import Result
from workbench.tasks import models, originals, suggestions, tagging
from workbench.ui.dialogs.form import FormDialog, text_box, with_language
from workbench.ui.session import Session
from workbench.ui.tables import TextList
from workbench.ui.widgets import label, present

_OWN = "own"


class TagDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, holdings: originals.Holdings, chosen: int | None) -> None:
        super().__init__(parent, "Tag a Translation", "Tag")
        self._session = session
        self._held = holdings
        self._texts = [text for text in session.texts.values() if not is_lexicon(text)]
        translation = suggestions.translation_to_tag(self._texts, session.results.values(), holdings, chosen)
        self.translation, self.original = (text_box(session, translation.id, self._texts) for _ in range(2))
        self.diagnosis = label(tone="faint", wrap=True)
        self.own = QCheckBox("&Use the Strong's numbers that the translation came with")
        self.references, self.name = TextList(), QLineEdit(placeholderText="Named after the translation")
        self.references.setFixedHeight(92)
        self._advice = label(tone="faint", wrap=True)
        self.advanced, self.method = QCheckBox("&Advanced"), QComboBox()
        for method, title in tagging.METHODS.items():
            if method != _OWN:
                self.method.addItem(title, method)
        usual = PaperOptions()
        self.threshold = QDoubleSpinBox(decimals=1, maximum=99, value=usual.threshold)
        self.bonus = QDoubleSpinBox(decimals=1, maximum=99, value=usual.position_bonus)
        self.parts, self.categories = QComboBox(), QComboBox()
        for box, choices, choice in (
            (self.parts, POS_SETS, usual.pos),
            (self.categories, CATEGORIES, usual.categories),
        ):
            box.addItems(choices)
            box.setCurrentText(choice)
        for title, field in (
            ("&Translation", self.translation),
            ("&Original", self.original),
            ("", self.diagnosis),
            ("", self.own),
            ("&Learn from", self.references),
            ("", self._advice),
            ("&Name", self.name),
            ("", self.advanced),
            ("&Method", self.method),
            ("T&hreshold ε", self.threshold),
            ("Position &bonus", self.bonus),
            ("&Parts of speech", self.parts),
            ("&Categories", self.categories),
        ):
            self.form.addRow(title, field)
        self.translation.setMinimumWidth(400)
        self.translation.currentIndexChanged.connect(self._offer_original)
        self.own.toggled.connect(self._show_rows)
        self.original.currentIndexChanged.connect(self._offer_references)
        self.advanced.toggled.connect(self._show_rows)
        self.method.currentIndexChanged.connect(self._show_rows)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._offer_original()

    def accept(self) -> None:
        translation, original, method = self.translation.currentData(), self.original.currentData(), self._method
        references = [text.id for text in self.references.ticked()]
        if method == _OWN:
            references = []
        elif method != "auto" and not references:
            self.complain("The published methods need a tagged translation or a dictionary to learn from.")
            return
        project, name = self._session.project, self.name.text().strip()
        options = PaperOptions(
            self.threshold.value(), self.bonus.value(), self.parts.currentText(), self.categories.currentText()
        )

        def work(progress: Progress) -> Result:
            return tagging.tag(
                project,
                translation.id,
                original.id,
                references=references,
                name=name,
                method=method,
                options=options,
                model=models.find_model(),
                progress=progress,
            )

        super().accept()
        self._session.jobs.start("Tagging", work, self._session.show)

    @property
    def _method(self) -> str:
        if self.own.isChecked():
            return _OWN
        return str(self.method.currentData()) if self.advanced.isChecked() else "auto"

    def _offer_original(self) -> None:
        translation = self.translation.currentData()

        self.own.setChecked(translation.id in self._held.numbered)
        self.original.setCurrentIndex(self._texts.index(suggestions.original_for(translation, self._texts, self._held)))
        self._offer_references()

    def _offer_references(self) -> None:
        translation, original = self.translation.currentData(), self.original.currentData()
        texts, results = self._session.texts.values(), self._session.results.values()
        self.references.clear()
        for text, ticked in suggestions.references_for(translation, original, texts, results, self._held):
            self.references.add(text, with_language(text), ticked=ticked)
        advice = "A tagged translation or a dictionary in the same language helps, above all with a short text."
        self._advice.setText(advice if self.references.count() else f"{advice} This project has none.")
        self.diagnosis.setText(
            originals.diagnosis(*(self._held.verses.get(text.id, {}) for text in (translation, original)))
        )
        problem = ""
        if translation.id == original.id:
            problem = "Choose two different texts."
        elif original.id not in self._held.numbered:
            problem = (
                f"“{original.name}” has no Strong's numbers to tag from. "
                "To link words without numbers, align the two texts and then choose Link Words."
            )
        self.complain(problem)
        self.proceed.setEnabled(not problem)
        self._show_rows()

    def _show_rows(self) -> None:
        learning = self._method != _OWN
        self.form.setRowVisible(self.diagnosis, bool(self.diagnosis.text()))
        self.form.setRowVisible(self.own, self.translation.currentData().id in self._held.numbered)
        self.form.setRowVisible(self.references, learning and bool(self.references.count()))
        for row in (self._advice, self.advanced):
            self.form.setRowVisible(row, learning)
        self.form.setRowVisible(self.method, learning and self.advanced.isChecked())
        for field in (self.parts, self.categories):
            self.form.setRowVisible(field, learning and self._method != "auto")
        for number in (self.threshold, self.bonus):
            self.form.setRowVisible(number, self._method == "paper-2")


def offer_tagging(parent: QWidget, session: Session, chosen: int | None) -> None:
    session.jobs.start(
        "",
        lambda _: originals.holdings(session.project),
        lambda holdings: present(TagDialog(parent, session, holdings, chosen)),
    )


def tag_again(session: Session, result: int) -> None:
    doing, done = ("Tagging", "Tagged") if is_tagging(session.results[result]) else ("Linking", "Linked")
    said = f"{done} again. What you decided is as you left it."
    session.run_after_edits(
        f"{doing} again", lambda progress: tagging.tag_again(session.project, result, progress), said
    )


def is_tagging(result: Result) -> bool:
    """Rather than the word links of an alignment."""
    return "alignment" not in result.parameters
