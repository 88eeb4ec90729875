"""Fits an engine's proposals into an alignment that people may have worked on, before and during the run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.model.memory import let_go
from workbench.model.records import SOURCE, TARGET, Link, Role, Segment, Span, Status
from workbench.model.rows import Claim, claims, one_sided, with_marks

Texts = Sequence[Sequence[Segment]]


def reconcile(proposed: Sequence[Link], rows: Sequence[Link], seen: Texts, texts: Texts) -> list[Link]:
    """The rows that the alignment should now have. The engine read `seen`; the texts are now `texts`.

    Decided rows stand, and so do rows whose sentences were edited meanwhile or that no proposal touches.
    """
    now = {segment.id: segment for text in texts for segment in text}
    untouched = {segment.id for text in seen for segment in text if now.get(segment.id) == segment}
    closed = {claim for row in rows if row.decided or not untouched.issuperset(row.segments) for claim in claims(row)}
    old_rows = {(row.sides, row.rank): row for row in rows}
    fresh = []
    for link in proposed:
        if untouched.issuperset(link.segments) and not (closed and closed.intersection(claims(link))):
            same = old_rows.get((link.sides, link.rank))
            fresh.append(
                replace(same, label=link.label, confidence=link.confidence, status=link.status) if same else link
            )
    placed = {claim for link in fresh for claim in claims(link)}
    # A translation that the run did not find again is gone, though no proposal claims its empty rows.
    ranks = {0} | {row.rank for row in rows if row.decided or (row.sides[TARGET] and placed.isdisjoint(claims(row)))}
    ranks |= {link.rank for link in fresh}
    kept = [row for row in rows if row.rank in ranks and placed.isdisjoint(claims(row))]
    placed.update(claim for row in kept for claim in claims(row))
    rest = list(_rows_for_the_rest(texts, ranks, placed, rows))
    let_go(now, untouched, placed)
    return _in_reading_order(_with_remarks([*fresh, *kept, *rest], rows), texts)


def _rows_for_the_rest(texts: Texts, ranks: set[int], placed: set[Claim], old_rows: Sequence[Link]) -> Iterator[Link]:
    """A sentence that has lost its row stays in its translation."""

    def row(side: int, segment: Segment, rank: int) -> Link:
        alone = replace(one_sided(len(texts), side, (Span(segment.id),)), rank=rank)
        is_main = segment.role is Role.MAIN
        return replace(alone, status=Status.NEEDS_REVIEW) if is_main else replace(alone, label=segment.role.value)

    for rank in ranks:
        for segment in texts[SOURCE]:
            if (SOURCE, segment.id, rank) not in placed and (segment.role is Role.MAIN or not rank):
                yield row(SOURCE, segment, rank)
    rank_of = {span.segment: old.rank for old in old_rows if old.rank in ranks for span in old.sides[TARGET]}
    yield from (
        row(TARGET, segment, rank_of.get(segment.id, 0))
        for segment in texts[TARGET]
        if (TARGET, segment.id, 0) not in placed
    )


def _with_remarks(links: list[Link], old_rows: Sequence[Link]) -> list[Link]:
    """The note and bookmark of a row that is gone pass to the row that holds its first sentence, in its translation."""
    surviving = {link.id for link in links}
    orphaned = [row for row in old_rows if row.marked and row.id not in surviving]
    holder = {claim: number for number, link in enumerate(links) for claim in claims(link)} if orphaned else {}
    for row in orphaned:
        claim = claims(row)[0]
        heir = holder[claim if claim in holder else (SOURCE, row.segments[0], 0)]  # its translation may be gone
        links[heir] = with_marks(links[heir], [links[heir], row])
    return links


def _in_reading_order(links: list[Link], texts: Texts) -> list[Link]:
    """By the source. A row without one follows the row before it in the target; a heading precedes the next."""
    number = {segment.id: position for text in texts for position, segment in enumerate(text)}
    anchors = {
        span.segment: number[link.sides[SOURCE][0].segment]
        for link in links
        if link.sides[SOURCE]
        for span in link.sides[TARGET]
    }
    keys: dict[int, tuple[float, int]] = {}
    waiting: list[Segment] = []
    previous = -1
    for segment in texts[TARGET]:
        if segment.id in anchors:
            previous = anchors[segment.id]
            keys |= {heading.id: (previous - 0.25, number[heading.id]) for heading in waiting}
            waiting.clear()
        elif waiting or segment.role is Role.HEADING:
            waiting.append(segment)
        else:
            keys[segment.id] = (previous + 0.25, number[segment.id])
    keys |= {segment.id: (len(texts[SOURCE]), number[segment.id]) for segment in waiting}

    def place(link: Link) -> tuple[float, int]:
        return (
            (number[link.sides[SOURCE][0].segment], link.rank)
            if link.sides[SOURCE]
            else keys[link.sides[TARGET][0].segment]
        )

    return sorted(links, key=place)
