"""Lets a person say which verses of a tagging's two texts answer to each other."""

import re
from collections.abc import Sequence
from dataclasses import replace

from workbench.model.errors import HexaplaError
from workbench.model.hits import is_held
from workbench.model.records import SOURCE, TARGET, Level, Link, Segment, Span, Status, Text, new_id
from workbench.model.rows import with_marks
from workbench.model.scripture import normalise_reference, verses_of
from workbench.project import neighbours
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.navigation import citations_under
from workbench.project.queries import Queries
from workbench.tasks.author import current_author

Pair = tuple[Sequence[Segment], Sequence[Segment]]


def verses_cited(queries: Queries, text: Text, typed: str) -> list[Segment]:
    """Takes “Rom 16:25-27” or “Rev 12:18; Rev 13:1”. A bridge is found by any of its verses."""
    keys: list[int] = []
    for reference in filter(None, map(str.strip, re.split(r"[;\n]", typed))):
        if not (wanted := verses_of(normalise_reference(reference) or "")):
            raise HexaplaError(f"“{reference}” is not a reference. Write it as Rom 16:25 or Rom 16:25-27.")
        chapter = citations_under(queries, text.id, f"{wanted[0][0]}.{wanted[0][1]}.")
        holders = {verse: key for citation, key in chapter.items() for verse in verses_of(citation)}
        if missing := [verse for verse in wanted if verse not in holders]:
            raise HexaplaError("“{}” has no {} {}:{}.".format(text.name, *missing[0]))
        keys += [holders[verse] for verse in wanted]
    segments = queries.segments_by_id(keys)
    return [segments[key] for key in neighbours.texts_in_order(queries, keys)]


def as_pairs(ours: Sequence[Segment], theirs: Sequence[Segment], *, singly: bool) -> list[Pair]:
    """Verses without a counterpart always stand singly."""
    if not (ours and theirs):
        return [*(([verse], []) for verse in ours), *(([], [verse]) for verse in theirs)]
    if singly and len(ours) == len(theirs):
        return [([one], [other]) for one, other in zip(ours, theirs, strict=True)]
    return [(ours, theirs)]


def set_pairs(project: Project, result: int, pairs: Sequence[Pair]) -> None:
    """One undo step. The verses leave their rows, and lose the proposed links that would reach outside the new."""
    author = current_author()
    made = [Link(tuple(tuple(Span(verse.id) for verse in side) for side in pair), author=author) for pair in pairs]
    moved = {segment for row in made for segment in row.segments}
    with project.edit("Pair verses") as editor:
        if len(editor.segments_by_id(moved)) < len(moved):
            raise HexaplaError("One of these verses is no longer in the text.")
        links = editor.links_on(moved, result)
        old = [link for link in links if link.level is Level.SEGMENT]
        together = [set(row.segments) for row in made if all(row.sides)]
        editor.delete_links(
            link.id
            for link in links
            if link.level is Level.WORD and not is_held(link)
            if not any(row.issuperset(link.segments) for row in together)
        )
        _replace_rows(editor, result, old, made, moved)


def _replace_rows(editor: Editor, result: int, old: Sequence[Link], made: Sequence[Link], moved: set[int]) -> None:
    """A new row stands where its first verse stood, and inherits the note of a row that is left with nothing."""
    heirs: dict[int, list[Link]] = {row.id: [] for row in old}
    waiting = {row.segments[0]: row for row in made}
    for row in old:
        if not any(_remainder(row, moved).sides):
            first = next(key for key, new in waiting.items() if not set(new.segments).isdisjoint(row.segments))
            waiting[first] = with_marks(waiting[first], [waiting[first], row])
    for row in old:
        rest = _remainder(row, moved)
        for segment in row.segments:
            if segment in waiting:
                heirs[row.id].append(waiting.pop(segment))
            elif segment in rest.segments[:1]:
                heirs[row.id].append(rest)
    if waiting:  # of a book that the translation lacks, and that has no rows therefore
        if not old:
            raise HexaplaError("These verses are not part of this tagging.")
        heirs[old[-1].id] += waiting.values()
    for row in old:
        editor.insert_links(result, heirs[row.id], after=row.id)
    editor.delete_links(row.id for row in old)


def _remainder(row: Link, moved: set[int]) -> Link:
    """Nobody has decided that what is left belongs together, so the tagger may pair it anew."""
    sides = tuple(tuple(span for span in row.sides[side] if span.segment not in moved) for side in (SOURCE, TARGET))
    return replace(row, sides=sides, confidence=None, status=Status.PROPOSED, author="", id=new_id())
