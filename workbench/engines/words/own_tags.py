"""Finds the token that each tag of an already tagged translation means, where a verse has its number several times."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from workbench.model.folding import fold
from workbench.model.tokens import Token

# Set by rule, not fitted: only the last is doubtful.
_CERTAIN, _EVEN, _GUESSED = 0.99, 0.9, 0.6
_OTHER_FORM = 6  # words of distance that a different morphology weighs as much as
_BEFORE = 0.4  # an article or preposition that shares a tag with a noun stands before it
_QUOTE = re.compile(r"(.+)#(\d{1,4})/(\d{1,4})")
_JOINERS = dict.fromkeys(map(ord, "\N{WORD JOINER}\N{ZERO WIDTH JOINER}\N{ZERO WIDTH SPACE}"))


class Number(NamedTuple):
    """One number of a tag."""

    words: range  # empty where the translation leaves the token out
    strong: str
    morph: str = ""
    place: int = 0  # of its token in the verse, from 1, if the file says
    quote: str = ""  # its token as written, and which of how many that are written so: “καὶ#2/3”


def tokens_meant(
    tokens: Sequence[Token], written: Sequence[str], numbers: Sequence[Number]
) -> Iterator[tuple[int, range, float]]:
    """Within one verse: a token's index, its words and the confidence.

    A quoted token is taken whatever its number. Otherwise a number that no token has is passed over.
    """
    quoted = _quoted(written, {number.quote for number in numbers})
    bearers: dict[str, list[int]] = defaultdict(list)
    for index, token in enumerate(tokens):
        for strong in token.numbers:
            bearers[strong].append(index)
    anchors: dict[int, int] = {}  # a token, by the first of its words
    unsettled: dict[str, list[Number]] = defaultdict(list)
    for number in numbers:
        rivals = [quoted[number.quote]] if number.quote in quoted else bearers[number.strong]
        if rivals := [number.place - 1] if number.place - 1 in rivals else rivals:
            if rivals[1:]:
                unsettled[number.strong].append(number)
            else:
                anchors[number.words.start] = rivals[0]
                yield rivals[0], number.words, _CERTAIN
    starts = sorted(anchors) or [min((number.words.start for number in numbers), default=0)]
    places = [anchors.get(start, 0) for start in starts]

    def expected(start: int) -> float:
        if start in anchors:
            return anchors[start] - _BEFORE
        beyond = start - min(max(start, starts[0]), starts[-1])
        return float(np.interp(start, starts, places)) + beyond

    for strong, group in unsettled.items():
        rivals = bearers[strong]
        forms = [tokens[index].tags.get("morph", "") for index in rivals]
        other_form = [[bool(number.morph) and number.morph != form for form in forms] for number in group]
        distance = abs(np.subtract.outer([expected(number.words.start) for number in group], rivals))
        cost = (distance + _OTHER_FORM * np.array(other_form)) ** 2  # squared, so that equals keep their order
        chosen = cost.argmin(axis=1)
        if len(group) <= len(rivals):
            chosen = linear_sum_assignment(cost)[1]
        for row, (number, column) in enumerate(zip(group, chosen, strict=True)):
            # With more tags than tokens, some rendering is in pieces, and a piece may stand far from its token.
            is_near = len(group) < len(rivals) and distance[row, column] < 1
            is_plain = len(group) == len(rivals) or is_near or other_form[row].count(False) == 1
            yield rivals[column], number.words, _EVEN if is_plain else _GUESSED


def _quoted(written: Sequence[str], quotes: set[str]) -> dict[str, int]:
    """Another edition may accent otherwise, or have more such words, so a quote holds only if its count does."""
    parsed = list(filter(None, map(_QUOTE.fullmatch, quotes)))
    found = {}
    for spelling in (fold, _exact) if parsed else ():
        forms = list(map(spelling, written))
        for quote in parsed:
            wanted, which, among = spelling(quote[1]), int(quote[2]), int(quote[3])
            alike = [index for index, form in enumerate(forms) if form == wanted]
            if 0 < which <= among == len(alike):
                found[quote[0]] = alike[which - 1]
    return found


def _exact(form: str) -> str:
    return unicodedata.normalize("NFC", form.translate(_JOINERS))
