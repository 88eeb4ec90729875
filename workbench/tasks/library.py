"""The texts and results of a project: finding, describing, renaming and deleting them."""

from dataclasses import replace

from workbench.engines.retrieval.hits import CONVINCING
from workbench.model.errors import HexaplaError
from workbench.model.lexicon import is_lexicon
from workbench.model.records import Result, ResultKind, Text
from workbench.project.counts import (
    column_counts,
    hit_counts,
    row_counts,
    segment_count,
    translation_count,
    word_counts,
)
from workbench.project.file import Project
from workbench.project.navigation import Outline, RowFlag
from workbench.project.queries import Queries


def contents(queries: Queries) -> list[Text | Result]:
    return [*queries.texts(), *queries.results()]


def lookup(queries: Queries, name: str) -> Text | Result:
    # No keyboard has the sign that joins the texts' names in an alignment's.
    if item := queries.named(name) or queries.named(name.replace("||", "‖")):
        return item
    names = ", ".join(f"“{item.name}”" for item in contents(queries)) or "nothing yet"
    raise HexaplaError(f"The project has nothing named “{name}”. It holds {names}.")


def lookup_text(queries: Queries, name: str) -> Text:
    item = lookup(queries, name)
    if not isinstance(item, Text):
        raise HexaplaError(f"“{item.name}” is not a text but the result of comparing texts.")
    return item


def lookup_result(queries: Queries, name: str) -> Result:
    item = lookup(queries, name)
    if not isinstance(item, Result):
        raise HexaplaError(f"“{item.name}” is a text, not the result of comparing texts.")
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
    if isinstance(item, Text) and item.is_bible:
        return counted(Outline(item).load(queries).having(without=RowFlag.PARATEXT).count(1), "verse")
    if isinstance(item, Text):
        return counted(segment_count(queries, item.id), "headword" if is_lexicon(item) else "segment")
    if item.kind is ResultKind.RETRIEVAL:
        passages, hits, weak, accepted, rejected = hit_counts(queries, item.id, CONVINCING)
        decided = [
            f"{number:,} {verdict}" for number, verdict in ((accepted, "accepted"), (rejected, "rejected")) if number
        ]
        listed = counted(hits - weak, "hit") + f" and {weak:,} weak" * bool(weak)
        return ", ".join([counted(passages, "passage"), listed, *decided])
    if item.kind is ResultKind.COLLATION:
        columns, variants, pinned = column_counts(queries, item.id)
        return (
            f"{len(item.texts)} witnesses, {counted(columns, 'column')}, {variants:,} with variants, {pinned:,} pinned"
        )
    count, noun = (word_counts, "word link") if item.kind is ResultKind.WORDS else (row_counts, "row")
    counts = count(queries, item.id)
    share = counts.confirmed / max(counts.rows - counts.paratext, 1)
    translations = translation_count(queries, item.id) if item.kind is ResultKind.ALIGNMENT else 1
    size = counted(counts.rows, noun) + f" in {translations} translations" * (translations > 1)
    return f"{size}, {percent(share)} confirmed, {counts.doubtful:,} doubtful"


def percent(share: float | None) -> str:
    """Rounded down, so that 100% means all; and 0% means none."""
    if share is None:
        return ""
    whole = int(share * 100 + 1e-9)
    return "<1%" if share > 0 and not whole else f"{whole}%"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
