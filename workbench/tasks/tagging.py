"""Links each word of a translation to a token of a tagged original, and so gives it that token's Strong's number."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from workbench.engines.model_files import Model
from workbench.engines.words import published
from workbench.engines.words.published import PaperOptions
from workbench.model.errors import HexaplaError
from workbench.model.lexicon import is_lexicon
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Result, ResultKind
from workbench.project.file import Project
from workbench.tasks import lexicons
from workbench.tasks.models import find_model
from workbench.tasks.runs import check_method, encoder_for, result_to_run, stamped
from workbench.tasks.words import run_words

METHODS = {
    "auto": "Learnt from the texts at hand",
    "own": "The numbers that the translation came with",
    **published.METHODS,
}

_REMEDY = "A longer text, or a tagged translation in the same language as a reference,"
_SHORT_TEXT = 150_000  # characters of both texts, about Romans; a gospel teaches nearly as much as an encoder knows
_TOO_SHORT = (
    "This text is too short to learn its words well. Tag it again with the language model installed, or with a tagged "
    "translation in the same language as a reference."
)


def tag(
    project: Project,
    translation: int,
    original: int,
    *,
    references: Sequence[int] = (),
    name: str = "",
    method: str = "auto",
    options: PaperOptions | None = None,
    model: Model | None = None,
    progress: Progress = SILENT,
) -> Result:
    """`references` are tagged translations or lexicons. The `model` is for short texts. A known name is run again."""
    check_method(method, METHODS)
    if translation == original or translation in references:
        raise HexaplaError("A translation cannot be tagged from itself. Choose another original or reference.")
    if method in published.METHODS and not references:
        raise HexaplaError("The published methods need a reference: a tagged translation or a dictionary.")
    with project.snapshot() as queries:
        name = name or queries.free_name(f"{queries.text(translation).name}, tagged")
        result, is_new = result_to_run(queries, name, ResultKind.WORDS, (original, translation))
    parameters = {"references": list(dict.fromkeys(references))} | (
        {"options": asdict(options or PaperOptions())} if method in published.METHODS else {}
    )
    return _run(project, replace(result, method=method, parameters=parameters), is_new, model, progress)


def tag_again(project: Project, result: int, progress: Progress = SILENT) -> Result:
    """Learns from the links that people have decided, and leaves them alone."""
    with project.snapshot() as queries:
        record = queries.result(result)
    if "alignment" in record.parameters:
        # A project names its model, but never says where to load one from.
        return run_words(project, record, False, find_model() if record.model else None, progress)
    return _run(project, record, False, find_model(), progress)


def _run(project: Project, result: Result, is_new: bool, model: Model | None, progress: Progress) -> Result:
    from workbench.tasks.bible_pair import BiblePair
    from workbench.tasks.word_results import store_run

    project.require_writable()
    progress.step("Loading the texts")
    with project.snapshot() as queries:
        original, translation = map(queries.document, result.texts)
        helps = [text for text in queries.texts() if text.id in result.parameters.get("references", ())]
        glosses = [gloss for text in helps if is_lexicon(text) for gloss in lexicons.glosses(queries, text.id)]
        references = [queries.document(text.id) for text in helps if not is_lexicon(text)]
        earlier, revision = queries.links(result.id), project.revision
    pair = BiblePair(original, translation, references, progress.part(0.1, 0.25), earlier)
    is_short = result.method == "auto" and pair.characters <= _SHORT_TEXT
    model = model if is_short else None
    if result.method == "auto":
        run = pair.tagged(glosses, encoder_for(model), progress.part(0.25, 0.8))
    elif result.method == "own":
        run = pair.as_tagged(progress.part(0.25, 0.8))
    else:
        options = PaperOptions(**result.parameters["options"])
        run = pair.tagged_as_published(result.method, options, glosses, progress.part(0.25, 0.8))
    notice = _TOO_SHORT if is_short and not (model or references) else run.notice(_REMEDY)

    progress.step("Saving the links", 0.8)
    with project.edit("Tag" if is_new else "Tag again") as editor:
        result = stamped(editor, result, is_new, model, notice)
        store_run(editor, result, run, project.revision != revision)
        progress.step("Saving the links", 1)
    return result
