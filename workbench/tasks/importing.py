"""Brings a file into a project as a new text."""

from dataclasses import replace
from pathlib import Path

from workbench.formats.reading import Reading, ReadOptions, read_document
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Text
from workbench.project.file import Project

_READING_SHARE = 0.8


def preview(path: Path, options: ReadOptions, progress: Progress = SILENT) -> Reading:
    """What an import would store. Touches no project."""
    return read_document(path, options, progress)


def store(project: Project, reading: Reading, progress: Progress = SILENT, *, name_chosen: bool = False) -> Text:
    """One undo step. A name that is taken gets a number, unless the user chose it: then it is refused."""
    text = reading.document.text
    progress.step(f"Saving {text.name}")
    with project.edit(f"Import “{text.name}”") as editor:
        if not name_chosen:
            text = replace(text, name=editor.free_name(text.name))
        editor.add_document(replace(reading.document, text=text))
        progress.step(f"Saving {text.name}", 1)  # the last chance to cancel
    return text


def import_file(project: Project, path: Path, options: ReadOptions, progress: Progress = SILENT) -> Reading:
    """The reading holds the text under the name that it was stored with."""
    project.require_writable()
    reading = preview(path, options, progress.part(0, _READING_SHARE))
    text = store(project, reading, progress.part(_READING_SHARE, 1), name_chosen=bool(options.name))
    return replace(reading, document=replace(reading.document, text=text))
