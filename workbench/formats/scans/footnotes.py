"""Tells a page's footnotes from its text, and finds their marks."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

import regex

from workbench.formats.scans.lines import MARK, Line, Page, is_double_spaced, marked
from workbench.formats.scans.misread_marks import restore_marks

_SMALLER = 0.93  # of the text's type
_SIGNS = r"[*†‡]{1,3}"
_RAISED = re.compile("(?:^|(?<=\\D))[⁰¹²³⁴-⁹]+")
_OPENING = re.compile(rf"(?:{MARK.pattern}|[\[(]?(\d{{1,4}})(?:[\]).]?\s|[\])]|(?=[A-Z]))|({_SIGNS}))\s*")
_CLOSING = r"(?:[.,”’\"')\]]| ?[;:!?»])"  # older and French printers leave a space before the tall ones
_GLUED = regex.compile(rf"(?<=\p{{L}}{{2}}{_CLOSING}{{0,3}})(?:(\d{{1,4}}|{_SIGNS})|\[(\d{{1,4}})\])(?!\w|[.,:]\d)")
_PLAINLY_GLUED = regex.compile(rf"\p{{L}}\p{{Ll}}{{3}}{_CLOSING}*$")  # unlike “vol.2” or “MS12”


@dataclass
class Note:
    mark: str  # empty for the rest of a note from the page before
    lines: list[Line] = field(default_factory=list)


def text_size(pages: Sequence[Page]) -> float:
    """The notes may well outweigh the text, but it is the text that opens a page."""
    return median([line.size for page in pages for line in page[:3]] or [0])


def take_notes(page: Page, size: float, before: Sequence[Note]) -> list[Note]:
    """Take them off the page, and mark in its text what refers to a note. `before` are those of the last page."""
    for line in page:
        line.content = _RAISED.sub(lambda match: marked(unicodedata.normalize("NFKC", match[0])), line.content)
    restore_marks(page, _due(before))
    start = _start_by_type(page, size, before) if size else len(page)
    start = _start_by_marks(page, () if size else before) if start == len(page) else start
    if size and any(line.opens_note for line in page[:start]):  # OCR only guesses at the size of a line's type
        start = min(start, _start_by_marks(page, before))
    foot, called = page[start:], _marks(page[:start])
    del page[start:]
    notes: list[Note] = []
    for line in foot:
        mark, words = _opening(line)
        last = notes[-1] if notes else None
        is_next = not (last and last.mark) or not mark.isdecimal() or (last and last.mark == str(int(mark) - 1))
        may_begin = not last or not last.lines or last.lines[-1].is_stopped
        is_new = mark and all(mark != note.mark for note in notes)
        if is_new and (MARK.match(line.content) or mark in called or (is_next and may_begin)):
            line.content = words
            notes.append(Note(mark))
        elif not notes:
            notes.append(Note(""))
        notes[-1].lines.append(line)
    _unglue(page, {note.mark for note in notes})
    return notes


def _due(before: Sequence[Note]) -> int:
    """The number that follows those of the last page, or 0."""
    return int(before[-1].mark) + 1 if before and before[-1].mark.isdecimal() else 0


def _opening(line: Line) -> tuple[str, str]:
    """The mark that a line begins with, if any, and the rest of it."""
    match = _OPENING.match(line.content)
    return (match[1] or match[2] or match[3] or "", line.content[match.end() :]) if match else ("", line.content)


def _marks(lines: Sequence[Line]) -> set[str]:
    raised = {mark for line in lines for mark in MARK.findall(line.content, 1)}
    return raised | {match[1] or match[2] for line in lines for match in _GLUED.finditer(line.content)}


def _start_by_type(page: Page, size: float, before: Sequence[Note]) -> int:
    """Small type with no mark is a quotation or an index, unless it carries on a note."""
    start = len(page)
    while start and page[start - 1].size < _SMALLER * size:
        start -= 1
    if start == len(page):
        return start
    first_marked = next((at for at in range(start, len(page)) if _opening(page[at])[0]), len(page))
    if before and not before[-1].lines[-1].is_stopped:
        return start
    if not start:
        return len(page)
    gaps = [at for at in range(start, min(first_marked + 1, len(page))) if page[at].spaced]
    return min(gaps[-1] if gaps else start, first_marked) if before else first_marked


def _start_by_marks(page: Page, before: Sequence[Note]) -> int:
    """Where the type does not tell, notes follow a gap. One opens with a mark that the text above it has."""
    due = _due(before) or ""  # its mark may be on the last page; “2.” is a section

    def opens_note(at: int) -> bool:
        mark = _opening(page[at])[0] if before or page[at].spaced else ""
        is_called = bool(mark) and (page[at].content.startswith(f"{due} ") or mark in _marks(page[:at]))
        return is_called or page[at].opens_note

    gaps = [at for at, line in enumerate(page) if at and line.spaced]
    first = next(filter(opens_note, range(min(gaps, default=len(page)), len(page))), len(page))
    gap = max((at for at in gaps if at < first), default=0)
    if not (before and gap) or is_double_spaced(page):
        return first
    if first < len(page) and not page[first].spaced:
        return gap
    # The rest of a note has no mark, and it takes two signs to tell it from a paragraph.
    above = page[gap - 1]
    breaks_off = not above.is_stopped and len(above.content) > 0.8 * max(len(line.content) for line in page[:gap])
    signs = (not before[-1].lines[-1].is_stopped, page[gap].content[0].islower(), breaks_off)
    return gap if sum(signs) >= 2 else first


def _unglue(page: Page, noted: set[str]) -> None:
    def unglued(match: regex.Match[str]) -> str:
        mark = match[1] or match[2]
        is_plain = mark.isdigit() and len(mark) < 4 and _PLAINLY_GLUED.search(match.string, 0, match.start())
        return marked(mark) if mark in noted or is_plain else match[0]

    for line in page:
        line.content = _GLUED.sub(unglued, line.content)
