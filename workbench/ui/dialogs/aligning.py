"""Starts the aligner, asking first if its language model would have to be downloaded."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QLayout, QLineEdit, QWidget

from workbench.model.progress import Progress
from workbench.model.records import Result
from workbench.tasks import aligning, models, suggestions
from workbench.ui.dialogs.form import FormDialog, text_box
from workbench.ui.dialogs.models import ModelSource, choose_model, no_model
from workbench.ui.session import Session


class AlignDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Align Two Texts", "Align")
        self._owner, self._session = parent, session
        pair = suggestions.pair_to_align(session.texts.values(), session.results.values())
        self.source, self.target = (text_box(session, text.id) for text in pair)
        self.method, self.name = QComboBox(), QLineEdit(placeholderText="Named after the texts")
        for method, title in aligning.METHODS.items():
            self.method.addItem(title, method)
        self.form.addRow("&Original", self.source)
        self.form.addRow("&Translation", self.target)
        self.form.addRow("&Name", self.name)
        self.advanced, self.model = QCheckBox("&Advanced"), QLineEdit(placeholderText=models.DEFAULT_MODEL)
        self.model.setToolTip("A sentence-transformers model: its name on Hugging Face, or its folder")
        self.form.addRow("", self.advanced)
        self.form.addRow("&Method", self.method)
        self.form.addRow("Mode&l", self.model)
        self.source.setMinimumWidth(400)
        self.advanced.toggled.connect(self._show_advanced)
        self.method.currentIndexChanged.connect(self._show_advanced)
        if layout := self.layout():
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self._show_advanced()

    @property
    def _method(self) -> str:
        return str(self.method.currentData()) if self.advanced.isChecked() else "auto"

    def _show_advanced(self) -> None:
        self.form.setRowVisible(self.method, self.advanced.isChecked())
        self.form.setRowVisible(self.model, self._method == "runs")

    def accept(self) -> None:
        source, target = self.source.currentData(), self.target.currentData()
        if source.id == target.id:
            self.complain("Choose two different texts.")
            return
        session, name, method = self._session, self.name.text().strip(), self._method

        def start(model: ModelSource) -> None:
            def work(progress: Progress) -> Result:
                return aligning.align(
                    session.project,
                    source.id,
                    target.id,
                    name=name,
                    method=method,
                    model=model(progress),
                    progress=progress,
                )

            session.jobs.start("Aligning", work, session.show)

        super().accept()
        if method == "rows":
            start(no_model)
        elif method == "runs":
            choose_model(self._owner, start, self.model.text().strip() or models.DEFAULT_MODEL, "This method works")
        else:
            _choose_model(self._owner, start)


def realign(parent: QWidget, session: Session, result: int, around: int | None) -> None:
    def start(model: ModelSource) -> None:
        def work(progress: Progress) -> Result:
            return aligning.realign(session.project, result, around=around, model=model(progress), progress=progress)

        said = "Re-aligned. The rows that you corrected or confirmed are as you left them."
        session.run_after_edits("Re-aligning", work, said)

    # Whoever aligned without a model is not asked again, nor kept waiting for it at every correction.
    if session.results[result].model:
        _choose_model(parent, start)
    else:
        start(lambda progress: models.find_model() if around is None else None)


def link_words(parent: QWidget, session: Session, alignment: int) -> None:
    from workbench.tasks import words

    def start(model: ModelSource) -> None:
        def work(progress: Progress) -> Result:
            return words.link_words(session.project, alignment, model=model(progress), progress=progress)

        session.jobs.start("Linking words", work, session.show)

    def wants_model(progress: Progress) -> bool:
        with session.project.snapshot() as queries:
            return words.wants_model(queries, alignment)

    def choose(wanted: bool) -> None:
        without = "Without it, Hexapla goes by the words that recur, of which a short text has few."
        if wanted:
            choose_model(parent, start, models.DEFAULT_MODEL, "Hexapla links the words of a short text best", without)
        else:
            start(no_model)

    session.edit(wants_model, choose)  # after the corrections that are still queued


def _choose_model(parent: QWidget, start: Callable[[ModelSource], None]) -> None:
    without = "Without it, Hexapla goes by names, lengths and recurring words, and is less sure of short texts."
    choose_model(parent, start, models.DEFAULT_MODEL, "Hexapla aligns best", without)
