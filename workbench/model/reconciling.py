"""Fits an engine's proposals into an alignment that people may have worked on, before and during the run."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.model.records import SOURCE, TARGET, Link, Role, Segment, Span, Status
from workbench.model.rows import one_sided, with_marks

Texts = Sequence[Sequence[Segment]]


def reconcile(proposed: Sequence[Link], rows: Sequence[Link], seen: Texts, texts: Texts) -> list[Link]:
    """The rows that the alignment should now have. The engine read `seen`; the texts are now `texts`.

    Decided rows stand, and so do rows whose sentences were edited meanwhile or that no proposal touches.
    """
    now = {segment.id: segment for text in texts for segment in text}
    untouched = {segment.id for text in seen for segment in text if now.get(segment.id) == segment}
    old_row = {segment: row for row in rows for segment in row.segments}
    for row in rows:
        if row.decided or not untouched.issuperset(row.segments):
            untouched.difference_update(row.segments)

    fresh = []
    for link in proposed:
        if untouched.issuperset(segments := link.segments):
            same = old_row.get(segments[0])
            fresh.append(
                replace(same, confidence=link.confidence, status=link.status)
                if same and same.sides == link.sides
                else link
            )
    placed = {segment for link in fresh for segment in link.segments}
    fresh += [row for row in rows if placed.isdisjoint(row.segments)]
    fresh += _rows_for_the_rest(texts, {segment for link in fresh for segment in link.segments})
    return _in_reading_order(_with_remarks(fresh, rows), texts)


def _rows_for_the_rest(texts: Texts, placed: set[int]) -> Iterator[Link]:
    for side, text in enumerate(texts):
        for segment in text:
            if segment.id not in placed:
                row = one_sided(len(texts), side, (Span(segment.id),))
                is_main = segment.role is Role.MAIN
                yield replace(row, status=Status.NEEDS_REVIEW) if is_main else replace(row, label=segment.role.value)


def _with_remarks(links: list[Link], old_rows: Sequence[Link]) -> list[Link]:
    """The note and bookmark of a row that is gone pass to the row that holds its first sentence."""
    surviving = {link.id for link in links}
    orphaned = [row for row in old_rows if (row.note or row.bookmarked) and row.id not in surviving]
    holder = {segment: number for number, link in enumerate(links) for segment in link.segments} if orphaned else {}
    for row in orphaned:
        heir = holder[row.segments[0]]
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
        return (number[link.sides[SOURCE][0].segment], 0) if link.sides[SOURCE] else keys[link.sides[TARGET][0].segment]

    return sorted(links, key=place)
