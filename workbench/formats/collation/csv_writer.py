"""A collation as a table with one row for each of its columns."""

import csv
from typing import TextIO

from workbench.formats.collation.witnesses import Witnesses
from workbench.formats.csv_writer import as_text
from workbench.model.progress import Progress
from workbench.model.records import LinkedTexts


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    witnesses = Witnesses(linked)
    stream.write("\ufeff")  # by which Excel knows UTF-8
    table = csv.writer(stream)
    own = [as_text(f"{siglum}_{part}") for part in ("text", "citation") for siglum in witnesses.sigla]
    table.writerow(["column", *own, "class", "status", "author", "note", "profile"])
    profile = "; ".join(dict.fromkeys(name for name, _ in witnesses.profiles))
    for number, (column, cells) in enumerate(witnesses.rows(progress), 1):
        # The siglum keeps a spreadsheet from taking 3:16 for a time.
        citations = [
            "lacuna" if cell is None else f"{siglum} {witnesses.citation(side)}".strip() if cell else ""
            for siglum, side, cell in zip(witnesses.sigla, column.sides, cells, strict=True)
        ]
        words = [(cell or "").rstrip() for cell in cells]
        row = [*words, *citations, column.label, column.status, column.author, column.note, profile]
        table.writerow([number, *map(as_text, row)])
