"""Corrects an alignment row by row. Each call is one undo step; those that move text return the row for the cursor."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.model import rows
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Link, Status
from workbench.project import neighbours, translations
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.author import current_author

_STANDS_ALONE = "Headings, notes and other paratext stand alone. Make this main text to align it."
_STOPPED = "There is nothing to move: the rows that follow are decided or sure, or the text ends here."
_SHIFTING = "Moving the column"


def move_down(project: Project, result: int, link: int, side: int, progress: Progress = SILENT) -> int:
    """The column drops one row, from here to the next empty cell, or up to a row that is decided or sure."""
    with project.edit("Move text down") as editor:
        row = _filled_row(editor, result, link, side)
        progress.step(_SHIFTING)
        run = neighbours.shifted_rows(editor, result, link, side, down=True)
        if len(run) == 1 and row.sides[side] == sum(row.sides, ()):
            raise HexaplaError(_STOPPED)
        return _store(editor, result, run, rows.move_down(run, side, current_author()), progress)


def move_up(project: Project, result: int, link: int, side: int, progress: Progress = SILENT) -> int:
    """The cell joins the one above, and the column rises up to a row that is decided or sure."""
    with project.edit("Move text up") as editor:
        above = _above(editor, result, link) if _row(editor, result, link).sides[side] else None
        progress.step(_SHIFTING)
        run = neighbours.shifted_rows(editor, result, link, side, down=False)
        if not any(row.sides[side] for row in run):
            raise HexaplaError(_STOPPED)
        before = [above, *run] if above else run
        return _store(editor, result, before, rows.move_up(above, run, side, current_author()), progress)


def shift_first_up(project: Project, result: int, link: int, side: int) -> int:
    with project.edit("Move a sentence up") as editor:
        row, above = _filled_row(editor, result, link, side), _above(editor, result, link)
        return _store(editor, result, [above, row], rows.shift_first_up(above, row, side, current_author()))


def pop_last_down(project: Project, result: int, link: int, side: int) -> int:
    with project.edit("Move a sentence down") as editor:
        row, below = _filled_row(editor, result, link, side), neighbours.row_below(editor, result, link)
        if not below and len(row.segments) == 1:
            raise HexaplaError("There is no row below this one.")
        before = [row, below] if below else [row]
        return _store(editor, result, before, rows.pop_last_down(row, below, side, current_author()))


def swap_with_above(project: Project, result: int, link: int, side: int) -> int:
    with project.edit("Swap cells") as editor:
        row, above = _row(editor, result, link), _above(editor, result, link)
        if not (row.sides[side] or above.sides[side]):
            raise HexaplaError("Both cells are empty.")
        return _store(editor, result, [above, row], rows.swap(above, row, side, current_author()))


def merge_with_above(project: Project, result: int, link: int) -> int:
    with project.edit("Merge rows") as editor:
        row, above = _row(editor, result, link), _above(editor, result, link)
        return _store(editor, result, [above, row], rows.merge(above, row, current_author()))


def split_row(project: Project, result: int, link: int, at: tuple[int, ...] | None = None) -> int:
    """`at` says how many sentences of each cell stay in the upper row: one of each, unless given."""
    with project.edit("Split a row") as editor:
        row = _row(editor, result, link)
        correction = rows.split(row, at or [1] * len(row.sides), current_author())
        if not all(any(part.sides) for part in correction.rows):
            raise HexaplaError(
                "That would leave an empty row." if at else "No cell of this row has a second sentence to split off."
            )
        return _store(editor, result, [row], correction)


def unlink(project: Project, result: int, link: int) -> int:
    """Each cell gets a row of its own."""
    with project.edit("Unlink a row") as editor:
        row = _row(editor, result, link)
        if sum(map(bool, row.sides)) < 2:
            raise HexaplaError("This row links nothing.")
        return _store(editor, result, [row], rows.unlink(row, current_author()))


def toggle_confirmed(project: Project, result: int, links: Sequence[int]) -> None:
    """Confirms the rows or, if all are confirmed, unconfirms them. A row that a person made stays theirs."""
    with project.snapshot() as queries:
        statuses = neighbours.statuses(queries, result, links)
        if links and not statuses:
            _row(queries, result, links[0])  # says why
    unconfirmed = [link for link, status in statuses.items() if status != Status.CONFIRMED]
    with project.edit("Confirm" if unconfirmed else "Remove confirmation") as editor:
        if unconfirmed:
            neighbours.set_status(editor, unconfirmed, Status.CONFIRMED, current_author())
        else:
            neighbours.unconfirm(editor, statuses)


def release(project: Project, result: int, links: Sequence[int]) -> None:
    """Hands rows that were confirmed or made by hand back to the engine, whose next run may change them."""
    with project.edit("Release to the aligner") as editor:
        held = [row for row in editor.links_by_id(neighbours.statuses(editor, result, links)) if row.decided]
        for status, unjudged in ((Status.NEEDS_REVIEW, True), (Status.PROPOSED, False)):
            neighbours.set_status(editor, [row.id for row in held if (row.confidence is None) == unjudged], status, "")


def confirm_through(project: Project, result: int, link: int, rank: int | None = None) -> None:
    """Confirms this row and all before it in its translation, or in that of `rank`."""
    with project.edit("Confirm all up to here") as editor:
        neighbours.set_status(
            editor, neighbours.unjudged_through(editor, result, link, rank), Status.CONFIRMED, current_author()
        )


def toggle_bookmark(project: Project, result: int, link: int) -> None:
    with project.edit("Change a bookmark") as editor:
        row = neighbours.row(editor, result, link)
        editor.update_links([replace(row, bookmarked=not row.bookmarked)])


def set_note(project: Project, result: int, link: int, note: str, segments: Sequence[int] = ()) -> None:
    """A job may replace the row while the note is typed. It is then added to the row that now holds `segments`."""
    with project.edit("Change a note") as editor:
        if not editor.links_by_id([link]) and (heirs := editor.links_on(segments, result)):
            row = heirs[0]
            noted = rows.with_marks(row, [row, replace(row, note=note)])
        else:
            row = neighbours.row(editor, result, link)
            noted = replace(row, note=note)
        neighbours.replace_rows(editor, result, [row], [noted])


def _row(queries: Queries, result: int, link: int) -> Link:
    row = neighbours.row(queries, result, link)
    if rows.is_paratext(row):
        raise HexaplaError(_STANDS_ALONE)
    return row


def _filled_row(queries: Queries, result: int, link: int, side: int) -> Link:
    row = _row(queries, result, link)
    if not row.sides[side]:
        raise HexaplaError("This cell is empty.")
    return row


def _above(queries: Queries, result: int, link: int) -> Link:
    if above := neighbours.row_above(queries, result, link):
        return above
    raise HexaplaError("There is no row above this one.")


def _store(
    editor: Editor, result: int, before: Sequence[Link], correction: rows.Correction, progress: Progress = SILENT
) -> int:
    progress.step(_SHIFTING, 0.4)
    after = [neighbours.in_reading_order(editor, row) if row.author else row for row in correction.rows]
    after = [row if row.rank == before[0].rank else replace(row, rank=before[0].rank) for row in after]
    neighbours.replace_rows(editor, result, before, after)
    translations.interleave(editor, result, [row.id for row in after])
    progress.step(_SHIFTING, 1)  # the last chance to cancel
    return correction.cursor
