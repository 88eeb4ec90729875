"""Texts made ready to be searched, and what is found in them as links."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from workbench.engines.retrieval.hits import Decision, Hit
from workbench.engines.retrieval.passages import chain_passages
from workbench.model.errors import HexaplaError
from workbench.model.matches import corpus_side
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Link, Role, Segment, Side, Span, Status, Text
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.profiles import profile_of

if TYPE_CHECKING:
    from workbench.engines.retrieval.finder import Finder


@dataclass(frozen=True)
class SearchText:
    text: Text
    segments: Sequence[Segment]  # of the main text

    @cached_property
    def contents(self) -> list[str]:
        return [segment.content for segment in self.segments]

    @cached_property
    def places(self) -> dict[int, int]:
        return {segment.id: place for place, segment in enumerate(self.segments)}

    @cached_property
    def finder(self) -> "Finder":
        from workbench.engines.retrieval.finder import Finder

        return Finder(self.contents, profile_of(self.text))

    def spans(self, hit: Hit) -> Side:
        if hit.first == hit.last:
            return (Span(self.segments[hit.first].id, hit.start, hit.end),)
        first, *middle, last = self.segments[hit.first : hit.last + 1]
        whole = (Span(segment.id, 0, len(segment.content)) for segment in middle)
        return (Span(first.id, hit.start, len(first.content)), *whole, Span(last.id, 0, hit.end))


def load_search_text(queries: Queries, text: int) -> SearchText:
    record = queries.text(text)
    segments = [segment for segment in queries.segments(text) if segment.role is Role.MAIN]
    if not segments:
        raise HexaplaError(f"“{record.name}” has no main text.")
    return SearchText(record, segments)


def as_decisions(query: SearchText, witness: SearchText, judged: Sequence[Link]) -> list[Decision]:
    """The verdicts on hits in this witness, as the engine numbers them."""
    decisions = []
    for link in judged:
        there = [span for span in link.sides[corpus_side(link)] if span.segment in witness.places]
        if there and (number := query.places.get(link.sides[SOURCE][0].segment)) is not None:
            first, last = witness.places[there[0].segment], witness.places[there[-1].segment]
            end = there[-1].end or len(witness.contents[last])
            decisions.append(Decision(number, first, there[0].start, last, end, link.status is not Status.REJECTED))
    return decisions


def as_links(query: SearchText, corpus: Sequence[SearchText], found: Sequence[Sequence[Hit]]) -> list[Link]:
    """`found` has the hits in each text of the corpus."""
    asked = [(Span(segment.id),) for segment in query.segments]
    lengths = [len(content) for content in query.contents]
    passages, hits = [], []
    for number, (witness, own) in enumerate(zip(corpus, found, strict=True)):
        sides = _placer(number, len(corpus))
        for queries, segments, coverage, confidence in chain_passages(own, lengths):
            ours = tuple(asked[each][0] for each in queries)
            theirs = tuple(Span(witness.segments[each].id) for each in segments)
            passages.append(Link(sides(ours, theirs), Level.PASSAGE, confidence=confidence, score=coverage))
        hits += [
            Link(
                sides(asked[hit.query], witness.spans(hit)),
                confidence=hit.confidence,
                rank=hit.rank,
                score=hit.similarity,
            )
            for hit in own
        ]
    if len(corpus) > 1:
        hits = _ranked_together(hits, [hit for own in found for hit in own])
    return sorted(passages, key=lambda link: -(link.score or 0)) + hits


def _placer(number: int, texts: int) -> Callable[[Side, Side], tuple[Side, ...]]:
    before, after = ((),) * number, ((),) * (texts - number - 1)
    return lambda ours, theirs: (ours, *before, theirs, *after)


def _ranked_together(links: Sequence[Link], hits: Sequence[Hit]) -> list[Link]:
    """Of hits that are about equally sure, the more similar comes first, whichever text it stands in."""
    order = sorted(
        range(len(hits)),
        key=lambda n: (hits[n].query, -round(hits[n].confidence, 1), -hits[n].similarity, hits[n].rank),
    )
    ranked, query, rank = [], -1, 0
    for number in order:
        query, rank = hits[number].query, rank + 1 if hits[number].query == query else 1
        ranked.append(replace(links[number], rank=rank))
    return ranked


class Searcher:
    """Answers typed queries at once, and stores nothing."""

    def __init__(self, corpus: Sequence[SearchText]) -> None:
        self._corpus = corpus

    def search(self, typed: str, top: int = 10) -> list[Link]:
        found = [witness.finder.find([typed], profile_of(witness.text), top) for witness in self._corpus]
        links = as_links(SearchText(self._corpus[0].text, [Segment(typed)]), self._corpus, found)
        return [replace(link, sides=((), *link.sides[1:])) for link in links if link.level is not Level.PASSAGE][:top]


def open_corpus(project: Project, corpus: Sequence[int], progress: Progress = SILENT) -> Searcher:
    with project.snapshot() as queries:
        witnesses = [load_search_text(queries, text) for text in corpus]
    for done, witness in enumerate(witnesses):
        progress.step(f"Indexing {witness.text.name}", done / len(witnesses))
        Searcher([witness]).search(witness.contents[0])  # which also loads the compiled code
    return Searcher(witnesses)
