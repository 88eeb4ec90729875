"""The links of a retrieval: passages first, then each query's hits by rank."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from workbench.model.matches import span_length
from workbench.model.records import SOURCE, Level, Link, Result, Side, Status

_ORDER_OF_VERDICTS = {Status.CONFIRMED: 0, Status.REJECTED: 2}
_MORE_LOSSES = " So did others."


def is_held(link: Link) -> bool:
    """A person has judged or annotated it, so it outlives the run that found it."""
    return link.decided or link.marked


def with_loss_noted(result: Result, lost: Link, query: str) -> Result:
    """Tells the reader of a search that an edit has left nothing of one side of an accepted link."""
    kind = "passage" if lost.level is Level.PASSAGE else "hit"
    loss = f"An accepted {kind} for “{shorten(query, 40, placeholder='…')}” went when its words were deleted."
    earlier, _, _ = result.notice.partition(_MORE_LOSSES)
    notice = earlier + _MORE_LOSSES if "An accepted " in earlier else f"{earlier} {loss}"
    return replace(result, notice=notice.strip())


def with_decisions(proposed: Sequence[Link], earlier: Sequence[Link], queries: Sequence[int]) -> Sequence[Link]:
    """A new run's links, among which those that a person judged or annotated stand instead of their twins."""
    held = list(filter(is_held, earlier))
    if not held:
        return proposed
    passages = [link for link in held if link.level is Level.PASSAGE]
    passages += [
        link for link in proposed if link.level is Level.PASSAGE and not any(are_twins(link, old) for old in passages)
    ]
    hits: dict[int | None, list[Link]] = defaultdict(list)
    for link in held:
        if link.level is not Level.PASSAGE:
            hits[_query(link)].append(link)
    judged = {query: list(links) for query, links in hits.items()}
    for link in proposed:
        if link.level is not Level.PASSAGE and not any(are_twins(link, old) for old in judged.get(_query(link), ())):
            hits[_query(link)].append(link)
    for query in judged:
        ranked = sorted(hits[query], key=lambda link: (_ORDER_OF_VERDICTS.get(link.status, 1), link.rank))
        hits[query] = [replace(link, rank=rank) for rank, link in enumerate(ranked, 1)]
    return passages + [link for query in dict.fromkeys([*queries, *hits]) for link in hits[query]]


def _query(link: Link) -> int | None:
    return link.sides[SOURCE][0].segment if link.sides[SOURCE] else None


def are_twins(one: Link, other: Link) -> bool:
    """On each side, they share most of the smaller one. Two hits in one long segment need not be twins."""
    return all(
        bool(ours) == bool(theirs) and 2 * _shared(ours, theirs) >= min(_length(ours), _length(theirs))
        for ours, theirs in zip(one.sides, other.sides, strict=True)
    )


def _length(side: Side) -> int:
    return sum(map(span_length, side))


def _shared(ours: Side, theirs: Side) -> int:
    reach = {span.segment: (span.start, span.start + span_length(span)) for span in theirs}
    shared = 0
    for span in ours:
        start, end = reach.get(span.segment, (0, 0))
        shared += max(min(end, span.start + span_length(span)) - max(start, span.start), 0)
    return shared
