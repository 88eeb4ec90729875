"""Writing the words of a treebank or corpus into a flow."""

from collections.abc import Mapping
from functools import lru_cache

from workbench.model.flow import Flow
from workbench.model.tokens import TOKEN


def mark_token(flow: Flow, start: int, **attributes: str | None) -> None:
    """Mark what was written since `start` as a token. “_” is the usual sign for no value."""
    flow.span(start, TOKEN, _shared(**attributes))


@lru_cache(maxsize=2**15)
def _shared(**attributes: str | None) -> Mapping[str, str]:
    """Tokens that are tagged alike share one record, which is stored and encoded once."""
    return {name: value for name, value in attributes.items() if value and value != "_"}


def reference(label: str) -> str:
    """“MARK_15.1” and “MARK 15.1” give “Mark.15.1”."""
    book, _, place = label.strip().replace("_", " ").rpartition(" ")
    return f"{book.title()}.{place}" if book.isupper() else label.strip()
