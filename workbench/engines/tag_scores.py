"""Precision and recall of Strong's tags, over the spans that a gold standard has tagged."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.model.tags import Tag

# Editions differ on whether the Greek article and the Hebrew object marker are tagged along with their noun.
_OPTIONAL = frozenset({"G3588", "H853"})


class TagCounts(NamedTuple):
    right: int
    found: int
    recalled: int
    wanted: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.recalled / max(self.wanted, 1)

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def count_tags(found: Iterable[Tag], gold: Sequence[Tag]) -> TagCounts:
    """One gold tags phrases and another head words, so a number counts once for a span, on any of its words."""
    stretches = defaultdict(list)
    for tag in found:
        for segment, start, end in tag.spans:
            stretches[segment].append((start, end or start, tag.numbers))
    right = given = recalled = needed = 0
    for tag in gold:
        ours = {
            number
            for segment, first, last in tag.spans
            for start, end, numbers in stretches[segment]
            if first < end and start < (last or first)
            for number in numbers
        }
        wanted = set(tag.numbers) - _OPTIONAL or set(tag.numbers)
        right += len(ours.intersection(tag.numbers))
        given += len(ours)
        recalled += len(ours & wanted)
        needed += len(wanted)
    return TagCounts(right, given, recalled, needed)
