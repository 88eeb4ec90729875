"""Aligns two texts of a project sentence by sentence, or aligns again what nobody has decided."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.engines.model_files import Model
from workbench.engines.sentences.beads import Verdict
from workbench.model.errors import HexaplaError
from workbench.model.memory import let_go
from workbench.model.progress import SILENT, Progress
from workbench.model.reconciling import Texts, reconcile
from workbench.model.records import Link, Result, ResultKind, Role
from workbench.model.rows import awaits_partner
from workbench.project.editor import Editor
from workbench.project.file import Project
from workbench.project.neighbours import replace_rows
from workbench.project.queries import Queries
from workbench.tasks.proposing import propose
from workbench.tasks.runs import check_method, result_to_run, stamped

METHODS = {
    "auto": "By words, names, lengths and meaning",
    "rows": "Line by line, as the texts stand",
    "runs": "By embedded runs of sentences (Craig et al.)",
}

_NOTICES = {
    Verdict.SOUND: "",
    Verdict.THIN: "These texts give too little evidence: the rows rest mostly on sentence lengths, so check them all.",
    Verdict.UNRELATED: "These texts do not seem to translate each other. Check that you chose the right two.",
}
_TRY_THE_MODEL = " Aligning again with the language model may help."
_SETTLED = "division settled"  # a parameter: a person corrected the division, though no row shows it any longer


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
    check_method(method, METHODS)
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
        seen = texts_of(queries, result, rows)
        for text, segments in zip(result.texts, seen, strict=True):
            if not any(segment.role is Role.MAIN for segment in segments):
                raise HexaplaError(f"“{queries.text(text).name}” has no main text to align.")
    model = None if result.method == "rows" else model
    settled = _SETTLED in result.parameters or any(row.decided for row in rows)
    share = progress.part(0.02, 0.97)
    proposed, verdict = propose(seen, rows, around, result.method, model, share, keep_division=settled)

    progress.step("Saving the alignment", 0.97)
    with project.edit("Align" if is_new else "Align again") as editor:
        if around is None:
            advice = _TRY_THE_MODEL if verdict is not Verdict.SOUND and not model else ""
            result = stamped(editor, result, is_new, model, _NOTICES[verdict] + advice)
            editor.put_result(result)
        result = _store(editor, result.id, proposed, seen, _offered(rows, proposed))
        progress.step("Saving the alignment", 1)
    let_go(proposed, rows, *seen)
    return result


def _offered(rows: Sequence[Link], proposed: Sequence[Link]) -> set[Link]:
    """The rows that awaited a partner and that the run took up."""
    waiting = [row for row in rows if awaits_partner(row)]
    taken = {segment for link in proposed for segment in link.segments} if waiting else set()
    return {row for row in waiting if taken.issuperset(row.segments)}


def _store(editor: Editor, result_id: int, proposed: Sequence[Link], seen: Texts, offered: set[Link]) -> Result:
    result, rows = editor.result(result_id), editor.links(result_id)  # fails if it was deleted meanwhile
    opened = rows
    if offered:
        opened = [replace(row, author="") if row in offered else row for row in rows]
        result = replace(result, parameters={**result.parameters, _SETTLED: True})
        editor.put_result(result)
    texts = texts_of(editor, result, rows)
    replace_rows(editor, result_id, rows, reconcile(proposed, opened, seen, texts))
    let_go(*texts)
    return result


def texts_of(queries: Queries, result: Result, rows: Sequence[Link]) -> Texts:
    """Whole, unless the alignment is of one passage."""
    texts = [queries.segments(text) for text in result.texts]
    if not result.parameters.get("passage"):
        return texts
    within = [{span.segment for row in rows for span in row.sides[side]} for side in range(len(texts))]
    return [[segment for segment in text if segment.id in own] for text, own in zip(texts, within, strict=True)]


def _usual_name(source: str, target: str) -> str:
    """A title that both share is said once: “Crito: Burnet ‖ Fowler”."""
    (title, _, editor), (same, _, translator) = (name.removesuffix(")").partition(" (") for name in (source, target))
    if title != same or not translator:
        return f"{source} ‖ {target}"
    return f"{title}: {editor} ‖ {translator}" if editor else f"{title} ‖ {translator}"
