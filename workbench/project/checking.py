"""Whether a file holds only what Hexapla writes. Anyone may have made it."""

import json
import re
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from workbench.model.progress import SILENT, Progress
from workbench.model.records import Level, Role, Status
from workbench.project.faults import DamagedError
from workbench.project.queries import Queries
from workbench.project.schema import SCHEMA

_STRUCTURE = "SELECT type, name, tbl_name, sql FROM main.sqlite_schema"
# A model is recorded by its name. A path could lead to anything, even to a server.
_PATH = re.compile(r"^(?:~[^/]*)?/|^[A-Za-z]:/|\\|(?:^|/)\.\.(?:/|$)|\x00")
_METADATA: Mapping[str, Any] = {"folding rules": str, "author": str, "title": str}
_PARAMETERS: Mapping[str, Any] = {
    "alignment": int,
    "translation": int,
    "top": int,
    "options": dict,
    "profiles": list,
    "rules": dict,
}
_ID_LISTS = ("references", "segments")


def _among(values: Iterable[str]) -> str:
    return "(" + ", ".join(f"'{value}'" for value in values) + ")"


# What is wrong, and the rows of which it is true.
_MALFORMED = {
    "its pages are out of order": "pragma_quick_check(1) WHERE quick_check != 'ok'",
    "a record points at one that is missing": "pragma_foreign_key_check",
    "a segment is malformed": f"segment WHERE role NOT IN {_among(Role)} OR anchor_offset < 0",
    "an annotation is malformed": """annotation WHERE start < 0 OR end < start OR CASE WHEN json_valid(attributes)
        THEN json_type(attributes) != 'object' OR EXISTS (SELECT 1 FROM json_each(attributes) WHERE type != 'text')
        ELSE 1 END""",
    "a link is malformed": f"link WHERE level NOT IN {_among(Level)} OR status NOT IN {_among(Status)} OR rank < 0",
    "a link points outside its texts": """span
        CROSS JOIN link ON link.id = span.link CROSS JOIN segment ON segment.id = span.segment
        LEFT JOIN result_text AS own ON (own.result, own.side) = (link.result, span.side)
        WHERE own.text IS NOT segment.text OR span.start < 0 OR span.end < span.start""",
}


def check_structure(database: Database, path: Path) -> None:
    """Comes before any other query: a trigger or a view is code that reading or writing would run."""
    if _structure(database.conn) != _own_structure():
        raise _damaged(path, "its tables are not those that Hexapla makes")


def check_library(database: Database, path: Path) -> None:
    """The texts' and results' own records. Quick, whatever the project's size."""
    queries = Queries(database)
    try:
        texts, results = queries.texts(), queries.results()
        json.dumps([[text.metadata for text in texts], [r.parameters for r in results]], ensure_ascii=False).encode()
    except (ValueError, TypeError, RecursionError) as error:
        raise _damaged(path, "the record of a text or result is malformed") from error
    if not all(_fits(text.metadata, _METADATA) for text in texts):
        raise _damaged(path, "the record of a text is malformed")
    known = {text.id for text in texts}
    gaps = queries.rows("SELECT 1 FROM result_text GROUP BY result HAVING min(side) != 0 OR max(side) != count(*) - 1")
    for result in results:
        linked = result.texts and known.issuperset(result.texts) and not gaps
        if not (linked and _are_parameters(result.parameters)) or _PATH.search(result.model):
            raise _damaged(path, "the record of a result is malformed")


def check_records(database: Database, path: Path, progress: Progress = SILENT) -> None:
    """Reads the whole file."""
    for number, (fault, rows) in enumerate(_MALFORMED.items()):
        progress.step(f"Checking {path.name}", number / len(_MALFORMED))
        if database.conn.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchall():
            raise _damaged(path, fault)


def _damaged(path: Path, fault: str) -> DamagedError:
    return DamagedError(path, f"is damaged, or was changed by another program: {fault}.")


def _fits(record: object, types: Mapping[str, Any]) -> bool:
    return isinstance(record, dict) and all(isinstance(record[key], types[key]) for key in types.keys() & record)


def _are_parameters(parameters: Mapping[str, Any]) -> bool:
    return _fits(parameters, {**_PARAMETERS, **dict.fromkeys(_ID_LISTS, list)}) and all(
        isinstance(key, int) for name in _ID_LISTS for key in parameters.get(name, ())
    )


def _structure(connection: sqlite3.Connection) -> set[tuple[str, ...]]:
    return {tuple(" ".join(str(part).split()) for part in row) for row in connection.execute(_STRUCTURE).fetchall()}


@cache
def _own_structure() -> set[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(SCHEMA)
        return _structure(connection)
