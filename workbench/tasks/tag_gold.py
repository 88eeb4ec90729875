"""Gathers a tagging's tags and those that are known to be right, both on the words of its translation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from workbench.model.errors import HexaplaError
from workbench.model.folding import fold
from workbench.model.progress import Progress
from workbench.model.records import SOURCE, TARGET, Document, Level, Link, Result, ResultKind, Role, Span, Status, Text
from workbench.model.tags import Tag, linked_tags, own_tags
from workbench.model.words import WORD
from workbench.project.queries import Queries

_LEAST_CARRIED = 0.8  # of the tags in the verses that both have; fewer, and it is another translation


class Comparison(NamedTuple):
    found: Sequence[Tag]
    gold: Sequence[Tag]
    noun: str  # for one of the gold's tags


def tags_to_compare(queries: Queries, result: Result, gold: Result | Text, progress: Progress) -> Comparison:
    original, links = queries.document(result.texts[SOURCE]), queries.links(result.id)
    progress.step("Loading the gold", 0.4)
    if gold.id == result.id:
        return _own_decisions(original, links, result)
    if isinstance(gold, Text):
        tagged = queries.document(gold.id)
        tags, noun = own_tags(tagged), "tagged span"
    elif gold.kind is ResultKind.WORDS:
        theirs = [link for link in queries.links(gold.id) if link.level is Level.WORD]
        confirmed = [link for link in theirs if link.status is Status.CONFIRMED]
        tagged = queries.document(gold.texts[TARGET])
        tags = _by_words(linked_tags(queries.document(gold.texts[SOURCE]), confirmed or theirs)) + _supplied(confirmed)
        noun = "confirmed span" if confirmed else "unconfirmed span"
    else:
        raise HexaplaError(f"“{gold.name}” links no words. Score against a tagged text or another tagging.")
    if not tags:
        raise HexaplaError(f"“{gold.name}” has no Strong's numbers to score against.")
    if tagged.text.id != result.texts[TARGET]:
        progress.step("Matching the words", 0.7)
        tags = _carried(tags, tagged, queries.document(result.texts[TARGET]))
    return Comparison(linked_tags(original, links), tags, noun)


def _own_decisions(original: Document, links: Sequence[Link], result: Result) -> Comparison:
    """What the engine proposed, even if it was rejected since, against what a person confirmed."""
    confirmed = [link for link in links if link.level is Level.WORD and link.status is Status.CONFIRMED]
    gold = _by_words(linked_tags(original, confirmed)) + _supplied(confirmed)
    if not gold:
        raise HexaplaError(f"No link of “{result.name}” is confirmed yet. Confirm some, or name a tagged text as gold.")
    proposed = [Link(link.sides, link.level) for link in links if link.confidence is not None]
    return Comparison(linked_tags(original, proposed), gold, "confirmed span")


def _by_words(tags: Sequence[Tag]) -> list[Tag]:
    numbers = defaultdict[tuple[Span, ...], list[str]](list)
    for tag in tags:
        numbers[tag.spans] += tag.numbers
    return [Tag(*item) for item in numbers.items()]


def _supplied(links: Sequence[Link]) -> list[Tag]:
    return [Tag(link.sides[TARGET], ()) for link in links if not link.sides[SOURCE]]


def _carried(tags: Sequence[Tag], tagged: Document, translation: Document) -> list[Tag]:
    """Another copy of the translation may differ in spacing, punctuation or the odd word."""
    by_citation = {one.citation: one for one in reversed(translation.segments) if one.role is Role.MAIN}
    twins = {
        one.id: (one.content, by_citation[one.citation])
        for one in tagged.segments
        if one.role is Role.MAIN and one.citation in by_citation
    }
    words = {key: list(_same_words(ours, twin.content)) for key, (ours, twin) in twins.items() if ours != twin.content}

    def moved(span: Span) -> list[Span]:
        twin = twins[span.segment][1].id
        if span.segment not in words:
            return [span._replace(segment=twin)]
        return [
            Span(twin, *new)
            for (start, end), new in words[span.segment]
            if span.start < end and start < (span.end or 0)
        ]

    shared = [tag for tag in tags if all(span.segment in twins for span in tag.spans)]
    carried = [
        Tag(spans, tag.numbers) for tag in shared if (spans := tuple(new for span in tag.spans for new in moved(span)))
    ]
    names = f"“{tagged.text.name}” and “{translation.text.name}”"
    if not shared:
        raise HexaplaError(f"{names} have no tagged verse in common.")
    if len(carried) < _LEAST_CARRIED * len(shared):
        raise HexaplaError(f"{names} are worded differently. The gold must be a tagged copy of the same translation.")
    return carried


def _same_words(ours: str, theirs: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    old, new = (list(WORD.finditer(content)) for content in (ours, theirs))
    for block in Indel.opcodes([fold(word[0]) for word in old], [fold(word[0]) for word in new]).as_matching_blocks():
        for step in range(block.size):
            yield old[block.a + step].span(), new[block.b + step].span()
