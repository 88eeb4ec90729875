"""CollateX's alignment table, in the shape that its manual gives: by position, then by witness."""

import json
from functools import partial
from typing import TextIO

from workbench.formats.collation.witnesses import Witnesses
from workbench.model.progress import Progress
from workbench.model.records import LinkedTexts, Span
from workbench.model.variants import with_space

_dump = partial(json.dumps, ensure_ascii=False)


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    witnesses = Witnesses(linked)

    def token(span: Span) -> dict[str, str]:
        written = {"t": with_space(witnesses.contents[span.segment], span.start, span.end)}
        return written | {"ref": citation} if (citation := witnesses.citation((span,))) else written

    profiles = [name for name, _ in witnesses.profiles]
    stream.write(f'{{"witnesses": {_dump(witnesses.sigla)}, "profiles": {_dump(profiles)}, "table": [')
    for number, (column, cells) in enumerate(witnesses.rows(progress)):
        row = [list(map(token, side)) if cell else [] for side, cell in zip(column.sides, cells, strict=True)]
        stream.write((",\n" if number else "\n") + _dump(row))
    stream.write("\n]}\n")
