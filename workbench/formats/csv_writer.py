"""A result as a table with one row for each link."""

import csv
from functools import cache
from itertools import chain
from typing import TextIO

from workbench.model.matches import corpus_side, main_span
from workbench.model.progress import Progress
from workbench.model.records import SOURCE, Document, Level, Link, LinkedTexts, ResultKind, Side, Span

COLUMNS = (
    "source_segments", "target_segments", "source_name", "target_name", "source_citation", "target_citation",
    "source_text", "target_text", "confidence", "status", "author", "note", "label", "id",
)  # fmt: skip
_RETRIEVAL_COLUMNS = ("rank", "similarity", "coverage", "matched_text")
_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    """A table has one kind of row: of a retrieval's hits and passages, the hits."""
    columns = [_Column(document) for document in linked.documents]
    is_retrieval = linked.result.kind is ResultKind.RETRIEVAL
    links = [link for link in linked.links if link.level is not Level.PASSAGE] or linked.links
    stream.write("\ufeff")  # by which Excel knows UTF-8
    table = csv.writer(stream)
    table.writerow(COLUMNS + _RETRIEVAL_COLUMNS * is_retrieval)
    for number, link in enumerate(links):
        if number % 2000 == 0:
            progress.step("Writing rows", number / len(links))
        side = corpus_side(link)
        target, further = _found(link, columns[side], link.sides[side]) if is_retrieval else (link.sides[side], ())
        ours, theirs = columns[SOURCE].cells(link.sides[SOURCE]), columns[side].cells(target)
        pairs = chain.from_iterable(zip(ours, theirs, strict=True))
        remarks = map(_as_text, (link.author, link.note, link.label))
        # The letter keeps a spreadsheet from rounding the id to 15 digits.
        table.writerow([*pairs, _number(link.confidence), link.status, *remarks, f"L{link.id}", *further])


def _found(link: Link, column: "_Column", match: Side) -> tuple[Side, tuple[object, ...]]:
    """What stands in the target's cells, and the cells that only a retrieval has."""
    if link.level is Level.PASSAGE or not match:
        return match, ("", "", _number(link.score), "")
    return (Span(main_span(match).segment),), (link.rank, _number(link.score), "", _as_text(column.words(match)))


class _Column:
    def __init__(self, document: Document) -> None:
        self._text, self._segments = document.text, document.segments
        self._places = {segment.id: place for place, segment in enumerate(document.segments)}
        self.cells = cache(self._cells)  # a segment recurs in many hits

    def words(self, side: Side) -> str:
        return " ".join([self._segments[self._places[segment]].content[start:end] for segment, start, end in side])

    def _cells(self, side: Side) -> tuple[str, str, str, str]:
        """Positions, name, citation and words."""
        places = [self._places[span.segment] for span in side]
        cited = [citation for place in places if (citation := self._segments[place].citation)]
        reach = "–".join(dict.fromkeys(cited[:1] + cited[-1:]))
        citation = f"{self._text.siglum or self._text.name} {reach}".strip() if side else ""
        positions = " ".join(str(place + 1) for place in dict.fromkeys(places))
        return positions, _as_text(self._text.name), _as_text(citation), _as_text(self.words(side))


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}"


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell
