"""Strong's numbers on stretches of a text, whether it came with them or a tagging has linked them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.model.interlinear import in_force
from workbench.model.records import SOURCE, TARGET, Document, Link, Side, Span
from workbench.model.tokens import TOKEN


class Tag(NamedTuple):
    spans: Side
    numbers: Sequence[str]
    lemma: str = ""


def own_tags(document: Document) -> list[Tag]:
    return [
        Tag((Span(token.segment, token.start, token.end),), numbers, token.attributes.get("lemma", ""))
        for token in document.annotations
        if token.kind == TOKEN and token.end > token.start and (numbers := token.attributes.get("strong", "").split())
    ]


def linked_tags(original: Document, links: Iterable[Link]) -> list[Tag]:
    """The translation's words, with the numbers of the tokens that they are linked to."""
    tokens = {tag.spans[0]: tag for tag in own_tags(original)}
    return [
        Tag(link.sides[TARGET], tokens[span].numbers, tokens[span].lemma)
        for link in links
        if in_force(link) and link.sides[TARGET]
        for span in link.sides[SOURCE]
        if span in tokens
    ]
