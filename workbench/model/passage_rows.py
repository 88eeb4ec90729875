"""Turns the hits of a passage into the rows of an alignment."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.model.matches import corpus_side, main_span
from workbench.model.reconciling import Texts, reconcile
from workbench.model.records import SOURCE, Link, Role, Segment, Span, Status


@dataclass
class _Row:
    ours: range
    theirs: range
    confidence: float | None = None


def passage_rows(hits: Sequence[Link], texts: Texts) -> list[Link]:
    """`texts` are the passage's segments on either side. Each stands in exactly one row."""
    source, target = ([segment for segment in text if segment.role is Role.MAIN] for text in texts)
    places = {segment.id: place for text in (source, target) for place, segment in enumerate(text)}
    chosen = _in_order(_chosen(hits, source, target, places), places)
    rows = _grouped(chosen, target, places)
    edges = [_Row(range(0), range(0)), *rows, _Row(range(len(source), 0), range(len(target), 0))]
    for above, below in pairwise(edges):
        ours, theirs = range(above.ours.stop, below.ours.start), range(above.theirs.stop, below.theirs.start)
        if len(ours) == len(theirs):  # what lies between two hits on both sides is likely to correspond
            rows += [_Row(range(i, i + 1), range(j, j + 1)) for i, j in zip(ours, theirs, strict=True)]
    links = [
        Link(
            (tuple(Span(source[i].id) for i in row.ours), tuple(Span(target[j].id) for j in row.theirs)),
            confidence=row.confidence,
        )
        for row in rows
    ]
    links = [replace(link, status=Status.NEEDS_REVIEW) if link.confidence is None else link for link in links]
    return reconcile(links, [], texts, texts)


def _chosen(
    hits: Sequence[Link], source: Sequence[Segment], target: Sequence[Segment], places: Mapping[int, int]
) -> list[tuple[int, Link]]:
    """For each query, in order, its accepted hit in the passage, or else its first."""
    queries, corpus = ({segment.id for segment in text} for text in (source, target))
    chosen: dict[int, Link] = {}
    for hit in sorted(hits, key=lambda hit: hit.status is not Status.CONFIRMED):
        query, match = hit.sides[SOURCE], hit.sides[corpus_side(hit)]
        stands = hit.status is Status.CONFIRMED or (hit.rank == 1 and hit.status is not Status.REJECTED)
        if stands and query and match and query[0].segment in queries and main_span(match).segment in corpus:
            inside = tuple(span for span in match if span.segment in corpus)
            chosen.setdefault(places[query[0].segment], replace(hit, sides=(query, inside)))
    return sorted(chosen.items())


def _home(hit: Link, places: Mapping[int, int]) -> int:
    return places[main_span(hit.sides[1]).segment]


def _in_order(hits: Sequence[tuple[int, Link]], places: Mapping[int, int]) -> list[tuple[int, Link]]:
    """The longest series that never goes back in the corpus."""
    ends: list[int] = []
    lengths = []
    for _, hit in hits:
        length = bisect_right(ends, _home(hit, places))
        ends[length : length + 1] = [_home(hit, places)]
        lengths.append(length)
    series: list[tuple[int, Link]] = []
    for pair, length in zip(reversed(hits), reversed(lengths), strict=True):
        if length == len(ends) - len(series) - 1:
            series.append(pair)
    return series[::-1]


def _grouped(hits: Sequence[tuple[int, Link]], target: Sequence[Segment], places: Mapping[int, int]) -> list[_Row]:
    """A query takes the segment that holds most of its match, and any that its match mostly fills."""
    rows: list[_Row] = []
    for query, hit in hits:
        taken = [_home(hit, places)]
        for segment, start, end in hit.sides[1]:
            content = target[places[segment]].content
            if 2 * len(content[start:end]) > len(content):
                taken.append(places[segment])
        first, low, high = query, min(taken), max(taken) + 1
        confidence = 1.0 if hit.status is Status.CONFIRMED else hit.confidence or 0.0
        while rows and rows[-1].theirs.stop > low:
            above = rows.pop()
            first, low, high = above.ours.start, min(low, above.theirs.start), max(high, above.theirs.stop)
            confidence = min(confidence, above.confidence or 0.0)
        rows.append(_Row(range(first, query + 1), range(low, high), confidence))
    return rows
