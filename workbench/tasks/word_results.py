"""Stores a run of the word engine: its rows, then its word links, among the ones that people have settled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workbench.engines.arrays import Pairs
from workbench.model.carrying import without
from workbench.model.hits import is_held
from workbench.model.interlinear import in_force
from workbench.model.memory import let_go
from workbench.model.records import Annotation, Document, Level, Link, Result, Segment, Span, Status
from workbench.model.tokens import by_segment
from workbench.model.uniting import also_marked
from workbench.project.editor import Editor
from workbench.tasks.wording import Passages, as_links

_FEW_LINKS = 0.35  # of the source's tokens in rows with a partner


@dataclass(frozen=True)
class WordRun:
    rows: Sequence[Link]
    source: Passages
    target: Passages
    pairs: Pairs
    seen: Sequence[Document]  # all that the engine read

    def notice(self, remedy: str) -> str:
        tokens = len(self.source.within(Span(segment.id) for segment in self.source.read))
        is_thin = len(set(self.pairs.source.tolist())) < _FEW_LINKS * tokens
        return f"Few words could be linked. {remedy} will help." if is_thin else ""


def store_run(editor: Editor, result: Result, run: WordRun, texts_changed: bool) -> None:
    """The run is used up."""
    editor.put_result(result)
    earlier = editor.links(result.id)
    held = [link for link in earlier if link.level is Level.WORD and is_held(link)]
    same_row = {link.sides: link for link in earlier if link.level is Level.SEGMENT}
    rows = [same_row.get(row.sides, row) for row in run.rows]
    words = as_links(run.pairs, run.source, run.target, held)
    if finished := _finished(rows, earlier):
        words = [link for link in words if finished.isdisjoint(link.segments)]
    if texts_changed:
        then, now = _states(run.seen), _states([editor.document(text) for text in result.texts])
        edited = {segment for segment, state in then.items() if now.get(segment) != state}
        rows = [kept for row in rows if any((kept := without(row, then.keys() - now.keys())).sides)]
        words = [link for link in words if edited.isdisjoint(link.segments)]
        # The rows that hold a segment which came meanwhile are truer than the run's.
        unseen = now.keys() - then.keys()
        newer = {s: row for row in same_row.values() if not unseen.isdisjoint(row.segments) for s in row.segments}
        rows = list(dict.fromkeys(next((newer[s] for s in row.segments if s in newer), row) for row in rows))
    placed = {segment for row in rows for segment in row.segments}
    rows += [row for row in same_row.values() if (row.decided or texts_changed) and placed.isdisjoint(row.segments)]
    editor.delete_links(link.id for link in earlier)
    editor.insert_links(result.id, [*_with_remarks(rows, same_row.values()), *held, *words])
    let_go(words, earlier, run.source.tokens, run.target.tokens, *(document.annotations for document in run.seen))


def _finished(rows: Sequence[Link], earlier: Sequence[Link]) -> set[int]:
    """The segments of rows that were confirmed with all their words. What is unlinked there was left so on purpose."""
    if not (confirmed := [row for row in rows if row.status is Status.CONFIRMED]):
        return set()
    statuses: dict[int, set[Status]] = defaultdict(set)
    for link in earlier:
        if link.level is Level.WORD and in_force(link):
            statuses[link.segments[0]].add(link.status)
    return {
        segment
        for row in confirmed
        if {status for key in row.segments for status in statuses[key]} == {Status.CONFIRMED}
        for segment in row.segments
    }


def _with_remarks(rows: list[Link], earlier: Iterable[Link]) -> list[Link]:
    """The note and bookmark of a row that is now paired otherwise go to the row that holds its sentences."""
    holder = {segment: number for number, row in enumerate(rows) for segment in row.segments}
    for old in earlier:
        if old.marked and (heirs := [holder[key] for key in old.segments if key in holder]):
            rows[heirs[0]] = also_marked(rows[heirs[0]], old)
    return rows


def _states(documents: Sequence[Document]) -> dict[int, tuple[Segment, list[Annotation] | None]]:
    annotations = by_segment(annotation for document in documents for annotation in document.annotations)
    return {each.id: (each, annotations.get(each.id)) for document in documents for each in document.segments}
