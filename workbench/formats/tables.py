"""The rows of a table, as text with separators or as an Excel workbook."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TextIO

from workbench.formats.source import Source
from workbench.model.errors import HexaplaError

SEPARATORS = ",;\t|"
OPENING_ROWS, OPENING_LETTERS = 20, 20_000
MOST_ROWS, MOST_COLUMNS = 1_048_576, 200
_FORMULA_STARTS = ("=", "+", "-", "@", "'", "\t", "\r")

Row = list[str]


def split_rows(content: str, separator: str) -> Iterator[Row]:
    return csv.reader(io.StringIO(content, newline=""), delimiter=separator, skipinitialspace=True)


def write_rows(stream: TextIO, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    stream.write("\ufeff")  # by which Excel knows UTF-8
    csv.writer(stream).writerows(chain([headings], rows))


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from taking the cell for a formula."""
    return "'" + cell if cell.startswith(_FORMULA_STARTS) else cell


def from_text(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell


def heading_key(heading: str) -> str:
    """Only its letters, in lower case."""
    return re.sub(r"[\W\d_]", "", heading.lower())


def is_workbook(source: Source) -> bool:
    return any(member.path == source.path / "xl/workbook.xml" for member in source.members)


def opening_rows(source: Source) -> list[Row]:
    opening = source.content[:OPENING_LETTERS]
    return _even(source, list(split_rows(opening, _separator(opening))))


def read_rows(source: Source) -> list[Row]:
    """All equally wide. Empty rows stay, so that a message can give a row's number."""
    if is_workbook(source):
        return _even(source, _sheet(source))
    if source.binary_kind:
        raise source.error(f"is {source.binary_kind}, not a table. Save it as CSV or as .xlsx.")
    try:
        rows = split_rows(source.content, _separator(source.content[:OPENING_LETTERS]))
        return _even(source, list(islice(rows, MOST_ROWS + 1)))
    except csv.Error as error:
        raise source.error(f"cannot be read as a table: {error}.") from error


def _separator(opening: str) -> str:
    """The one that most rows agree on. Unlike punctuation, it is seldom followed by a space."""

    def fitness(separator: str) -> tuple[float, bool]:
        rows = [row for row in islice(split_rows(opening, separator), 10 * OPENING_ROWS) if len(row) > 1]
        agreeing = max(Counter(map(len, rows)).values(), default=0)
        spaced = 0 if separator in "\t|" else opening.count(f"{separator} ") / max(opening.count(separator), 1)
        return agreeing * (1 - spaced / 2), separator == "\t"

    return max(SEPARATORS, key=fitness)


def _even(source: Source, rows: list[Row]) -> list[Row]:
    for row in rows:
        while row and not row[-1]:
            row.pop()
    width = max(map(len, rows), default=0)
    if len(rows) > MOST_ROWS or width > MOST_COLUMNS:
        raise source.error(f"has more than {MOST_ROWS:,} rows or {MOST_COLUMNS} columns, the most that can be read.")
    return [row + [""] * (width - len(row)) for row in rows]


def _sheet(source: Source) -> list[Row]:
    from openpyxl import load_workbook

    for member in source.members:  # unpacking holds them to the limits of size
        if member.path.suffix in (".xml", ".rels"):
            if b"<!DOCTYPE" in member.data.replace(b"\0", b""):
                raise source.error("declares XML entities, as no spreadsheet does. Save it again as .xlsx.")
            member.release()
    sheets: dict[str, list[Row]] = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(source.data), read_only=True, data_only=True, keep_links=False)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state them wrongly
                values = islice(sheet.iter_rows(values_only=True), MOST_ROWS + 1)
                rows = [[_cell(value) for value in row[: MOST_COLUMNS + 1]] for row in values]
                if any(sum(map(bool, row)) > 1 for row in rows):
                    sheets[sheet.title] = rows
    except HexaplaError:
        raise
    except Exception as error:  # openpyxl passes on whatever its parsers raise
        raise source.error("is a damaged Excel workbook. Open it and save it again.") from error
    if len(sheets) > 1:
        raise source.error(f"has tables on several sheets ({', '.join(sheets)}). Save the one you want on its own.")
    return next(iter(sheets.values()), [])


def _cell(value: object) -> str:
    from openpyxl.utils.escape import unescape

    return "" if value is None else unescape(str(value))
