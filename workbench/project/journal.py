"""Undo for any SQL: temporary triggers keep the state that each row had before a step first touched it."""

from dataclasses import dataclass

from sqlite_utils import Database

# Past this many records, reloading a view is quicker than patching it.
MOST_LISTED = 2000


@dataclass(frozen=True)
class Change:
    """What one edit, undo or redo touched: added, altered and deleted records alike."""

    description: str
    library: bool  # the record of a text or a result
    segments: frozenset[int]
    links: frozenset[int]
    everything: bool  # too much to list
    annotated: frozenset[int] = frozenset()  # segments whose annotations changed
    unlinked: frozenset[int] = frozenset()  # segments that the changed links touched before


class Journal:
    """Lives in the connection's temporary database, so it takes no room in memory or in the project file."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._keys = {table.name: table.pks for table in database.tables}
        self._columns = {table.name: list(table.columns_dict) for table in database.tables}
        self._last_step = 0
        database.executescript(
            "CREATE TEMP TABLE journal (step INTEGER); INSERT INTO journal VALUES (0);"
            + "".join(map(self._logging_statements, self._keys))
        )

    def begin_step(self) -> int:
        self._last_step += 1
        self._database.execute("UPDATE journal SET step = ?", [self._last_step])
        return self._last_step

    def revert(self, step: int) -> None:
        """Put back what `step` changed. This is journalled too, which gives redo."""
        for table, key_columns in self._keys.items():
            keys, columns = ", ".join(key_columns), ", ".join(self._columns[table])
            logged = f"FROM before_{table} WHERE step = ?"
            self._database.execute(f"DELETE FROM {table} WHERE ({keys}) IN (SELECT {keys} {logged})", [step])
            self._database.execute(f"INSERT INTO {table} SELECT {columns} {logged} AND existed", [step])
        self.forget(step)

    def forget(self, step: int) -> None:
        for table in self._keys:
            self._database.execute(f"DELETE FROM before_{table} WHERE step = ?", [step])

    def change(self, step: int, description: str) -> Change | None:
        """None if the step wrote nothing."""
        touched = {
            table: self._database.execute(
                f"SELECT {keys[0]} FROM before_{table} WHERE step = ? LIMIT {MOST_LISTED + 1}", [step]
            ).fetchall()
            for table, keys in self._keys.items()
        }
        if not any(touched.values()):
            return None
        annotated = self._segments(
            """SELECT segment FROM before_annotation WHERE step = :step AND existed
            UNION ALL SELECT now.segment FROM before_annotation AS logged CROSS JOIN annotation AS now USING (id)
            WHERE step = :step""",
            step,
        )
        return Change(
            description,
            library=bool(touched["text"] or touched["result"]),
            segments=frozenset(key for (key,) in touched["segment"]),
            links=frozenset(key for (key,) in touched["link"]),
            everything=max(len(touched["segment"]), len(touched["link"]), len(annotated)) > MOST_LISTED,
            annotated=annotated,
            unlinked=self._segments("SELECT segment FROM before_span WHERE step = :step AND existed", step),
        )

    def _segments(self, query: str, step: int) -> frozenset[int]:
        limited = f"SELECT DISTINCT segment FROM ({query}) LIMIT {MOST_LISTED + 1}"
        return frozenset(key for (key,) in self._database.execute(limited, {"step": step}).fetchall())

    def _logging_statements(self, table: str) -> str:
        def log(names: list[str], row: str, existed: bool) -> str:
            values = ", ".join(f"{row}.{name}" for name in names)
            return f"""BEGIN
                INSERT INTO before_{table} (step, existed, {", ".join(names)})
                VALUES ((SELECT step FROM journal), {existed}, {values}) ON CONFLICT DO NOTHING;
            END;"""

        keys, columns = self._keys[table], self._columns[table]
        return f"""
            CREATE TEMP TABLE before_{table} (
                step INTEGER, existed INTEGER, {", ".join(columns)}, PRIMARY KEY (step, {", ".join(keys)})
            ) WITHOUT ROWID;
            CREATE TEMP TRIGGER {table}_inserted AFTER INSERT ON main.{table} {log(keys, "new", False)}
            CREATE TEMP TRIGGER {table}_updated AFTER UPDATE ON main.{table} {log(columns, "old", True)}
            CREATE TEMP TRIGGER {table}_deleted AFTER DELETE ON main.{table} {log(columns, "old", True)}
        """
