"""The columns of a collation: links with a side for each witness, labelled with their class of variant.

A side has a span for each of the witness's words. It is empty where the witness omits the reading, and holds one span
of no length where the witness has a lacuna.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple
from unicodedata import normalize

import regex
from rapidfuzz.distance import Postfix, Prefix

from workbench.model.profiles import Profile
from workbench.model.records import Side
from workbench.model.words import WORD

FEWEST_WITNESSES, MOST_WITNESSES = 2, 20

# A word ends at a space, or where the next follows a maqaf or a stop without one. The stops of “i.e.”, of “3.14” and
# around a numeral such as “·в҃·” divide nothing.
_STOP = r"[.,:;·\u0387\u037e•‧∙⁘⁙⁖⁛჻׃—]"
_DIVISION = rf"(?:(?<=\w\u05be)|(?<=(?:\p{{L}}\p{{M}}*){{2}}{_STOP}+))(?=\p{{L}})"
# Punctuation that stands apart goes with the word before it, or at the start of a segment with the word after.
_UNIT = regex.compile(
    rf"(?:^[^\p{{L}}\p{{N}}\p{{Co}}]*)?\S+?(?:{_DIVISION}|(?!\S))(?:\s+[^\s\p{{L}}\p{{N}}\p{{Co}}]+(?!\S))*"
)
_LONGEST_ENDING = 3
_folded = lru_cache(maxsize=1 << 16)(Profile.letters)
_alternate = lru_cache(maxsize=1 << 16)(Profile.alternate)


class Variant(StrEnum):
    """From the slightest to the gravest. A column in which all agree has no label."""

    SPELLING = "spelling"
    ENDING = "ending"
    WORD = "word"
    ADDITION = "addition"
    OMISSION = "omission"
    TRANSPOSITION = "transposition"


class Reading(NamedTuple):
    written: str  # empty where the witness omits it
    folded: str  # without spaces
    profile: Profile


def reading_of(written: str, profile: Profile) -> Reading:
    return Reading(written, "".join(_folded(profile, word) for word in written.split()), profile)


def units_of(content: str) -> Iterator[tuple[int, int]]:
    """The words that are collated. With the spaces between them they make up the whole segment."""
    return (match.span() for match in _UNIT.finditer(content))


def with_space(content: str, start: int, end: int | None) -> str:
    """A word with the space after it, which a maqaf or a stop may do without. Such words join as they were written."""
    return content[start:end] + " " * (end is None or not content[end : end + 1].strip())


def is_lacuna(cell: Side) -> bool:
    return len(cell) == 1 and cell[0].start == cell[0].end


def difference(base: Reading, other: Reading) -> Variant | None:
    """Capitals and punctuation are no variant."""
    if not (base.written and other.written):
        return Variant.ADDITION if other.written else Variant.OMISSION if base.written else None
    if base.folded == other.folded:
        return (
            None
            if base.written == other.written or letters_of(base.written) == letters_of(other.written)
            else Variant.SPELLING
        )
    if any(_alternate(profile, base.written, other.written) for profile in {base.profile, other.profile}):
        return Variant.SPELLING
    stem = Prefix.similarity(base.folded, other.folded)
    shorter, longer = sorted(map(len, (base.folded, other.folded)))
    is_ending = stem >= 2 and 2 * stem >= longer and longer - stem <= _LONGEST_ENDING and shorter - stem < stem
    is_ending = is_ending and Postfix.similarity(base.folded[stem:], other.folded[stem:]) < 2
    return Variant.ENDING if is_ending else Variant.WORD


def class_of(readings: Sequence[Reading]) -> Variant | None:
    """The gravest difference among the witnesses that have no lacuna. What most of them lack is an addition."""
    present = [reading for reading in readings if reading.written]
    if len(present) < len(readings):
        return Variant.ADDITION if 2 * len(present) < len(readings) else Variant.OMISSION
    found = {difference(one, other) for one, other in combinations(set(present), 2)}
    return next((variant for variant in reversed(Variant) if variant in found), None)


def letters_of(written: str) -> list[str]:
    return WORD.findall(normalize("NFC", written.lower()))
