"""Finds the words over which two people's links disagree."""

import re
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from workbench.model.records import Link, Segment
from workbench.model.uniting import Dispute

_WRITTEN = re.compile(r"\S+")


class QuotedWord(NamedTuple):
    content: str
    is_disputed: bool


QuotedLink = list[list[QuotedWord]]  # side by side
_Words = dict[tuple[int, int, int], str]  # by side, segment and offset


def quoted_links(dispute: Dispute, texts: Sequence[Mapping[int, Segment]]) -> list[list[QuotedLink]]:
    """Ours and theirs. A word is disputed if the link's counterpart lacks it.

    In a link without a counterpart, such as the row that a sentence was moved to, it is if the other person has it.
    """
    parties = [[_words(link, texts) for link in links] for links in dispute]
    pairs = _counterparts(*parties)
    quoted: list[list[QuotedLink]] = [[], []]
    for party, counterparts in enumerate((pairs, {theirs: ours for ours, theirs in pairs.items()})):
        others = parties[1 - party]
        held = {place for words in others for place in words}
        for index, words in enumerate(parties[party]):
            disputed = words.keys() - others[counterparts[index]] if index in counterparts else held
            sides: QuotedLink = [[] for _ in texts]
            for place, content in words.items():
                sides[place[0]].append(QuotedWord(content, place in disputed))
            quoted[party].append(sides)
    return quoted


def _words(link: Link, texts: Sequence[Mapping[int, Segment]]) -> _Words:
    return {
        (side, segment, start + word.start()): word[0]
        for side, spans in enumerate(link.sides)
        for segment, start, end in spans
        for word in _WRITTEN.finditer(texts[side][segment].content[start:end])
    }


def _counterparts(ours: Sequence[_Words], theirs: Sequence[_Words]) -> dict[int, int]:
    """One to one: first those that share words on the most sides, then those that share the most words."""
    likeness = {
        (one, other): (len({place[0] for place in shared}), len(shared))
        for one, other in product(range(len(ours)), range(len(theirs)))
        if (shared := ours[one].keys() & theirs[other].keys())
    }
    pairs: dict[int, int] = {}
    for one, other in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if one not in pairs and other not in pairs.values():
            pairs[one] = other
    return pairs
