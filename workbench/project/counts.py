"""How much a text or a result holds."""

from typing import NamedTuple

from workbench.model.records import Level, Status
from workbench.project.conditions import DOUBTFUL, HEEDED, JUDGED, MAIN_ROW, PASSAGE, weak_hit
from workbench.project.queries import Queries


class RowCounts(NamedTuple):
    rows: int
    paratext: int
    confirmed: int  # of the rows that are not paratext
    doubtful: int


class HitCounts(NamedTuple):
    passages: int
    hits: int
    weak: int  # of the hits, those that are listed only on request
    accepted: int
    rejected: int


def segment_count(queries: Queries, text: int) -> int:
    return int(queries.rows("SELECT count(*) FROM segment WHERE text = ?", text)[0][0])


def row_counts(queries: Queries, result: int) -> RowCounts:
    (counts,) = queries.rows(
        f"""SELECT count(*), count(*) FILTER (WHERE NOT {MAIN_ROW}),
            count(*) FILTER (WHERE status = '{Status.CONFIRMED}' AND {MAIN_ROW}),
            count(*) FILTER (WHERE {DOUBTFUL})
        FROM link WHERE result = ?""",
        result,
    )
    return RowCounts(*counts)


def translation_count(queries: Queries, result: int) -> int:
    return int(queries.rows(f"SELECT count(DISTINCT rank) FROM link WHERE result = ? AND {MAIN_ROW}", result)[0][0])


def word_counts(queries: Queries, result: int) -> RowCounts:
    """Of the word links that are not rejected."""
    (counts,) = queries.rows(
        f"""SELECT count(*), 0,
            count(*) FILTER (WHERE status = '{Status.CONFIRMED}'), count(*) FILTER (WHERE {DOUBTFUL})
        FROM link WHERE result = ? AND level = '{Level.WORD}' AND status != '{Status.REJECTED}'""",
        result,
    )
    return RowCounts(*counts)


def hit_counts(queries: Queries, result: int, convincing: float) -> HitCounts:
    (counts,) = queries.rows(
        f"""SELECT count(*) FILTER (WHERE {PASSAGE}), count(*) FILTER (WHERE NOT {PASSAGE}),
            count(*) FILTER (WHERE {weak_hit(convincing)} AND NOT {HEEDED}),
            count(*) FILTER (WHERE status = '{Status.CONFIRMED}'), count(*) FILTER (WHERE status = '{Status.REJECTED}')
        FROM link WHERE result = ?""",
        result,
    )
    return HitCounts(*counts)


def column_counts(queries: Queries, result: int) -> tuple[int, int, int]:
    """Of a collation: all its columns, those with a variant, and those that are pinned."""
    ((columns, variants, pinned),) = queries.rows(
        f"""SELECT count(*), count(*) FILTER (WHERE label != ''), count(*) FILTER (WHERE {JUDGED} OR author != '')
        FROM link WHERE result = ?""",
        result,
    )
    return columns, variants, pinned
