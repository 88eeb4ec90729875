"""The text layer of a PDF. Its words are put into lines by their places, and raised ones are taken for note marks."""

import math
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from ctypes import c_double
from itertools import groupby, pairwise
from statistics import median
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from workbench.formats.scans.cleaning import write_pages
from workbench.formats.scans.lines import Line, Page, marked
from workbench.formats.source import Source, Transcript
from workbench.model.flow import Flow
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

MOST_PAGES = 20_000

_PDFIUM = threading.Lock()  # the library is not safe for two threads, even on different files
_PIECE = re.compile(r"[^\W\d_]+|\d+|[^\s\x00-\x1f]")
_LINE_END_HYPHENS = str.maketrans("\x02\ufffe", "--")
_MARK = re.compile(r"\d{1,4}|[a-z]|[*†‡§‖¶]{1,3}")
# In ems.
_SAME_LINE, _RAISED, _LETTER_WIDTH = 0.7, 0.18, 0.45
_SPACE, _NO_SPACE = 0.15, 0.08
_GAP = 1.35  # of the usual distance between lines
_LEAST_WRITTEN = 0.1  # of the pages; a scan often comes with a typed cover sheet


class _Piece(NamedTuple):
    content: str
    after_space: bool
    x: float
    y: float  # of the baseline, upwards
    size: float


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(source.data)) as document:
            if len(document) > MOST_PAGES:
                raise source.error(f"has more than {MOST_PAGES:,} pages, the most that can be imported.")
            pages = []
            for number in range(len(document)):
                progress.step("Reading the pages", 0.8 * number / len(document))
                with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                    pages.append(_lines(list(_pieces(layer.raw))))
            metadata = {name.lower(): value for name in ("Title", "Author") if (value := _field(document, name))}
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.error("is an encrypted PDF. Save a copy without the password, and import that.") from error
        raise source.error("is a PDF that is damaged or incomplete. Download or save it again.") from error
    blank = sum(not page for page in pages)
    if len(pages) - blank <= _LEAST_WRITTEN * len(pages):
        extent = "no text layer" if blank == len(pages) else f"no text layer on {blank:,} of {len(pages):,} pages"
        raise source.error(f"is a PDF with {extent}, only pictures. Run it through an OCR program first.")
    flow = Flow()
    notices = [write_pages(flow, pages, progress.part(0.8, 1))]
    notices += [f"Pages with no text layer, from which nothing was read: {blank:,}."] * bool(blank)
    return Transcript(flow, metadata=metadata, notices=notices)


def _field(document: Any, name: str) -> str:
    try:
        return str(document.get_metadata_value(name))
    except UnicodeDecodeError:
        return ""


def _pieces(layer: Any) -> Iterator[_Piece]:
    """Words, numbers and signs in the file's order, placed as if the page were upright."""
    codes = (raw.FPDFText_GetUnicode(layer, at) for at in range(raw.FPDFText_CountChars(layer)))
    content = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes).translate(_LINE_END_HYPHENS)
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    matches = list(_PIECE.finditer(content))
    if not matches:
        return
    raw.FPDFText_GetMatrix(layer, matches[len(matches) // 2].start(), matrix)
    turn = 1j ** -round(math.atan2(matrix.b, matrix.a) / (math.pi / 2))
    gaps = _gaps(layer, len(content), turn)

    def piece(start: int, end: int) -> _Piece:
        raw.FPDFText_GetCharOrigin(layer, start, x, y)
        raw.FPDFText_GetMatrix(layer, start, matrix)
        size = abs(raw.FPDFText_GetFontSize(layer, start)) * math.hypot(matrix.c, matrix.d)
        place = complex(x.value, y.value) * turn
        return _Piece(content[start:end], False, place.real, place.imag, size or 1)

    def follows_space(at: int, word: _Piece) -> bool:
        """Some programs kern with a space of no width, and part words by nothing but their distance."""
        if content[at - 1 : at] != " " or raw.FPDFText_IsGenerated(layer, at - 1):
            return content[at - 1 : at].isspace() or parts_words(at, word.size)
        space = piece(at - 1, at)
        return abs(word.x - space.x) > _NO_SPACE * word.size or parts_words(at - 1, word.size)

    def parts_words(at: int, size: float) -> bool:
        """Not so in a word that is spaced out for emphasis."""
        return gaps[at] > _SPACE * size and gaps[at] > 2 * min(gaps[at - 1], gaps[at + 1])

    def words(start: int, end: int) -> Iterator[tuple[int, int]]:
        inner = range(start + 1, end) if max(gaps[start + 1 : end], default=0) > _SPACE * least_size else ()
        return pairwise([start, *(at for at in inner if parts_words(at, piece(at, end).size)), end])

    least_size = piece(*matches[len(matches) // 2].span()).size / 2
    for start, end in (span for match in matches for span in words(*match.span())):
        word = piece(start, end)
        word = word._replace(after_space=follows_space(start, word))
        if end - start > 2 and (last := piece(end - 1, end)).y - word.y > _RAISED * word.size > 0.2 * last.size:
            yield from (word._replace(content=word.content[:-1]), last)  # a letter as a note mark
        else:
            yield word


def _gaps(layer: Any, count: int, turn: complex) -> list[float]:
    """Before each character, and after the last."""
    box, gaps, reached = raw.FS_RECTF(), [], math.inf
    for at in range(count):
        raw.FPDFText_GetLooseCharBox(layer, at, box)
        one, other = (complex(box.left, box.top) * turn).real, (complex(box.right, box.bottom) * turn).real
        gaps.append(min(one, other) - reached)
        reached = max(one, other)
    return [*gaps, 0]


def _lines(pieces: Sequence[_Piece]) -> Page:
    rows: list[list[_Piece]] = []
    for piece in pieces:
        last = rows[-1][-1] if rows else None
        if last and abs(piece.y - last.y) < _SAME_LINE * max(piece.size, last.size):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    if not rows:
        return []
    placed = [(median(piece.y for piece in row), row) for row in rows]
    # Heads and notes may be drawn out of turn. Columns, which stand side by side, are left in the file's order.
    downwards = sorted(placed, key=lambda one: -one[0])
    abreast = sum(above - below < _SAME_LINE * row[0].size for (above, row), (below, _) in pairwise(downwards))
    placed = downwards if abreast < 0.1 * len(rows) else placed
    page = [_line(row) for _, row in placed]
    drops = [above - below for (above, _), (below, _) in pairwise(placed)]
    leading = median([drop / line.size for drop, line in zip(drops, page[1:], strict=True)] or [0])
    for drop, (above, line) in zip(drops, pairwise(page), strict=True):
        line.spaced = drop > _GAP * leading * min(line.size, above.size)
    letter = _LETTER_WIDTH * median(line.size for line in page)
    for line in page:
        line.left, line.right = line.left / letter, line.right / letter
    return page


def _line(row: Sequence[_Piece]) -> Line:
    size = median(piece.size for piece in row for _ in piece.content)

    def is_raised(at: int) -> bool:
        piece = row[at]
        return piece.size < 0.9 * size and piece.y - min(one.y for one in row[max(0, at - 2) : at + 3]) > _RAISED * size

    content = ""
    for raised, places in groupby(range(len(row)), is_raised):
        words = "".join(" " * row[at].after_space + row[at].content for at in places)
        marks = [mark.strip() for mark in words.split(",")]
        content += "".join(map(marked, marks)) if raised and all(map(_MARK.fullmatch, marks)) else words
    content = content.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()
    right = max(piece.x + _LETTER_WIDTH * piece.size * len(piece.content) for piece in row)
    return Line(content, min(piece.x for piece in row), right, size=size)
