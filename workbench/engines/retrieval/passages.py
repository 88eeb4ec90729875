"""Chains convincing hits that lie close together in both texts into passages."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from workbench.engines.retrieval.hits import CONVINCING, Hit

# In segments: an abridgement skips more of the one text than of the other.
_QUERY_REACH, _CORPUS_REACH = 12, 30
_FEWEST_HITS = 3  # one or two may be a formula or a tag from scripture
_COMPARED_PASSAGES = 50  # only the widest are likely to hold others


class Passage(NamedTuple):
    queries: range
    segments: range
    coverage: float  # the share of all the queries' letters that its hits find
    confidence: float


def chain_passages(hits: Sequence[Hit], query_lengths: Sequence[int]) -> list[Passage]:
    """The hits are in the order of their queries. The widest passage comes first."""
    good = [hit for hit in hits if hit.confidence >= CONVINCING]
    leaders = list(range(len(good)))

    def leader(number: int) -> int:
        while leaders[number] != number:
            leaders[number] = leaders[leaders[number]]
            number = leaders[number]
        return number

    oldest = 0
    for number, hit in enumerate(good):
        while hit.query - good[oldest].query > _QUERY_REACH:
            oldest += 1
        for earlier in range(oldest, number):
            if abs(hit.first - good[earlier].last) <= _CORPUS_REACH and leaders[earlier] != leaders[number]:
                leaders[leader(number)] = leader(earlier)
    chains = defaultdict(list)
    for number, hit in enumerate(good):
        chains[leader(number)].append(hit)

    passages, total = [], sum(query_lengths)
    for linked in chains.values():
        # A query's lesser hits are echoes, which must not stretch the passage that holds its best.
        chain = list({hit.query: hit for hit in reversed(linked)}.values())
        # Hits below the first rank carry a second copy of a long text, and otherwise only its formulae.
        queries = {hit.query for hit in chain}
        weight = sum(1 if hit.rank == 1 else 1 / 3 for hit in chain)
        if weight >= min(_FEWEST_HITS, len(query_lengths)):
            passages.append(
                Passage(
                    range(min(queries), max(queries) + 1),
                    range(min(hit.first for hit in chain), max(hit.last for hit in chain) + 1),
                    sum(query_lengths[query] for query in queries) / total,
                    1 - prod(1 - hit.confidence * hit.similarity for hit in chain),
                )
            )
    distinct: list[Passage] = []
    for passage in sorted(passages, key=lambda passage: -passage.coverage):
        if not any(_lies_within(passage, wider) for wider in distinct[:_COMPARED_PASSAGES]):
            distinct.append(passage)
    return distinct


def _lies_within(passage: Passage, wider: Passage) -> bool:
    """In both texts: then it is a repetition inside the wider one, and no finding of its own."""
    return _holds(wider.queries, passage.queries) and _holds(wider.segments, passage.segments)


def _holds(outer: range, inner: range) -> bool:
    return outer.start <= inner.start and inner.stop <= outer.stop
