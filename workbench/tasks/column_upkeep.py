"""Keeps each word of an edited witness in its collations, once and in order. Runs inside a text edit."""

from collections.abc import Callable, Sequence
from functools import partial

from workbench.model.carrying import flagged
from workbench.model.columns import has_words, words_in
from workbench.model.records import Level, Link, Result, ResultKind, Role, Segment, Side, Span
from workbench.model.rows import with_cell, with_marks
from workbench.model.variants import is_lacuna, units_of
from workbench.project import neighbours
from workbench.project.editor import Editor
from workbench.tasks.column_edits import classed


def follow(
    editor: Editor,
    text: int,
    old: Sequence[int],
    new: Sequence[Segment] = (),
    carry: Callable[[Link], Link] = lambda column: column,
) -> None:
    """The `old` segments have become the `new`; each are neighbours. `carry` moves a column's spans there."""
    new = [segment for segment in new if segment.role is Role.MAIN]
    for result in editor.results():
        if result.kind is ResultKind.COLLATION and text in result.texts:
            _follow(editor, result, result.texts.index(text), old, new, carry)


def _follow(
    editor: Editor, result: Result, side: int, old: Sequence[int], new: Sequence[Segment], carry: Callable[[Link], Link]
) -> None:
    before = editor.links_on(old, result.id)
    if not (before or new):
        return
    first = new[0].id if new else before[0].sides[side][0].segment
    beside = partial(_columns_beside, editor, result, side, first, old)
    above = beside(up=True)
    if not before and result.parameters.get("passage") and not (above and beside(up=False)):
        return  # outside the passage
    neighbour = (span.segment for c in above or ([] if new else beside(up=False)) for span in c.sides[side])
    refuge = first if new else next((segment for segment in neighbour if segment not in old), None)  # for lacunae
    order = {segment.id: number for number, segment in enumerate(new)}
    waiting = [Span(segment.id, *unit) for segment in new for unit in units_of(segment.content)][::-1]
    after: list[Link] = []
    changed: set[int] = set()

    def take(segment: int, offset: int, *, whole: bool = False) -> Side:
        """The words that begin before this point, or that end by it."""
        taken = []
        while waiting and (order[(word := waiting[-1]).segment], word.end if whole else word.start + 1) <= (
            order[segment],
            offset,
        ):
            taken.append(waiting.pop())
        return tuple(taken)

    def add(words: Side, like: Link | None) -> list[Link]:
        """Another witness's lacuna runs on through a new column."""
        blank = tuple(cell if is_lacuna(cell) else () for cell in like.sides) if like else ((),) * len(result.texts)
        columns = [with_cell(Link(blank, Level.WORD), side, (word,)) for word in words]
        changed.update(column.id for column in columns)
        return columns

    last_filled = 0
    for column in before:
        cell = column.sides[side]
        if is_lacuna(cell):
            stays = cell[0].segment in order and cell[0].start <= len(new[order[cell[0].segment]].content)
            after.append(column if stays else with_cell(column, side, (Span(refuge, 0, 0),) if refuge else ()))
            continue
        carried = carry(column)
        inside = [n for n, span in enumerate(cell) if span.segment in old]
        own = [span for span in carried.sides[side] if span.segment in order]
        head, tail = cell[: inside[0]], cell[inside[-1] + 1 :]
        words: Side = ()
        if own:
            after += [] if head else add(take(own[0].segment, own[0].start, whole=True), column)
            words = take(own[-1].segment, own[-1].end or 0)
        if tail:
            words += tuple(waiting[::-1])
            waiting.clear()
        if words != tuple(own) or len(own) != len(inside) or carried.status != column.status:
            changed.add(column.id)
        after.append(with_cell(column, side, head + words + tail))
        last_filled = len(after)
    rest = tuple(waiting[::-1])
    if last_filled:
        after[last_filled:last_filled] = add(rest, after[last_filled - 1])
    elif above and _precedes(editor, first, (cell := above[-1].sides[side])[-1].segment):  # in the midst of a cell
        before = [*before, above[-1]]
        after.append(neighbours.in_reading_order(editor, with_cell(above[-1], side, cell + rest)))
        changed.add(above[-1].id)
    else:
        fresh = classed(editor, result, add(rest, above[-1] if above else None))
        editor.insert_links(result.id, [flagged(column) for column in fresh], above[-1].id if above else None)
    _store(editor, result, before, after, changed)


def _store(editor: Editor, result: Result, before: Sequence[Link], after: Sequence[Link], changed: set[int]) -> None:
    anew = {c.id: flagged(c) for c in classed(editor, result, [c for c in after if c.id in changed])}
    after = [anew.get(column.id, column) for column in after]
    neighbours.replace_rows(editor, result.id, before, after)
    for key in [column.id for column in after if not has_words(column)]:
        gone = neighbours.row(editor, result.id, key)
        heir = neighbours.row_above(editor, result.id, key) or neighbours.row_below(editor, result.id, key)
        if heir and gone.marked:
            editor.update_links([with_marks(heir, [heir, gone])])
        editor.delete_links([key])


def _precedes(editor: Editor, one: int, other: int) -> bool:
    return next(iter(neighbours.texts_in_order(editor, [one, other]))) == one


def _columns_beside(
    editor: Editor, result: Result, side: int, segment: int, old: Sequence[int], up: bool
) -> list[Link]:
    """The columns with words of the nearest other sentence before or after this one."""
    while beside := neighbours.segment_beside(editor, segment, before=up, role=Role.MAIN):
        segment = beside.id
        if segment not in old:
            columns = [column for column in editor.links_on([segment], result.id) if words_in(column.sides[side])]
            if columns or result.parameters.get("passage"):
                return columns
    return []
