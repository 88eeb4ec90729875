"""Word links as word aligners exchange them: a line for each row, of 0-based pairs `i-j`."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from workbench.model.errors import HexaplaError
from workbench.model.interlinear import in_force
from workbench.model.progress import Progress
from workbench.model.records import Document, Level, Link, LinkedTexts, Span
from workbench.model.tokens import Splitter, Token, by_segment, tokens_of, words_of

Places = dict[int, tuple[int, int, list[Token]]]  # by segment: its row, the words before it in that row, and its own


def write(subject: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    rows = [link for link in subject.links if link.level is Level.SEGMENT]
    if not rows:
        raise HexaplaError(
            "Pharaoh has a line for each row, and this export has no rows. Confirm whole rows, or export all the links."
        )
    ours, theirs = (
        _places(document, rows, side, split)
        for side, (document, split) in enumerate(zip(subject.documents, (tokens_of, words_of), strict=True))
    )
    pairs: list[set[tuple[int, int]]] = [set() for _ in rows]
    for link in subject.links:
        if in_force(link):
            for row, i in _numbers(link.sides[0], ours):
                pairs[row].update((i, j) for same_row, j in _numbers(link.sides[1], theirs) if same_row == row)
    for line in pairs:
        stream.write(" ".join(f"{i}-{j}" for i, j in sorted(line)) + "\n")


def _places(document: Document, rows: Sequence[Link], side: int, split: Splitter) -> Places:
    contents = {segment.id: segment.content for segment in document.segments}
    annotations = by_segment(document.annotations)
    places: Places = {}
    for number, row in enumerate(rows):
        before = 0
        for segment, _, _ in row.sides[side]:
            words = split(contents[segment], annotations.get(segment, ()), document.text.tokenized)
            places[segment] = (number, before, words)
            before += len(words)
    return places


def _numbers(spans: Iterable[Span], places: Places) -> list[tuple[int, int]]:
    return [
        (places[segment][0], number)
        for segment, start, end in spans
        if segment in places
        for number, word in enumerate(places[segment][2], places[segment][1])
        if word.end > start and (end is None or word.start < end)
    ]
