"""Plain text: wrapped paragraphs, a paragraph or a sentence to a line, verse, or the pages of a scan."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby, pairwise
from statistics import median

from workbench.formats.headings import DIVISION, LONGEST_HEADING, has_capital, is_heading, numeral_value
from workbench.formats.scans import ocr_text
from workbench.formats.scans.cleaning import write_pages
from workbench.formats.source import LONGEST_SEGMENT, Source, Transcript
from workbench.model.flow import LINE, VERSE_END, Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role, Segment
from workbench.model.segmenting import Segmentation
from workbench.model.sentences import CLOSERS, FULL_STOPS, HALF_STOPS

_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x85\u2028\u2029\ufeff]")
_INNER_STOP = re.compile(r"\w{3}[.!?] \w")
_GUTENBERG = re.compile(r"\*{3} ?(START|END) OF TH\w+ PROJECT GUTENBERG", re.IGNORECASE)
_GUTENBERG_FIELD = re.compile(r"^(Title|Author|Translator|Language): +(\S.*)", re.MULTILINE)
_LONGEST_VERSE, _LONGEST_UNCAPITALISED_VERSE, _LONGEST_WRAPPED_LINE = 70, 55, 130  # median lengths

Block = list[str]  # lines with no empty line between them


class _Layout(Enum):
    WRAPPED = "paragraphs wrapped over several lines"
    PARAGRAPHS = "one paragraph to a line"
    SENTENCES = "one sentence to a line"
    VERSE = "verse"


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    content, encoding = source.decoded
    notices = [] if encoding.startswith(("utf", "ascii")) else [f"The encoding was taken to be {encoding}."]
    lines = _LINE_END.split(content)
    if segmentation is Segmentation.LINES:
        return Transcript(_line_segments(source, lines), notices=notices)

    front, body, back = _without_licence(lines)
    sheets = [[_CONTROL.sub(" ", line) for line in sheet.split("\n")] for sheet in "\n".join(body).split("\f")]
    body = [line for sheet in sheets for line in sheet]
    pages = ocr_text.between_form_feeds(sheets) or ocr_text.between_numbers(body)
    layout = None if pages else _layout(_blocks(body))
    if layout and layout in (_Layout.VERSE, _Layout.SENTENCES) and segmentation is Segmentation.AUTO:
        notices.append(f"The text was read as {layout.value}, and is cited by line.")
    progress.step("Finding paragraphs", 0.5)
    flow = Flow()
    _write_matter(flow, front, Role.FRONT)
    if layout:
        _BodyWriter(flow, layout).write(_blocks(body))
    else:
        notices.append(write_pages(flow, pages, progress.part(0.5, 1)))
    _write_matter(flow, back, Role.BACK)
    fields = {name.lower(): value.strip() for name, value in _GUTENBERG_FIELD.findall("\n".join(front))}
    return Transcript(
        flow,
        fields.get("title", ""),
        language=fields.get("language", ""),
        metadata=fields,
        notices=notices,
        has_own_sentences=layout is _Layout.SENTENCES,
        has_counted_citations=not pages,
    )


def _line_segments(source: Source, lines: Sequence[str]) -> list[Segment]:
    segments: list[Segment] = []
    for number, (previous, line) in enumerate(pairwise(["", *lines]), 1):
        if len(line) > LONGEST_SEGMENT:
            raise source.error(
                f"has more than {LONGEST_SEGMENT:,} characters in line {number}. Import it by sentences."
            )
        if line.strip():
            segments.append(Segment(line, str(len(segments) + 1), starts_paragraph=not previous.strip()))
    return segments


def _without_licence(lines: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Project Gutenberg's header, the book, and its footer."""
    found = {match[1].upper(): at for at, line in enumerate(lines) if (match := _GUTENBERG.match(line.strip()))}
    start = found.get("START", -1) + 1
    end = max(start, found.get("END", len(lines)))
    return lines[:start], lines[start:end], lines[end:]


def _blocks(lines: Sequence[str]) -> list[Block]:
    tidied = (_CONTROL.sub(" ", line).strip() for line in lines)
    return [list(block) for filled, block in groupby(tidied, bool) if filled]


def _write_matter(flow: Flow, lines: Sequence[str], role: Role) -> None:
    for block in _blocks(lines):
        flow.divide(Break.FIRM, role)
        flow.cite("")
        flow.write("\n".join(block))


def _layout(blocks: Sequence[Block]) -> _Layout:
    # A block's last line is short and ends a sentence in any layout, so only the others tell.
    pairs = [pair for block in blocks for pair in pairwise(block) if not is_heading(pair[0])]
    if not pairs:
        return _Layout.PARAGRAPHS
    lines = [line for line, _ in pairs]
    length = median(map(len, lines))
    stopped = _share(line.rstrip(CLOSERS + " “«")[-1:] in FULL_STOPS + HALF_STOPS for line in lines)
    if stopped >= 0.75 or length > _LONGEST_WRAPPED_LINE:
        several = _share(bool(_INNER_STOP.search(line)) for block in blocks for line in block)
        return _Layout.SENTENCES if several < 0.1 else _Layout.PARAGRAPHS
    if length <= _LONGEST_VERSE and _share(has_capital(following) for _, following in pairs) > 0.8:
        return _Layout.VERSE
    # Wrapping ends a line only when the next word does not fit.
    width = max(map(len, lines))
    full = _share(len(line) + 1 + len(following.split()[0]) > width for line, following in pairs)
    hyphenated = _share(line[-1] in "-¬⸗" for line in lines)
    ragged = len(lines) >= 4 and full < 0.75 and hyphenated < 0.02
    return _Layout.VERSE if ragged and length <= _LONGEST_UNCAPITALISED_VERSE else _Layout.WRAPPED


def _share(truths: Iterator[bool]) -> float:
    values = list(truths)
    return sum(values) / len(values)


class _BodyWriter:
    """Cites by book and chapter where headings give them, then by paragraph or verse line."""

    def __init__(self, flow: Flow, layout: _Layout) -> None:
        self._flow, self._layout = flow, layout
        self._book = self._chapter = self._count = 0

    def write(self, blocks: Sequence[Block]) -> None:
        # Capitals mark a heading only where they are the exception.
        capitals_tell = 2 * sum(block[0].isupper() for block in blocks) <= len(blocks)
        for block in blocks:
            title = " ".join(block)
            if capitals_tell and title.isupper() and len(title) <= 2 * LONGEST_HEADING and title[-1] not in '!?,"”':
                self._heading(title)
                continue
            opens = True
            for line in block:
                if is_heading(line) and (opens or self._layout is not _Layout.WRAPPED or line.isupper()):
                    self._heading(line)
                    opens = True
                else:
                    self._line(line, opens)
                    opens = False

    def _heading(self, line: str) -> None:
        if division := DIVISION.match(line.lstrip("# ")):
            number = numeral_value(division["number"] or "")
            if division["upper"]:
                self._book, self._chapter = number or self._book + 1, 0
            else:
                self._chapter = number or self._chapter + 1
            self._count = 0
        self._flow.divide(Break.FIRM, Role.HEADING)
        self._cite(0)
        self._flow.write(line)

    def _line(self, line: str, opens: bool) -> None:
        flow, layout = self._flow, self._layout
        if opens or layout is _Layout.PARAGRAPHS:
            flow.divide(Break.PARAGRAPH, Role.MAIN)
        elif layout is _Layout.SENTENCES:
            flow.divide(Break.SENTENCE)
        else:
            flow.write(VERSE_END if layout is _Layout.VERSE else "\n")
        if opens or layout is not _Layout.WRAPPED:
            self._count += 1
            self._cite(self._count)
        if layout is _Layout.VERSE:
            flow.point(LINE, {"n": str(self._count)})
        flow.write(line)

    def _cite(self, count: int) -> None:
        self._flow.cite(".".join(str(number) for number in (self._book, self._chapter, count) if number))
