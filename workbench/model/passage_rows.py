"""Turns the hits of a passage into the rows of an alignment."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from workbench.model.diffing import longest_chain
from workbench.model.matches import corpus_side, main_span
from workbench.model.reconciling import Texts, reconcile
from workbench.model.records import SOURCE, Link, Role, Segment, Span, Status

_LEAST_OVERHANG = 4  # letters; a match that reaches less far into a segment may do so by chance
_LONGEST_MERGED = 500  # characters on a side, since two texts may go on for pages without a boundary in common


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
    rows = _mended(_grouped(chosen, target, places), chosen, (source, target), places)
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
    # Of two hits in one segment the later counts as further on, so that both may stay.
    places_in_turn = [(number, _home(hit, places) * len(hits) + number) for number, (_, hit) in enumerate(hits)]
    return [hits[number] for number, _ in longest_chain(places_in_turn)]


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


def _mended(rows: list[_Row], hits: Sequence[tuple[int, Link]], texts: Texts, places: Mapping[int, int]) -> list[_Row]:
    """A row takes in the next or previous segment if its matches run on into it, and with it that segment's row."""
    row_of = {query: row for row in rows for query in row.ours}
    owner = {place: row for row in rows for place in row.theirs}
    overhangs: Counter[tuple[int, int]] = Counter()
    for query, hit in hits:
        for segment, start, end in hit.sides[1]:
            overhangs[query, places[segment]] = sum(map(str.isalpha, texts[1][places[segment]].content[start:end]))
    for (query, place), letters in overhangs.most_common():
        row = row_of[query]
        if letters < _LEAST_OVERHANG or place not in (row.theirs.start - 1, row.theirs.stop):
            continue
        other = owner.get(place) or _Row(row.ours, range(place, place + 1), row.confidence)
        sides = _hull(row.ours, other.ours), _hull(row.theirs, other.theirs)
        sizes = (sum(len(text[at].content) for at in side) for text, side in zip(texts, sides, strict=True))
        if max(sizes) <= _LONGEST_MERGED:
            merged = _Row(*sides, min(row.confidence or 0.0, other.confidence or 0.0))
            row_of |= dict.fromkeys(merged.ours, merged)
            owner |= dict.fromkeys(merged.theirs, merged)
    return [row for query, row in sorted(row_of.items()) if query == row.ours.start]


def _hull(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
