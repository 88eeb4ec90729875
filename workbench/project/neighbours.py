"""The rows and segments around a given one, so that an edit reads its neighbourhood and no more."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from workbench.model.errors import HexaplaError
from workbench.model.records import Link, Role, Segment, Status
from workbench.model.rows import SURE_FROM
from workbench.project.conditions import JUDGED, MAIN_ROW
from workbench.project.editor import Editor
from workbench.project.queries import IN_LIST, Queries, id_list
from workbench.project.rewriting import new_runs

_STOPS_SHIFT = f"(author != '' OR {JUDGED} OR status = '{Status.PROPOSED}' AND confidence >= {SURE_FROM})"
_HAS_CELL = "EXISTS (SELECT 1 FROM span WHERE span.link = link.id AND side = ?)"
_LAST_POSITION = (1 << 63) - 1


def row(queries: Queries, result: int, link: int) -> Link:
    _position(queries, result, link)
    return queries.links_by_id([link])[0]


def row_above(
    queries: Queries, result: int, link: int, *, paratext: bool = False, filled: int | None = None
) -> Link | None:
    """Keeps to the link's translation unless paratext is wanted. Steps over rows with nothing on side `filled`."""
    conditions = ["position < ?", "TRUE" if paratext else _alike(link), "? IS NULL" if filled is None else _HAS_CELL]
    return _first_row(queries, result, link, f"{' AND '.join(conditions)} ORDER BY position DESC", filled)


def row_below(queries: Queries, result: int, link: int, *, paratext: bool = False) -> Link | None:
    return _first_row(
        queries, result, link, f"position > ? AND {'TRUE' if paratext else _alike(link)} ORDER BY position"
    )


def rows_spanning(queries: Queries, result: int, links: Sequence[int]) -> list[Link]:
    """These rows and those of their translation between them."""
    positions = [_position(queries, result, link) for link in links]
    return _main_rows(queries, result, links[0], min(positions), max(positions))


def shifted_rows(queries: Queries, result: int, link: int, side: int, *, down: bool) -> list[Link]:
    """This row and those after it that a shift of the column reaches."""
    return _main_rows(queries, result, link, *_shift_range(queries, result, link, side, down))


def replace_rows(editor: Editor, result: int, before: Sequence[Link], after: Sequence[Link]) -> None:
    """Write only what differs. Rows that stay keep their order; a new one follows the row listed before it."""
    old = {link.id: link for link in before}
    previous: int | None = None
    if before and after and after[0].id not in old:
        above = row_above(editor, result, before[0].id, paratext=True)
        previous = above.id if above else None
    for run, place in new_runs(after, old, previous):
        editor.insert_links(result, run, place)
    editor.update_links([link for link in after if old.get(link.id, link) != link])
    editor.delete_links(old.keys() - {link.id for link in after})


def statuses(queries: Queries, result: int, links: Iterable[int]) -> dict[int, Status]:
    """Of those among these rows that are not paratext."""
    # The plus keeps SQLite from walking the whole result by its index.
    query = f"SELECT id, status FROM link WHERE id {IN_LIST} AND +result = ? AND {MAIN_ROW}"
    return {link: Status(status) for link, status in queries.rows(query, id_list(links), result)}


def set_status(editor: Editor, links: Iterable[int], status: Status, author: str) -> None:
    editor.rows(f"UPDATE link SET status = ?, author = ? WHERE id {IN_LIST}", status.value, author, id_list(links))


def unconfirm(editor: Editor, links: Iterable[int]) -> None:
    """A row that no engine has judged was made by hand, and keeps its author."""
    changes = "status = ?, author = iif(confidence IS NULL, author, '')"
    editor.rows(f"UPDATE link SET {changes} WHERE id {IN_LIST}", Status.PROPOSED.value, id_list(links))


def unjudged_through(queries: Queries, result: int, link: int, rank: int | None = None) -> list[int]:
    own = _alike(link) if rank is None else f"{MAIN_ROW} AND rank = {rank:d}"
    query = f"SELECT id FROM link WHERE result = ? AND position <= ? AND {own} AND NOT {JUDGED}"
    return [key for (key,) in queries.rows(query, result, _position(queries, result, link))]


def segment_and_text(queries: Queries, segment: int) -> tuple[Segment, int]:
    for (text,) in queries.rows("SELECT text FROM segment WHERE id = ?", segment):
        return queries.segments_by_id([segment])[segment], text
    raise HexaplaError("That sentence is no longer in the text.")


def segment_beside(queries: Queries, segment: int, *, before: bool, role: Role | None = None) -> Segment | None:
    """The nearest segment on that side, or the nearest with this role."""
    comparison, order = ("<", "DESC") if before else (">", "ASC")
    for (key,) in queries.rows(
        f"""SELECT other.id FROM segment AS this JOIN segment AS other
        ON other.text = this.text AND other.position {comparison} this.position
        WHERE this.id = ? AND other.role = coalesce(?, other.role) ORDER BY other.position {order} LIMIT 1""",
        segment,
        role and role.value,
    ):
        return queries.segments_by_id([key])[key]
    return None


def texts_in_order(queries: Queries, segments: Iterable[int]) -> dict[int, int]:
    """The text of each segment, with the segments in reading order."""
    return dict(queries.rows(f"SELECT id, text FROM segment WHERE id {IN_LIST} ORDER BY position", id_list(segments)))


def in_reading_order(queries: Queries, link: Link) -> Link:
    """Cells that were swapped and then put together would otherwise read backwards."""
    rank = {segment: index for index, segment in enumerate(texts_in_order(queries, link.segments))}
    return replace(link, sides=tuple(tuple(sorted(cell, key=lambda span: rank[span.segment])) for cell in link.sides))


def _alike(link: int) -> str:
    """The main rows of this one's translation."""
    return f"{MAIN_ROW} AND rank = (SELECT rank FROM link WHERE id = {link:d})"


def _position(queries: Queries, result: int, link: int) -> int:
    for (position,) in queries.rows("SELECT position FROM link WHERE id = ? AND result = ?", link, result):
        return int(position)
    raise HexaplaError("That row is no longer in the alignment.")


def _first_row(queries: Queries, result: int, link: int, clauses: str, *parameters: object) -> Link | None:
    query = f"SELECT id FROM link WHERE result = ? AND {clauses} LIMIT 1"
    found = queries.rows(query, result, _position(queries, result, link), *parameters)
    return queries.links_by_id(found[0])[0] if found else None


def _main_rows(queries: Queries, result: int, link: int, first: int, last: int) -> list[Link]:
    query = f"SELECT id FROM link WHERE result = ? AND position BETWEEN ? AND ? AND {_alike(link)}"
    return queries.links_by_id(key for (key,) in queries.rows(query, result, first, last))


def _shift_range(queries: Queries, result: int, link: int, side: int, down: bool) -> tuple[int, int]:
    """Ends before a row that is decided or sure, or, on the way down, with the empty cell that absorbs the shift."""
    first = _position(queries, result, link)
    for position, stops in queries.rows(
        f"""SELECT position, {_STOPS_SHIFT} FROM link WHERE result = ? AND position > ? AND {_alike(link)}
        AND ({_STOPS_SHIFT} OR ? AND NOT {_HAS_CELL}) ORDER BY position LIMIT 1""",
        result,
        first,
        down,
        side,
    ):
        return first, position - 1 if stops else position
    return first, _LAST_POSITION
