"""A result as a table with one row for each link."""

import csv
from typing import TextIO

from workbench.model.progress import Progress
from workbench.model.records import SOURCE, TARGET, Document, LinkedTexts, Side

COLUMNS = (
    "source_segments", "target_segments", "source_name", "target_name", "source_citation", "target_citation",
    "source_text", "target_text", "confidence", "status", "author", "note", "label", "id",
)  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    source, target = _Column(linked.documents[SOURCE]), _Column(linked.documents[TARGET])
    stream.write("\ufeff")  # by which Excel knows UTF-8
    table = csv.writer(stream)
    table.writerow(COLUMNS)
    for number, link in enumerate(linked.links):
        if number % 2000 == 0:
            progress.step("Writing rows", number / len(linked.links))
        pairs = zip(source.cells(link.sides[SOURCE]), target.cells(link.sides[TARGET]), strict=True)
        confidence = "" if link.confidence is None else f"{link.confidence:.4f}"
        remarks = map(_as_text, (link.author, link.note, link.label))
        # The letter keeps a spreadsheet from rounding the id to 15 digits.
        table.writerow([*(cell for pair in pairs for cell in pair), confidence, link.status, *remarks, f"L{link.id}"])


class _Column:
    def __init__(self, document: Document) -> None:
        self._text, self._segments = document.text, document.segments
        self._places = {segment.id: place for place, segment in enumerate(document.segments)}

    def cells(self, side: Side) -> tuple[str, str, str, str]:
        """Positions, name, citation and words."""
        places = [self._places[span.segment] for span in side]
        segments = [self._segments[place] for place in places]
        words = " ".join(segment.content[span.start : span.end] for segment, span in zip(segments, side, strict=True))
        cited = [segment.citation for segment in segments if segment.citation]
        reach = "–".join(dict.fromkeys(cited[:1] + cited[-1:]))
        citation = f"{self._text.siglum or self._text.name} {reach}".strip() if side else ""
        positions = " ".join(str(place + 1) for place in dict.fromkeys(places))
        return positions, _as_text(self._text.name), _as_text(citation), _as_text(words)


def _as_text(cell: str) -> str:
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell
