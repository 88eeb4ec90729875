"""Links the words within the rows of any alignment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from workbench.engines.model_files import Model
from workbench.model.errors import HexaplaError
from workbench.model.languages import primary_language
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Document, Level, Link, Result, ResultKind, Segment, Status
from workbench.model.rows import is_paratext
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.runs import encoder_for, result_to_run, stamped

if TYPE_CHECKING:
    from workbench.tasks.word_results import WordRun

_SHORT_TEXT = 400_000  # characters of both texts; more teach the words better than an encoder knows them
_MOST_LESSON_ROWS = 40_000
_LEAST_LESSON_CONFIDENCE = 0.5


class _Rows(NamedTuple):
    documents: Sequence[Document]
    links: Sequence[Link]

    def passages(self, side: int) -> list[list[Segment]]:
        segments = {segment.id: segment for segment in self.documents[side].segments}
        return [[segments[span.segment] for span in link.sides[side]] for link in self.links if all(link.sides)]


def wants_model(queries: Queries, alignment: int, translation: int = 0) -> bool:
    _require_alignment(queries, alignment)
    return _is_short(queries, _rows_of(queries, alignment, translation))


def _rows_of(queries: Queries, alignment: int, translation: int) -> list[Link]:
    rows = queries.links(alignment)
    return [
        Link(row.sides, confidence=row.confidence) for row in rows if row.rank == translation and not is_paratext(row)
    ]


def _is_short(queries: Queries, rows: Sequence[Link]) -> bool:
    segments = queries.segments_by_id(segment for row in rows if all(row.sides) for segment in row.segments)
    return sum(len(segment.content) for segment in segments.values()) <= _SHORT_TEXT


def _require_alignment(queries: Queries, item: int) -> Result:
    found = next((each for each in queries.results() if each.id == item), None)
    if not found or found.kind is not ResultKind.ALIGNMENT:
        raise HexaplaError(f"“{(found or queries.text(item)).name}” is not an alignment of sentences.")
    return found


def link_words(
    project: Project,
    alignment: int,
    *,
    name: str = "",
    translation: int = 0,
    model: Model | None = None,
    progress: Progress = SILENT,
) -> Result:
    """`translation` chooses between the two of a volume. A known name is run again."""
    with project.snapshot() as queries:
        aligned = _require_alignment(queries, alignment)
        name = name or queries.free_name(f"{aligned.name}, words")
        result, is_new = result_to_run(queries, name, ResultKind.WORDS, aligned.texts)
    parameters = {"alignment": alignment, "translation": translation}
    return run_words(project, replace(result, method="auto", parameters=parameters), is_new, model, progress)


def run_words(project: Project, result: Result, is_new: bool, model: Model | None, progress: Progress) -> Result:
    """By the alignment's rows as they are now or, if it was deleted, by the result's own."""
    from workbench.tasks.word_results import store_run

    project.require_writable()
    progress.step("Loading the texts")
    with project.snapshot() as queries:
        earlier, revision = queries.links(result.id), project.revision
        rows = [link for link in earlier if link.level is Level.SEGMENT]
        if any(each.id == result.parameters["alignment"] for each in queries.results()):
            rows = _rows_of(queries, result.parameters["alignment"], result.parameters["translation"])
        if not any(all(row.sides) for row in rows):
            raise HexaplaError("There are no aligned rows whose words could be linked.")
        own = _Rows([queries.document(text) for text in result.texts], rows)
        lessons = list(_lessons(queries, own))
        model = model if _is_short(queries, rows) else None
    run = _link(own, lessons, earlier, model, progress.part(0.05, 0.9))

    progress.step("Saving the links", 0.9)
    with project.edit("Link words" if is_new else "Link words again") as editor:
        result = stamped(
            editor, result, is_new, model, run.notice("More aligned text of these languages, or the language model,")
        )
        store_run(editor, result, run, project.revision != revision)
        progress.step("Saving the links", 1)
    return result


def _lessons(queries: Queries, own: _Rows) -> Iterator[_Rows]:
    """All else that is aligned between the same two languages, turned the same way round."""
    languages = {text.id: primary_language(text.language) for text in queries.texts()}
    wanted = [languages[document.text.id] for document in own.documents]
    taught, room = {span.segment for link in own.links for span in link.sides[1]}, _MOST_LESSON_ROWS
    for result in queries.results():
        have = [languages[text] for text in result.texts]
        if result.kind is ResultKind.RETRIEVAL or wanted not in (have, have[::-1]) or room <= 0:
            continue
        step = 1 if have == wanted else -1
        rows = [
            Link(link.sides[::step])
            for link in queries.links(result.id)
            if link.level is Level.SEGMENT and all(link.sides) and link.status is not Status.REJECTED
            if link.decided or link.confidence is None or link.confidence >= _LEAST_LESSON_CONFIDENCE
            if link.sides[::step][1][0].segment not in taught
        ][:room]
        if rows:
            taught.update(span.segment for row in rows for span in row.sides[1])
            room -= len(rows)
            yield _Rows([queries.document(text) for text in result.texts[::step]], rows)


def _link(
    own: _Rows, lessons: Sequence[_Rows], earlier: Sequence[Link], model: Model | None, progress: Progress
) -> "WordRun":
    from workbench.engines.arrays import Pairs
    from workbench.engines.words.aligner import Guidance, align_words
    from workbench.model.tokens import tokens_of, words_of
    from workbench.tasks.word_results import WordRun
    from workbench.tasks.wording import Passages, as_verdicts, word_vectors

    source, target = (
        Passages(own.documents[0], own.passages(0), tokens_of),
        Passages(own.documents[1], own.passages(1), words_of),
    )
    own_words = len(source.tokens)
    vectors, progress = word_vectors(source, target, encoder_for(model), progress)
    for lesson in lessons:
        for side, passages in enumerate((source, target)):
            passages.add_lessons(lesson.documents[side], lesson.passages(side))
    guidance = Guidance(vectors=vectors, whole_phrases=True, verdicts=as_verdicts(earlier, source, target))
    rows, columns, chances = align_words(source.wording, target.wording, guidance, progress)
    kept = rows < own_words
    return WordRun(own.links, source, target, Pairs(rows[kept], columns[kept], chances[kept]), own.documents)
