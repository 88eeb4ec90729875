"""An index of a tagging, in memory: every rendering of a word of the original, and everything a word renders."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from workbench.model.interlinear import in_doubt
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, Level, Side, Span, Status, Text
from workbench.model.word_index import WordIndex
from workbench.project import neighbours
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.project.word_rows import spans_in_force

NOT_LINKED, NOTHING = "(not linked)", "(nothing)"  # stand for a rendering or a key where there is none
_BATCH = 200  # segments read at a time, so that edits and the window get their turn
_STAGE = "Indexing the words"
_LINK = itemgetter(0, 1, 2, 3)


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


_Shelf = dict[str, dict[object, Occurrence]]


class Concordance(WordIndex):
    """Built in any thread, and from then on changed by one thread only."""

    def __init__(self, result: int, texts: Sequence[Text]) -> None:
        super().__init__(texts)
        self.result = result
        self.headwords: dict[str, str] = {}  # by key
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
        return self.tally([each for each in self.of_key(key) if each.words])

    def tally(self, occurrences: Sequence[Occurrence]) -> list[tuple[str, int]]:
        """Their renderings as they are mostly written, the commonest first."""
        spellings, counts = self.spellings(occurrences), Counter(each.rendering for each in occurrences)
        return [(spellings[rendering], count) for rendering, count in counts.most_common()]

    def spellings(self, occurrences: Iterable[Occurrence]) -> dict[str, str]:
        """For each rendering, which is in lower case, its commonest spelling here. Lower case wins a tie."""
        counts = Counter((each.rendering, self.written(each.words) or each.rendering) for each in occurrences)
        return dict(sorted(counts, key=lambda pair: (counts[pair], pair)))

    def written(self, words: Side) -> str:
        return " … ".join(map(self.content, words))

    def keys_of(self, word: str) -> list[tuple[str, int]]:
        return Counter(each.key for each in self.of_word(word) if each.token).most_common()

    def of_key(self, key: str) -> list[Occurrence]:
        return list(self._by_key.get(key, {}).values())

    def of_word(self, word: str) -> list[Occurrence]:
        return list(self._by_word.get(word.lower(), {}).values())

    def of_book(self, book: str) -> list[Occurrence]:
        return list(self._by_book.get(book, {}).values())

    def key_counts(self) -> dict[str, int]:
        return {key: len(filed) for key, filed in self._by_key.items() if filed}

    def word_counts(self) -> dict[str, int]:
        return {word: len(filed) for word, filed in self._by_word.items() if filed}

    def coverage(self) -> list[Coverage]:
        """In the text's order."""
        firsts = {book: next(iter(filed.values())).place.segment for book, filed in self._by_book.items() if filed}
        return [
            Coverage(book, n.total(), sum(n[each] for each in SETTLED), n[Standing.PROPOSED] + n[Standing.DOUBTFUL])
            for book in sorted(firsts, key=lambda book: self.order[firsts[book]])
            if (n := self._standings[book])
        ]

    def within(self, segment: int) -> list[Occurrence]:
        return [*(self._links[link] for link in self._links_on.get(segment, ())), *self._gaps.get(segment, ())]

    def partners(self, segment: int) -> list[int]:
        """The segments of the other text that answer to this one."""
        other = 1 - self.sides[segment]
        return [span.segment for row in self._rows_on.get(segment, ()) for span in self._rows[row][other]]

    def refresh(self, queries: Queries, links: Collection[int], segments: Collection[int] = ()) -> None:
        """Read again these links and segments, which may be new, gone, or another result's."""
        edited = {segment for segment in segments if segment in self.segments}
        links = {*links, *(link for segment in edited for link in self._links_on.get(segment, ()))}
        touched, ends = set(edited), self._ends(links)
        for link in links:
            touched.update(self._forget(link))
        for segment in edited:
            self._set_gaps(segment, [])
            self.drop_segment(segment)
        rows = spans_in_force(queries, self.result, links)
        self._read_segments(queries, {*edited, *(row[5] for row in rows if row[5] not in self.segments)})
        touched.update(self._add_links(rows))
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

    def _read_segments(self, queries: Queries, keys: Collection[int]) -> None:
        owners, records = neighbours.texts_in_order(queries, keys), queries.segments_by_id(keys)
        annotations = queries.annotations(keys)
        for side, text in enumerate(self.texts):
            if ours := [records[key] for key, owner in owners.items() if owner == text.id]:
                self.add_segments(side, ours, annotations)

    def _add_links(self, rows: Iterable[Any]) -> set[int]:
        """Returns the segments that they touch."""
        touched, known = set(), self.segments
        for (link, level, status, confidence), spans in groupby(rows, _LINK):
            sides: list[Side] = [(), ()]
            is_word = level == Level.WORD
            index = self._links_on if is_word else self._rows_on
            for _, _, _, _, side, segment, start, end in spans:
                # Of a token that an edit has cut in two, an occurrence knows the first piece.
                if segment in known and (side or not (is_word and sides[SOURCE])):
                    sides[side] += (Span(segment, start, end),)
                    index[segment].add(link)
                    touched.add(segment)
            tokens, words = sides
            if not is_word:
                self._rows[link] = (tokens, words)
            elif tokens or words:
                standing = standing_of(status, confidence)
                self._links[link] = self._file(tokens[0] if tokens else None, words, standing, confidence, link)
        return touched

    def _forget(self, link: int) -> set[int]:
        if occurrence := self._links.pop(link, None):
            self._unfile(occurrence)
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
            side, length = self.sides[segment], len(self.segments[segment].content)
            linked = bytearray(length)
            for link in self._links_on.get(segment, ()):
                each = self._links[link]
                for key, start, end in each.words if side else (each.place,):
                    if key == segment:
                        linked[start:end] = b"\1" * len(linked[start:end])
            units = self.units[segment] if self.partners(segment) else ()
            free = [Span(segment, start, end) for start, end, _ in units if 1 not in linked[start:end]]
            self._set_gaps(segment, [(None, (span,)) if side else (span, ()) for span in free])

    def _set_gaps(self, segment: int, gaps: Iterable[tuple[Span | None, Side]]) -> None:
        for gap in self._gaps.get(segment, ()):
            self._unfile(gap)
        self._gaps[segment] = [self._file(token, words, Standing.UNLINKED) for token, words in gaps]

    def _file(
        self, token: Span | None, words: Side, standing: Standing, sure: float | None = None, link: int | None = None
    ) -> Occurrence:
        """Makes an occurrence, and puts it on every shelf where it belongs."""
        missing = NOTHING if link else NOT_LINKED
        keys = self.keys_at(token) if token else [missing]
        rendering = self.written(words).lower() or missing
        each = Occurrence(token or words[0], token, words, keys[0], rendering, standing, sure, link)
        if token and keys[0] not in self.headwords:
            self.headwords[keys[0]] = self.token_at(token).tags.get("lemma") or self.content(token)
        for shelf in self._shelves(each, keys, 1):
            shelf[link or each.place] = each
        return each

    def _unfile(self, each: Occurrence) -> None:
        for shelf in self._shelves(each, self.keys_at(each.token) if each.token else (), -1):
            shelf.pop(each.link or each.place, None)

    def _shelves(self, each: Occurrence, keys: Iterable[str], change: int) -> list[dict[object, Occurrence]]:
        """Also counts it in or out of its book."""
        shelves = []
        for span in each.words:
            content = self.segments[span.segment].content
            for start, end, _ in self.touched(span):
                shelves.append(self._by_word[content[start:end].lower()])
        if each.token:
            book = _book(self.segments[each.token.segment].citation)
            self._standings[book][each.standing] += change
            shelves.append(self._by_book[book])
            shelves += map(self._by_key.__getitem__, keys)
        return shelves


def open_concordance(project: Project, result: int, progress: Progress = SILENT) -> Concordance:
    """Whatever is edited meanwhile must be passed to `refresh` afterwards."""
    with project.snapshot() as queries:
        texts = [queries.text(text) for text in queries.result(result).texts]
        rows = spans_in_force(queries, result)
        segments = list(neighbours.texts_in_order(queries, {row[5] for row in rows}))  # often one book of many
    concordance = Concordance(result, texts)
    for start in range(0, len(segments), _BATCH):
        progress.step(_STAGE, 0.4 * start / len(segments))
        with project.snapshot() as queries:
            concordance._read_segments(queries, segments[start : start + _BATCH])
    concordance._add_links(_reporting(rows, progress.part(0.4, 0.9)))
    concordance._find_gaps(_reporting(list(concordance.segments), progress.part(0.9, 1)))
    return concordance


def _reporting(items: Sequence[Any], progress: Progress) -> Iterator[Any]:
    for start in range(0, len(items), 10 * _BATCH):
        progress.step(_STAGE, start / len(items))
        yield from items[start : start + 10 * _BATCH]


@cache
def _book(citation: str) -> str:
    """The first part of a citation that has several."""
    book, dot, _ = citation.partition(".")
    return book if dot else ""


def standing_of(status: str, confidence: float | None) -> Standing:
    if status == Status.CONFIRMED:
        return Standing.BY_HAND if confidence is None else Standing.CONFIRMED
    return Standing.DOUBTFUL if in_doubt(status, confidence) else Standing.PROPOSED
