"""The rows of a result that links words, and the queries by which the interlinear finds its way among them."""

from collections.abc import Iterable

from workbench.model.records import Level, Result, Role, Status, Text
from workbench.model.tokens import TOKEN
from workbench.project.conditions import DOUBTFUL, MAIN_ROW
from workbench.project.navigation import Outline, RowFlag
from workbench.project.queries import IN_LIST, Queries, id_list


class MainOutline(Outline):
    """A text without its headings and notes."""

    def __init__(self, text: Text | Result) -> None:
        super().__init__(text)
        self._rows = f"segment WHERE role = '{Role.MAIN}' AND +text = ?"


class WordOutline(Outline):
    """A row is doubtful if any link in it is, and confirmed if it and all of them are."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self._rows = f"link WHERE level = '{Level.SEGMENT}' AND +result = ?"
        self._flags_sql = f"""bookmarked * {RowFlag.BOOKMARKED} + (NOT {MAIN_ROW}) * {RowFlag.PARATEXT} + coalesce((
            SELECT max({DOUBTFUL}) * {RowFlag.DOUBTFUL} + min(status = '{Status.CONFIRMED}') * {RowFlag.CONFIRMED}
            FROM span AS own CROSS JOIN span AS held ON held.segment = own.segment AND held.ordinal = 0
            CROSS JOIN link AS within ON within.id = held.link
            WHERE own.link = link.id AND within.result = link.result AND status != '{Status.REJECTED}'), 0)"""


def segments_under(queries: Queries, links: Iterable[int]) -> set[int]:
    return {segment for (segment,) in queries.rows(f"SELECT segment FROM span WHERE link {IN_LIST}", id_list(links))}


def numbers_like(queries: Queries, segments: Iterable[int], part: str) -> list[tuple[int, str]]:
    """The segment and the Strong's numbers of each token whose tags contain `part`."""
    return queries.rows(
        f"""SELECT segment, coalesce(json_extract(attributes, '$.strong'), '') FROM annotation
        WHERE segment {IN_LIST} AND kind = '{TOKEN}' AND instr(attributes, ?)""",
        id_list(segments),
        part,
    )
