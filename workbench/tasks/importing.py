"""Brings a file into a project as a new text."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.formats.bible.sword_library import installed_modules
from workbench.formats.readers import PAGED_FORMATS, READERS
from workbench.formats.reading import Reading, ReadOptions, read_document
from workbench.formats.source import Source
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Result, Text
from workbench.project.file import Project

__all__ = ["import_file", "installed_modules", "preview", "store"]

_READING_SHARE = 0.8


class Witness(NamedTuple):
    """What becomes one text: a file or folder, or some pages of a folder."""

    path: Path
    pages: Sequence[Path] = ()


def witnesses(paths: Sequence[Path], progress: Progress = SILENT) -> list[Witness]:
    """Page files from one folder are one witness, with the export's METS and metadata files. So are InterText's."""
    groups: dict[tuple[Path, bool], list[Path]] = {}
    aligned = {text for path in paths for text in _texts_aligned_by(path)}
    for number, path in enumerate(path for path in paths if path not in aligned):
        progress.step("Looking at the files", number / len(paths))
        paged = len(paths) > 1 and _belongs_to_pages(path)
        groups.setdefault((path.parent if paged else path, paged), []).append(path)
    return [Witness(path, files) if len(files) > 1 else Witness(files[0]) for (path, _), files in groups.items()]


def _texts_aligned_by(path: Path) -> list[Path]:
    from workbench.formats.exchange.intertext import text_names
    from workbench.formats.xml_parsing import parse_xml

    source = Source(path)
    with suppress(HexaplaError):  # importing it alone tells the cause
        if path.suffix.lower() == ".xml" and READERS["intertext"].recognises(source):
            return [path.parent / name for name in text_names(parse_xml(source)[0]) if name != path.name]
    return []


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


def store(
    project: Project, reading: Reading, progress: Progress = SILENT, *, name_chosen: bool = False
) -> Text | Result:
    """One undo step. A name that is taken gets a number, unless the user chose it: then it is refused."""
    return _store(project, reading, progress, name_chosen).item


def _store(project: Project, reading: Reading, progress: Progress, name_chosen: bool) -> Reading:
    item = reading.item
    progress.step(f"Saving {item.name}")
    with project.edit(f"Import “{item.name}”") as editor:

        def name_for(one: Text | Result) -> str:
            return one.name if name_chosen and one is item else editor.free_name(one.name)

        results, documents = [], []
        for linked in reading.results:  # first, since a result has the better claim to a name
            results.append(replace(linked, result=replace(linked.result, name=name_for(linked.result))))
            editor.put_result(results[-1].result)
            editor.insert_links(linked.result.id, linked.links)
        for document in (reading.document, *reading.others):
            documents.append(replace(document, text=replace(document.text, name=name_for(document.text))))
            editor.add_document(documents[-1])
        progress.step(f"Saving {item.name}", 1)  # the last chance to cancel
    return replace(reading, document=documents[0], others=documents[1:], results=results)


def import_file(project: Project, path: Path, options: ReadOptions, progress: Progress = SILENT) -> Reading:
    """The reading holds the texts and results under the names that they were stored with."""
    project.require_writable()
    reading = preview(path, options, progress.part(0, _READING_SHARE))
    return _store(project, reading, progress.part(_READING_SHARE, 1), bool(options.name))
