"""From printed pages to running text, cited by page."""

import re
from collections.abc import Sequence

from workbench.formats.headings import LONGEST_HEADING, has_capital, is_heading
from workbench.formats.scans.footnotes import Note, take_notes, text_size
from workbench.formats.scans.furniture import Furniture, strip_furniture
from workbench.formats.scans.lines import MARK, Line, Page, is_double_spaced
from workbench.model.flow import LINE, PAGE, PAGE_CITATION, READING, VERSE_END, Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role

NOTE_MARK = "noteMark"

_LARGER = 1.2  # of the text's type, for a heading
_INDENT, _SHORT = 1.5, 8  # letters
_LEAST_VERSES = 6
_VERSE_NUMBER = re.compile(r"^(\d{0,3}[05])\s+|\s+(\d{0,3}[05])$")


def write_pages(flow: Flow, pages: Sequence[Page], progress: Progress) -> str:
    """Returns a notice of what was found, to be checked against the book."""
    furniture = strip_furniture(pages)
    writer = _Writer(flow, text_size(pages))
    notes: list[Note] = []
    for at, page in enumerate(pages):
        progress.step("Joining the pages", at / len(pages))
        notes = take_notes(page, writer.size, notes)
        writer.write(page, furniture[at], notes)
    numbers = "printed page numbers" if any(one.is_printed for one in furniture) else "the pages' order in the file"
    heads = sum(len(one.heads) for one in furniture)
    return (
        f"The text is cited by {numbers}. "
        f"Pages: {len(pages):,}; footnotes: {len(flow.notes):,}; running heads removed: {heads:,}."
    )


class _Writer:
    def __init__(self, flow: Flow, size: float) -> None:
        self._flow, self.size = flow, size
        self._ended = True  # the last line closed its paragraph
        self._last_note: Flow | None = None

    def write(self, page: Page, furniture: Furniture, notes: Sequence[Note]) -> None:
        flow = self._flow
        flow.cite(PAGE_CITATION + furniture.label)
        flow.point(PAGE, {"n": furniture.label})
        for head in furniture.heads:
            flow.point("fw", {"type": "header", READING: head})
        waiting = {note.mark: note for note in notes}
        if self._last_note and "" in waiting:
            _write_note(self._last_note, waiting.pop(""))
        self._last_note = None
        is_verse = len(page) >= _LEAST_VERSES and sum(has_capital(line.words) for line in page) > 0.8 * len(page)
        gaps_tell = not is_double_spaced(page)
        capitals_tell = 2 * sum(line.content.isupper() for line in page) <= len(page) or len(page) < _LEAST_VERSES
        for at, line in enumerate(page):
            around = page[max(0, at - 2) : at + 3]  # not the whole page, which may be askew or in columns
            indented = line.left - min(other.left for other in around) > _INDENT and not is_verse
            opens = self._ended or (line.spaced and at > 0 and gaps_tell) or indented
            short = max(other.right for other in around) - line.right > _SHORT
            if self._is_heading(line, opens, capitals_tell):
                if not (at and self._continues_heading(line)):
                    flow.divide(Break.FIRM, Role.HEADING)
                self._ended = True
            else:
                if opens or flow.role is not Role.MAIN:
                    flow.divide(Break.PARAGRAPH, Role.MAIN)
                self._ended = short and line.is_stopped and not is_verse
                if is_verse:
                    flow.point(LINE, {"n": _take_verse_number(line)})
            self._write_line(line, waiting, notes)
            if line is not page[-1]:
                flow.write(VERSE_END if is_verse else "\n")
        for note in waiting.values():  # their marks were not found
            self._anchor(note, notes)
        flow.write(VERSE_END if is_verse else "\n")

    def _is_heading(self, line: Line, opens: bool, capitals_tell: bool) -> bool:
        words = line.words
        if not words or len(words) > LONGEST_HEADING:
            return False
        in_capitals = capitals_tell and words.isupper() and words[-1] not in '!?,"”-'
        return line.size > _LARGER * self.size or (opens and (in_capitals or is_heading(words)))

    def _continues_heading(self, line: Line) -> bool:
        begins_anew = line.spaced or line.words[0].isdigit() or is_heading(line.words)
        return self._flow.role is Role.HEADING and not begins_anew

    def _write_line(self, line: Line, waiting: dict[str, Note], notes: Sequence[Note]) -> None:
        for at, piece in enumerate(MARK.split(line.content)):
            if at % 2 == 0:
                self._flow.write(piece)
            elif piece in waiting:
                self._anchor(waiting.pop(piece), notes)
            else:
                self._flow.point(NOTE_MARK, {READING: piece})

    def _anchor(self, note: Note, notes: Sequence[Note]) -> None:
        flow = self._flow.note(Role.NOTE)
        if note.mark:
            flow.point(NOTE_MARK, {READING: note.mark})
        _write_note(flow, note)
        if note is notes[-1]:
            self._last_note = flow


def _take_verse_number(line: Line) -> str:
    """Editions print every fifth, at either end of its line."""
    number = _VERSE_NUMBER.search(line.content)
    line.content = _VERSE_NUMBER.sub("", line.content, 1)
    return number[1] or number[2] if number else ""


def _write_note(flow: Flow, note: Note) -> None:
    for line in note.lines:
        flow.write(MARK.sub(r"\1", line.content) + "\n")
