"""Finds a lexicon's entries."""

from workbench.project.queries import Queries


def segments_cited(queries: Queries, text: int, citation: str) -> list[int]:
    rows = queries.rows("SELECT id FROM segment WHERE text = ? AND citation = ? ORDER BY position", text, citation)
    return [key for (key,) in rows]
