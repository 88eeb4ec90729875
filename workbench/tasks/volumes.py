"""Corrects how an alignment divides a volume, and makes a part of a volume a text. Each call is one undo step."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.model.carrying import flagged, without
from workbench.model.errors import HexaplaError
from workbench.model.records import SOURCE, TARGET, Document, Link, Role, Span, Status, Text, new_id
from workbench.model.rows import is_paratext, one_sided, with_cell
from workbench.project import neighbours, translations
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks import relinking, text_edits
from workbench.tasks.author import current_author

_NONE_PROPOSED = "No role is proposed here."


def accept_roles(project: Project, result: int, links: Sequence[int]) -> None:
    """The text takes the roles that these rows propose."""
    with project.edit("Accept the proposed roles") as editor:
        proposed = _proposed_roles(editor, links)
        if not proposed:
            raise HexaplaError(_NONE_PROPOSED)
        for role in set(proposed.values()):
            text_edits.change_role(editor, [key for key in proposed if proposed[key] is role], role)


def refuse_roles(project: Project, result: int, links: Sequence[int]) -> None:
    """What these rows take for paratext is text of the translation that it stands in."""
    with project.edit("Refuse the proposed roles") as editor:
        if not _refuse(editor, result, links):
            raise HexaplaError(_NONE_PROPOSED)


def set_role(project: Project, result: int, segments: Sequence[int], role: Role) -> None:
    """Making a sentence main text also refuses the role that was proposed for it."""
    with project.edit("Make main text" if role is Role.MAIN else "Change the role") as editor:
        if role is Role.MAIN:
            _refuse(editor, result, [row.id for row in editor.links_on(segments, result)])
        text_edits.change_role(editor, segments, role)


def move_to_translation(project: Project, result: int, segments: Sequence[int], rank: int) -> None:
    """Each sentence goes to that translation's row on the same source. A translation that is new is begun."""
    with project.edit("Move to the other translation") as editor:
        record = editor.result(result)
        moving = [key for key, text in neighbours.texts_in_order(editor, segments).items() if text == record.texts[1]]
        if not moving:
            raise HexaplaError("Choose sentences of the translation first.")
        apart = {key for row in editor.links_on(moving, result) if is_paratext(row) for key in row.segments}
        moving = [key for key in moving if key not in apart] or moving  # the notes within a range of text stay notes
        text_edits.change_role(editor, moving, Role.MAIN)
        if rank not in translations.ranks(editor, result):
            _begin_translation(editor, result, rank)
        for segment in moving:
            (row,) = editor.links_on([segment], result)
            if row.rank == rank and not is_paratext(row):
                continue
            beside = editor.links_on([span.segment for span in row.sides[SOURCE][:1]], result)
            rest = without(row, [segment])
            if home := next((other for other in beside if other.rank == rank), None):
                home = replace(with_cell(home, TARGET, (*home.sides[TARGET], Span(segment))), author=current_author())
                editor.update_links([flagged(rest), flagged(neighbours.in_reading_order(editor, home))])
                continue
            if any(rest.sides):
                alone = one_sided(2, TARGET, (Span(segment),))
                neighbours.replace_rows(editor, result, [row], [flagged(rest), alone])
                row = alone
            relinking.admit_row(editor, record, TARGET, row, rank, current_author())


def segments_of(queries: Queries, links: Sequence[int], side: int) -> list[int]:
    return [span.segment for row in queries.links_by_id(links) for span in row.sides[side]]


def make_text(project: Project, segments: Sequence[int], name: str, result: int | None = None) -> Text:
    """Copies the segments, their annotations and their notes. The copies take the roles that `result` proposes."""
    with project.edit("Make a text from a range") as editor:
        if not segments:
            raise HexaplaError("Select the sentences of the new text first.")
        _, owner = neighbours.segment_and_text(editor, segments[0])
        wanted = {*segments, *(note.id for note in editor.notes_on(segments))}
        copies = {key: new_id() for key in neighbours.texts_in_order(editor, wanted)}
        roles = _proposed_roles(editor, [row.id for row in editor.links_on(copies, result)]) if result else {}
        originals = editor.segments_by_id(copies)
        text = replace(editor.text(owner), name=name.strip(), siglum="", id=new_id())
        copied = [
            replace(old, id=copies[old.id], role=roles.get(old.id, old.role), anchor=copies.get(old.anchor or 0))
            for old in map(originals.__getitem__, copies)
        ]
        annotations = [replace(old, segment=copies[old.segment], id=new_id()) for old in editor.annotations(copies)]
        editor.add_document(Document(text, copied, annotations))
    return text


def _refuse(editor: Editor, result: int, links: Sequence[int]) -> bool:
    record, refused = editor.result(result), _proposed_roles(editor, links)
    for segment in neighbours.texts_in_order(editor, refused):
        (row,) = editor.links_on([segment], result)
        relinking.admit_row(editor, record, TARGET, row, author=current_author())
    return bool(refused)


def _proposed_roles(queries: Queries, links: Sequence[int]) -> dict[int, Role]:
    labels = {key: Role(row.label) for row in queries.links_by_id(links) if is_paratext(row) for key in row.segments}
    return {key: labels[key] for key, segment in queries.segments_by_id(labels).items() if segment.role is Role.MAIN}


def _begin_translation(editor: Editor, result: int, rank: int) -> None:
    rows = editor.links(result)
    source = (span.segment for row in rows if not is_paratext(row) for span in row.sides[SOURCE])
    added = [
        Link(((Span(segment),), ()), status=Status.NEEDS_REVIEW, rank=rank)
        for segment in neighbours.texts_in_order(editor, source)
    ]
    editor.insert_links(result, added, after=rows[-1].id)
    translations.interleave(editor, result, [rows[0].id, *(row.id for row in added[-1:])])
