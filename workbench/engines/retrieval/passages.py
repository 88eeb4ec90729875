"""Chains convincing hits that lie close together in both texts into passages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from workbench.engines.retrieval.hits import CONVINCING, Hit

# In segments: an abridgement skips more of the one text than of the other.
_QUERY_REACH, _CORPUS_REACH = 12, 30
_FEWEST_HITS = 3  # one or two may be a formula or a tag from scripture
_LESSER_HIT = 1 / 3  # hits below the first rank carry a second copy of a long text, and otherwise only its formulae
_COMPARED_PASSAGES = 50  # only the widest are likely to hold others


class Passage(NamedTuple):
    queries: range
    segments: range
    coverage: float  # the share of all the queries' letters that its hits find
    confidence: float


def chain_passages(hits: Sequence[Hit], query_lengths: Sequence[int]) -> list[Passage]:
    """The hits are in the order of their queries. The widest passage comes first."""
    passages, letters = [], sum(query_lengths)
    for group in _close_groups([hit for hit in hits if hit.confidence >= CONVINCING]):
        # A query's lesser hits are echoes, which must not stretch the passage that holds its best.
        chain = list({hit.query: hit for hit in reversed(group)}.values())
        if sum(1 if hit.rank == 1 else _LESSER_HIT for hit in chain) >= min(_FEWEST_HITS, len(query_lengths)):
            passages.append(_passage(chain, sum(query_lengths[hit.query] for hit in chain) / letters))
    distinct: list[Passage] = []
    for passage in sorted(passages, key=lambda passage: -passage.coverage):
        if not any(_lies_within(passage, wider) for wider in distinct[:_COMPARED_PASSAGES]):
            distinct.append(passage)
    return distinct


def _close_groups(hits: Sequence[Hit]) -> Iterable[list[Hit]]:
    """Each hit is within reach of another of its group. A union-find, since scipy's would be slow to import."""
    leaders = list(range(len(hits)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    oldest = 0
    for number, hit in enumerate(hits):
        while hit.query - hits[oldest].query > _QUERY_REACH:
            oldest += 1
        for earlier in range(oldest, number):
            if abs(hit.first - hits[earlier].last) <= _CORPUS_REACH and leaders[earlier] != leaders[number]:
                leaders[leader(number)] = leader(earlier)
    groups = defaultdict(list)
    for number, hit in enumerate(hits):
        groups[leader(number)].append(hit)
    return groups.values()


def _passage(chain: Sequence[Hit], coverage: float) -> Passage:
    return Passage(
        range(min(hit.query for hit in chain), max(hit.query for hit in chain) + 1),
        range(min(hit.first for hit in chain), max(hit.last for hit in chain) + 1),
        coverage,
        1 - prod(1 - hit.confidence * hit.similarity for hit in chain),
    )


def _lies_within(passage: Passage, wider: Passage) -> bool:
    """In both texts: then it is a repetition inside the wider one, and no finding of its own."""
    return _holds(wider.queries, passage.queries) and _holds(wider.segments, passage.segments)


def _holds(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
