"""The links of a retrieval: passages first, then each query's hits by rank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from workbench.model.records import SOURCE, Level, Link, Status

_ORDER_OF_VERDICTS = {Status.CONFIRMED: 0, Status.REJECTED: 2}


def found_segments(link: Link) -> set[int]:
    return {span.segment for side in link.sides[SOURCE + 1 :] for span in side}


def with_decisions(proposed: Sequence[Link], earlier: Sequence[Link], queries: Sequence[int]) -> Sequence[Link]:
    """A new run's links, among which those that a person judged or annotated stand instead of their twins."""
    held = [link for link in earlier if link.decided or link.note or link.bookmarked]
    if not held:
        return proposed
    passages = [link for link in held if link.level is Level.PASSAGE]
    passages += [
        link for link in proposed if link.level is Level.PASSAGE and not any(_twins(link, old) for old in passages)
    ]
    hits: dict[int | None, list[Link]] = defaultdict(list)
    for link in held:
        if link.level is not Level.PASSAGE:
            hits[_query(link)].append(link)
    judged = {query: list(links) for query, links in hits.items()}
    for link in proposed:
        if link.level is not Level.PASSAGE and not any(_twins(link, old) for old in judged.get(_query(link), ())):
            hits[_query(link)].append(link)
    for query in judged:
        ranked = sorted(hits[query], key=lambda link: (_ORDER_OF_VERDICTS.get(link.status, 1), link.rank))
        hits[query] = [replace(link, rank=rank) for rank, link in enumerate(ranked, 1)]
    return passages + [link for query in dict.fromkeys([*queries, *hits]) for link in hits[query]]


def _query(link: Link) -> int | None:
    return link.sides[SOURCE][0].segment if link.sides[SOURCE] else None


def _twins(one: Link, other: Link) -> bool:
    """On each side, they share most of the smaller one's segments."""
    for ours, theirs in zip(one.sides, other.sides, strict=True):
        shared = {span.segment for span in ours} & {span.segment for span in theirs}
        if bool(ours) != bool(theirs) or 2 * len(shared) < min(len(ours), len(theirs)):
            return False
    return True
