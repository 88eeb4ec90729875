"""The queries by which a view finds its way through a collation without loading it."""

import json
from collections.abc import Collection, Iterable

from workbench.model.records import Result, Span, Status
from workbench.model.variants import Variant
from workbench.project.conditions import DOUBTFUL
from workbench.project.navigation import Outline, RowFlag
from workbench.project.queries import Queries

_CODES = {variant: code for code, variant in enumerate(Variant, 1)}


class ColumnOutline(Outline):
    """A pinned column counts as confirmed, and a column's part is its class, as `class_against` the base has it."""

    def __init__(self, result: Result, base: int) -> None:
        super().__init__(result)
        pinned = f"(status = '{Status.CONFIRMED}' OR author != '')"
        self._flags_sql = (
            f"{pinned} * {RowFlag.CONFIRMED} + {DOUBTFUL} * {RowFlag.DOUBTFUL} + bookmarked * {RowFlag.BOOKMARKED}"
        )
        cases = " ".join(f"WHEN '{variant}' THEN {code}" for variant, code in _CODES.items())
        own = f"SELECT 1 FROM span WHERE link = link.id AND side = {base:d}"
        self._part = f"""CASE WHEN label NOT IN ('{Variant.ADDITION}', '{Variant.OMISSION}')
            OR (SELECT count(DISTINCT side) FROM span WHERE link = link.id) = {len(result.texts)}
            OR EXISTS ({own} AND start = end) THEN CASE label {cases} ELSE 0 END
            WHEN EXISTS ({own}) THEN {_CODES[Variant.OMISSION]} ELSE {_CODES[Variant.ADDITION]} END"""

    def of_class(self, variants: Collection[Variant]) -> bytearray:
        codes = {_CODES[variant] for variant in variants}
        return self.parts.translate(bytes(code in codes for code in range(256)))


def columns_at(queries: Queries, result: int, points: Iterable[tuple[int, int]]) -> list[int]:
    """For each segment and offset, the column of the word that stands there or next."""
    sql = """SELECT (SELECT link FROM span CROSS JOIN link ON link.id = link
        WHERE segment = value ->> 0 AND end > value ->> 1 AND end > start AND result = ? ORDER BY start LIMIT 1)
        FROM json_each(?)"""
    return [link for (link,) in queries.rows(sql, result, json.dumps(list(points))) if link is not None]


def point_near(queries: Queries, result: int, column: int, side: int) -> Span | None:
    """Where a witness breaks off before this column or, failing that, where it begins."""
    for point, comparison, order in (("end", "<", "DESC"), ("start", ">", "ASC")):
        for segment, offset in queries.rows(
            f"""SELECT segment, {point} FROM link CROSS JOIN span ON link = link.id WHERE result = ? AND side = ?
            AND position {comparison} (SELECT position FROM link WHERE id = ?)
            ORDER BY position {order}, ordinal {order} LIMIT 1""",
            result,
            side,
            column,
        ):
            return Span(segment, offset, offset)
    return None
