"""Finds where the segments of one text, or some typed words, stand in other texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import TYPE_CHECKING

from workbench.engines.model_files import Model
from workbench.engines.retrieval.hits import CONVINCING, Hit
from workbench.engines.retrieval.published import PUBLISHED
from workbench.model.carrying import without
from workbench.model.clauses import split_clauses
from workbench.model.errors import HexaplaError
from workbench.model.hits import is_held, with_decisions
from workbench.model.matches import corpus_side
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Document, Level, Link, Result, ResultKind, Segment, Text
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.corpus import Searcher, SearchText, as_decisions, as_links, load_search_text, open_corpus
from workbench.tasks.profiles import profile_of, same_language
from workbench.tasks.runs import check_method, encoder_for, result_to_run, stamped

if TYPE_CHECKING:
    from workbench.engines.encoder import Encoder

__all__ = [
    "METHODS",
    "STEERED",
    "Search",
    "Searcher",
    "find",
    "find_again",
    "find_typed",
    "model_needed",
    "open_corpus",
]

METHODS = {"auto": "By letters, or across languages by meaning"} | {key: each.title for key, each in PUBLISHED.items()}
MOST_HITS = 50
STEERED = "steered"  # a result's parameter: its ranks owe something to a person's decisions
_ACROSS_LANGUAGES = "meaning"
_EDITED_MEANWHILE = "Sentences that were edited during the search have no hits. Run it again to include them."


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
    check_method(method, METHODS)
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
    revision = project.revision
    with project.snapshot() as queries:
        search = Search.load(queries, result, typed)
        judged = [link for link in queries.links(result.id) if link.decided and link.level is not Level.PASSAGE]
    links = search.links(judged, encoder_for(model), progress.part(0, 0.9))
    notice = _notice(result, search.query, search.corpus, links, model)

    progress.step("Saving the hits", 0.9)
    with project.edit("Find parallels" if is_new else "Find again") as editor:
        if typed:
            editor.add_document(typed)
        if project.revision != revision and (edited := search.edited_segments(editor)):
            links, notice = _clear_of(links, edited), _EDITED_MEANWHILE
        earlier = editor.links(result.id)
        parameters = {key: value for key, value in result.parameters.items() if key != STEERED}
        if judged or any(is_held(link) for link in earlier if link.level is not Level.PASSAGE):
            parameters[STEERED] = True
        result = stamped(editor, replace(result, parameters=parameters), is_new, model, notice)
        editor.put_result(result)
        editor.delete_links(link.id for link in earlier)
        editor.insert_links(result.id, with_decisions(links, earlier, [each.id for each in search.query.segments]))
        progress.step("Saving the hits", 1)
    return result


def _clear_of(links: Sequence[Link], edited: set[int]) -> list[Link]:
    """A hit's offsets no longer hold in an edited segment. A passage only loses that segment."""
    kept = (without(link, edited) for link in links if link.level is Level.PASSAGE or edited.isdisjoint(link.segments))
    return [link for link in kept if link.sides[SOURCE] and link.sides[corpus_side(link)]]


@dataclass(frozen=True)
class Search:
    """A result's texts as they stood at one moment. Searching them needs no project."""

    result: Result
    query: SearchText
    corpus: Sequence[SearchText]

    @classmethod
    def load(cls, queries: Queries, result: Result, typed: Document | None = None) -> "Search":
        query = SearchText(typed.text, typed.segments) if typed else load_search_text(queries, result.texts[SOURCE])
        if selection := set(result.parameters.get("segments", ())):
            query = SearchText(query.text, [segment for segment in query.segments if segment.id in selection])
            if not query.segments:
                raise HexaplaError("The selection has no main text to search for.")
        return cls(result, query, [load_search_text(queries, text) for text in result.texts[SOURCE + 1 :]])

    def links(self, judged: Sequence[Link], encoder: "Encoder | None", progress: Progress) -> list[Link]:
        count = len(self.corpus)
        found = [
            self._hits(witness, judged, encoder, progress.part(done / count, (done + 1) / count))
            for done, witness in enumerate(self.corpus)
        ]
        return as_links(self.query, self.corpus, found)

    def edited_segments(self, queries: Queries) -> set[int]:
        now = {segment.id: segment.content for text in set(self.result.texts) for segment in queries.segments(text)}
        seen = (segment for witness in (self.query, *self.corpus) for segment in witness.segments)
        return {segment.id for segment in seen if now.get(segment.id) != segment.content}

    def _hits(
        self, witness: SearchText, judged: Sequence[Link], encoder: "Encoder | None", progress: Progress
    ) -> list[Hit]:
        query, parameters, method = self.query, self.result.parameters, self.result.method
        top, typed = parameters["top"], parameters.get("typed")
        if method == "auto" and encoder and not (typed or same_language(query.text, witness.text)):
            method = _ACROSS_LANGUAGES
        own = [witness.places[segment.id] for segment in query.segments] if query.text.id == witness.text.id else []
        if method != "auto":
            return PUBLISHED[method].run(query.contents, witness.contents, top, encoder, progress, own)
        profile = profile_of(witness.text if typed else query.text)
        progress.step(f"Indexing {witness.text.name}")
        return witness.finder.find(query.contents, profile, top, progress, as_decisions(query, witness, judged), own)


def _notice(
    result: Result, query: SearchText, corpus: Sequence[SearchText], links: Sequence[Link], model: Model | None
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
