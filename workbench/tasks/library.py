"""The texts and results of a project: finding, describing, renaming and deleting them."""

from dataclasses import replace

from workbench.model.errors import HexaplaError
from workbench.model.records import Result, Text
from workbench.project.counts import row_counts, segment_count
from workbench.project.file import Project
from workbench.project.queries import Queries


def contents(queries: Queries) -> list[Text | Result]:
    return [*queries.texts(), *queries.results()]


def lookup(queries: Queries, name: str) -> Text | Result:
    if item := queries.named(name):
        return item
    names = ", ".join(f"“{item.name}”" for item in contents(queries)) or "nothing yet"
    raise HexaplaError(f"The project has nothing named “{name}”. It holds {names}.")


def lookup_text(queries: Queries, name: str) -> Text:
    item = lookup(queries, name)
    if not isinstance(item, Text):
        raise HexaplaError(f"“{item.name}” is not a text but the result of comparing texts.")
    return item


def rename(project: Project, item: Text | Result, name: str) -> None:
    with project.edit(f"Rename “{item.name}”") as editor:
        if isinstance(item, Text):
            editor.put_text(replace(editor.text(item.id), name=name.strip()))
        else:
            editor.put_result(replace(editor.result(item.id), name=name.strip()))


def update_text(project: Project, text: Text) -> None:
    """Store what the user has changed of a text's name, language, siglum and so on."""
    with project.edit(f"Change the details of “{text.name}”") as editor:
        if editor.text(text.id) != text:
            editor.put_text(replace(text, name=text.name.strip()))


def delete(project: Project, item: Text | Result) -> None:
    """A text takes the results that link it along."""
    with project.edit(f"Delete “{item.name}”") as editor:
        if isinstance(item, Text):
            editor.delete_text(item.id)
        else:
            editor.delete_result(item.id)


def summary(queries: Queries, item: Text | Result) -> str:
    if isinstance(item, Text):
        return counted(segment_count(queries, item.id), "segment")
    counts = row_counts(queries, item.id)
    percent = 100 * counts.confirmed // max(counts.rows - counts.paratext, 1)  # rounded down: 100% means all
    return f"{counted(counts.rows, 'row')}, {percent}% confirmed, {counts.doubtful:,} doubtful"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
