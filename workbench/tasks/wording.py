"""Turns the rows of a result into what the word engine reads, and its pairs of words back into links."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from operator import attrgetter

import numpy as np
import regex

from workbench.engines.arrays import Floats, Ints, Pairs
from workbench.engines.encoder import Encoder
from workbench.engines.words.references import Reference
from workbench.engines.words.wording import Wording, read_wording
from workbench.model.progress import Progress
from workbench.model.records import Annotation, Document, Level, Link, Segment, Side, Span, Status
from workbench.model.tokens import TOKEN, Splitter, Token, by_segment, words_of
from workbench.model.words import WORD

_START, _END = attrgetter("start"), attrgetter("end")
_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}·—–()“”«»]")


class Passages:
    """One text's words, passage by passage."""

    def __init__(self, document: Document, passages: Iterable[Sequence[Segment]], split: Splitter) -> None:
        self.tokens: list[Token] = []
        self.segments: list[int] = []
        self.words: list[str] = []
        self.sizes: list[int] = []
        self._pauses: list[bool] = []
        self._spaced: list[bool] = []
        self._ranges: dict[int, tuple[int, int]] = {}
        self.read: list[Segment] = []
        for passage in _split(document, passages, split):
            for segment, tokens in passage:
                self._ranges[segment.id] = (len(self.tokens), len(self.tokens) + len(tokens))
                self.read.append(segment)
                self._add(segment, tokens)
            self.sizes.append(sum(len(tokens) for _, tokens in passage))

    def add_lessons(self, document: Document, passages: Iterable[Sequence[Segment]]) -> None:
        """Further passages that are only learnt from."""
        for passage in _split(document, passages, words_of):
            for segment, tokens in passage:
                self._add(segment, tokens)
            self.sizes.append(sum(len(tokens) for _, tokens in passage))

    def vectors(self, encoder: Encoder, progress: Progress) -> Floats:
        """For each word outside the lessons, the sum of the encoder's vectors for the parts that it is written in."""
        vectors = []
        for segment, embedding in zip(
            self.read, encoder.embed([each.content for each in self.read], progress), strict=True
        ):
            parts = np.array([match.span() for match in WORD.finditer(segment.content)]).reshape(-1, 2)[
                : len(embedding.words)
            ]
            own = np.array([token[:2] for token in self.tokens[slice(*self._ranges[segment.id])]]).reshape(-1, 2)
            overlaps = (parts[:, 0] < own[:, 1:]) & (parts[:, 1] > own[:, :1])
            vectors.append(overlaps.astype(np.float32) @ embedding.words[: len(parts)].astype(np.float32))
        return np.concatenate(vectors)

    def _add(self, segment: Segment, tokens: list[Token]) -> None:
        content = segment.content
        self.tokens += tokens
        self.segments += [segment.id] * len(tokens)
        self.words += [content[start:end] for start, end, _ in tokens]
        gaps = [content[one.end : other.start] for one, other in pairwise(tokens)]
        self._pauses += [False] * bool(tokens) + [gap != " " and bool(_PAUSE.search(gap)) for gap in gaps]
        self._spaced += [False] * bool(tokens) + [not gap.strip() for gap in gaps]

    @cached_property
    def wording(self) -> Wording:
        lemmas = [tags.get("strong") or tags.get("lemma", "") if tags else "" for _, _, tags in self.tokens]
        grammar = [tags.get("morph", "") if tags else "" for _, _, tags in self.tokens]
        return read_wording(self.sizes, self.words, self._pauses, lemmas, grammar)

    def touched(self, segment: int, start: int, end: int | None) -> range:
        """The numbers of the words that this stretch touches."""
        first, last = self._ranges.get(segment, (0, 0))
        first = bisect_right(self.tokens, start, first, last, key=_END)
        return range(first, last if end is None else bisect_left(self.tokens, end, first, last, key=_START))

    def within(self, spans: Iterable[Span]) -> list[int]:
        return [number for span in spans for number in self.touched(*span)]

    def sides(self, numbers: Ints, firsts: Ints) -> list[Side]:
        """A side for each group of words; `firsts` say where the groups begin. Mere spaces do not part a span."""
        joins = (np.diff(numbers, prepend=-2) == 1) & np.array(self._spaced, bool)[numbers]
        joins[firsts] = False
        heads = np.flatnonzero(~joins)
        tokens, segments = self.tokens, self.segments
        spans = tuple(
            Span(segments[first], tokens[first][0], tokens[last][1])
            for first, last in zip(numbers[heads].tolist(), np.roll(numbers[heads - 1], -1).tolist(), strict=True)
        )
        return [spans[first:last] for first, last in pairwise([*np.searchsorted(heads, firsts).tolist(), len(spans)])]


def _split(
    document: Document, passages: Iterable[Sequence[Segment]], split: Splitter
) -> Iterator[list[tuple[Segment, list[Token]]]]:
    annotations, tokenized = by_segment(document.annotations), document.text.tokenized

    def words(segment: Segment) -> list[Token]:
        tokens = split(segment.content, annotations.get(segment.id, ()), tokenized)
        # Where a file sets punctuation apart, it is a pause and no word.
        return [each for each in tokens if WORD.search(segment.content, each.start, each.end)] if tokenized else tokens

    return ([(segment, words(segment)) for segment in passage] for passage in passages)


def word_vectors(
    source: Passages, target: Passages, encoder: Encoder | None, progress: Progress
) -> tuple[tuple[Floats, Floats] | None, Progress]:
    """With what is left of the progress."""
    if not (encoder and source.tokens and target.tokens):
        return None, progress
    ours, theirs = source.vectors(encoder, progress.part(0, 0.45)), target.vectors(encoder, progress.part(0.45, 0.9))
    return (ours, theirs), progress.part(0.9, 1)


def as_reference(words: Passages, annotations: Iterable[Annotation]) -> Reference:
    """A tagged translation, word by word, with the annotations that hold its tags."""
    tagged: list[int] = []
    lemmas: list[str] = []
    phrases = [0] * len(words.tokens)
    for phrase, annotation in enumerate(annotations):
        if annotation.kind == TOKEN and (numbers := annotation.attributes.get("strong", "").split()):
            for word in words.touched(annotation.segment, annotation.start, annotation.end):
                phrases[word] = phrase
                tagged += [word] * len(numbers)
                lemmas += numbers
    return Reference(words.wording, np.array(tagged, np.int64), lemmas, np.array(phrases, np.int64))


def as_verdicts(links: Iterable[Link], source: Passages, target: Passages) -> Pairs:
    """A pair that was rejected in one link and confirmed in another is confirmed."""
    verdicts: dict[tuple[int, int], int] = {}
    for link in links:
        if link.level is Level.WORD and link.decided:
            for row in source.within(link.sides[0]):
                for column in target.within(link.sides[1]):
                    verdicts[row, column] = max(
                        verdicts.get((row, column), -1), -1 if link.status is Status.REJECTED else 1
                    )
    rows, columns = np.array(list(verdicts), np.int64).reshape(-1, 2).T
    return Pairs(rows, columns, np.array(list(verdicts.values()), float))


def as_links(pairs: Pairs, source: Passages, target: Passages, held: Iterable[Link]) -> list[Link]:
    """A link for each source token, as sure as its surest word. None touches what `held` word links have settled."""
    width = len(target.tokens)
    settled: tuple[list[int], list[int]] = ([], [])
    rejected: list[int] = []
    for link in held:
        rows, columns = source.within(link.sides[0]), target.within(link.sides[1])
        if link.status is Status.REJECTED:
            rejected += [row * width + column for row in rows for column in columns]
        else:
            settled[0].extend(rows)
            settled[1].extend(columns)
    keys = pairs.source.astype(np.int64) * width + pairs.target
    free = np.flatnonzero(
        ~(np.isin(pairs.source, settled[0]) | np.isin(pairs.target, settled[1]) | np.isin(keys, rejected))
    )
    free = free[np.argsort(keys[free], kind="stable")]
    tokens, firsts = np.unique(pairs.source[free], return_index=True)
    chances = np.maximum.reduceat(pairs.weight[free], firsts).astype(float).round(4).tolist()
    sides = zip(source.sides(tokens, np.arange(len(tokens))), target.sides(pairs.target[free], firsts), strict=True)
    return [Link(both, Level.WORD, "", chance) for both, chance in zip(sides, chances, strict=True)]
