"""Scores a result against links that are known to be right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from workbench.model.errors import HexaplaError
from workbench.model.matches import corpus_side, main_span
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Link, Result, ResultKind, Side, Status
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.library import counted
from workbench.tasks.profiles import profile_of


class Score(NamedTuple):
    name: str
    value: float
    detail: str


def evaluate(
    project: Project, result: int, gold: int | None = None, *, k: int = 3, progress: Progress = SILENT
) -> list[Score]:
    """Gold is another result's confirmed links, or all of them if it has none; or else the result's own."""
    progress.step("Loading the links")
    with project.snapshot() as queries:
        scored = queries.result(result)
        if scored.kind not in _SCORERS:
            raise HexaplaError(f"“{scored.name}” is not a search, and only searches can be scored.")
        return _SCORERS[scored.kind](queries, scored, queries.result(result if gold is None else gold), k, progress)


def _score_retrieval(queries: Queries, result: Result, gold: Result, k: int, progress: Progress) -> list[Score]:
    from workbench.engines.evaluation import mean_reciprocal_rank, recall

    hits = defaultdict(list)
    for link in queries.links(result.id):
        if link.level is Level.SEGMENT and link.rank:
            for span in link.sides[SOURCE]:
                hits[span.segment].append(link)
    contents = [{segment.id: segment.content for segment in queries.segments(text)} for text in result.texts]
    corpus = {segment: content for text in contents[1:] for segment, content in text.items()}
    selection = result.parameters.get("segments")
    asked = contents[SOURCE].keys() & selection if selection else contents[SOURCE].keys()
    links, kind = _gold_links(queries, gold, is_own=gold.id == result.id)
    right = defaultdict(set)
    for query, answer in _gold_pairs(links, gold.kind):
        if query in asked and answer in corpus:
            right[query].add(corpus[answer])  # as in the paper, a segment that reads the same is as good
    if not right:
        raise HexaplaError(f"“{gold.name}” links none of the segments that “{result.name}” looked for and looked in.")

    ranks = [
        min((hit.rank for hit in hits[query] if corpus[main_span(_match(hit)).segment] in answers), default=None)
        for query, answers in right.items()
    ]
    firsts = {query: next((hit for hit in hits[query] if hit.rank == 1), None) for query in right}
    judged = f"{counted(len(ranks), 'query segment')} with {kind}"
    depths = sorted({1, k})
    found = sum(bool(rank and rank <= k) for rank in ranks)
    return [
        *(Score(f"MRR@{depth}", mean_reciprocal_rank(ranks, depth), f"over {judged}") for depth in depths),
        Score(f"Recall@{k}", recall(ranks, k), f"{found:,} of {len(ranks):,} have a right hit in the top {k}"),
        Score(
            "Localign",
            fmean(_localigns(queries, result, contents, firsts, progress)),
            "the share of a query's characters that its first hit matches",
        ),
    ]


def _localigns(
    queries: Queries,
    result: Result,
    contents: Sequence[Mapping[int, str]],
    firsts: Mapping[int, Link | None],
    progress: Progress,
) -> Iterator[float]:
    from workbench.engines.evaluation import localign

    profiles = [profile_of(queries.text(text)) for text in result.texts]

    def folded(hit: Link, side: int) -> str:
        words = " ".join(contents[side][segment][start:end] for segment, start, end in hit.sides[side])
        return " ".join(profiles[side].fold(words).split())

    for number, hit in enumerate(firsts.values()):
        progress.step("Comparing letters", number / len(firsts))
        yield localign(folded(hit, SOURCE), folded(hit, corpus_side(hit))) if hit else 0.0


def _gold_links(queries: Queries, gold: Result, *, is_own: bool) -> tuple[list[Link], str]:
    links = [link for link in queries.links(gold.id) if link.level is Level.SEGMENT]
    if confirmed := [link for link in links if link.status is Status.CONFIRMED]:
        return confirmed, "a confirmed link"
    if is_own:
        raise HexaplaError(f"No hit of “{gold.name}” is accepted yet. Accept some, or name another result as gold.")
    return [link for link in links if link.rank <= 1 and link.status is not Status.REJECTED], "an unconfirmed link"


def _gold_pairs(links: Sequence[Link], kind: ResultKind) -> Iterator[tuple[int, int]]:
    """An alignment may have its texts either way round."""
    for link in links:
        match = (main_span(_match(link)),) if kind is ResultKind.RETRIEVAL else _match(link)
        for ours in link.sides[SOURCE]:
            for theirs in match:
                yield ours.segment, theirs.segment
                if kind is ResultKind.ALIGNMENT:
                    yield theirs.segment, ours.segment


def _match(link: Link) -> Side:
    return link.sides[corpus_side(link)]


_SCORERS: dict[ResultKind, Callable[[Queries, Result, Result, int, Progress], list[Score]]] = {
    ResultKind.RETRIEVAL: _score_retrieval
}
