"""Corrections to the rows of an alignment. Each takes a run of neighbouring rows and gives the run that replaces it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.model.records import SOURCE, Link, Role, Side, Status

PARATEXT_LABELS = tuple(role.value for role in Role if role != Role.MAIN)
# A shift stops at a row that the engine is this sure of, so that one key cannot wreck an aligned work.
SURE_FROM = 0.95


class Correction(NamedTuple):
    rows: list[Link]
    cursor: int  # the row that the user's text went to


Claim = tuple[int, int, int]  # a side, a segment and a translation


def claims(row: Link) -> list[Claim]:
    """What no other row may hold: a source segment within one translation, and any other segment."""
    return [(side, span.segment, 0 if side else row.rank) for side, cell in enumerate(row.sides) for span in cell]


def is_paratext(row: Link) -> bool:
    return row.label in PARATEXT_LABELS


def admitted(row: Link, rank: int, author: str) -> Link:
    """A lone sentence as text of a translation. The author decides no more than that: see `awaits_partner`."""
    confidence = 0.0 if author else None
    return replace(row, label="", status=Status.NEEDS_REVIEW, confidence=confidence, author=author, rank=rank)


def awaits_partner(row: Link) -> bool:
    """A row that a person made has no confidence, so one that has is theirs only as to where it belongs."""
    is_admitted = bool(row.author) and row.status is Status.NEEDS_REVIEW and row.confidence is not None
    return is_admitted and not row.sides[SOURCE]


def with_cell(row: Link, side: int, cell: Side) -> Link:
    return replace(row, sides=(*row.sides[:side], cell, *row.sides[side + 1 :]))


def one_sided(width: int, side: int, cell: Side) -> Link:
    return Link(tuple(cell if column == side else () for column in range(width)))


def with_marks(row: Link, marked: Sequence[Link]) -> Link:
    """The row with the notes and bookmarks of `marked` in place of its own."""
    notes = dict.fromkeys(link.note for link in marked if link.note)
    return replace(row, note="\n\n".join(notes), bookmarked=any(link.bookmarked for link in marked))


def merged(rows: Sequence[Link]) -> Link:
    columns = zip(*(row.sides for row in rows), strict=True)
    sides = tuple(tuple(dict.fromkeys(span for cell in cells for span in cell)) for cells in columns)
    return with_marks(replace(rows[0], sides=sides), rows)


def move_down(run: Sequence[Link], side: int, author: str) -> Correction:
    """The column drops one row. A cell that falls off the end of the run gets a row of its own."""
    rows = [*run, one_sided(len(run[0].sides), side, ())]
    cells: list[Side] = [(), *(row.sides[side] for row in run)]
    shifted = _shifted(rows, side, cells, aimed=2, author=author)
    if not any(shifted[0].sides):
        shifted[:2] = [with_marks(shifted[1], shifted[:2])]
    return Correction(_without_empty(shifted), rows[1].id)


def move_up(above: Link | None, run: Sequence[Link], side: int, author: str) -> Correction:
    """The first cell of the run joins `above`, which is needed unless that cell is empty. The column rises."""
    cells: list[Side] = [*(row.sides[side] for row in run[1:]), ()]
    rows = _shifted(run, side, cells, aimed=1, author=author)
    if above:
        rows.insert(0, _made(with_cell(above, side, above.sides[side] + run[0].sides[side]), author))
    return Correction(_without_empty(rows), rows[0].id)


def shift_first_up(above: Link, row: Link, side: int, author: str) -> Correction:
    cell = row.sides[side]
    return _recut(above, row, side, above.sides[side] + cell[:1], cell[1:], author, cursor=row)


def pop_last_down(row: Link, below: Link | None, side: int, author: str) -> Correction:
    cell = row.sides[side]
    below = below or one_sided(len(row.sides), side, ())
    return _recut(row, below, side, cell[:-1], cell[-1:] + below.sides[side], author, cursor=row)


def swap(above: Link, row: Link, side: int, author: str) -> Correction:
    return _recut(above, row, side, row.sides[side], above.sides[side], author, cursor=above)


def merge(above: Link, row: Link, author: str) -> Correction:
    return Correction([_made(merged([above, row]), author)], above.id)


def split(row: Link, at: Sequence[int], author: str) -> Correction:
    """`at` says how many sentences of each cell stay in the upper row."""
    cuts = list(zip(row.sides, at, strict=True))
    upper = replace(row, sides=tuple(cell[:cut] for cell, cut in cuts))
    lower = Link(tuple(cell[cut:] for cell, cut in cuts))
    return Correction([_made(upper, author), _made(lower, author)], row.id)


def unlink(row: Link, author: str) -> Correction:
    rows = [one_sided(len(row.sides), side, cell) for side, cell in enumerate(row.sides) if cell]
    rows[0] = replace(row, sides=rows[0].sides)
    return Correction([_made(part, author) for part in rows], row.id)


def _made(row: Link, author: str) -> Link:
    return replace(row, author=author, confidence=None, status=Status.PROPOSED)


def _shifted(rows: Sequence[Link], side: int, cells: Sequence[Side], aimed: int, author: str) -> list[Link]:
    """The first `aimed` rows are the user's work; the others are merely carried along."""
    shifted = []
    for index, (row, cell) in enumerate(zip(rows, cells, strict=True)):
        if index < aimed:
            row = _made(with_cell(row, side, cell), author)
        elif cell != row.sides[side]:
            row = replace(with_cell(row, side, cell), confidence=None, status=Status.NEEDS_REVIEW, author="")
        shifted.append(row)
    return shifted


def _recut(upper: Link, lower: Link, side: int, top: Side, bottom: Side, author: str, cursor: Link) -> Correction:
    rows = [_made(with_cell(upper, side, top), author), _made(with_cell(lower, side, bottom), author)]
    filled = [row for row in rows if any(row.sides)]
    if len(filled) == 1:
        return Correction([with_marks(filled[0], rows)], filled[0].id)
    return Correction(rows, cursor.id)


def _without_empty(rows: Sequence[Link]) -> list[Link]:
    """An emptied row leaves its note and bookmark to the row above. The first row is never empty."""
    kept = [rows[0]]
    for row in rows[1:]:
        if any(row.sides):
            kept.append(row)
        else:
            kept[-1] = with_marks(kept[-1], [kept[-1], row])
    return kept
