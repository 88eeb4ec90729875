"""Scores a result against links that are known to be right."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean

from workbench.model.errors import HexaplaError
from workbench.model.matches import corpus_side, main_span
from workbench.model.profiles import Profile
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Link, Result, ResultKind, Side, Status, Text
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.alignment_scores import Score, score_alignment
from workbench.tasks.finding import STEERED, Search
from workbench.tasks.library import counted
from workbench.tasks.profiles import profile_of

__all__ = ["Score", "evaluate"]


def evaluate(
    project: Project, result: int, gold: int | None = None, *, k: int = 3, progress: Progress = SILENT
) -> list[Score]:
    """Gold is another result's confirmed links, or all of them if it has none; or else the result's own.

    For a tagging it may also be a tagged text.
    """
    progress.step("Loading the links")
    with project.snapshot() as queries:
        scored = queries.result(result)
        tagged = next((text for text in queries.texts() if text.id == gold), None)
        standard = tagged or queries.result(result if gold is None else gold)
    for item in (scored, standard):
        if isinstance(item, Result) and item.kind is ResultKind.COLLATION:
            raise HexaplaError(f"“{item.name}” is a collation. Only alignments, searches and taggings are scored.")
    return _SCORERS[scored.kind](project, scored, standard, k, progress)


def _score_rows(project: Project, result: Result, gold: Result | Text, k: int, progress: Progress) -> list[Score]:
    return score_alignment(project, result, gold, progress)


def _score_tags(project: Project, result: Result, gold: Result | Text, k: int, progress: Progress) -> list[Score]:
    from workbench.engines.tag_scores import count_tags
    from workbench.tasks.tag_gold import tags_to_compare

    with project.snapshot() as queries:
        found, right, noun = tags_to_compare(queries, result, gold, progress)
    counts = count_tags(found, right)
    return [
        Score("Precision", counts.precision, f"{counts.right:,} of {counts.found:,} numbers given are right"),
        Score("Recall", counts.recall, f"{counts.recalled:,} of {counts.wanted:,} numbers wanted are given"),
        Score("F1", counts.f1, f"over {counted(len(right), noun)}"),
    ]


def _score_retrieval(project: Project, result: Result, gold: Result | Text, k: int, progress: Progress) -> list[Score]:
    """A search that knew a person's decisions would score itself on them, so it is repeated without them."""
    from workbench.engines.hit_scores import mean_reciprocal_rank, recall

    if isinstance(gold, Text):
        raise HexaplaError(f"“{gold.name}” is a text. A search is scored against another search or an alignment.")
    steered = result.parameters.get(STEERED)
    if steered and result.model:
        raise HexaplaError(
            f"“{result.name}” was run again after its hits were judged, which would flatter its scores. "
            "Run the same search under a new name, and score that against this one."
        )
    with project.snapshot() as queries:
        links, kind = _gold_links(queries, gold, is_own=gold.id == result.id)
        contents = [{segment.id: segment.content for segment in queries.segments(text)} for text in result.texts]
        profiles = [profile_of(queries.text(text)) for text in result.texts]
        search = Search.load(queries, result) if steered else None
        stored = [] if search else queries.links(result.id)
    hits = defaultdict(list)
    for link in search.links((), None, progress.part(0, 0.8)) if search else stored:
        if link.level is Level.SEGMENT and link.rank:
            for span in link.sides[SOURCE]:
                hits[span.segment].append(link)
    corpus = {segment: content for text in contents[1:] for segment, content in text.items()}
    selection = result.parameters.get("segments")
    asked = contents[SOURCE].keys() & selection if selection else contents[SOURCE].keys()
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
    judged = f"{counted(len(ranks), 'query segment')} with {kind}" + ", searched anew without decisions" * bool(steered)
    depths = sorted({1, k})
    found = sum(bool(rank and rank <= k) for rank in ranks)
    return [
        *(Score(f"MRR@{depth}", mean_reciprocal_rank(ranks, depth), f"over {judged}") for depth in depths),
        Score(f"Recall@{k}", recall(ranks, k), f"{found:,} of {len(ranks):,} have a right hit in the top {k}"),
        Score(
            "Localign",
            fmean(_localigns(profiles, contents, firsts, progress.part(0.8, 1))),
            "the share of a query's characters that its first hit matches",
        ),
    ]


def _localigns(
    profiles: Sequence[Profile],
    contents: Sequence[Mapping[int, str]],
    firsts: Mapping[int, Link | None],
    progress: Progress,
) -> Iterator[float]:
    from workbench.engines.hit_scores import localign

    def folded(hit: Link, side: int) -> str:
        words = " ".join(contents[side][segment][start:end] for segment, start, end in hit.sides[side])
        return " ".join(profiles[side].fold(words).split())

    for number, hit in enumerate(firsts.values()):
        progress.step("Comparing letters", number / len(firsts))
        yield localign(folded(hit, SOURCE), folded(hit, corpus_side(hit))) if hit else 0.0


def _gold_links(queries: Queries, gold: Result, *, is_own: bool) -> tuple[list[Link], str]:
    every = queries.links(gold.id)
    links = [link for link in every if link.level is Level.SEGMENT]
    if confirmed := [link for link in links if link.status is Status.CONFIRMED]:
        return confirmed, "a confirmed link"
    if is_own and any(link.status is Status.CONFIRMED for link in every):
        raise HexaplaError(
            f"Only whole passages of “{gold.name}” are accepted, and the scores are of single hits. "
            "Accept some of the hits below the passages, or name another result as gold."
        )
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


_SCORERS: dict[ResultKind, Callable[[Project, Result, Result | Text, int, Progress], list[Score]]] = {
    ResultKind.ALIGNMENT: _score_rows,
    ResultKind.RETRIEVAL: _score_retrieval,
    ResultKind.WORDS: _score_tags,
}
