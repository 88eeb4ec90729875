"""What the view of a retrieval reads: which links to list, where they stand, and the words around them."""

import json
import math
from collections.abc import Sequence

from workbench.model.records import Level, Link, Result, Role, Span, Status
from workbench.project.conditions import HEEDED, PASSAGE, weak_hit
from workbench.project.navigation import Outline, RowFlag
from workbench.project.neighbours import segment_beside
from workbench.project.queries import IDS_AT_ONCE, IN_LIST, Queries, id_list


class HitOutline(Outline):
    """Leaves out the weak hits unless asked, but never one that a person has judged or written a note on."""

    def __init__(self, result: Result, convincing: float, with_weak: bool) -> None:
        super().__init__(result)
        weak = weak_hit(convincing)
        if not with_weak:
            self._rows += f" AND (NOT {weak} OR {HEEDED})"
        self._flags_sql = f"""(status = '{Status.CONFIRMED}') * {RowFlag.CONFIRMED} + {PASSAGE} * {RowFlag.PASSAGE}
            + (status = '{Status.REJECTED}') * {RowFlag.REJECTED}
            + ({weak} OR status = '{Status.NEEDS_REVIEW}') * {RowFlag.DOUBTFUL}"""


def abridged_links(queries: Queries, result: Result, ids: Sequence[int]) -> list[Link]:
    """Of a passage, which may be a whole book, only the first and last segment of each side."""
    sql = f"SELECT id, confidence, status, author, note, score FROM link WHERE id {IN_LIST} AND {PASSAGE}"
    passages = {}
    for key, confidence, status, author, note, score in queries.rows(sql, id_list(ids)):
        sides: list[tuple[Span, ...]] = [()] * len(result.texts)
        for end in ("min", "max"):
            ends = f"SELECT side, segment, {end}(ordinal) FROM span WHERE link = ? GROUP BY side"
            for side, segment, _ in queries.rows(ends, key):
                sides[side] += () if Span(segment) in sides[side] else (Span(segment),)
        passages[key] = Link(
            tuple(sides), Level.PASSAGE, "", confidence, Status(status), author, note, score=score, id=key
        )
    return [*passages.values(), *queries.links_by_id(key for key in ids if key not in passages)]


def content_beside(queries: Queries, segment: int, step: int) -> str:
    """The main text's segment before (-1) or after (1) this one."""
    beside = segment_beside(queries, segment, before=step < 0, role=Role.MAIN)
    return beside.content if beside else ""


def end_segments(queries: Queries, links: Sequence[int], *, last: bool = False) -> list[list[int]]:
    """Where each link begins, or ends: its segments in the query, and those in the corpus. 0 stands for none."""
    one = f"FROM span WHERE link = value AND {{}} ORDER BY ordinal {'DESC' if last else 'ASC'} LIMIT 1"
    columns = (f"json_group_array(coalesce((SELECT segment {one.format(side)}), 0))" for side in ("side = 0", "side"))
    (found,) = queries.rows(f"SELECT {', '.join(columns)} FROM json_each(?)", id_list(links))
    return [json.loads(column) for column in found]


def cited_segments(queries: Queries, text: int) -> tuple[list[int], list[str]]:
    """The ids and the citations of a text's segments, in order."""
    ids: list[int] = []
    citations: list[str] = []
    reached: float | None = -math.inf
    while reached is not None:
        ((keys, cited, reached),) = queries.rows(
            f"""SELECT json_group_array(id), json_group_array(citation), max(position) FROM (
                SELECT id, citation, position FROM segment
                WHERE text = ? AND position > ? ORDER BY position LIMIT {IDS_AT_ONCE})""",
            text,
            reached,
        )
        ids += json.loads(keys)
        citations += json.loads(cited)
    return ids, citations
