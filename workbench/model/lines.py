"""Cites a stretch of text, and a word by the line or section in which it stands."""

import re
from collections.abc import Iterable, Mapping, Sequence

from workbench.model.flow import CITATION, LINE, PAGE, line_citation
from workbench.model.records import Annotation, Segment, Span

BREAKS = (PAGE, "cb", "lb")
CITING_KINDS = (*BREAKS, LINE, CITATION)  # in the order in which they count at one place
_LINE_CITATION = re.compile(r"(.+) ([a-z]|\d+(?=\.)|)\.?(\d{1,9})")
_VERSE_NUMBER = re.compile(r"(\d{1,9})\D*$")


def cited_range(citations: Iterable[str]) -> str:
    given = list(filter(None, citations))
    return "–".join(dict.fromkeys(given[:1] + given[-1:]))


def cited_reach(
    spans: Iterable[Span], segments: Mapping[int, Segment], annotations: Mapping[int, Sequence[Annotation]]
) -> str:
    """From the first letter to the last, which may stand many lines below the beginning of its sentence."""
    return cited_range(
        citation_at(segments[key], annotations.get(key, ()), offset)
        for key, start, end in spans
        for offset in (start, max(start, (end or len(segments[key].content)) - 1))
    )


def citation_at(segment: Segment, annotations: Iterable[Annotation], offset: int) -> str:
    """The segment's own, moved on by the lines and sections that begin up to the offset."""
    citation = segment.citation
    passed = [one for one in annotations if one.kind in CITING_KINDS and 0 < one.start <= offset]
    if not (passed and citation):
        return citation
    passed.sort(key=lambda one: (one.start, CITING_KINDS.index(one.kind)))
    if stated := next((one for one in reversed(passed) if one.kind == CITATION), None):
        citation = stated.attributes.get("n", citation)
        passed = [one for one in passed if one.start > stated.start]
    verses = [number for one in passed if one.kind == LINE and (number := one.attributes.get("n"))]
    breaks = [one for one in passed if one.kind in BREAKS]
    return _after_verses(citation, verses) if verses else _after_breaks(citation, breaks)


def _after_verses(citation: str, verses: Sequence[str]) -> str:
    """Unless the first follows on the citation, they are verses quoted in prose. Later ones may be transposed."""
    cited, first = _VERSE_NUMBER.search(citation), _VERSE_NUMBER.search(verses[0])
    if not (cited and first and int(first[1]) - int(cited[1]) in (0, 1)):
        return citation
    return ".".join([*citation.split(".")[: -1 - verses[-1].count(".")], verses[-1]])


def _after_breaks(citation: str, breaks: Sequence[Annotation]) -> str:
    """Only a citation that names a manuscript's line, from which the breaks count on, is moved."""
    if not (breaks and (cited := _LINE_CITATION.fullmatch(citation))):
        return citation
    page, column, line = cited.groups()
    for mark in breaks:
        number = mark.attributes.get("n", "")
        if mark.kind == PAGE:
            page, column, line = number, "", "0"
        elif mark.kind == "cb":
            column, line = number, "0"
        elif number == str(int(line) + 1):
            line = number
        else:
            return citation
    return line_citation(page, column, line) if page and line != "0" else citation
