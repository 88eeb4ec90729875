"""The words of a tagging's two texts, to be looked up by their spans."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from workbench.model.folding import fold
from workbench.model.records import SOURCE, Annotation, Segment, Span, Text
from workbench.model.tokens import Token, by_segment, tokens_of, words_of

_numbers = lru_cache(maxsize=None)(str.split)  # a Bible has some thousands, each many times


def keys_of(token: Token, content: str) -> list[str]:
    """What a token is filed under: its numbers, else its lemma, else its folded form."""
    start, end, tags = token
    return _numbers(tags.get("strong", "")) or [tags.get("lemma") or fold(content[start:end])]


class WordIndex:
    def __init__(self, texts: Sequence[Text]) -> None:
        self.texts = texts
        self.segments: dict[int, Segment] = {}
        self.sides: dict[int, int] = {}
        self.units: dict[int, list[Token]] = {}  # an original segment's tokens, a translated one's words
        self.order: dict[int, int] = {}  # the segments' reading order
        self._bounds: dict[int, tuple[list[int], list[int]]] = {}  # the starts and the ends of the units

    def add_segments(self, side: int, segments: Iterable[Segment], annotations: Iterable[Annotation]) -> None:
        on, tokenized = by_segment(annotations), self.texts[side].tokenized
        divide = tokens_of if side == SOURCE else words_of
        for segment in segments:
            key = segment.id
            self.segments[key], self.sides[key] = segment, side
            self.order.setdefault(key, len(self.order))
            units = self.units[key] = divide(segment.content, on.get(key, ()), tokenized)
            self._bounds[key] = [unit[0] for unit in units], [unit[1] for unit in units]

    def drop_segment(self, segment: int) -> None:
        for table in (self.segments, self.sides, self.units, self._bounds):
            table.pop(segment, None)

    def content(self, span: Span) -> str:
        segment, start, end = span
        return self.segments[segment].content[start:end]

    def touched(self, span: Span) -> list[Token]:
        segment, start, end = span
        starts, ends = self._bounds[segment]
        return self.units[segment][bisect_right(ends, start) : None if end is None else bisect_left(starts, end)]

    def units_in(self, spans: Iterable[Span]) -> Iterator[Span]:
        return (Span(span.segment, start, end) for span in spans for start, end, _ in self.touched(span))

    def token_at(self, span: Span) -> Token:
        """The first token that the span touches, or else an untagged one."""
        found = self.touched(span)
        return found[0] if found else Token(span.start, span.start + len(self.content(span)))

    def keys_at(self, token: Span) -> list[str]:
        return keys_of(self.token_at(token), self.segments[token.segment].content)
