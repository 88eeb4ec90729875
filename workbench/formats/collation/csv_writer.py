"""A collation as a table with one row for each of its columns."""

from collections.abc import Iterator
from typing import TextIO

from workbench.formats.collation.witnesses import Witnesses
from workbench.formats.tables import as_text, write_rows
from workbench.model.progress import Progress
from workbench.model.records import LinkedTexts


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    witnesses = Witnesses(linked)
    own = [as_text(f"{siglum}_{part}") for part in ("text", "citation") for siglum in witnesses.sigla]
    write_rows(stream, ["column", *own, "class", "status", "author", "note", "profile"], _rows(witnesses, progress))


def _rows(witnesses: Witnesses, progress: Progress) -> Iterator[list[object]]:
    profile = "; ".join(dict.fromkeys(name for name, _ in witnesses.profiles))
    for number, (column, cells) in enumerate(witnesses.rows(progress), 1):
        # The siglum keeps a spreadsheet from taking 3:16 for a time.
        citations = [
            "lacuna" if cell is None else f"{siglum} {witnesses.citation(side)}".strip() if cell else ""
            for siglum, side, cell in zip(witnesses.sigla, column.sides, cells, strict=True)
        ]
        words = [(cell or "").rstrip() for cell in cells]
        row = [*words, *citations, column.label, column.status, column.author, column.note, profile]
        yield [number, *map(as_text, row)]
