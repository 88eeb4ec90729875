"""Freeing a million records at once holds the GIL for a tenth of a second, which the window would feel."""

from collections.abc import Collection

_RECORDS_AT_ONCE = 5000


def let_go(*collections: Collection[object]) -> None:
    """Empty these, a little at a time. The caller must be their only user."""
    for collection in collections:
        if isinstance(collection, list):
            while collection:
                del collection[-_RECORDS_AT_ONCE:]
        elif isinstance(collection, set | dict):
            collection.clear()
