"""Page numbers and running heads, which are known by coming again on the pages nearby."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from workbench.formats.headings import DIVISION, numeral_value
from workbench.formats.scans.lines import Line, Page

_REACH = 4  # pages
_EDGE = 2  # lines at the top and at the foot
_ALIKE = 85  # per cent; OCR reads a running head a little differently each time
_NUMERAL = r"\d{1,4}|(?a:(?=[ivxl])l?x{0,3}(?:i[xv]|v?i{0,3}))"  # ASCII, or “İ” would pass for an “i”
BARE_NUMBER = re.compile(rf"[-–—\[( ]*(?:p\. ?|page )?({_NUMERAL})(?: of \d+)?[-–—\]). ]*", re.IGNORECASE)
_OUTER_NUMBERS = (re.compile(rf"^({_NUMERAL})\s"), re.compile(rf"\s({_NUMERAL})$"))
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


class Furniture(NamedTuple):
    label: str
    is_printed: bool  # else the label is counted
    heads: Sequence[str]  # what was taken off the page besides its number


class _Count(NamedTuple):
    """Pages that are numbered in one series have the same count."""

    is_roman: bool
    offset: int


def strip_furniture(pages: Sequence[Page]) -> list[Furniture]:
    """Take it off the pages."""
    offers = [dict(_numbers(page, at)) for at, page in enumerate(pages)]
    edges = [_edges(page) for page in pages]
    counts: dict[int, _Count] = {}
    heads = []
    for at, page in enumerate(pages):
        near = [other for other in range(max(0, at - _REACH), min(len(pages), at + _REACH + 1)) if other != at]
        votes = {count: sum(count in offers[other] for other in near) for count in offers[at]}
        count = max(votes, key=votes.__getitem__, default=None)
        numbered = None
        if count and (votes[count] or BARE_NUMBER.fullmatch(offers[at][count].content)):
            numbered = offers[at][count]
            if votes[count] or len(pages) == 1:
                counts[at] = count
            elif count.is_roman or numbered is not page[-1]:
                numbered = None  # a chapter's number
        taken = []
        for foot, lines in enumerate(edges[at]):
            others = [line for other in near for line in edges[other][foot]]
            for line in lines:
                if line is not numbered and not _recurs(line, others, page, 1 + foot):
                    break
                taken.append(line)
        taken += [numbered] if numbered else []
        heads.append([one.words for one in page if _among(one, taken) and not BARE_NUMBER.fullmatch(one.content)])
        page[:] = [line for line in page if not _among(line, taken)]
    known = list(counts)
    return [Furniture(_label(at, known, counts), at in counts, heads[at]) for at in range(len(pages))]


def _among(line: Line, lines: Sequence[Line]) -> bool:
    return any(line is other for other in lines)


def _edges(page: Page) -> tuple[Page, Page]:
    """The lines at the top and at the foot, from the outside in."""
    return page[:_EDGE], page[: -_EDGE - 1 : -1]


def _numbers(page: Page, at: int) -> Iterator[tuple[_Count, Line]]:
    top, foot = _edges(page)
    found = [(BARE_NUMBER.fullmatch(line.content), line) for line in (*top, *foot)]
    # At the foot a number with words beside it is more likely a note's.
    if top and _stands_apart(top[0], page) and not DIVISION.match(top[0].content):
        found[:0] = [(pattern.search(top[0].content), top[0]) for pattern in _OUTER_NUMBERS]
    for match, line in found:
        if match and match[1]:
            yield _Count(not match[1].isdigit(), numeral_value(match[1].upper()) - at), line


def _stands_apart(line: Line, page: Page) -> bool:
    is_short = len(" ".join(line.content.split())) < 0.7 * max(len(other.content) for other in page)
    return is_short or line.content.isupper() or (len(page) > 1 and line is page[0] and page[1].spaced)


def _recurs(line: Line, others: Sequence[Line], page: Page, times: int) -> bool:
    """A title in larger type is not its own running head, nor is “Ibid.” under several pages a running foot."""
    is_note = times > 1 and line.is_stopped and not line.content.isupper()
    if is_note or not (letters := _letters(line)) or not _stands_apart(line, page):
        return False
    if DIVISION.match(line.content):
        alike = [other for other in others if other.content == line.content]
    else:
        alike = [other for other in others if ratio(letters, _letters(other)) >= _ALIKE]
    return sum(abs(other.size - line.size) <= 0.15 * line.size for other in alike) >= times


def _letters(line: Line) -> str:
    return "".join(filter(str.isalpha, line.content.casefold()))


def _label(at: int, known: Sequence[int], counts: dict[int, _Count]) -> str:
    """An unnumbered page is counted back from the next number, since a chapter's first page often has none."""
    if not known:
        return str(at + 1)
    after = bisect_right(known, at - 1)
    for page in (*known[after : after + 1], *known[max(0, after - 1) : after]):
        is_roman, offset = counts[page]
        if at + offset > 0:
            return _roman(at + offset) if is_roman else str(at + offset)
    return f"[{at + 1}]"


def _roman(number: int) -> str:
    numeral = ""
    for value, letters in _ROMAN:
        times, number = divmod(number, value)
        numeral += letters * times
    return numeral
