"""Starts the aligner, asking first if its language model would have to be downloaded."""

from collections.abc import Callable
from itertools import combinations
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QLineEdit, QMessageBox, QWidget

from workbench.engines.model_files import Model
from workbench.model.languages import COMMON_LANGUAGES, language_name, primary_language
from workbench.model.progress import Progress
from workbench.model.records import Result, Text
from workbench.tasks import aligning, models
from workbench.ui import settings
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.session import Session
from workbench.ui.widgets import message_box, present

# Called in the job, since it may download.
_ModelSource = Callable[[Progress], Model | None]


class AlignDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, done: Callable[[Result], object]) -> None:
        super().__init__(parent, "Align Two Texts", "Align")
        self._owner, self._session, self._done = parent, session, done
        self.source, self.target, self.method = QComboBox(), QComboBox(), QComboBox()
        self.name = QLineEdit(placeholderText="Named after the texts")
        for box, key in zip((self.source, self.target), _likely_pair(session), strict=True):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            for text in session.texts.values():
                box.addItem(f"{text.name} — {language_name(text.language)}", text)
            box.setCurrentIndex(list(session.texts).index(key))
        for method, title in aligning.METHODS.items():
            self.method.addItem(title, method)
        self.form.addRow("&Original", self.source)
        self.form.addRow("&Translation", self.target)
        self.form.addRow("&Method", self.method)
        self.form.addRow("&Name", self.name)

    def accept(self) -> None:
        source, target = self.source.currentData(), self.target.currentData()
        if source.id == target.id:
            self.complain("Choose two different texts.")
            return
        session, done, name, method = self._session, self._done, self.name.text().strip(), self.method.currentData()

        def start(model: _ModelSource) -> None:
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

            session.jobs.start("Aligning", work, done)

        super().accept()
        if method == "rows":
            start(_no_model)
        else:
            _choose_model(self._owner, start)


def realign(parent: QWidget, session: Session, result: int, around: int | None) -> None:
    def start(model: _ModelSource) -> None:
        def work(progress: Progress) -> Result:
            return aligning.realign(session.project, result, around=around, model=model(progress), progress=progress)

        said = "Re-aligned. The rows that you corrected or confirmed are as you left them."
        # After the corrections that are still queued, which the engine must respect.
        session.edit(
            lambda _: None, lambda _: session.jobs.start("Re-aligning", work, lambda _: session.said.emit(said))
        )

    # Whoever aligned without a model is not asked again at every correction.
    if session.results[result].model:
        _choose_model(parent, start)
    else:
        start(lambda progress: _installed_model())


def _likely_pair(session: Session) -> list[int]:
    """A work and its translation that are not aligned yet; the one in the older language comes first."""
    sides = {text: side for result in session.results.values() for side, text in enumerate(result.texts)}
    aligned = {frozenset(result.texts) for result in session.results.values()}

    def promise(pair: tuple[Text, Text]) -> tuple[int, ...]:
        one, other = pair
        authors = {text.metadata.get("author") for text in pair} - {None}
        return (
            len(authors) < 2,
            frozenset((one.id, other.id)) not in aligned,
            primary_language(one.language) != primary_language(other.language),
            -sum(sides.get(text.id, -1) for text in pair),  # new texts, or else originals
            one.metadata.get("title") == other.metadata.get("title"),
            one.id + other.id,  # within a sitting, ids follow the order of import
        )

    pair = max(combinations(session.texts.values(), 2), key=promise)
    ranks = {language: rank for rank, language in enumerate(COMMON_LANGUAGES)}
    ordered = sorted(pair, key=lambda text: (ranks.get(primary_language(text.language), len(ranks)), text.id))
    return [text.id for text in ordered]


def _no_model(progress: Progress) -> None:
    return None


def _installed_model() -> Model | None:
    folder = settings.recall("model folder")
    return (folder and models.find_model(folder)) or models.find_model()


def _choose_model(parent: QWidget, start: Callable[[_ModelSource], None], problem: str = "") -> None:
    if model := _installed_model():
        start(lambda progress: model)
        return
    size = f"{models.DEFAULT_MODEL_BYTES / 1e9:.1f} GB"
    box = message_box(
        parent,
        QMessageBox.Icon.NoIcon,
        f"{problem}Hexapla aligns best with the language model {models.DEFAULT_MODEL}, "
        "which is not on this computer.\n\n"
        f"It is downloaded once from huggingface.co and takes {size}. Your texts are never sent anywhere. "
        "Without it, Hexapla goes by names, lengths and recurring words, and is less sure of short texts.",
    )
    choices: dict[str, Callable[[], None]] = {
        f"Download ({size})": lambda: start(lambda progress: models.download_model(progress=progress)),
        "Use a Folder…": lambda: _use_folder(parent, start),
        "Go On Without": lambda: start(_no_model),
    }
    for title, choice in choices.items():
        box.addButton(title, QMessageBox.ButtonRole.AcceptRole).clicked.connect(choice)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))  # a stray Return starts no download
    present(box)


def _use_folder(parent: QWidget, start: Callable[[_ModelSource], None]) -> None:
    if not (folder := QFileDialog.getExistingDirectory(parent, "Choose the Model's Folder")):
        _choose_model(parent, start)
    elif model := models.find_model(folder):
        settings.remember("model folder", folder)
        start(lambda progress: model)
    else:
        problem = f"“{Path(folder).name}” does not hold a complete model: configuration, tokenizer and weights.\n\n"
        _choose_model(parent, start, problem)
