"""Strong's numbers, in the many ways that files write them."""

import re
from typing import NamedTuple

# Past the end of each dictionary, the Online Bible numbers tenses and stems.
_TENSE_CODES = {"G": range(5625, 5900), "H": range(8675, 9000)}
_NUMBER = re.compile(
    r"(?<![^\W_])(?P<bracket>(?<=\())?(?P<tense>T)?(?P<prefix>[GH])?(?P<digits>\d{1,6})(?!\d)"
    r"(?:[! ]?(?P<suffix>[a-z])(?![\w:/]))?",
    re.IGNORECASE,
)
_FIVE_DIGITS = re.compile(r"G(?:[1-9]\d{4}|0[6-9]\d\d0)(?!\d)", re.IGNORECASE)


class Strongs(NamedTuple):
    prefix: str  # G or H
    number: int
    suffix: str = ""  # tells apart the words that Strong took for one

    def __str__(self) -> str:
        return f"{self.prefix}{self.number}"


def has_extra_digit(raw: str) -> bool:
    """Whether these are unfoldingWord's Greek numbers, where G39560 is G3956. G03050 alone does not tell."""
    return bool(_FIVE_DIGITS.search(raw))


def parse_numbers(raw: str, default_prefix: str = "", *, extra_digit: bool = False) -> list[Strongs]:
    """The words' numbers, without tense codes."""
    return parse_tag(raw, default_prefix, extra_digit=extra_digit)[0]


def parse_tag(raw: str, default_prefix: str = "", *, extra_digit: bool = False) -> tuple[list[Strongs], list[Strongs]]:
    """The words' numbers, and the tense codes. A number in their range that follows no other is taken for a word's."""
    words: list[Strongs] = []
    tenses: list[Strongs] = []
    extra_digit = extra_digit or has_extra_digit(raw)
    prefix = default_prefix
    for found in _NUMBER.finditer(raw):
        prefix = (found["prefix"] or prefix).upper()
        number, suffix = int(found["digits"]), found["suffix"] or ""
        if extra_digit and prefix == "G" and len(found["digits"]) == 5:
            number, variant = divmod(number, 10)
            suffix = suffix or (chr(ord("a") + variant - 1) if variant else "")
        follows = bool(words) or found["bracket"] is not None
        if number:
            is_tense = found["tense"] or (follows and number in _TENSE_CODES.get(prefix, ()))
            (tenses if is_tense else words).append(Strongs(prefix, number, suffix))
    return words, tenses
