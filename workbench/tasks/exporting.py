"""Writes a text or a result to a file."""

from dataclasses import replace
from pathlib import Path

from workbench.formats.writing import kind_of, write, writers_for
from workbench.model.apparatus import with_base_first
from workbench.model.errors import HexaplaError
from workbench.model.memory import let_go
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Level, LinkedTexts, Result, ResultKind, Status, Text
from workbench.project.file import SUFFIX, Project

__all__ = ["export", "kind_of", "writers_for"]

_LEVELS: dict[ResultKind | None, tuple[Level, ...]] = {
    ResultKind.ALIGNMENT: (Level.SEGMENT,),
    ResultKind.RETRIEVAL: (Level.SEGMENT, Level.PASSAGE),
}


def export(
    project: Project,
    item: Text | Result,
    path: Path,
    *,
    format: str = "",
    confirmed_only: bool = False,
    level: Level | None = None,
    base: Text | None = None,
    without_spelling: bool = False,
    progress: Progress = SILENT,
) -> None:
    """The format goes by the file's ending unless it is given."""
    if project.is_at(path) or (path.exists() and path.suffix.lower() == SUFFIX):
        raise HexaplaError(f"{path.name} is a project, which an export would destroy. Choose another file.")
    is_collation = kind_of(item) is ResultKind.COLLATION
    if confirmed_only and is_collation:
        raise HexaplaError("A collation is exported whole: its confirmed columns alone would misreport the witnesses.")
    if base and not (is_collation and isinstance(item, Result) and base.id in item.texts):
        raise HexaplaError(f"“{base.name}” cannot be the base: “{item.name}” is no collation that has it as a witness.")
    if confirmed_only and isinstance(item, Text):
        raise HexaplaError(f"“{item.name}” is a text, and only the rows of a result are confirmed.")
    if level and level not in _LEVELS.get(item.kind if isinstance(item, Result) else None, ()):
        raise HexaplaError(f"“{item.name}” has no links at the level “{level}”.")
    progress.step(f"Loading {item.name}")
    with project.snapshot() as queries:
        content = queries.document(item.id) if isinstance(item, Text) else queries.linked_texts(item.id)
    if base and isinstance(content, LinkedTexts):
        content = with_base_first(content, base.id)
    if without_spelling and isinstance(content, LinkedTexts):
        parameters = {**content.result.parameters, "without_spelling": True}
        content = replace(content, result=replace(content.result, parameters=parameters))
    if level and isinstance(content, LinkedTexts):
        content = replace(content, links=[link for link in content.links if link.level is level])
    if confirmed_only and isinstance(content, LinkedTexts):
        content = replace(content, links=[link for link in content.links if link.status == Status.CONFIRMED])
        if not content.links:
            raise HexaplaError(f"No row of “{item.name}” is confirmed yet, so there is nothing to export.")

    write(content, path, format, progress.part(0.4, 1))
    if isinstance(content, LinkedTexts):
        let_go(content.links, *(document.segments for document in content.documents))
