"""The translations of one alignment: each has rows of its own, and the two sets interleave in the source's order."""

import json
from collections.abc import Iterable
from typing import Any

from workbench.model.records import SOURCE, Level, Link
from workbench.project.conditions import MAIN_ROW
from workbench.project.editor import Editor
from workbench.project.navigation import PART_OF_ROW
from workbench.project.queries import IN_LIST, Queries, id_list

_ENDS = (-1 << 63, (1 << 63) - 1)
_SOURCED = f"{MAIN_ROW} AND EXISTS (SELECT 1 FROM span WHERE link = link.id AND side = {SOURCE})"
_HOLDING = "span CROSS JOIN link ON link.id = span.link"


def ranks(queries: Queries, result: int) -> list[int]:
    """Any main sentence of the source stands in one row of each, which spares reading them all."""
    first = f"SELECT id FROM link WHERE result = ? AND {_SOURCED} ORDER BY position LIMIT 1"
    sentence = f"SELECT segment FROM span WHERE ordinal = 0 AND link = ({first})"
    found = queries.rows(f"SELECT rank FROM {_HOLDING} WHERE segment = ({sentence}) AND result = ?", result, result)
    found = found or queries.rows("SELECT DISTINCT rank FROM link WHERE result = ?", result)
    return sorted({0, *(rank for (rank,) in found)})


def text_before(queries: Queries, result: int, segment: int, rank: int | None = None) -> tuple[int, Link] | None:
    """The nearest earlier segment that is text of this translation, or of any, with its row."""
    for previous, link in queries.rows(
        f"""SELECT other.id, link.id FROM segment AS this
        CROSS JOIN segment AS other ON other.text = this.text AND other.position < this.position
        CROSS JOIN span ON span.segment = other.id CROSS JOIN link ON link.id = span.link
        WHERE this.id = ? AND result = ? AND {MAIN_ROW} AND level != '{Level.WORD}' AND rank = coalesce(?, rank)
        ORDER BY other.position DESC LIMIT 1""",
        segment,
        result,
        rank,
    ):
        return previous, queries.links_by_id([link])[0]
    return None


def rows_beside(queries: Queries, result: int, rank: int, source: Iterable[int]) -> list[int]:
    """A translation's rows on this stretch of the source, with those among and after them that have no source."""
    ((first, last),) = queries.rows(
        f"""SELECT min(position), max(position) FROM {_HOLDING}
        WHERE segment {IN_LIST} AND side = {SOURCE} AND result = ? AND rank = ? AND {MAIN_ROW}""",
        id_list(source),
        result,
        rank,
    )
    if first is None:
        return []
    before, after = _sourced_around(queries, result, rank, first, last)
    query = f"SELECT id FROM link WHERE result = ? AND rank = ? AND position >= ? AND position < ? AND {MAIN_ROW}"
    return [key for (key,) in queries.rows(query, result, rank, before if before in _ENDS else first, after)]


def volume_order(queries: Queries, result: int, text: int) -> tuple[list[int], bytes]:
    """The row and the part of each segment of the volume, in its own order."""
    ((links, parts),) = queries.rows(
        f"""SELECT json_group_array(id), json_group_array(part) FROM (SELECT link.id, {PART_OF_ROW} AS part
        FROM segment CROSS JOIN span ON span.segment = segment.id CROSS JOIN link ON link.id = span.link
        WHERE text = ? AND result = ? ORDER BY segment.position)""",
        text,
        result,
    )
    return json.loads(links), bytes(json.loads(parts))


def interleave(editor: Editor, result: int, links: Iterable[int]) -> None:
    """Puts the rows around these back in order of source and rank. No translation's own order changes."""
    if len(held := ranks(editor, result)) < 2:
        return
    ((first, last),) = editor.rows(f"SELECT min(position), max(position) FROM link WHERE id {IN_LIST}", id_list(links))
    if first is None:
        return
    bounds = [bound for rank in held for bound in _sourced_around(editor, result, rank, first, last)]
    rows = editor.rows(
        f"""SELECT id, position, rank, {MAIN_ROW}, (SELECT min(segment.position) FROM span
            CROSS JOIN segment ON segment.id = span.segment WHERE span.link = link.id AND side = {SOURCE})
        FROM link WHERE result = ? AND position BETWEEN ? AND ? ORDER BY position""",
        result,
        min(bounds),
        max(bounds),
    )
    for moved, place in zip(_by_source(rows), rows, strict=True):
        if moved is not place:
            editor.rows("UPDATE link SET position = ? WHERE id = ?", place[1], moved[0])


def _by_source(rows: list[Any]) -> list[Any]:
    """Paratext goes with the row before it, and a row without a source with the last of its translation."""
    key, reached, keys = (_ENDS[0], 0), dict[int, int](), {}
    for link, _, rank, is_main, source in rows:
        if is_main:
            reached[rank] = max(reached.get(rank, _ENDS[0]), _ENDS[0] if source is None else source)
            key = (reached[rank], rank)
        keys[link] = key
    return sorted(rows, key=lambda row: keys[row[0]])


def _sourced_around(queries: Queries, result: int, rank: int, first: int, last: int) -> tuple[int, int]:
    nearest = f"SELECT position FROM link WHERE result = ?1 AND rank = ?2 AND {_SOURCED} AND position"
    ((before, after),) = queries.rows(
        f"""SELECT coalesce(({nearest} < ?3 ORDER BY position DESC LIMIT 1), ?5),
        coalesce(({nearest} > ?4 ORDER BY position LIMIT 1), ?6)""",
        result,
        rank,
        first,
        last,
        *_ENDS,
    )
    return before, after
