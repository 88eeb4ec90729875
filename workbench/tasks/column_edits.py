"""Corrects a collation. Each call is one undo step, pins what it touches, and returns the column to go on with."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.model.columns import found_class, merged_columns, readings_in, split_in_two, with_word_moved, words_in
from workbench.model.errors import HexaplaError
from workbench.model.records import Link, Result, Status
from workbench.model.rows import with_cell
from workbench.model.variants import is_lacuna
from workbench.project import neighbours
from workbench.project.column_outline import point_near
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.author import current_author
from workbench.tasks.profiles import profile_of


def move_word(project: Project, result: int, columns: Sequence[int], side: int, step: int) -> int:
    with project.edit("Move a word") as editor:
        own = _columns(editor, columns)[-1 if step > 0 else 0]
        pair = [own, _beside(editor, result, own, step)][::step]
        return _store(editor, result, pair, with_word_moved(pair[0], pair[1], side, step))[-1 if step > 0 else 0].id


def merge(project: Project, result: int, columns: Sequence[int]) -> int:
    """A single column merges with the next."""
    with project.edit("Merge columns") as editor:
        chosen = neighbours.rows_spanning(editor, result, [column.id for column in _columns(editor, columns)])
        if len(chosen) == 1:
            chosen.append(_beside(editor, result, chosen[0], 1))
        return _store(editor, result, chosen, [merged_columns(chosen)])[0].id


def split(project: Project, result: int, columns: Sequence[int], side: int) -> int:
    with project.edit("Split a column") as editor:
        own = _columns(editor, columns)[0]
        first, second = _store(editor, result, [own], split_in_two(own, side))
        return second.id if words_in(second.sides[side]) else first.id


def toggle_lacuna(project: Project, result: int, columns: Sequence[int], side: int) -> None:
    with project.edit("Change a lacuna") as editor:
        empty = [column for column in _columns(editor, columns) if not words_in(column.sides[side])]
        if not (empty and (point := point_near(editor, result, empty[0].id, side))):
            raise HexaplaError("Only an empty place can be a lacuna or an omission.")
        cell = () if all(is_lacuna(column.sides[side]) for column in empty) else (point,)
        _store(editor, result, empty, [with_cell(column, side, cell) for column in empty])


def toggle_pinned(project: Project, result: int, columns: Sequence[int]) -> None:
    with project.edit("Pin or unpin columns") as editor:
        if all(column.status is Status.CONFIRMED for column in _columns(editor, columns)):
            neighbours.set_status(editor, columns, Status.PROPOSED, "")
        else:
            neighbours.set_status(editor, columns, Status.CONFIRMED, current_author())


def reclass(project: Project, result: int, columns: Sequence[int], label: str) -> None:
    """An empty label says that the differences are no variant."""
    with project.edit("Change a variant's class") as editor:
        editor.update_links([_pinned(replace(column, label=label)) for column in _columns(editor, columns)])


def classed(queries: Queries, result: Result, columns: Sequence[Link]) -> list[Link]:
    """With the labels that their readings now call for."""
    profiles = [profile_of(queries.text(text)) for text in result.texts]
    segments = queries.segments_by_id({segment for column in columns for segment in column.segments})
    return [replace(column, label=found_class(readings_in(column, segments, profiles))) for column in columns]


def _store(editor: Editor, result: int, before: Sequence[Link], after: Sequence[Link]) -> list[Link]:
    pinned = [_pinned(column) for column in classed(editor, editor.result(result), after)]
    neighbours.replace_rows(editor, result, before, pinned)
    return pinned


def _pinned(column: Link) -> Link:
    return replace(column, status=Status.CONFIRMED, author=current_author())


def _columns(queries: Queries, ids: Sequence[int]) -> list[Link]:
    if not (columns := queries.links_by_id(ids)):
        raise HexaplaError("That column is no longer in the collation.")
    return columns


def _beside(queries: Queries, result: int, column: Link, step: int) -> Link:
    beside = (neighbours.row_below if step > 0 else neighbours.row_above)(queries, result, column.id, paratext=True)
    if not beside:
        raise HexaplaError(f"This is the {'last' if step > 0 else 'first'} column.")
    return beside
