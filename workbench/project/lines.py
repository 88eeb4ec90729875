"""In which line or section some words stand."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace

from workbench.model.lines import CITING_KINDS, citation_at
from workbench.model.records import Annotation, Role, Segment, Span
from workbench.project.queries import IN_LIST, Queries, id_list

_LOOKED_BACK = 8  # segments that may begin on one line


class CitedSegments:
    """Gives the segment of a span with the citation of the line on which the span begins."""

    def __init__(self, queries: Queries, ids: Collection[int]) -> None:
        self.by_id = queries.segments_by_id(ids)
        self._marks: dict[int, list[Annotation]] = defaultdict(list)
        sql = f"""SELECT segment, start, kind, attributes FROM annotation
            WHERE segment {IN_LIST} AND kind IN {CITING_KINDS}"""
        for segment, start, kind, attributes in queries.rows(sql, id_list(ids)):
            self._marks[segment].append(Annotation(segment, start, start, kind, json.loads(attributes)))

    def at(self, span: Span) -> Segment:
        segment, marks = self.by_id[span.segment], self._marks.get(span.segment)
        return replace(segment, citation=citation_at(segment, marks, span.start)) if marks else segment


def line_facsimiles(queries: Queries, span: Span) -> list[str]:
    """The `facs` of each line that holds part of the span. A note stands on no line of the main text."""
    breaks = queries.rows(
        f"""SELECT near.id = ?1 AND start > ?2, attributes ->> 'facs' FROM (
            SELECT other.id, other.position FROM segment AS own JOIN segment AS other ON other.text = own.text
            WHERE own.id = ?1 AND own.role NOT IN ('{Role.NOTE}', '{Role.MARGIN}') AND other.position <= own.position
            ORDER BY other.position DESC LIMIT {_LOOKED_BACK}
        ) AS near JOIN annotation ON segment = near.id
        WHERE kind = 'lb' AND (near.id != ?1 OR start <= ?2 OR start < coalesce(?3, start + 1))
        ORDER BY near.position, start, annotation.id""",
        *span,
    )
    first = max(sum(not is_inside for is_inside, _ in breaks) - 1, 0)
    return [str(facs) for _, facs in breaks[first:] if facs]
