"""Finds the language model for a job, asking first if it would have to be downloaded."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from workbench.engines.model_files import GLOTLID, Model
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.tasks import models
from workbench.ui.widgets import message_box, present

# Called in the job, since it may download.
ModelSource = Callable[[Progress], Model | None]


def no_model(progress: Progress) -> None:
    return None


def adopt_copy(parent: QWidget, name: str) -> str:
    """Asks where a copy of the model is. Gives what is wrong with it, if anything."""
    if name == GLOTLID:
        chosen, _ = QFileDialog.getOpenFileName(parent, "Choose the Model's File", "", "fastText (*.bin *.ftz)")
    else:
        chosen = QFileDialog.getExistingDirectory(parent, "Choose the Model's Folder")
    try:
        if chosen:
            models.adopt_model(name, Path(chosen))
    except HexaplaError as error:
        return str(error)
    return ""


def choose_model(
    parent: QWidget, start: Callable[[ModelSource], None], name: str, purpose: str, without: str = "", problem: str = ""
) -> None:
    """`purpose` opens the question. `without` says what happens with no model, if the job can do without."""
    if model := models.find_model(name):
        start(lambda progress: model)
        return

    def use_copy() -> None:
        fault = adopt_copy(parent, name)
        choose_model(parent, start, name, purpose, without, fault and f"{fault}\n\n")

    size = f"{models.DEFAULT_MODEL_BYTES / 1e9:.1f} GB" if name == models.DEFAULT_MODEL else ""
    box = message_box(
        parent,
        QMessageBox.Icon.NoIcon,
        f"{problem}{purpose} with the language model {name.rpartition('/')[2]}, which is not on this computer.\n\n"
        f"It is downloaded once from huggingface.co and {f'takes {size}' if size else 'may take a gigabyte or two'}. "
        f"Your texts are never sent anywhere. {without}".strip(),
    )
    choices: dict[str, Callable[[], None]] = {
        "Download" + f" ({size})" * bool(size): lambda: start(lambda progress: models.download_model(name, progress)),
        "Use a File…" if name == GLOTLID else "Use a Folder…": use_copy,
    }
    if without:
        choices["Go On Without"] = lambda: start(no_model)
    for title, choice in choices.items():
        box.addButton(title, QMessageBox.ButtonRole.AcceptRole).clicked.connect(choice)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))  # a stray Return starts no download
    present(box)
