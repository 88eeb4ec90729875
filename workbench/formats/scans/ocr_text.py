"""Finds the pages in plain text: between form feeds, or between lines that hold only a page number."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from workbench.formats.scans.furniture import BARE_NUMBER
from workbench.formats.scans.lines import Line, Page

_LEAST_NUMBERS = 3
_PAGE_LETTERS = (500, 12_000)
_MOST_SKIPPED = 3  # numbers in a row that the OCR may have missed
_RUNNING_ON = 0.3  # of the pages end in mid-sentence, which numbered chapters and stanzas do not


def between_form_feeds(sheets: Sequence[Sequence[str]]) -> list[Page]:
    """Empty unless there are several pages."""
    pages = [_lines(sheet) for sheet in sheets]
    if sum(map(bool, pages)) < 2:
        return []
    return pages if pages[-1] else pages[:-1]


def between_numbers(rows: Sequence[str]) -> list[Page]:
    """Empty unless the numbers behave as those of pages do."""
    filled = [row for row in rows if row.strip()]
    numbers = [
        (at, int(match[1]))
        for at, row in enumerate(filled)
        if (match := BARE_NUMBER.fullmatch(row.strip())) and match[1].isdigit()
    ]
    cuts = [
        at
        for place, (at, number) in enumerate(numbers)
        if any(0 < number - other <= _MOST_SKIPPED + 1 for _, other in numbers[max(0, place - 2) : place])
        or any(0 < other - number <= _MOST_SKIPPED + 1 for _, other in numbers[place + 1 : place + 3])
    ]
    if len(cuts) < _LEAST_NUMBERS:
        return []
    lines = _lines(rows)
    letters = median(sum(map(len, filled[start:end])) for start, end in pairwise(cuts))
    running_on = sum(any(line.content[0].islower() for line in _next_text(lines, at)) for at in cuts)
    unstopped = sum(not lines[at - 1].is_stopped and not lines[at - 1].content.isupper() for at in cuts if at)
    if not _PAGE_LETTERS[0] <= letters <= _PAGE_LETTERS[1] or max(running_on, unstopped) < _RUNNING_ON * len(cuts):
        return []
    at_the_foot = len(lines) - cuts[-1] <= 2
    bounds = [0, *(at + at_the_foot for at in cuts), len(lines)]
    return [lines[start:end] for start, end in pairwise(bounds) if start < end]


def _next_text(lines: Page, at: int) -> Page:
    """The first line after a page number that is not a running head in capitals."""
    return [line for line in lines[at + 1 : at + 3] if not line.content.isupper()][:1]


def _lines(rows: Sequence[str]) -> Page:
    return [
        Line(row.strip(), len(row) - len(row.lstrip()), len(row.rstrip()), spaced=not above.strip())
        for above, row in pairwise(["", *rows])
        if row.strip()
    ]
