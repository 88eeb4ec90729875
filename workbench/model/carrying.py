"""What becomes of the links and annotations on a segment when it is rewritten, joined to another or removed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from workbench.model.offsets import Revision
from workbench.model.records import Annotation, Link, Segment, Span, Status, new_id
from workbench.model.rows import is_paratext


def flagged(link: Link) -> Link:
    """The link's text has changed under it. Its author stays, so that no engine overrules the person."""
    if link.status == Status.REJECTED or is_paratext(link):
        return link
    return replace(link, status=Status.NEEDS_REVIEW, confidence=None)


def respanned(link: Link, successors: Callable[[Span], Iterable[Span]]) -> Link:
    return replace(link, sides=tuple(tuple(new for span in side for new in successors(span)) for side in link.sides))


def without(link: Link, segments: Iterable[int]) -> Link:
    gone = set(segments)
    return respanned(link, lambda span: () if span.segment in gone else (span,))


def revised_link(link: Link, revision: Revision, parts: Sequence[Segment]) -> Link:
    """The first part has the id of the segment that was rewritten."""
    altered = []

    def successors(span: Span) -> list[Span]:
        if span.segment != parts[0].id:
            return [span]
        if span.end is None:
            return [Span(part.id) for part in parts]
        altered.append(revision.alters(span.start, span.end))
        return [Span(parts[part].id, start, end) for part, start, end in revision.stretch(span.start, span.end)]

    revised = respanned(link, successors)
    return flagged(revised) if any(altered) else revised


def revised_annotations(annotation: Annotation, revision: Revision, parts: Sequence[Segment]) -> list[Annotation]:
    """One whose text is gone stays as a point, so that nothing the source said is dropped."""
    places = revision.stretch(annotation.start, annotation.end) or [revision.point(annotation.start)]
    return [
        replace(annotation, segment=parts[part].id, start=start, end=end, id=new_id() if index else annotation.id)
        for index, (part, start, end) in enumerate(places)
    ]


def joined_link(link: Link, first: Segment, second: Segment, shift: int) -> Link:
    """`second` now starts at `shift` in `first`. The link goes on covering the same characters."""
    has_both = any(Span(first.id) in side and Span(second.id) in side for side in link.sides)

    def successors(span: Span) -> list[Span]:
        if span.end is None and has_both:
            return [] if span.segment == second.id else [span]
        if span.segment == second.id:
            return [Span(first.id, shift + span.start, shift + (len(second.content) if span.end is None else span.end))]
        return [Span(first.id, 0, len(first.content)) if span == Span(first.id) else span]

    return respanned(link, successors)
