"""An index of a tagging, in memory: every rendering of a word of the original, and everything a word renders."""

import random
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from workbench.model.folding import fold
from workbench.model.progress import SILENT, Progress
from workbench.model.records import DOUBTFUL_BELOW, Annotation, Level, Role, Segment, Side, Span, Status, Text
from workbench.model.tokens import Token, tokens_of, words_of
from workbench.project import neighbours
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.project.word_rows import spans_in_force

NOT_LINKED, NOTHING = "(not linked)", "(nothing)"  # stand for a rendering or a key where there is none
AUDITED = 100
_BATCH = 200  # segments read at a time, so that edits and the window get their turn
_STAGE = "Indexing the words"
_START, _LINK = itemgetter(0), itemgetter(0, 1, 2, 3)


class Standing(StrEnum):
    DOUBTFUL = "Doubtful"
    UNLINKED = "Not linked"
    PROPOSED = "Proposed"
    BY_HAND = "Made by hand"
    CONFIRMED = "Confirmed"


SETTLED = (Standing.BY_HAND, Standing.CONFIRMED)


class Occurrence(NamedTuple):
    """A word link, or a token or word that is in none."""

    place: Span  # the token, or else the first of the words
    token: Span | None
    words: Side
    key: str
    rendering: str
    standing: Standing
    confidence: float | None = None
    link: int | None = None


class Coverage(NamedTuple):
    """Of a book's tokens."""

    book: str
    tokens: int
    confirmed: int
    proposed: int


def key_of(token: Token, content: str) -> str:
    """What a token is filed under: its number, else its lemma, else its folded form."""
    return _keys_of(token, content)[0]


def _keys_of(token: Token, content: str) -> list[str]:
    return token.numbers or [token.tags.get("lemma") or fold(content[token.start : token.end])]


_Shelf = dict[str, dict[object, Occurrence]]


class Concordance:
    """Built in any thread, and from then on changed by one thread only."""

    def __init__(self, result: int, texts: Sequence[Text]) -> None:
        self.result, self.texts = result, texts
        self.segments: dict[int, Segment] = {}
        self.units: dict[int, list[Token]] = {}  # an original segment's tokens, a translated one's words
        self.order: dict[int, int] = {}  # the segments' reading order
        self.headwords: dict[str, str] = {}  # by key
        self._side: dict[int, int] = {}
        self._rows: dict[int, tuple[Side, Side]] = {}
        self._links: dict[int, Occurrence] = {}
        self._rows_on: dict[int, set[int]] = defaultdict(set)
        self._links_on: dict[int, set[int]] = defaultdict(set)
        self._gaps: dict[int, list[Occurrence]] = {}
        self._by_key: _Shelf = defaultdict(dict)
        self._by_word: _Shelf = defaultdict(dict)
        self._by_book: _Shelf = defaultdict(dict)
        self._standings: dict[str, Counter[Standing]] = defaultdict(Counter)

    def renderings(self, key: str) -> list[tuple[str, int]]:
        """In lower case, the commonest first."""
        return Counter(each.rendering for each in self.of_key(key) if each.words).most_common()

    def keys_of(self, word: str) -> list[tuple[str, int]]:
        return Counter(each.key for each in self.of_word(word) if each.token).most_common()

    def of_key(self, key: str) -> list[Occurrence]:
        return list(self._by_key.get(key, {}).values())

    def of_word(self, word: str) -> list[Occurrence]:
        return list(self._by_word.get(word.lower(), {}).values())

    def of_book(self, book: str) -> list[Occurrence]:
        return list(self._by_book.get(book, {}).values())

    def audit(self) -> list[Occurrence]:
        """Random tokens, which stay the same while their links are corrected."""
        segments = [segment for segment in self.order if not self._side.get(segment, 1)]
        weights = [len(self.units[segment]) for segment in segments]
        if not any(weights):
            return []
        chance = random.Random(self.result)
        drawn = chance.sample(segments, min(AUDITED, sum(weights)), counts=weights)
        tokens = [
            Span(segment, token.start, token.end)
            for segment, count in Counter(drawn).items()
            for token in chance.sample(self.units[segment], count)
        ]
        return [each for token in tokens for each in self.within(token.segment) if each.token == token]

    def key_counts(self) -> dict[str, int]:
        return {key: len(filed) for key, filed in self._by_key.items() if filed}

    def word_counts(self) -> dict[str, int]:
        return {word: len(filed) for word, filed in self._by_word.items() if filed}

    def coverage(self) -> list[Coverage]:
        return [
            Coverage(book, n.total(), sum(n[each] for each in SETTLED), n[Standing.PROPOSED] + n[Standing.DOUBTFUL])
            for book, n in self._standings.items()
            if n.total()
        ]

    def within(self, segment: int) -> list[Occurrence]:
        return [*(self._links[link] for link in self._links_on.get(segment, ())), *self._gaps.get(segment, ())]

    def partners(self, segment: int) -> list[int]:
        """The segments of the other text that answer to this one."""
        other = 1 - self._side[segment]
        return [span.segment for row in self._rows_on.get(segment, ()) for span in self._rows[row][other]]

    def content(self, span: Span) -> str:
        return self.segments[span.segment].content[span.start : span.end]

    def units_in(self, spans: Iterable[Span]) -> Iterator[Span]:
        for segment, start, end in spans:
            units = self.units[segment]
            for index in range(max(bisect_right(units, start, key=_START) - 1, 0), len(units)):
                if end is not None and units[index].start >= end:
                    break
                if units[index].end > start:
                    yield Span(segment, units[index].start, units[index].end)

    def token_at(self, span: Span) -> Token:
        """The token that begins where the span does, or else an untagged one."""
        units = self.units[span.segment]
        index = bisect_right(units, span.start, key=_START) - 1
        if index >= 0 and units[index].end > span.start:
            return units[index]
        return Token(span.start, span.start + len(self.content(span)))

    def keys_at(self, token: Span) -> list[str]:
        return _keys_of(self.token_at(token), self.segments[token.segment].content)

    def refresh(self, queries: Queries, links: Collection[int], segments: Collection[int] = ()) -> None:
        """Read again these links and segments, which may be new, gone, or another result's."""
        texts = [text.id for text in self.texts]
        ours = {key: text for key, text in neighbours.texts_in_order(queries, segments).items() if text in texts}
        edited = {*ours, *(segment for segment in segments if segment in self.segments)}
        links = {*links, *(link for segment in edited for link in self._links_on.get(segment, ()))}
        touched, ends = set(edited), self._ends(links)
        for link in links:
            touched.update(self._forget(link))
        for segment in edited:
            self._set_gaps(segment, [])
            for table in (self.segments, self.units, self._side):
                table.pop(segment, None)
        for key, record in queries.segments_by_id(ours).items():
            self._add_segments(texts.index(ours[key]), [record], queries.annotations([key]))
        touched.update(self._add_links(spans_in_force(queries, self.result, links)))
        if edited or ends != self._ends(links):  # confirming opens and closes no gap
            self._find_gaps(touched)

    def outdated(self, project: Project, progress: Progress = SILENT) -> set[int]:
        """The links to refresh after an edit too large for its notice to list them. Changes nothing."""
        with project.snapshot() as queries:
            rows = spans_in_force(queries, self.result)
        gone, changed = {*self._links, *self._rows}, set()
        for (link, _, status, confidence), found in groupby(_reporting(rows, progress), _LINK):
            gone.discard(link)
            each = self._links.get(link)
            judged_alike = not each or (each.standing, each.confidence) == (standing_of(status, confidence), confidence)
            if not judged_alike or self._ends([link]) != [row[5:] for row in found]:
                changed.add(link)
        return gone | changed

    def _ends(self, links: Iterable[int]) -> list[Span]:
        ends: list[Span] = []
        for link in links:
            each = self._links.get(link)
            for side in ((each.token,) if each.token else (), each.words) if each else self._rows.get(link, ()):
                ends += side
        return ends

    def _add_segments(self, side: int, segments: Sequence[Segment], annotations: Iterable[Annotation]) -> None:
        on = defaultdict(list)
        for annotation in annotations:
            on[annotation.segment].append(annotation)
        divide, tokenized = (tokens_of, words_of)[side], bool(self.texts[side].metadata.get("tokenized"))
        for segment in segments:
            self.segments[segment.id], self._side[segment.id] = segment, side
            self.order.setdefault(segment.id, len(self.order))
            self.units[segment.id] = divide(segment.content, on[segment.id], tokenized)
            if not side and segment.role == Role.MAIN:
                self._standings[_book(segment)]  # so that books are listed in the text's order

    def _add_links(self, rows: Iterable[Any]) -> set[int]:
        """Returns the segments that they touch."""
        touched = set()
        for (link, level, status, confidence), spans in groupby(rows, _LINK):
            sides: tuple[list[Span], list[Span]] = ([], [])
            for row in spans:
                if row[5] in self.segments:  # else its notice is still to come
                    sides[row[4]].append(Span(*row[5:]))
            if level == Level.WORD:
                del sides[0][1:]  # of a token that an edit has cut in two, an occurrence knows the first piece
            segments = {span.segment for side in sides for span in side}
            touched |= segments
            for segment in segments:
                (self._links_on if level == Level.WORD else self._rows_on)[segment].add(link)
            token, words = next(iter(sides[0]), None), tuple(sides[1])
            if level != Level.WORD:
                self._rows[link] = (tuple(sides[0]), words)
            elif segments:
                self._links[link] = self._occurrence(token, words, standing_of(status, confidence), confidence, link)
                self._file(self._links[link], 1)
        return touched

    def _forget(self, link: int) -> set[int]:
        if occurrence := self._links.pop(link, None):
            self._file(occurrence, -1)
            spans, index = [occurrence.place, *occurrence.words], self._links_on
        else:
            spans, index = [span for side in self._rows.pop(link, ()) for span in side], self._rows_on
        for span in spans:
            index[span.segment].discard(link)
        return {span.segment for span in spans}

    def _find_gaps(self, segments: Iterable[int]) -> None:
        for segment in segments:
            if segment not in self.segments:
                continue
            side, length = self._side[segment], len(self.segments[segment].content)
            linked = bytearray(length)
            for link in self._links_on.get(segment, ()):
                each = self._links[link]
                for key, start, end in each.words if side else (each.place,):
                    if key == segment:
                        linked[start:end] = b"\1" * len(linked[start:end])
            units = self.units[segment] if self.partners(segment) else ()
            free = [Span(segment, start, end) for start, end, _ in units if 1 not in linked[start:end]]
            ends = [(None, (span,)) if side else (span, ()) for span in free]
            self._set_gaps(segment, [self._occurrence(token, words, Standing.UNLINKED) for token, words in ends])

    def _set_gaps(self, segment: int, gaps: list[Occurrence]) -> None:
        for gap in self._gaps.get(segment, ()):
            self._file(gap, -1)
        self._gaps[segment] = gaps
        for gap in gaps:
            self._file(gap, 1)

    def _occurrence(
        self, token: Span | None, words: Side, standing: Standing, sure: float | None = None, link: int | None = None
    ) -> Occurrence:
        missing = NOTHING if link else NOT_LINKED
        key = self.keys_at(token)[0] if token else missing
        if token and key not in self.headwords:
            self.headwords[key] = self.token_at(token).tags.get("lemma") or self.content(token)
        rendering = " … ".join(map(self.content, words)).lower() or missing
        return Occurrence(token or words[0], token, words, key, rendering, standing, sure, link)

    def _file(self, occurrence: Occurrence, change: int) -> None:
        """Put it on every shelf where it belongs or, with a change of -1, take it off."""
        shelves = [self._by_word[self.content(word).lower()] for word in self.units_in(occurrence.words)]
        if token := occurrence.token:
            book = _book(self.segments[token.segment])
            self._standings[book][occurrence.standing] += change
            shelves += [self._by_book[book], *(self._by_key[key] for key in self.keys_at(token))]
        name = occurrence.link or occurrence.place
        for shelf in shelves:
            if change > 0:
                shelf[name] = occurrence
            else:
                shelf.pop(name, None)


def open_concordance(project: Project, result: int, progress: Progress = SILENT) -> Concordance:
    """Whatever is edited meanwhile must be passed to `refresh` afterwards."""
    with project.snapshot() as queries:
        texts = [queries.text(text) for text in queries.result(result).texts]
        segments = [queries.segments(text.id) for text in texts]
        rows = spans_in_force(queries, result)
    concordance = Concordance(result, texts)
    for side, ours in enumerate(segments):
        for start in range(0, len(ours), _BATCH):
            progress.step(_STAGE, 0.2 * (side + start / len(ours)))
            batch = ours[start : start + _BATCH]
            with project.snapshot() as queries:
                annotations = queries.annotations(segment.id for segment in batch)
            concordance._add_segments(side, batch, annotations)
    concordance._add_links(_reporting(rows, progress.part(0.4, 0.9)))
    concordance._find_gaps(_reporting(list(concordance.segments), progress.part(0.9, 1)))
    return concordance


def _reporting(items: Sequence[Any], progress: Progress) -> Iterator[Any]:
    for start in range(0, len(items), 10 * _BATCH):
        progress.step(_STAGE, start / len(items))
        yield from items[start : start + 10 * _BATCH]


def _book(segment: Segment) -> str:
    """The first part of a citation that has several."""
    book, dot, _ = segment.citation.partition(".")
    return book if dot else ""


def standing_of(status: str, confidence: float | None) -> Standing:
    if status == Status.CONFIRMED:
        return Standing.BY_HAND if confidence is None else Standing.CONFIRMED
    doubtful = status == Status.NEEDS_REVIEW or (confidence is not None and confidence < DOUBTFUL_BELOW)
    return Standing.DOUBTFUL if doubtful else Standing.PROPOSED
