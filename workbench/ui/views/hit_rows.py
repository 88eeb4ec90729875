"""Makes a row of two cells from a retrieval's link: the query, and the match among the words around it."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engines.retrieval.hits import CONVINCING
from workbench.model.lines import cited_range
from workbench.model.records import Level, Link, Result, Role, Segment, Side, Span, Text
from workbench.project import hit_lists
from workbench.project.lines import CitedSegments
from workbench.project.navigation import Outline
from workbench.project.queries import Queries
from workbench.ui.views.row_store import Row, RowStore

# In characters.
_CONTEXT = 14
_INCIPIT = 32


class HitStore(RowStore):
    weak = False

    def show_weak(self, weak: bool) -> None:
        self.weak = weak
        self._load()

    def _new_outline(self) -> Outline:
        assert isinstance(self._item, Result)
        return hit_lists.HitOutline(self._item, CONVINCING, self.weak)

    def _fetch(self, queries: Queries, ids: Sequence[int]) -> list[Row]:
        result = self._session.results.get(self._item.id)
        if not result:
            return []
        texts = [self._session.texts[key] for key in result.texts]
        return [hit_row(queries, link, texts) for link in hit_lists.abridged_links(queries, result, ids)]


def hit_row(queries: Queries, link: Link, texts: Sequence[Text]) -> Row:
    """Its segments are excerpts, each under the id of the segment in which it begins."""
    segments = CitedSegments(queries, link.segments)
    found = next((side for side in range(1, len(texts)) if link.sides[side]), 1)
    cells: list[list[Segment]] = [[], []]
    focus = {}
    for column, side in enumerate((link.sides[0], link.sides[found])):
        if not (quoted := [segments.at(span) for span in side if span.segment in segments.by_id]):
            continue
        first, last = quoted[0], quoted[-1]
        content, citation = " ".join(segment.content for segment in quoted), first.citation
        if link.level == Level.PASSAGE:
            content = f"{_head(first.content, _INCIPIT)} … {_tail(last.content, _INCIPIT)}" if side[1:] else content
            citation = cited_range([citation, segments.at(Span(last.id, len(last.content) - 1)).citation])
        elif column:
            content, focus[column] = _in_context(queries, side, content, len(last.content))
        cells[column].append(replace(first, content=content, citation=citation, role=Role.MAIN, starts_paragraph=False))
    return Row(link.id, cells, {}, {}, link, (texts[0], texts[found]), focus)


def _in_context(queries: Queries, side: Side, content: str, last_length: int) -> tuple[str, tuple[int, int]]:
    start, end = side[0].start, len(content) - (0 if side[-1].end is None else last_length - side[-1].end)
    before = f"{hit_lists.content_beside(queries, side[0].segment, -1)} {content[:start]}".lstrip()
    after = f"{content[end:]} {hit_lists.content_beside(queries, side[-1].segment, 1)}".rstrip()
    before = _tail(before, _CONTEXT)
    return before + content[start:end] + _head(after, _CONTEXT), (len(before), len(before) + end - start)


def _head(content: str, length: int) -> str:
    """Whole words, unless the text has no spaces."""
    cut = content.find(" ", length, 4 * length)
    return content[: cut if cut > 0 else 4 * length]


def _tail(content: str, length: int) -> str:
    return _head(content[::-1], length)[::-1]
