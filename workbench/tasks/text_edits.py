"""Corrects a text. Each call is one undo step, and changes only the links that it touches, in every result."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from workbench.model.carrying import revised_annotations
from workbench.model.errors import HexaplaError
from workbench.model.flow import CITATION, LINE, SPEAKER
from workbench.model.lineage import join_digest
from workbench.model.lines import BREAKS
from workbench.model.offsets import Revision
from workbench.model.records import NOTE_ROLES, TARGET, Annotation, Role, Segment, Span, new_id
from workbench.model.rows import is_paratext
from workbench.project import neighbours, translations
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.tasks import relinking

# Points that hold for the text after them, so they outlive the sentence that they stand in.
_MILESTONES = (*BREAKS, LINE, SPEAKER)


def edit_segment(project: Project, segment: int, content: str) -> None:
    """A blank line splits the sentence; its parts stay in its row."""
    sentences = _sentences(content)
    with project.edit("Split a sentence" if len(sentences) > 1 else "Edit a sentence") as editor:
        old, text = neighbours.segment_and_text(editor, segment)
        if content != old.content:
            rewrite(editor, text, old, sentences)


def rewrite(editor: Editor, text: int, old: Segment, sentences: Sequence[str]) -> None:
    """Its markup, notes and links follow its words."""
    if list(sentences) == [old.content]:
        return
    parts = [replace(old, content=sentences[0]), *_following(old, sentences[1:])]
    revision = Revision(old.content, sentences)
    editor.update_segments(parts[:1])
    editor.insert_segments(text, parts[1:], after=old.id)
    editor.put_annotations(
        [new for found in editor.annotations([old.id]) for new in revised_annotations(found, revision, parts)]
    )
    for note in editor.notes_on([old.id]):
        place = revision.point(note.anchor_offset)
        editor.update_segments([replace(note, anchor=parts[place.part].id, anchor_offset=place.start)])
    relinking.after_rewriting(editor, text, revision, parts)


def join_with_previous(project: Project, segment: int, alignment: int | None = None) -> None:
    """Main text joins across paratext, also what `alignment` only proposes. The two rows merge and need review."""
    with project.edit("Join sentences") as editor:
        second, text = neighbours.segment_and_text(editor, segment)
        role = Role.MAIN if second.role == Role.MAIN else None
        first = neighbours.segment_beside(editor, segment, before=True, role=role)
        if role and alignment:
            first = _previous_in(editor, alignment, segment)
        if not first or first.role != second.role:
            raise HexaplaError("There is no sentence of the same kind before this one to join it to.")
        content = first.content + _gap(first.content, second.content) + second.content
        shift = len(content) - len(second.content)
        editor.update_segments([replace(first, content=content)])
        editor.add_former_wordings(text, [join_digest(first)])
        _keep_citation(editor, first, second, shift)
        editor.put_annotations(
            [
                replace(annotation, segment=first.id, start=annotation.start + shift, end=annotation.end + shift)
                for annotation in editor.annotations([segment])
            ]
        )
        editor.update_segments(
            replace(note, anchor=first.id, anchor_offset=note.anchor_offset + shift)
            for note in editor.notes_on([segment])
        )
        relinking.before_joining(editor, text, first, second, shift)
        editor.delete_segments([segment])
        relinking.restore_order(editor, text, _with_neighbours(editor, [first.id]))


def insert_segment(project: Project, after: int, content: str) -> int:
    """The new sentence takes the citation, role and row of `after`. Returns its id."""
    sentences = _sentences(content)
    with project.edit("Insert a sentence") as editor:
        previous, text = neighbours.segment_and_text(editor, after)
        added = _following(previous, sentences)
        editor.insert_segments(text, added, after=after)
        relinking.after_inserting(editor, text, after, added)
    return added[0].id


def delete_segment(project: Project, segment: int) -> None:
    """Its notes, page breaks and paragraph break pass to its neighbours."""
    with project.edit("Delete a sentence") as editor:
        old, text = neighbours.segment_and_text(editor, segment)
        if not any(neighbours.segment_beside(editor, segment, before=before) for before in (True, False)):
            raise HexaplaError("This is the text's only sentence. Delete the text instead.")
        previous = neighbours.segment_beside(editor, segment, before=True, role=old.role)
        following = neighbours.segment_beside(editor, segment, before=False, role=old.role)
        if following and old.role == Role.MAIN:
            _pass_breaks(editor, old, following)
        heir, offset = (previous, len(previous.content)) if previous else (following, 0)
        for note in editor.notes_on([segment]):
            if heir and old.role not in NOTE_ROLES:
                editor.update_segments([replace(note, anchor=heir.id, anchor_offset=offset)])
            else:  # the neighbour of a note is on some other passage
                editor.update_segments([replace(note, anchor=old.anchor, anchor_offset=old.anchor_offset)])
        around = _with_neighbours(editor, [segment])
        relinking.before_deleting(editor, text, segment)
        editor.delete_segments([segment])
        relinking.restore_order(editor, text, around)


def set_paragraph_start(project: Project, segment: int, starts_paragraph: bool) -> None:
    with project.edit("Insert a paragraph break" if starts_paragraph else "Delete a paragraph break") as editor:
        old, _ = neighbours.segment_and_text(editor, segment)
        if old.starts_paragraph != starts_paragraph:
            editor.update_segments([replace(old, starts_paragraph=starts_paragraph)])


def set_role(project: Project, segments: Sequence[int], role: Role) -> None:
    """In every alignment, paratext leaves its row to stand alone, and new main text gets a row that needs review."""
    with project.edit("Change the role") as editor:
        change_role(editor, segments, role)


def change_role(editor: Editor, segments: Sequence[int], role: Role) -> None:
    changed = {key: old for key, old in editor.segments_by_id(segments).items() if old.role != role}
    keeps_anchor = role in NOTE_ROLES
    editor.update_segments(
        replace(old, role=role) if keeps_anchor else replace(old, role=role, anchor=None, anchor_offset=0)
        for old in changed.values()
    )
    texts = neighbours.texts_in_order(editor, changed)
    for text in set(texts.values()):
        ordered = [segment for segment, owner in texts.items() if owner == text]
        if role == Role.MAIN:
            relinking.after_becoming_main(editor, text, ordered)
        else:
            relinking.after_becoming_paratext(editor, text, ordered, role)
        relinking.restore_order(editor, text, _with_neighbours(editor, ordered))


def _with_neighbours(editor: Editor, ordered: Sequence[int]) -> list[int]:
    """And the main sentences on either side, whose rows may now begin elsewhere."""
    ends = ((ordered[0], True), (ordered[-1], False))
    beside = (neighbours.segment_beside(editor, end, before=before, role=Role.MAIN) for end, before in ends)
    return [*ordered, *(segment.id for segment in beside if segment)]


def _previous_in(editor: Editor, alignment: int, segment: int) -> Segment | None:
    """The sentence before it in its translation, past what the alignment takes for paratext."""
    row = editor.links_on([segment], alignment)[0]
    if is_paratext(row):
        return neighbours.segment_beside(editor, segment, before=True, role=Role.MAIN)
    if found := translations.text_before(editor, alignment, segment):
        if Span(segment) in row.sides[TARGET] and found[1].rank != row.rank:
            raise HexaplaError("The sentence before this one belongs to the other translation.")
        return neighbours.segment_and_text(editor, found[0])[0]
    return None


def _sentences(content: str) -> list[str]:
    """Blank lines part sentences; a single line break is a space."""
    lines = (line.strip() for line in content.splitlines())
    sentences = [" ".join(group) for is_filled, group in groupby(lines, key=bool) if is_filled]
    if not sentences:
        raise HexaplaError("A sentence cannot be empty. Delete it instead.")
    return sentences


def _following(segment: Segment, sentences: Sequence[str]) -> list[Segment]:
    return [replace(segment, content=sentence, starts_paragraph=False, id=new_id()) for sentence in sentences]


def _gap(first: str, second: str) -> str:
    """Chinese and Japanese are written without spaces."""
    edges = first[-1:] + second[:1]
    names = [unicodedata.name(edge, "") for edge in edges]
    unspaced = all(name.startswith(("CJK", "IDEOGRAPHIC", "FULLWIDTH", "HIRAGANA", "KATAKANA")) for name in names)
    return "" if unspaced or any(map(str.isspace, edges)) else " "


def _keep_citation(editor: Editor, first: Segment, second: Segment, shift: int) -> None:
    """The joined sentence is cited as the first was, so the second's citation becomes a point in it."""
    points = [annotation for annotation in editor.annotations([first.id]) if annotation.kind == CITATION]
    current = max(points, key=lambda point: point.start).attributes.get("n") if points else first.citation
    if second.citation and second.citation != current:
        editor.put_annotations([Annotation(first.id, shift, shift, CITATION, {"n": second.citation})])


def _pass_breaks(editor: Editor, old: Segment, following: Segment) -> None:
    if old.starts_paragraph:
        editor.update_segments([replace(following, starts_paragraph=True)])
    present = {annotation.kind for annotation in editor.annotations([following.id]) if annotation.end == 0}
    points = sorted(editor.annotations([old.id]), key=lambda annotation: annotation.start)
    last = {point.kind: point for point in points if point.kind in _MILESTONES and point.kind not in present}
    editor.put_annotations([replace(point, segment=following.id, start=0, end=0) for point in last.values()])
