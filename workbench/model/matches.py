"""Where a hit or a passage of a retrieval stands in the corpus."""

import sys
from collections.abc import Iterable, Sequence

from workbench.model.records import TARGET, Link, Segment, Side, Span


def corpus_side(link: Link) -> int:
    """The place, among the result's texts, of the one in which the match stands."""
    return next((side for side in range(TARGET, len(link.sides)) if link.sides[side]), TARGET)


def main_span(match: Side) -> Span:
    """The span in the segment that holds most of the match."""
    return match[0] if len(match) == 1 else max(match, key=span_length)


def span_length(span: Span) -> int:
    """A whole segment counts as longer than any part of one."""
    return (sys.maxsize if span.end is None else span.end) - span.start


def reach(text: Sequence[Segment], spans: Iterable[Span]) -> Sequence[Segment]:
    """From the first segment that the spans touch to the last, with any that were inserted between them since."""
    touched = {span.segment for span in spans}
    places = [place for place, segment in enumerate(text) if segment.id in touched]
    return text[places[0] : places[-1] + 1] if places else ()
