"""Reads and writes a tagging's links in bulk. Plain rows load several times faster than records."""

from collections.abc import Iterable, Sequence
from typing import Any

from workbench.model.records import Link, Role, Status
from workbench.project.editor import Editor
from workbench.project.queries import IN_LIST, Queries, id_list

_OPENING = 500  # segments


def spans_in_force(queries: Queries, result: int, links: Iterable[int] | None = None) -> list[Any]:
    """(link, level, status, confidence, side, segment, start, end), a link's spans together. None are rejected."""
    # The plus keeps SQLite from walking the whole result by its index.
    chosen = "result = ?" if links is None else f"+result = ? AND id {IN_LIST}"
    return queries.rows(
        f"""SELECT id, level, status, confidence, side, segment, start, end FROM link CROSS JOIN span ON link = id
        WHERE {chosen} AND status != '{Status.REJECTED}'""",
        result,
        *([] if links is None else [id_list(links)]),
    )


def replace_links(editor: Editor, result: int, before: Iterable[Link], after: Sequence[Link]) -> None:
    """Links that stay keep their places, and new ones come last."""
    old = {link.id: link for link in before}
    editor.update_links([link for link in after if old.get(link.id, link) != link])
    if new := [link for link in after if link.id not in old]:
        last = editor.rows("SELECT id FROM link WHERE result = ? ORDER BY position DESC LIMIT 1", result)
        editor.insert_links(result, new, after=last[0][0] if last else None)
    editor.delete_links(old.keys() - {link.id for link in after})


def numbered_texts(queries: Queries) -> set[int]:
    """Those with a Strong's number somewhere near their start."""
    opening = f"SELECT id FROM segment WHERE text = text.id ORDER BY position LIMIT {_OPENING}"
    numbered = f"SELECT 1 FROM annotation WHERE segment IN ({opening}) AND json_extract(attributes, '$.strong') != ''"
    return {key for (key,) in queries.rows(f"SELECT id FROM text WHERE EXISTS ({numbered})")}


def verse_citations(queries: Queries, text: int) -> list[str]:
    """Of the main segments that have words, in order."""
    sql = "SELECT citation FROM segment WHERE text = ? AND role = ? AND content != '' ORDER BY position"
    return [citation for (citation,) in queries.rows(sql, text, Role.MAIN.value)]
