"""Brings a file into a project as a new text."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.formats.bible.sword_library import installed_modules
from workbench.formats.reading import PAGED_FORMATS, READERS, Reading, ReadOptions, read_document
from workbench.formats.source import Source
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Text
from workbench.project.file import Project

__all__ = ["import_file", "installed_modules", "preview", "store"]

_READING_SHARE = 0.8


class Witness(NamedTuple):
    """What becomes one text: a file or folder, or some pages of a folder."""

    path: Path
    pages: Sequence[Path] = ()


def witnesses(paths: Sequence[Path], progress: Progress = SILENT) -> list[Witness]:
    """Page files from one folder are one witness, with the export's METS and metadata files."""
    groups: dict[tuple[Path, bool], list[Path]] = {}
    for number, path in enumerate(paths):
        progress.step("Looking at the files", number / len(paths))
        paged = len(paths) > 1 and _belongs_to_pages(path)
        groups.setdefault((path.parent if paged else path, paged), []).append(path)
    return [Witness(path, files) if len(files) > 1 else Witness(files[0]) for (path, _), files in groups.items()]


def _belongs_to_pages(path: Path) -> bool:
    if path.suffix.lower() != ".xml":
        return False
    source = Source(path)
    try:
        return source.xml_root in ("mets", "trpDocMetadata") or any(
            READERS[name].recognises(source) for name in PAGED_FORMATS
        )
    except HexaplaError:
        return False  # importing it alone tells the cause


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
