"""What is done with a passage that a search has found: its bounds are set, or it is opened as an alignment."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.engines.retrieval.hits import CONVINCING
from workbench.model.errors import HexaplaError
from workbench.model.lines import cited_range
from workbench.model.matches import corpus_side, reach
from workbench.model.passage_rows import passage_rows
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Link, Result, ResultKind, Span, Status
from workbench.model.rows import with_cell
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.author import current_author
from workbench.tasks.corpus import SearchText, load_search_text


class Stretch(NamedTuple):
    witness: SearchText
    bounds: tuple[int, int]  # the places of its first and last segment


def stretches_of(queries: Queries, link: int) -> list[Stretch]:
    """A passage in the query, and in the text where it was found."""
    passage, search = _passage(queries, link)
    stretches = []
    for side in (SOURCE, corpus_side(passage)):
        witness = load_search_text(queries, search.texts[side])
        places = [witness.places[span.segment] for span in passage.sides[side] if span.segment in witness.places]
        stretches.append(Stretch(witness, (min(places, default=0), max(places, default=0))))
    return stretches


def set_bounds(project: Project, link: int, bounds: Sequence[Sequence[int]]) -> None:
    """`bounds` has the ids of each stretch's first and last segment. The passage is accepted, to outlast a new run."""
    with project.edit("Set a passage's bounds") as editor:
        passage, search = _passage(editor, link)
        witnesses = [stretch.witness for stretch in stretches_of(editor, link)]
        for side, witness, ends in zip((SOURCE, corpus_side(passage)), witnesses, bounds, strict=True):
            if not set(ends) <= witness.places.keys():
                raise HexaplaError(f"“{witness.text.name}” was edited meanwhile. Choose the bounds again.")
            first, last = (witness.places[end] for end in ends)
            if last < first:
                raise HexaplaError(f"In “{witness.text.name}” the passage would end before it begins.")
            passage = with_cell(passage, side, tuple(Span(one.id) for one in witness.segments[first : last + 1]))
        coverage = _coverage(editor, search, passage, witnesses[0])
        editor.update_links([replace(passage, score=coverage, status=Status.CONFIRMED, author=current_author())])


def open_as_alignment(project: Project, link: int, progress: Progress = SILENT) -> Result:
    """A passage that was opened before gives the same alignment, with its corrections."""
    progress.step("Laying out the passage")
    with project.edit("Open as alignment") as editor:
        passage, search = _passage(editor, link)
        sides = SOURCE, corpus_side(passage)
        texts = tuple(search.texts[side] for side in sides)
        ours, theirs = (reach(editor.segments(search.texts[side]), passage.sides[side]) for side in sides)
        segments = {segment.id for segment in (*ours, *theirs)}
        if len(segments) < len(ours) + len(theirs):
            raise HexaplaError("This passage overlaps its own parallel, so the two cannot stand side by side.")
        if earlier := _opened_before(editor, texts, segments):
            return earlier
        links = editor.links_on([segment.id for segment in ours], search.id)
        # The passage may be a second copy, whose hits all rank below those of the first.
        hits = [replace(hit, rank=1) if (hit.confidence or 0) >= CONVINCING else hit for hit in links]
        rows = passage_rows([hit for hit in hits if hit.level is Level.SEGMENT], (ours, theirs))
        cited = cited_range(segment.citation for segment in theirs)
        name = editor.free_name(f"{editor.text(texts[0]).name} ‖ {editor.text(texts[1]).name} {cited}".strip())
        made = (search.model, search.version, search.created)
        result = Result(name, ResultKind.ALIGNMENT, texts, f"hits of {search.method}", {"passage": True}, *made)
        editor.put_result(result)
        editor.insert_links(result.id, rows)
        progress.step("Laying out the passage", 1)
    return result


def _passage(queries: Queries, link: int) -> tuple[Link, Result]:
    passage = next(iter(queries.links_by_id([link])), None)
    if not passage or passage.level is not Level.PASSAGE:
        raise HexaplaError("That passage is no longer among the search's results.")
    return passage, queries.result_of(link)


def _coverage(queries: Queries, search: Result, passage: Link, query: SearchText) -> float:
    """The share of the query's letters that has a convincing or accepted hit in the passage."""
    side = corpus_side(passage)
    inside = {span.segment for span in passage.sides[side]}
    found = {
        span.segment
        for hit in queries.links_on([span.segment for span in passage.sides[SOURCE]], search.id)
        if hit.level is not Level.PASSAGE and any(span.segment in inside for span in hit.sides[side])
        if (hit.status is not Status.REJECTED if hit.decided else (hit.confidence or 0) >= CONVINCING)
        for span in hit.sides[SOURCE]
    }
    asked = set(search.parameters.get("segments") or query.places)
    lengths = {segment.id: len(segment.content) for segment in query.segments if segment.id in asked}
    return sum(lengths.get(segment, 0) for segment in found) / (sum(lengths.values()) or 1)


def _opened_before(queries: Queries, texts: tuple[int, ...], segments: set[int]) -> Result | None:
    alignments = (each for each in queries.results() if (each.kind, each.texts) == (ResultKind.ALIGNMENT, texts))
    for result in (each for each in alignments if each.parameters.get("passage")):
        if {segment for row in queries.links(result.id) for segment in row.segments} == segments:
            return result
    return None
