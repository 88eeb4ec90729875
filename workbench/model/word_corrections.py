"""What becomes of a word link when a person corrects it, whether alone or among many."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from workbench.model.records import SOURCE, TARGET, Level, Link, Segment, Side, Span, Status
from workbench.model.rows import with_cell


def phrases(words: Iterable[Span], segments: Mapping[int, Segment]) -> Side:
    """The words, which come in reading order, with those that only space parts as one span."""
    spans: list[Span] = []
    for word in words:
        last = spans[-1] if spans and spans[-1].segment == word.segment else None
        if last and not segments[word.segment].content[last.end : word.start].strip():
            spans[-1] = last._replace(end=word.end)
        else:
            spans.append(word)
    return tuple(spans)


def reworded(link: Link, words: Side, lost: Side, author: str) -> list[Link]:
    """The link with these words, then a rejected link to those it has lost, so that they are not proposed again.

    Without words the link itself is rejected or, if it only marks something supplied or untranslated, gone.
    """
    if not words:
        return [replace(link, status=Status.REJECTED, author=author)] if all(link.sides) else []
    kept = with_cell(link, TARGET, words)
    if not (lost and link.sides[SOURCE]):
        return [kept]
    # With the confidence, by which scoring knows that the mistake was the engine's.
    sides = (link.sides[SOURCE], lost)
    return [kept, Link(sides, Level.WORD, confidence=link.confidence, status=Status.REJECTED, author=author)]
