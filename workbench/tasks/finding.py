"""Finds where the segments of one text, or some typed words, stand in other texts."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten
from typing import TYPE_CHECKING

from workbench.engines.model_files import Model
from workbench.engines.retrieval.hits import CONVINCING, Decision, Hit
from workbench.engines.retrieval.published import PUBLISHED
from workbench.model.carrying import without
from workbench.model.clauses import split_clauses
from workbench.model.errors import HexaplaError
from workbench.model.hits import found_segments, with_decisions
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Document, Level, Link, Result, ResultKind, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks.corpus import Searcher, Witness, as_links, load_witness, open_corpus
from workbench.tasks.profiles import profile_of, same_language
from workbench.tasks.runs import encoder_for, result_to_run, stamped

if TYPE_CHECKING:
    from workbench.engines.encoder import Encoder

__all__ = ["METHODS", "Searcher", "find", "find_again", "find_typed", "model_needed", "open_corpus"]

METHODS = {"auto": "By letters, or across languages by meaning"} | {key: each.title for key, each in PUBLISHED.items()}
MOST_HITS = 50
_ACROSS_LANGUAGES = "meaning"


def model_needed(method: str, query: Text, corpus: Sequence[Text]) -> str | None:
    if method == "auto" and not all(same_language(query, text) for text in corpus):
        method = _ACROSS_LANGUAGES
    return PUBLISHED[method].default_model or None if method in PUBLISHED else None


def find(
    project: Project,
    query: int,
    corpus: Sequence[int],
    *,
    segments: Sequence[int] | None = None,
    name: str = "",
    top: int = 3,
    method: str = "auto",
    model: Model | None = None,
    progress: Progress = SILENT,
) -> Result:
    """`top` hits in each text, for each segment of the query or only for `segments`. A known name is run again."""
    if method not in METHODS:
        raise HexaplaError(f"There is no method “{method}”. Choose from: {', '.join(METHODS)}.")
    if not 1 <= top <= MOST_HITS:
        raise HexaplaError(f"Ask for between 1 and {MOST_HITS} hits.")
    if not corpus:
        raise HexaplaError("Choose at least one text to search in.")
    texts = (query, *dict.fromkeys(corpus))
    with project.snapshot() as queries:
        asked, first, *others = (queries.text(text).name for text in texts)
        usual = f"{'A passage of ' * bool(segments)}{asked} in {f'{len(others) + 1} texts' if others else first}"
        result, is_new = result_to_run(queries, name or queries.free_name(usual), ResultKind.RETRIEVAL, texts)
    parameters = {"top": top} | ({"segments": list(segments)} if segments else {})
    return _run(project, replace(result, method=method, parameters=parameters), is_new, None, model, progress)


def find_again(project: Project, result: int, *, model: Model | None = None, progress: Progress = SILENT) -> Result:
    with project.snapshot() as queries:
        record = queries.result(result)
    return _run(project, record, False, None, model, progress)


def find_typed(
    project: Project, typed: str, corpus: Sequence[int], *, top: int = 10, progress: Progress = SILENT
) -> Result:
    """The words are kept as a small text, so that their hits can be judged like any others."""
    clauses = [Segment(clause) for clause in split_clauses(" ".join(typed.split()))]
    if not (clauses and corpus):
        raise HexaplaError("Type some words, and choose at least one text to search in.")
    with project.snapshot() as queries:
        like, words = queries.text(corpus[0]), shorten(typed, 40, placeholder="…")
        text = Text(queries.free_name(f"“{words}”"), like.language, "Query", like.direction)
        name = queries.free_name(f"Hits for “{words}”")
    result = Result(name, ResultKind.RETRIEVAL, (text.id, *corpus), "auto", {"top": top, "typed": True})
    return _run(project, result, True, Document(text, clauses), None, progress)


def _run(
    project: Project, result: Result, is_new: bool, typed: Document | None, model: Model | None, progress: Progress
) -> Result:
    project.require_writable()
    progress.step("Loading the texts")
    with project.snapshot() as queries:
        query = Witness(typed.text, typed.segments) if typed else load_witness(queries, result.texts[SOURCE])
        corpus = [load_witness(queries, text) for text in result.texts[SOURCE + 1 :]]
        judged = [link for link in queries.links(result.id) if link.decided and link.level is not Level.PASSAGE]
        revision = project.revision
    if selection := set(result.parameters.get("segments", ())):
        query = Witness(query.text, [segment for segment in query.segments if segment.id in selection])
        if not query.segments:
            raise HexaplaError("The selection has no main text to search for.")

    encoder, found = encoder_for(model), []
    for done, witness in enumerate(corpus):
        share = progress.part(0.9 * done / len(corpus), 0.9 * (done + 1) / len(corpus))
        found.append(_search(result, query, witness, judged, encoder, share))
    links = as_links(query, corpus, found)

    progress.step("Saving the hits", 0.9)
    with project.edit("Find parallels" if is_new else "Find again") as editor:
        if typed:
            editor.add_document(typed)
        if project.revision != revision:
            now = {segment for text in set(result.texts) for segment in load_witness(editor, text).segments}
            edited = {segment.id for witness in (query, *corpus) for segment in witness.segments if segment not in now}
            links = [
                without(link, edited)
                for link in links
                if link.level is Level.PASSAGE or edited.isdisjoint(link.segments)
            ]
        result = stamped(editor, result, is_new, model, _notice(result, query, corpus, links, model))
        editor.put_result(result)
        earlier = editor.links(result.id)
        editor.delete_links(link.id for link in earlier)
        editor.insert_links(result.id, with_decisions(links, earlier, [segment.id for segment in query.segments]))
        progress.step("Saving the hits", 1)
    return result


def _search(
    result: Result,
    query: Witness,
    witness: Witness,
    judged: Sequence[Link],
    encoder: "Encoder | None",
    progress: Progress,
) -> list[Hit]:
    top, method, typed = result.parameters["top"], result.method, result.parameters.get("typed")
    if method == "auto" and encoder and not (typed or same_language(query.text, witness.text)):
        method = _ACROSS_LANGUAGES
    if method != "auto":
        return PUBLISHED[method].run(query.contents, witness.contents, top, encoder, progress)

    is_own = query.text.id == witness.text.id
    asked, places = (
        {segment.id: number for number, segment in enumerate(text.segments) if judged or is_own}
        for text in (query, witness)
    )
    decisions = []
    for link in judged:
        there = [places[segment] for segment in found_segments(link) if segment in places]
        if there and link.sides[SOURCE] and (number := asked.get(link.sides[SOURCE][0].segment)) is not None:
            decisions.append(Decision(number, min(there), max(there), link.status is not Status.REJECTED))
    own = [places[segment] for segment in asked] if is_own else []
    profile = profile_of(witness.text if typed else query.text)
    progress.step(f"Indexing {witness.text.name}")
    return witness.finder.find(query.contents, profile, top, progress, decisions, own)


def _notice(
    result: Result, query: Witness, corpus: Sequence[Witness], links: Sequence[Link], model: Model | None
) -> str:
    if not (model or result.parameters.get("typed")) and model_needed(
        result.method, query.text, [w.text for w in corpus]
    ):
        return "The texts are in different languages, but only their letters were compared. Use the language model."
    if any(link.level is Level.PASSAGE for link in links):
        return ""
    if any((link.confidence or 0) >= CONVINCING for link in links):
        return "No passage was found, only scattered hits, which may be formulae or quotations."
    return "Nothing convincing was found."
