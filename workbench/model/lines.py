"""Cites a stretch of segments, and a word by the manuscript's line in which it stands."""

import re
from collections.abc import Iterable

from workbench.model.flow import PAGE, line_citation
from workbench.model.records import Annotation, Segment

BREAKS = (PAGE, "cb", "lb")
_LINE_CITATION = re.compile(r"(.+) ([a-z]|\d+(?=\.)|)\.?(\d{1,9})")


def cited_range(first: Segment, last: Segment) -> str:
    return "–".join(dict.fromkeys(filter(None, (first.citation, last.citation))))


def citation_at(segment: Segment, annotations: Iterable[Annotation], offset: int) -> str:
    """The segment's own, unless that names a line from which the breaks count on."""
    passed = [one for one in annotations if one.kind in BREAKS and 0 < one.start <= offset]
    if not (passed and (cited := _LINE_CITATION.fullmatch(segment.citation))):
        return segment.citation
    page, column, line = cited.groups()
    for mark in sorted(passed, key=lambda one: (one.start, BREAKS.index(one.kind))):
        number = mark.attributes.get("n", "")
        if mark.kind == PAGE:
            page, column, line = number, "", "0"
        elif mark.kind == "cb":
            column, line = number, "0"
        elif number == str(int(line) + 1):
            line = number
        else:
            return segment.citation
    return line_citation(page, column, line) if page and line != "0" else segment.citation
