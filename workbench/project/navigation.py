"""The queries by which a view finds its way through a long text or result without loading it."""

import json
import re
import sqlite3
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from enum import IntFlag

from workbench.model.records import Level, Result, Role, Status, Text
from workbench.project.conditions import DOUBTFUL, MAIN_ROW
from workbench.project.queries import IN_LIST, Queries, id_list


class RowFlag(IntFlag):
    """What an outline knows about a row."""

    NONE = 0
    CONFIRMED = 1
    DOUBTFUL = 2
    BOOKMARKED = 4
    PARATEXT = 8
    UNEVEN = 16  # not one segment from each text
    REJECTED = 32
    PASSAGE = 64


# The parts of a volume. A translation's number is its rank.
PARTS = {role: 8 + number for number, role in enumerate(Role) if role is not Role.MAIN}
_PART_CASES = " ".join(f"WHEN '{role}' THEN {part}" for role, part in PARTS.items())
PART_OF_ROW = f"CASE label {_PART_CASES} ELSE min(rank, 7) END"


class Committing(Exception):
    """Another thread is writing the file at this moment."""


@contextmanager
def without_waiting(queries: Queries) -> Iterator[Queries]:
    """One consistent state for a view to read, or Committing at once. No edit can commit meanwhile."""
    ((patience,),) = queries.rows("PRAGMA busy_timeout")
    queries.rows("PRAGMA busy_timeout = 0")
    queries.rows("SAVEPOINT viewing")
    try:
        queries.rows("PRAGMA schema_version")  # takes the lock
        yield queries
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise Committing from error
        raise
    finally:
        queries.rows("RELEASE viewing")
        queries.rows(f"PRAGMA busy_timeout = {patience}")


class Outline:
    """The ids and flags of a result's links, or of a text's segments, in order. Empty until loaded."""

    def __init__(self, item: Text | Result) -> None:
        self._owner = item.id
        self._part = f"CASE role {_PART_CASES} ELSE 0 END" if isinstance(item, Text) else PART_OF_ROW
        if isinstance(item, Text):
            self._rows, self._flags_sql = "segment WHERE +text = ?", f"(role != '{Role.MAIN}') * {RowFlag.PARATEXT}"
        else:
            width = len(item.texts)
            self._rows = "link WHERE +result = ?"
            self._flags_sql = f"""(status = '{Status.CONFIRMED}') * {RowFlag.CONFIRMED}
                + {DOUBTFUL} * {RowFlag.DOUBTFUL} + bookmarked * {RowFlag.BOOKMARKED}
                + (NOT {MAIN_ROW}) * {RowFlag.PARATEXT}
                + (SELECT count(*) != {width} OR total(1 << side) != {2**width - 1} FROM span WHERE link = link.id)
                * {RowFlag.UNEVEN}"""
        self.ids: list[int] = []
        self._flags = bytearray()
        self.parts = bytearray()
        self._positions: list[int] = []
        self._position_of: dict[int, int] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def load(self, queries: Queries) -> "Outline":
        # As four values rather than a row each: one call, during which other threads run freely.
        (columns,) = queries.rows(
            f"""SELECT json_group_array(id), json_group_array(position), json_group_array(flags),
            json_group_array(part) FROM (SELECT id, position, {self._flags_sql} AS flags, {self._part} AS part
            FROM {self._rows.replace("+", "")} ORDER BY position)""",
            self._owner,
        )
        self.ids, self._positions, flags, parts = (json.loads(column) for column in columns)
        self._flags, self.parts = bytearray(flags), bytearray(parts)
        self._position_of = dict(zip(self.ids, self._positions, strict=True))
        return self

    def patch(self, queries: Queries, changed: Collection[int]) -> None:
        """Take in rows that were added, altered, moved or deleted."""
        # The + in `_rows` makes SQLite look these few up by id instead of walking the owner's index.
        current = queries.rows(
            f"SELECT id, position, {self._flags_sql}, {self._part} FROM {self._rows} AND id {IN_LIST}",
            self._owner,
            id_list(changed),
        )
        for key in changed:
            if (index := self.index_of(key)) is not None:
                del self.ids[index], self._positions[index], self._flags[index], self.parts[index]
                del self._position_of[key]
        for key, position, flags, part in current:
            index = bisect_left(self._positions, position)
            self.ids.insert(index, key)
            self._positions.insert(index, position)
            self._flags.insert(index, flags)
            self.parts.insert(index, part)
            self._position_of[key] = position

    def index_of(self, key: int | None) -> int | None:
        if key is None or key not in self._position_of:
            return None
        return self.ids.index(key, bisect_left(self._positions, self._position_of[key]))

    def flags(self, index: int) -> RowFlag:
        return RowFlag(self._flags[index])

    def having(self, wanted: RowFlag = RowFlag.NONE, without: RowFlag = RowFlag.NONE) -> bytearray:
        """A byte for each row: 1 where it has all the `wanted` flags and none of the others."""
        required, examined = int(wanted), int(wanted | without)
        return self._flags.translate(bytes(flags & examined == required for flags in range(256)))


def next_flagged(flags: bytearray, index: int, step: int) -> int | None:
    """The nearest 1 after (step 1) or before (step -1) `index`, going round at the end."""
    onwards = (flags.find(1, index + 1), flags.find(1)) if step > 0 else (flags.rfind(1, 0, index), flags.rfind(1))
    return next((found for found in onwards if found >= 0), None)


def least_sure(queries: Queries, result: int, after: tuple[float, int] = (-1, 0)) -> tuple[float, int] | None:
    """The confidence and id of the doubtful link that follows `after`, least sure first."""
    found = queries.rows(
        f"""SELECT coalesce(confidence, 0) AS sure, id FROM link
        WHERE result = ? AND {DOUBTFUL} AND (sure, id) > (?, ?) ORDER BY sure, id LIMIT 1""",
        result,
        *after,
    )
    return found[0] if found else None


def links_holding(queries: Queries, result: int, segments: Iterable[int]) -> list[int]:
    """Word links aside."""
    sql = f"""SELECT link FROM span CROSS JOIN link ON link.id = link
        WHERE segment {IN_LIST} AND result = ? AND level != '{Level.WORD}'"""
    return [link for (link,) in queries.rows(sql, id_list(segments), result)]


def contents_after(queries: Queries, text: int, position: float, count: int) -> list[tuple[int, int, str]]:
    """The position, id and content of the next few segments."""
    sql = "SELECT position, id, content FROM segment WHERE text = ? AND position > ? ORDER BY position LIMIT ?"
    return queries.rows(sql, text, position, count)


def first_cited(queries: Queries, text: int, citation: str) -> int | None:
    """The first segment at this citation or within it: "3" finds 3.1 and 3a, but not 30."""
    found = queries.rows(
        """SELECT id FROM segment WHERE text = ? AND citation LIKE ? ESCAPE '\\'
        AND substr(citation, ?, 1) NOT GLOB '[0-9]' ORDER BY position LIMIT 1""",
        text,
        _beginning(citation),
        len(citation) + 1,
    )
    return int(found[0][0]) if found else None


def segments_cited(queries: Queries, text: int, citation: str) -> list[int]:
    rows = queries.rows("SELECT id FROM segment WHERE text = ? AND citation = ? ORDER BY position", text, citation)
    return [key for (key,) in rows]


def citations_under(queries: Queries, text: int, prefix: str) -> dict[str, int]:
    """Each citation of the main text that begins so, with its last segment."""
    sql = (
        "SELECT citation, id FROM segment WHERE text = ? AND role = ? AND citation LIKE ? ESCAPE '\\' ORDER BY position"
    )
    return dict(queries.rows(sql, text, Role.MAIN.value, _beginning(prefix)))


def _beginning(prefix: str) -> str:
    return re.sub(r"[%_\\]", r"\\\g<0>", prefix) + "%"
