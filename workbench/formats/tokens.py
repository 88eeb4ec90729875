"""Writing the words of a treebank or corpus into a flow."""

from workbench.model.flow import Flow
from workbench.model.tokens import TOKEN


def mark_token(flow: Flow, start: int, **attributes: str | None) -> None:
    """Mark what was written since `start` as a token. “_” is the usual sign for no value."""
    flow.span(start, TOKEN, {name: value for name, value in attributes.items() if value and value != "_"})


def reference(label: str) -> str:
    """“MARK_15.1” and “MARK 15.1” give “Mark.15.1”."""
    book, _, place = label.strip().replace("_", " ").rpartition(" ")
    return f"{book.title()}.{place}" if book.isupper() else label.strip()
