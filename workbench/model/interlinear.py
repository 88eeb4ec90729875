"""The words of a row, on both sides, and which of them answer to each other."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import regex

from workbench.model.records import DOUBTFUL_BELOW, SOURCE, TARGET, Annotation, Level, Link, Segment, Span, Status, Text
from workbench.model.scripture import BOOKS, book_of, cite, verses_of
from workbench.model.tokens import Token, tokens_of, words_of

_BEFORE = regex.compile(r"(?r)(?:(?<!\S)\p{P}*|[\p{Pi}\p{Ps}])$")
_AFTER = regex.compile(r"(?:(?![\p{Pi}\p{Ps}]\p{L})\p{P})*")
BOOK_NAMES = {book.osis: book.name for book in BOOKS}
# A candidate's rank is its share of the known renderings, plus these.
_FOR_NEARNESS, _FOR_BEING_FREE = 0.2, 0.1


class Word(NamedTuple):
    """A token of the original, or a word of a translation."""

    segment: Segment
    token: Token

    @property
    def span(self) -> Span:
        return Span(self.segment.id, self.token.start, self.token.end)

    @property
    def form(self) -> str:
        return self.segment.content[self.token.start : self.token.end]

    @property
    def punctuated(self) -> str:
        before = _BEFORE.search(self.segment.content, 0, self.token.start)
        after = _AFTER.match(self.segment.content, self.token.end)
        return (before[0] if before else "") + self.form + (after[0] if after else "")


def linkable_words(text: Text, side: int, segment: Segment, annotations: Iterable[Annotation]) -> list[Word]:
    split = tokens_of if side == SOURCE else words_of
    return [Word(segment, token) for token in split(segment.content, annotations, text.tokenized)]


def book_and_verse(citation: str) -> tuple[str, str]:
    """As printed: “1John.3.16” gives “1 John” and “3:16”. Any other citation has no book."""
    if not verses_of(citation):
        return "", citation
    book, _, numbers = citation.partition(".")
    return BOOK_NAMES.get(book, book), numbers.replace(".", ":").replace("-", "–")


def chapter_of(citation: str) -> str:
    """“1 John 3”, or empty."""
    book, verse = book_and_verse(citation)
    return book and f"{book} {verse.partition(':')[0]}"


def cited(citation: str) -> str:
    """With the book's short name, which fits a margin."""
    book, verse = book_and_verse(citation)
    return f"{book_of(citation)} {verse}" if book else citation


def verse_range(first: str, last: str) -> str:
    """As a bridge is cited, if both stand in one chapter; else the first."""
    verses = [*verses_of(first), *verses_of(last)]
    if first == last or not verses or verses[0][:2] != verses[-1][:2]:
        return first
    return cite(*verses[0], verses[-1][2])


def overlap(one: Span, other: Span) -> bool:
    return (
        one.segment == other.segment
        and (other.end is None or one.start < other.end)
        and (one.end is None or other.start < one.end)
    )


def in_force(link: Link) -> bool:
    return link.level == Level.WORD and link.status != Status.REJECTED


def is_doubtful(link: Link) -> bool:
    return in_doubt(link.status, link.confidence)


def in_doubt(status: str, confidence: float | None) -> bool:
    unsure = confidence is not None and confidence < DOUBTFUL_BELOW
    return status == Status.NEEDS_REVIEW or (status == Status.PROPOSED and unsure)


class Pairing:
    """One translation of a row. A word is known by its side and its index there."""

    def __init__(
        self,
        texts: Sequence[Text],
        cells: Sequence[Sequence[Segment]],
        annotations: Mapping[int, Sequence[Annotation]],
        links: Iterable[Link],
    ) -> None:
        self.texts, self.cells = texts, cells
        self.words = [
            [
                word
                for segment in cell
                for word in linkable_words(texts[side], side, segment, annotations.get(segment.id, ()))
            ]
            for side, cell in enumerate(cells)
        ]
        self.links: list[list[list[Link]]] = [[[] for _ in words] for words in self.words]
        self.partners: list[list[set[int]]] = [[set() for _ in words] for words in self.words]
        self._places: list[dict[int, list[tuple[int, Span]]]] = [defaultdict(list), defaultdict(list)]
        for places, words in zip(self._places, self.words, strict=True):
            for index, word in enumerate(words):
                places[word.segment.id].append((index, word.span))
        for link in filter(in_force, links):
            covered = [self.covered(side, spans) for side, spans in enumerate(link.sides)]
            for side in (SOURCE, TARGET):
                for index in covered[side]:
                    self.links[side][index].append(link)
                    self.partners[side][index].update(covered[1 - side])

    def covered(self, side: int, spans: Iterable[Span]) -> list[int]:
        places = self._places[side]
        return [index for span in spans for index, place in places[span.segment] if overlap(span, place)]

    def partners_of(self, side: int, indexes: Iterable[int]) -> set[int]:
        return {partner for index in indexes for partner in self.partners[side][index]}

    def wording(self, side: int, indexes: Iterable[int]) -> str:
        """These words as they stand in the text, with dots where others come between."""
        parts, last = [], None
        for index in sorted(indexes):
            word = self.words[side][index]
            if last is not None:
                before = self.words[side][last]
                joined = last == index - 1 and before.segment is word.segment
                between = word.segment.content[before.token.end : word.token.start]
                parts.append(between if joined else " … ")
            parts.append(word.form)
            last = index
        return "".join(parts)

    def candidates(self, side: int, index: int, share: Callable[[Word, Word], float]) -> list[int]:
        """The other side's words, likeliest partner first. `share` says how usual a token's rendering by a word is."""
        word, others, expected = self.words[side][index], self.words[1 - side], self._expected_place(side, index)

        def merit(other: int) -> float:
            usual = share(word, others[other]) if side == SOURCE else share(others[other], word)
            free = not self.partners[1 - side][other] - {index}
            return usual + _FOR_NEARNESS / (1 + abs(other - expected) / 2) + _FOR_BEING_FREE * free

        return sorted(range(len(others)), key=merit, reverse=True)

    def _expected_place(self, side: int, index: int) -> float:
        """Between the partners of the nearest linked words."""
        partners = self.partners[side]
        before = next((max(found) for found in reversed(partners[:index]) if found), None)
        after = next((min(found) for found in partners[index + 1 :] if found), None)
        if before is None and after is None:
            return index * len(self.words[1 - side]) / len(partners)
        return ((-1 if before is None else before) + (len(self.words[1 - side]) if after is None else after)) / 2
