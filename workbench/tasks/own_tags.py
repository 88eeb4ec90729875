"""Links a translation's words to the original by the numbers that it came with."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

import numpy as np

from workbench.engines.arrays import Pairs
from workbench.engines.words.own_tags import Number, tokens_meant
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Annotation, Document
from workbench.model.tokens import TOKEN
from workbench.tasks.wording import Passages


def own_pairs(source: Passages, target: Passages, translation: Document, progress: Progress) -> Pairs:
    tags = [each for each in translation.annotations if each.kind == TOKEN]
    if not any(tag.attributes.get("strong") for tag in tags):
        raise HexaplaError(f"“{translation.text.name}” has no Strong's numbers of its own.")
    ours, theirs = ([0, *accumulate(passages.sizes)] for passages in (source, target))
    numbers: list[list[Number]] = [[] for _ in source.sizes]
    for tag in tags:
        if verse := target.touched(tag.segment, 0, None):
            numbers[bisect_right(theirs, verse.start) - 1] += _numbers(tag, target)
    found: list[tuple[int, int, float]] = []
    for passage, listed in enumerate(numbers):
        progress.step("Matching the tags", passage / len(numbers))
        first, last = ours[passage : passage + 2]
        for token, words, confidence in tokens_meant(source.tokens[first:last], source.words[first:last], listed):
            found += [(first + token, word, confidence) for word in words]
    table = np.array(list({each[:2]: each for each in found}.values())).reshape(-1, 3)
    return Pairs(table[:, 0].astype(np.int64), table[:, 1].astype(np.int64), table[:, 2])


def _numbers(tag: Annotation, target: Passages) -> Iterator[Number]:
    """A tag's forms, places and quotes can be told apart only if it has one for each number."""
    words = target.touched(tag.segment, tag.start, tag.end)
    strongs, *rest = (tag.attributes.get(name, "").split() for name in ("strong", "morph", "src", "quote"))
    forms, places, quotes = (each if len(each) == len(strongs) else [""] * len(strongs) for each in rest)
    if len(rest[-1]) > len(strongs):  # a Hebrew preposition with a suffix is quoted, but has no number
        yield from (Number(words, "", quote=quote) for quote in rest[-1])
    for strong, form, place, quote in zip(strongs, forms, places, quotes, strict=True):
        yield Number(words, strong, form, int(place) if place.isdecimal() and len(place) < 5 else 0, quote)
