"""Stores the next state of a whole text or result, writing little more than what differs."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from workbench.model.diffing import longest_chain, unique_pairs
from workbench.model.records import Document, Link, Segment
from workbench.model.tokens import by_segment
from workbench.project.editor import Editor

Record = TypeVar("Record", Link, Segment)


def rewrite_links(editor: Editor, result: int, old: Sequence[Link], new: Sequence[Link]) -> None:
    if old is new:
        return
    before = {link.id: link for link in old}
    staying = _in_place(old, new)
    editor.delete_links(before.keys() - staying)
    editor.update_links([link for link in new if link.id in staying and link != before[link.id]])
    for run, after in new_runs(new, staying):
        editor.insert_links(result, run, after)


def rewrite_document(editor: Editor, old: Document, new: Document) -> None:
    """Links on segments that go must be seen to before the edit ends."""
    if new.text != old.text:
        editor.put_text(new.text)
    before = {segment.id: segment for segment in old.segments}
    had, has = by_segment(old.annotations), by_segment(new.annotations)
    alike = {
        key
        for key in before
        if [(a.start, a.end, a.kind, a.attributes) for a in had.get(key, ())]
        == [(a.start, a.end, a.kind, a.attributes) for a in has.get(key, ())]
    }
    staying = _in_place(old.segments, new.segments) & alike
    editor.delete_segments(before.keys() - staying)
    editor.update_segments(s for s in new.segments if s.id in staying and s != before[s.id])
    for run, after in new_runs(new.segments, staying):
        editor.insert_segments(new.text.id, run, after)
    editor.put_annotations([annotation for annotation in new.annotations if annotation.segment not in staying])


def new_runs(
    records: Sequence[Record], staying: Container[int], previous: int | None = None
) -> Iterator[tuple[list[Record], int | None]]:
    """Each run of records that must be inserted, with the id of the record before it."""
    for stays, group in groupby(records, key=lambda record: record.id in staying):
        run = list(group)
        if not stays:
            yield run, previous
        previous = run[-1].id


def _in_place(old: Sequence[Link | Segment], new: Sequence[Link | Segment]) -> set[int]:
    ours, theirs = ([record.id for record in records] for records in (old, new))
    return set(ours) if ours == theirs else {ours[i] for i, _ in longest_chain(unique_pairs(ours, theirs))}
