"""Finds the tokens that word links point at."""

from bisect import bisect_right

from workbench.model.records import Document, Span
from workbench.model.tokens import Token, by_segment, tokens_of


class Tokens:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.order = {segment.id: place for place, segment in enumerate(document.segments)}
        self._annotations = by_segment(document.annotations)
        self._known: dict[int, tuple[list[Token], list[int]]] = {}

    def under(self, span: Span) -> list[tuple[int, Token]]:
        """The tokens that the span touches, each with its place from 1 in the segment."""
        if span.segment not in self._known:
            content = self._document.segments[self.order[span.segment]].content
            tokens = tokens_of(content, self._annotations.get(span.segment, ()), self._document.text.tokenized)
            self._known[span.segment] = tokens, [token.end for token in tokens]
        tokens, ends = self._known[span.segment]
        place, found = bisect_right(ends, span.start), []
        while place < len(tokens) and (span.end is None or tokens[place].start < span.end):
            found.append((place + 1, tokens[place]))
            place += 1
        return found
