"""How much a text or a result holds."""

from typing import NamedTuple

from workbench.model.records import Status
from workbench.project.conditions import DOUBTFUL, MAIN_ROW
from workbench.project.queries import Queries


class RowCounts(NamedTuple):
    rows: int
    paratext: int
    confirmed: int  # of the rows that are not paratext
    doubtful: int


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
