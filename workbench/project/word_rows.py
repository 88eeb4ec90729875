"""The links of a tagging as plain rows, which load several times faster than records."""

from collections.abc import Iterable
from typing import Any

from workbench.model.records import Status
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


def numbered_texts(queries: Queries) -> set[int]:
    """Those with a Strong's number somewhere near their start."""
    opening = f"SELECT id FROM segment WHERE text = text.id ORDER BY position LIMIT {_OPENING}"
    numbered = f"SELECT 1 FROM annotation WHERE segment IN ({opening}) AND json_extract(attributes, '$.strong') != ''"
    return {key for (key,) in queries.rows(f"SELECT id FROM text WHERE EXISTS ({numbered})")}
