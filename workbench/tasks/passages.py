"""Opens a passage that a search has found as an alignment, to be read side by side and corrected."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engines.retrieval.hits import CONVINCING
from workbench.model.errors import HexaplaError
from workbench.model.matches import corpus_side
from workbench.model.passage_rows import passage_rows
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Result, ResultKind, Segment, Side
from workbench.project.file import Project
from workbench.project.queries import Queries


def open_as_alignment(project: Project, link: int, progress: Progress = SILENT) -> Result:
    """A passage that was opened before gives the same alignment, with its corrections."""
    progress.step("Laying out the passage")
    with project.edit("Open as alignment") as editor:
        passage = next(iter(editor.links_by_id([link])), None)
        if not passage or passage.level is not Level.PASSAGE:
            raise HexaplaError("That passage is no longer among the search's results.")
        search, sides = editor.result_of(link), (SOURCE, corpus_side(passage))
        texts = tuple(search.texts[side] for side in sides)
        ours, theirs = (_range(editor, search.texts[side], passage.sides[side]) for side in sides)
        segments = {segment.id for segment in (*ours, *theirs)}
        if len(segments) < len(ours) + len(theirs):
            raise HexaplaError("This passage overlaps its own parallel, so the two cannot stand side by side.")
        if earlier := _opened_before(editor, texts, segments):
            return earlier
        links = editor.links_on([segment.id for segment in ours], search.id)
        # The passage may be a second copy, whose hits all rank below those of the first.
        hits = [replace(hit, rank=1) if (hit.confidence or 0) >= CONVINCING else hit for hit in links]
        rows = passage_rows([hit for hit in hits if hit.level is Level.SEGMENT], (ours, theirs))
        reach = "–".join(dict.fromkeys(filter(None, (theirs[0].citation, theirs[-1].citation))))
        name = editor.free_name(f"{editor.text(texts[0]).name} ‖ {editor.text(texts[1]).name} {reach}".strip())
        made = (search.model, search.version, search.created)
        result = Result(name, ResultKind.ALIGNMENT, texts, f"hits of {search.method}", {"passage": True}, *made)
        editor.put_result(result)
        editor.insert_links(result.id, rows)
        progress.step("Laying out the passage", 1)
    return result


def _range(queries: Queries, text: int, side: Side) -> Sequence[Segment]:
    """From the side's first segment to its last, with any that were inserted since the search."""
    segments, named = queries.segments(text), {span.segment for span in side}
    places = [place for place, segment in enumerate(segments) if segment.id in named]
    return segments[places[0] : places[-1] + 1]


def _opened_before(queries: Queries, texts: tuple[int, ...], segments: set[int]) -> Result | None:
    passages = (result for result in queries.results() if result.parameters.get("passage") and result.texts == texts)
    for result in passages:
        if {segment for row in queries.links(result.id) for segment in row.segments} == segments:
            return result
    return None
