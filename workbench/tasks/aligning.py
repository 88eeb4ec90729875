"""Aligns two texts of a project sentence by sentence, or aligns again what nobody has decided."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engines.model_files import Model
from workbench.engines.sentences.beads import Bead, Verdict
from workbench.engines.sentences.in_rows import pair_in_order
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.reconciling import Texts, reconcile
from workbench.model.records import Link, Result, ResultKind, Role, Segment, Span, Status
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.neighbours import replace_rows
from workbench.project.queries import Queries
from workbench.tasks.runs import encoder_for, result_to_run, stamped

METHODS = {"auto": "By words, names, lengths and meaning", "rows": "Line by line, as the texts stand"}

_NOTICES = {
    Verdict.SOUND: "",
    Verdict.THIN: "These texts give too little evidence: the rows rest mostly on sentence lengths, so check them all.",
    Verdict.UNRELATED: "These texts do not seem to translate each other. Check that you chose the right two.",
}
_TRY_THE_MODEL = " Aligning again with the language model may help."


def align(
    project: Project,
    source: int,
    target: int,
    *,
    name: str = "",
    method: str = "auto",
    model: Model | None = None,
    progress: Progress = SILENT,
) -> Result:
    """If `name` is that of an alignment of these texts, it is run again and keeps its decided rows."""
    if method not in METHODS:
        raise HexaplaError(f"There is no method “{method}”. Choose from: {', '.join(METHODS)}.")
    if source == target:
        raise HexaplaError("Choose two different texts to align.")
    with project.snapshot() as queries:
        name = name or queries.free_name(_usual_name(queries.text(source).name, queries.text(target).name))
        result, is_new = result_to_run(queries, name, ResultKind.ALIGNMENT, (source, target))
    return _run(project, replace(result, method=method), is_new, None, model, progress)


def realign(
    project: Project, result: int, *, around: int | None = None, model: Model | None = None, progress: Progress = SILENT
) -> Result:
    """All undecided rows, or only those between the confirmed rows on either side of the link `around`."""
    with project.snapshot() as queries:
        record = queries.result(result)
    return _run(project, replace(record, method="auto"), False, around, model, progress)


def _run(
    project: Project, result: Result, is_new: bool, around: int | None, model: Model | None, progress: Progress
) -> Result:
    project.require_writable()
    progress.step("Loading the texts")
    with project.snapshot() as queries:
        rows = queries.links(result.id)
        seen = _texts(queries, result, rows)
        for text, segments in zip(result.texts, seen, strict=True):
            if not any(segment.role is Role.MAIN for segment in segments):
                raise HexaplaError(f"“{queries.text(text).name}” has no main text to align.")
    scope = {row.id for row in _stretch(rows, around) if not row.decided}
    kept = [row for row in rows if row.id not in scope and row.status is not Status.REJECTED]
    model = None if result.method == "rows" else model
    proposed, verdict = _propose(seen, kept, result.method, model, progress.part(0.02, 0.97))

    progress.step("Saving the alignment", 0.97)
    with project.edit("Align" if is_new else "Align again") as editor:
        if around is None:
            advice = _TRY_THE_MODEL if verdict is not Verdict.SOUND and not model else ""
            result = stamped(editor, result, is_new, model, _NOTICES[verdict] + advice)
            editor.put_result(result)
        _store(editor, result, proposed, seen)
        progress.step("Saving the alignment", 1)
    return result


def _propose(
    texts: Texts, kept: Sequence[Link], method: str, model: Model | None, progress: Progress
) -> tuple[list[Link], Verdict]:
    source, target = ([segment for segment in segments if segment.role is Role.MAIN] for segments in texts)
    fixed = _as_beads(kept, source, target)
    if method == "rows":
        beads, verdict = pair_in_order(len(source), len(target), fixed)
    else:
        from workbench.engines.sentences.aligner import align_sentences

        beads, verdict = align_sentences(source, target, fixed, encoder_for(model), progress)
    links = [
        Link(
            (tuple(Span(source[i].id) for i in ours), tuple(Span(target[j].id) for j in theirs)), confidence=confidence
        )
        for ours, theirs, confidence in beads
    ]
    return links, verdict


def _store(editor: Editor, result: Result, proposed: Sequence[Link], seen: Texts) -> None:
    rows = editor.links(editor.result(result.id).id)  # fails if it was deleted meanwhile
    replace_rows(editor, result.id, rows, reconcile(proposed, rows, seen, _texts(editor, result, rows)))


def _texts(queries: Queries, result: Result, rows: Sequence[Link]) -> Texts:
    """Whole, unless the alignment is of one passage."""
    texts = [queries.segments(text) for text in result.texts]
    if not result.parameters.get("passage"):
        return texts
    within = [{span.segment for row in rows for span in row.sides[side]} for side in range(len(texts))]
    return [[segment for segment in text if segment.id in own] for text, own in zip(texts, within, strict=True)]


def _usual_name(source: str, target: str) -> str:
    """A title that both share is said once: “Crito: Burnet ‖ Fowler”."""
    (title, _, editor), (same, _, translator) = (name.removesuffix(")").partition(" (") for name in (source, target))
    return f"{title}: {editor} ‖ {translator}" if title == same and editor and translator else f"{source} ‖ {target}"


def _stretch(rows: Sequence[Link], around: int | None) -> Sequence[Link]:
    """From a confirmed row, that is the stretch after it."""
    if around is None:
        return rows
    here = next((number for number, row in enumerate(rows) if row.id == around), None)
    if here is None:
        raise HexaplaError("That row is no longer in the alignment.")
    confirmed = [number for number, row in enumerate(rows) if row.status is Status.CONFIRMED and all(row.sides)]
    first = max((number for number in confirmed if number <= here), default=0)
    return rows[first : min((number for number in confirmed if number > here), default=None)]


def _as_beads(rows: Sequence[Link], source: Sequence[Segment], target: Sequence[Segment]) -> list[Bead]:
    numbers = {segment.id: number for text in (source, target) for number, segment in enumerate(text)}
    beads = []
    for row in rows:
        ours, theirs = (tuple(numbers[span.segment] for span in side if span.segment in numbers) for side in row.sides)
        beads.append(Bead(ours, theirs, None if row.decided else row.confidence or 0.0))
    return beads
