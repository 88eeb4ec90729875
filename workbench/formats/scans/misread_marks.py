"""Restores the note numbers that OCR has read as signs, such as “!” for a raised 1 and “®” for a raised 6."""

from itertools import count

import regex

from workbench.formats.scans.lines import Line, Page, marked

_ONLY_MISREAD = "°®©>%"  # no sentence has these after a word
_SIGN = rf"[{_ONLY_MISREAD}!?’‘'\"”“*§|]"
_OPENING = regex.compile(rf"(?:(\d{{1,3}})|{_SIGN}{{1,2}}|l) +(?=\S)")
_AFTER_WORD = r"(?<=\p{L}{2}[.,;:\"”)]{0,3})"
_SURE_CALL = regex.compile(rf"{_AFTER_WORD}(?:\d{{1,3}}| ?[{_ONLY_MISREAD}]{{1,2}}|‘|(?<=[.,;:])[!?*])(?=\s|$)")
# An apostrophe, or a question mark in mid-sentence, may well be just that.
_CALL = regex.compile(rf"{_SURE_CALL.pattern}|{_AFTER_WORD}(?:[’*](?=\s|$)|[!?](?= \p{{Ll}}))")
_MOST_NOTES, _MOST_SKIPPED = 30, 2  # on a page; in a row


def restore_marks(page: Page, due: int) -> None:
    """Notes are known by their sequence, which begins at 1 or with the one that is `due`, and by calls in the text."""
    openings = [(at, match) for at, line in enumerate(page) if at and (match := _OPENING.match(line.content))]
    for foot in (openings[-length:] for length in range(min(len(openings), _MOST_NOTES), 0, -1)):
        start, notes = foot[0][0], _numbered([(page[at], match) for at, match in foot], due)
        if not (notes and any(line.spaced for line in page[1 : start + 1])):
            continue
        sure, calls = (sum(len(call.findall(line.content)) for line in page[:start]) for call in (_SURE_CALL, _CALL))
        if (sure or any(not match[1] for _, match in foot)) and 2 * calls >= len(notes):
            for number, line in notes.items():
                line.content, line.opens_note = _OPENING.sub(marked(str(number)), line.content, 1), True
            if calls == len(notes):  # or there is no telling which is which
                _restore_calls(page[:start], min(notes))
            return


def _numbered(openings: list[tuple[Line, regex.Match[str]]], due: int) -> dict[int, Line]:
    """Empty unless most of the numbers that were read fit one sequence."""
    read = [int(match[1]) - place for place, (_, match) in enumerate(openings) if match[1]]
    first = due if due in read and 1 not in read else 1
    if 2 * sum(abs(each - first) <= _MOST_SKIPPED for each in read) < len(read) or (read and first not in read):
        return {}
    notes: dict[int, Line] = {}
    for line, match in openings:
        following = max(notes, default=first - 1) + 1
        number = int(match[1] or following)
        if following <= number <= following + _MOST_SKIPPED:
            notes[number] = line
    return notes


def _restore_calls(text: Page, first: int) -> None:
    numbers = count(first)
    for line in text:
        line.content = _CALL.sub(lambda _: marked(str(next(numbers))), line.content)
