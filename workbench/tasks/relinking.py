"""Keeps every result true to a text whose segments come, go, join or change role. Runs inside a text edit."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from workbench.model.carrying import flagged, joined_link, respanned, revised_link, without
from workbench.model.hits import with_loss_noted
from workbench.model.offsets import Revision
from workbench.model.records import SOURCE, Level, Link, Result, ResultKind, Role, Segment, Span, Status
from workbench.model.rows import admitted, is_paratext, merged, one_sided, with_cell, with_marks
from workbench.model.transferring import survives
from workbench.project import neighbours, translations
from workbench.project.editor import Editor
from workbench.project.navigation import links_holding
from workbench.tasks import column_upkeep

_IN_ROWS = (ResultKind.ALIGNMENT, ResultKind.WORDS)


def after_rewriting(editor: Editor, text: int, revision: Revision, parts: Sequence[Segment]) -> None:
    column_upkeep.follow(editor, text, [parts[0].id], parts, lambda column: revised_link(column, revision, parts))
    for result, side, link in _links_on(editor, text, [parts[0].id]):
        if _stands_alone(result, link):
            _add_paratext_rows(editor, result, side, parts[1:], after=link)
        else:
            _store(editor, result, link, revised_link(link, revision, parts))


def after_inserting(editor: Editor, text: int, previous: int, added: Sequence[Segment]) -> None:
    """New sentences go into the cell of the one before them."""
    column_upkeep.follow(editor, text, [], added)
    spans = [Span(segment.id) for segment in added]
    for result, side, link in _links_on(editor, text, [previous]):
        if _stands_alone(result, link):
            _add_paratext_rows(editor, result, side, added, after=link)
        elif _is_row(result, link):
            editor.update_links([flagged(_with_following(link, previous, spans))])


def before_deleting(editor: Editor, text: int, segment: int) -> None:
    column_upkeep.follow(editor, text, [segment])
    for result, _, link in _links_on(editor, text, [segment]):
        _store(editor, result, link, flagged(without(link, [segment])))


def before_joining(editor: Editor, text: int, first: Segment, second: Segment, shift: int) -> None:
    joined = list(editor.segments_by_id([first.id]).values())
    column_upkeep.follow(editor, text, [first.id, second.id], joined, lambda c: joined_link(c, first, second, shift))
    for result in _results_on(editor, text):
        links = editor.links_on([first.id, second.id], result.id)
        for link in links:
            if not _is_row(result, link) or {first.id, second.id} <= set(link.segments):
                _store(editor, result, link, joined_link(link, first, second, shift))
        rows = sorted((link for link in links if _is_row(result, link)), key=lambda row: row.rank)
        uppers = [row for row in rows if first.id in row.segments and second.id not in row.segments]
        lowers = [row for row in rows if second.id in row.segments and first.id not in row.segments]
        for upper, lower in zip(uppers, lowers, strict=False):
            if (upper.rank, is_paratext(upper)) == (lower.rank, is_paratext(lower)):
                _merge_rows(editor, result, _side_of(lower, [second.id]), upper, lower, second.id)
            else:  # of different parts of a volume: the joined sentence belongs to the first
                editor.update_links([flagged(upper)])
                _store(editor, result, lower, flagged(without(lower, [second.id])))
        for link in (*uppers[len(lowers) :], *lowers[len(uppers) :]):  # the result links only one of the two
            editor.update_links([joined_link(link, first, second, shift)])


def after_becoming_paratext(editor: Editor, text: int, segments: Sequence[int], role: Role) -> None:
    """Each leaves its row for one of its own."""
    for segment in segments:
        column_upkeep.follow(editor, text, [segment])
    changed = set(segments)
    for result, side, link in _links_on(editor, text, segments):
        if link.level == Level.WORD:
            editor.update_links([flagged(link)])
        if not _is_row(result, link):
            continue
        rest = flagged(without(link, changed))
        if side == SOURCE and link.rank:  # its row of paratext comes from the first translation
            _store(editor, result, link, rest)
            continue
        rows: list[Link] = []
        for span in link.sides[side]:
            if span.segment in changed:
                rows.append(replace(one_sided(len(link.sides), side, (span,)), label=role.value))
            elif rest not in rows:
                rows.append(rest)
        if not any(rest.sides):
            rows[0] = with_marks(replace(rows[0], id=link.id), [link])
        elif rest not in rows:
            rows.append(rest)
        neighbours.replace_rows(editor, result.id, [link], rows)


def after_becoming_main(editor: Editor, text: int, segments: Sequence[int]) -> None:
    """Each row moves, if need be, to its place among the main rows. The segments must be in reading order."""
    for new in map(editor.segments_by_id(segments).__getitem__, segments):
        column_upkeep.follow(editor, text, [], [new])
    for result in _results_on(editor, text):
        ranks = translations.ranks(editor, result.id) if result.kind is ResultKind.ALIGNMENT else [0]
        for segment in segments:
            if result.kind is ResultKind.WORDS and not editor.links_on([segment], result.id):
                row = one_sided(2, result.texts.index(text), (Span(segment),))  # paratext has had none
                editor.insert_links(result.id, [replace(row, label=Role.NOTE.value)])
            for link in editor.links_on([segment], result.id):
                if not _stands_alone(result, link):
                    continue
                side = _side_of(link, [segment])
                admit_row(editor, result, side, link, 0 if side == SOURCE else None)
                for rank in ranks[1:] if side == SOURCE else ():
                    editor.insert_links(result.id, [twin := Link(link.sides)])
                    admit_row(editor, result, side, twin, rank)


def admit_row(editor: Editor, result: Result, side: int, link: Link, rank: int | None = None, author: str = "") -> None:
    """Makes a lone sentence text of this translation, or else of the one that precedes it."""
    previous, home = translations.text_before(editor, result.id, link.segments[0], rank) or (0, None)
    rank = home.rank if home else rank or 0
    row = admitted(link, rank, author)
    editor.update_links([row])
    if home and home.sides[side][-1].segment != previous:
        editor.delete_links([link.id])
        home = with_marks(_with_following(home, previous, link.sides[side]), [home, link])
        editor.update_links([flagged(replace(home, author=home.author or author))])
    elif neighbours.row_above(editor, result.id, link.id, filled=side) != home:
        editor.delete_links([link.id])
        editor.insert_links(result.id, [row], after=home.id if home else None)


def restore_order(editor: Editor, text: int, segments: Sequence[int]) -> None:
    """Where a text has changed at these segments, the rows of two translations interleave anew."""
    for result in _results_on(editor, text):
        if result.kind is ResultKind.ALIGNMENT:
            translations.interleave(editor, result.id, links_holding(editor, result.id, segments))


def _merge_rows(editor: Editor, result: Result, side: int, upper: Link, lower: Link, gone: int) -> None:
    # Rows in between go in too if the other columns would otherwise come out of order.
    crosses = any(with_cell(lower, side, ()).sides)
    rows = neighbours.rows_spanning(editor, result.id, [upper.id, lower.id]) if crosses else [upper, lower]
    author = next((row.author for row in rows if row.author), "")
    row = flagged(replace(without(merged(rows), [gone]), author=author))
    neighbours.replace_rows(editor, result.id, rows, [neighbours.in_reading_order(editor, row)])


def _store(editor: Editor, result: Result, old: Link, new: Link) -> None:
    """A neighbour inherits the marks of a link that goes."""
    if survives(result, old, new):
        neighbours.replace_rows(editor, result.id, [old], [new])
        return
    if result.kind is ResultKind.RETRIEVAL and old.decided and old.status is not Status.REJECTED:
        query, _ = neighbours.segment_and_text(editor, old.segments[0])
        editor.put_result(with_loss_noted(editor.result(result.id), old, query.content))
    if old.marked:
        heir = neighbours.row_above(editor, result.id, old.id, paratext=True) or neighbours.row_below(
            editor, result.id, old.id, paratext=True
        )
        if old.level == Level.WORD:
            heir = next((link for link in editor.links_on(old.segments, result.id) if _is_row(result, link)), None)
        if heir:
            editor.update_links([with_marks(heir, [heir, old])])
    editor.delete_links([old.id])


def _add_paratext_rows(editor: Editor, result: Result, side: int, segments: Sequence[Segment], after: Link) -> None:
    alone = (one_sided(len(result.texts), side, (Span(segment.id),)) for segment in segments)
    rows = [replace(row, label=after.label, confidence=after.confidence) for row in alone]
    editor.insert_links(result.id, rows, after.id)


def _with_following(link: Link, previous: int, spans: Sequence[Span]) -> Link:
    return respanned(link, lambda span: (span, *spans) if span.segment == previous else (span,))


def _is_row(result: Result, link: Link) -> bool:
    whole = all(span.end is None for side in link.sides for span in side)
    return result.kind in _IN_ROWS and link.level != Level.WORD and whole


def _stands_alone(result: Result, link: Link) -> bool:
    return result.kind in _IN_ROWS and is_paratext(link)


def _side_of(link: Link, segments: Sequence[int]) -> int:
    """A result may have one text on two sides."""
    return next(side for side, cell in enumerate(link.sides) if any(span.segment in segments for span in cell))


def _results_on(editor: Editor, text: int) -> list[Result]:
    """Collations are kept up apart."""
    return [result for result in editor.results() if text in result.texts and result.kind is not ResultKind.COLLATION]


def _links_on(editor: Editor, text: int, segments: Sequence[int]) -> Iterator[tuple[Result, int, Link]]:
    for result in _results_on(editor, text):
        for link in editor.links_on(segments, result.id):
            # Read again: it may have inherited a note from the link before it.
            yield result, _side_of(link, segments), editor.links_by_id([link.id])[0]
