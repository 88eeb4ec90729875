"""Scores an alignment against rows that are known to be right, and against the citations that its texts share."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from statistics import median_low
from typing import NamedTuple

from workbench.engines.bead_scores import Row, f1, precision_and_recall, rebuilt_sections
from workbench.model.errors import HexaplaError
from workbench.model.flow import COUNTED, PAGE_CITATION
from workbench.model.progress import Progress
from workbench.model.reconciling import Texts
from workbench.model.records import SOURCE, TARGET, Link, Result, ResultKind, Role, Segment, Status, Text
from workbench.model.rows import is_paratext
from workbench.project.file import Project
from workbench.tasks.aligning import METHODS, texts_of
from workbench.tasks.library import counted
from workbench.tasks.models import cached_model
from workbench.tasks.proposing import propose

# Of the sections of the text that has more. With fewer in common, the two number different things.
_LEAST_SHARED = 0.5
_Cited = Mapping[int, Sequence[str]]  # the levels of each segment's citation


class Score(NamedTuple):
    name: str
    value: float
    detail: str  # what it rests on


def score_alignment(project: Project, result: Result, gold: Result | Text, progress: Progress) -> list[Score]:
    if isinstance(gold, Text) or gold.kind is not ResultKind.ALIGNMENT or set(gold.texts) != set(result.texts):
        raise HexaplaError(f"“{gold.name}” is not an alignment of the same two texts as “{result.name}”.")
    with project.snapshot() as queries:
        rows, standard = queries.links(result.id), queries.links(gold.id)
        texts = texts_of(queries, result, rows)
    main = [[segment for segment in text if segment.role is Role.MAIN] for text in texts]
    if gold.texts != result.texts:
        standard = [replace(row, sides=row.sides[::-1]) for row in standard]
    confirmed = [row for row in standard if row.status is Status.CONFIRMED]
    scores: list[Score] = []
    if gold.id != result.id:
        scores += _against(rows, confirmed or standard, main, "confirmed row" if confirmed else "unconfirmed row")
    elif confirmed:
        anew = _aligned_anew(result, texts, progress)
        scores += _against(anew, confirmed, main, "confirmed row", ", aligned anew without decisions")
    scores += _sections(rows, main)
    if not scores:
        raise HexaplaError(
            f"No row of “{result.name}” is confirmed yet, and its texts share no sections. "
            "Confirm some rows, or name another alignment as gold."
        )
    return scores


def _aligned_anew(result: Result, texts: Texts, progress: Progress) -> list[Link]:
    """Confirmed rows would all agree with themselves, so it is the method that is scored on them."""
    model = cached_model(result.model) if result.model else None
    if result.method not in METHODS or (result.model and not model):
        cause = f"its model {result.model} is not at hand" if result.method in METHODS else "no aligner made it"
        raise HexaplaError(
            f"“{result.name}” cannot be scored on its own rows, since {cause}. "
            "Align the texts under a new name, and score that against this one."
        )
    return propose(texts, [], None, result.method, model, progress)[0]


def _against(rows: Sequence[Link], gold: Sequence[Link], main: Texts, noun: str, how: str = "") -> Iterator[Score]:
    """Only rows that touch the gold are judged, since it may cover a part of the texts."""
    sources = {(span.segment, row.rank) for row in gold for span in row.sides[SOURCE]}
    targets = {span.segment for row in gold for span in row.sides[TARGET]}
    judged = [
        row
        for row in rows
        if any((span.segment, row.rank) in sources for span in row.sides[SOURCE])
        or any(span.segment in targets for span in row.sides[TARGET])
    ]
    found, right = _as_rows(judged, main), _as_rows(gold, main)
    if not any(map(all, right)):
        raise HexaplaError(f"No {noun} pairs sentences of both texts, so there is nothing to score against.")
    for kind, manner in (("Strict", "exactly"), ("Lax", "at least in part")):
        precision, recall = precision_and_recall(found, right, lax=kind == "Lax")
        yield Score(
            f"{kind} precision",
            precision.share,
            f"{precision.right:,} of {precision.total:,} rows match {manner}",
        )
        yield Score(f"{kind} recall", recall.share, f"{recall.right:,} of {recall.total:,} pairings are found {manner}")
        yield Score(f"{kind} F1", f1(precision, recall), f"over {counted(len(right), noun)}{how}")


def _as_rows(links: Sequence[Link], main: Texts) -> set[Row]:
    """Headings and notes are never aligned, so their rows earn nothing."""
    source, target = (frozenset(segment.id for segment in text) for text in main)
    standing = (frozenset(link.segments) for link in links if link.status is not Status.REJECTED)
    return {(source & segments, target & segments) for segments in standing} - {(frozenset(), frozenset())}


def _sections(rows: Sequence[Link], main: Texts) -> Iterator[Score]:
    """At the depth of the less finely cited text, for each translation that is divided as the source is."""
    source, target = ({segment.id: _levels(segment) for segment in text} for text in main)
    depth = min(median_low([len(levels) for levels in text.values()] or [0]) for text in (source, target))
    ranks = sorted({row.rank for row in rows})
    for rank in ranks:
        own = [row for row in rows if row.rank == rank and not (len(ranks) > 1 and is_paratext(row))]
        within = {segment for row in own for segment in row.segments}
        found = _as_rows(own, main)
        paired = {segment for row in filter(all, found) for side in row for segment in side}
        ours, theirs = (_sections_of(text, within, depth) for text in (source, target))
        rebuilt = rebuilt_sections(found, ours, theirs)
        if rebuilt.total > 1 and _divided_alike(source, target, paired, depth):
            name = "Rebuilt sections" + f", translation {rank + 1}" * (len(ranks) > 1)
            shared = set(theirs.values()) - {""}
            example = [section for section in ours.values() if section in shared][-1]
            detail = (
                f"{rebuilt.right:,} of {rebuilt.total:,} that both texts cite, such as {example}, as the rows stand"
            )
            yield Score(name, rebuilt.share, detail)


def _divided_alike(source: _Cited, target: _Cited, paired: Set[int], depth: int) -> bool:
    """Judged by the paired sentences, since a translation may cover a part of its source."""
    ours, theirs = (set(_sections_of(text, paired, depth).values()) for text in (source, target))
    return len(ours & theirs) >= _LEAST_SHARED * max(len(ours), len(theirs))


def _sections_of(text: _Cited, segments: Set[int], depth: int) -> dict[int, str]:
    return {segment: ".".join(levels[:depth]) for segment, levels in text.items() if segment in segments}


def _levels(segment: Segment) -> list[str]:
    """The pages of two books have nothing to do with each other."""
    citation = segment.citation.partition(COUNTED)[0]
    return [] if not citation or citation.startswith(PAGE_CITATION) else citation.split(".")
