"""Embeddings can be computed again, so they are kept in the user's cache folder and not in any project."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

# About 2 GiB of LaBSE's vectors for sentences of usual length. The oldest go first.
_MOST_ENTRIES = 60_000


class EmbeddingCache:
    """A cache that is locked, damaged or on a full disk costs time, and never fails a job."""

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("HEXAPLA_EMBEDDING_CACHE") or user_cache_path("hexapla"))

    def fetch(self, keys: Sequence[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with suppress(sqlite3.Error, OSError), self._connection() as connection:
            for key in keys:
                found.update(connection.execute("SELECT key, vectors FROM embedding WHERE key = ?", [key]))
        return found

    def store(self, entries: Mapping[bytes, bytes]) -> None:
        with suppress(sqlite3.Error, OSError), self._connection() as connection:
            connection.executemany("INSERT OR REPLACE INTO embedding VALUES (?, ?)", entries.items())
            connection.execute(
                "DELETE FROM embedding WHERE rowid <= (SELECT max(rowid) FROM embedding) - ?", [_MOST_ENTRIES]
            )

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        self._folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(self._folder / "embeddings.sqlite")) as connection, connection:
            connection.execute("PRAGMA synchronous = OFF")
            connection.execute("CREATE TABLE IF NOT EXISTS embedding (key BLOB UNIQUE, vectors BLOB)")
            yield connection
