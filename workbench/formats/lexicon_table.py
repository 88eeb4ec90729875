"""A Strong's dictionary as a table, with a row for each number."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TextIO

from workbench.formats.source import Source, Transcript
from workbench.formats.tables import (
    OPENING_LETTERS,
    OPENING_ROWS,
    SEPARATORS,
    as_text,
    from_text,
    heading_key,
    split_rows,
    write_rows,
)
from workbench.model.lexicon import ENTRY, GLOSS_SEPARATOR, entry
from workbench.model.listing import first_few
from workbench.model.progress import Progress
from workbench.model.records import Document
from workbench.model.segmenting import Segmentation
from workbench.model.strongs import Strongs, parse_numbers

# Each column, with the headings that it goes by once all but letters are dropped.
_COLUMNS = {
    "number": re.compile(r"[ed]?strongs?(number|num|nummer|no|nr|id)?s?|number|nummer|no|nr|id"),
    "lemma": re.compile(r"lemma|word|headword|lexeme|greek|hebrew|original"),
    "transliteration": re.compile(r"translit\w*|xlit"),
    "glosses": re.compile(r"gloss(es)?|renderings?|translations?|usage|kjv(def)?"),
    "definition": re.compile(r"(strongs?)?def(inition)?|meaning|description"),
}
_NUMBER = re.compile(r"[GH]? ?\d{1,5}[!a-z]{0,2}", re.IGNORECASE)
_PREFIXED = re.compile(r"[GH]\d{1,5}[a-z]?", re.IGNORECASE)
_SCRIPTS = {"G": re.compile("[\u0370-\u03ff\u1f00-\u1fff]"), "H": re.compile("[\u05d0-\u05ea]")}


def recognises(source: Source) -> bool:
    """Bare numbers count only under a heading that names Strong, or beside a column of lemmas."""
    if source.binary_kind or source.xml_root:
        return False
    opening = source.content[:OPENING_LETTERS]
    if not (layout := _layout(opening)):
        return False
    separator, headings, columns = layout
    rows = list(islice(_rows(opening, separator), headings + OPENING_ROWS))
    cells = [row[columns["number"]] for row in rows if len(row) > columns["number"]]
    is_named = "lemma" in columns or any("strong" in cell.lower() for cell in cells[:headings])
    return any(map((_NUMBER if is_named else _PREFIXED).fullmatch, cells))


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    if not (layout := _layout(source.content[:OPENING_LETTERS])):
        raise source.error("has no row of headings with “number” and one of “definition”, “glosses” or “lemma”.")
    separator, headings, columns = layout
    try:
        rows = list(_rows(source.content, separator))[headings:]
    except csv.Error as error:
        raise source.error(f"cannot be read as a table: {error}.") from error
    entries, skipped = [], []
    for place, row in enumerate(rows, headings + 1):
        cells = {name: row[columns[name]] if columns.get(name, len(row)) < len(row) else "" for name in _COLUMNS}
        number = _number(cells["number"], cells["lemma"], place, source)
        if number and (cells["definition"] or cells["glosses"] or cells["lemma"]):
            glosses = GLOSS_SEPARATOR.join(filter(None, map(str.strip, re.split("[;,]", cells["glosses"]))))
            entries.append(entry(str(number), cells["definition"], cells["lemma"], cells["transliteration"], glosses))
        elif any(row):
            skipped.append(place)
    if not entries:
        raise source.error("has no entries with Strong's numbers.")
    left_out = f"Rows without a Strong's number or without an entry were left out: {first_few(skipped)}."
    return Transcript(
        [segment for segment, _ in entries],
        metadata={"lexicon": True},
        notices=[left_out] * bool(skipped),
        annotations=[about for _, about in entries],
    )


def write(document: Document, stream: TextIO, progress: Progress) -> None:
    about = {note.segment: note.attributes for note in document.annotations if note.kind == ENTRY}
    entries = (
        {**about.get(one.id, {}), "number": one.citation, "definition": one.content} for one in document.segments
    )
    write_rows(stream, _COLUMNS, ([as_text(cells.get(name, "")) for name in _COLUMNS] for cells in entries))


def _rows(content: str, separator: str) -> Iterator[list[str]]:
    for row in split_rows(content, separator):
        yield [from_text(" ".join(cell.split())) for cell in row]


def _layout(opening: str) -> tuple[str, int, dict[str, int]] | None:
    """The separator, how many rows stand above the entries, and where each column is."""
    tables = {separator: list(islice(_rows(opening, separator), OPENING_ROWS)) for separator in SEPARATORS}
    for separator, rows in tables.items():
        for place, row in enumerate(rows, 1):
            columns = _columns(row)
            if "number" in columns and columns.keys() & {"lemma", "glosses", "definition"}:
                return separator, place, columns
    for separator, rows in tables.items():  # with no headings, only two columns are beyond doubt
        filled = [row for row in rows[:-1] or rows if any(row)]
        if filled and all(_PREFIXED.fullmatch(row[0]) and len(row) > 1 and not any(row[2:]) for row in filled):
            return separator, 0, {"number": 0, "glosses": 1}
    return None


def _columns(headings: Sequence[str]) -> dict[str, int]:
    """Of rival headings the first counts, but one that names Strong outranks a mere “id”."""
    plain = list(map(heading_key, headings))
    order = sorted(range(len(plain)), key=lambda at: ("strong" in plain[at], -at))
    return {name: at for at in order for name, pattern in _COLUMNS.items() if pattern.fullmatch(plain[at])}


def _number(cell: str, lemma: str, row: int, source: Source) -> Strongs | None:
    if not _NUMBER.fullmatch(cell):
        return None
    prefix = next((prefix for prefix, letters in _SCRIPTS.items() if letters.search(lemma)), "")
    number = next(iter(parse_numbers(cell.replace(" ", ""), prefix)), None)
    if number and not number.prefix:
        raise source.error(
            f"does not say whether {cell}, in row {row}, is a Greek or a Hebrew number. "
            f"Write G{cell} or H{cell}, or add a column “lemma”."
        )
    return number
