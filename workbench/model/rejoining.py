"""Turning lines into running text: white space is collapsed and split words are rejoined."""

import re
from bisect import bisect_left
from collections import Counter
from functools import cached_property

import regex

from workbench.model.flow import JOIN, VERSE_END

_SPACE = f" \t\r\n{JOIN}{VERSE_END}"
_SPLIT_SIGNS = "¬\u00ad"  # never anything but the sign of a split word
_HYPHENS = "-‐⸗="
# Every gap but the lone space between two words. Starting with one class lets the search skip ahead quickly.
_GAP = re.compile(
    rf"[{_HYPHENS}{_SPLIT_SIGNS}{_SPACE}](?:(?<=[\t\r\n{JOIN}{VERSE_END}])|(?=[{_SPACE}]))[{_SPACE}]*",
)
_LETTERS = r"[\p{L}\p{M}]+"
_WORD_BEFORE = regex.compile(_LETTERS, regex.REVERSE)
_WORD_AFTER = regex.compile(_LETTERS)
_COMPOUND = regex.compile(rf"{_LETTERS}(?:-{_LETTERS})*")
_HYPHEN_GAP = re.compile(rf"[{_HYPHENS}]([{_SPACE}]+)")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "og", "och"})  # "pre- and post-war"

# Of the hyphens that stand before a space in mid-line, the share whose two halves make a word of the text.
# It is high where OCR ran the lines together, and near nothing where the hyphen is typed for a dash.
_SHARE_IF_SPLITS, _SHARE_IF_DASHES = 0.3, 0.1
_ENOUGH_CASES = 5


class Hyphenation:
    """Tells a split word from a compound and from a dash, by the text's own vocabulary."""

    def __init__(self, content: str) -> None:
        self._content = content

    def mend(self, before: str, hyphen: str, after: str, at_line_end: bool) -> str:
        """What stands between the two halves: nothing, the hyphen, or the hyphen and a space."""
        left, right = before.lower(), after.lower()
        joined, compound = self._words[left + right], self._words[f"{left}-{right}"]
        both_words = self._words[left] > self._halves[left] and self._words[right] > self._halves[right]
        capital = after[0].isupper() and not before.isupper()
        splits_here = at_line_end or self._mid_line_share >= _SHARE_IF_SPLITS
        if self._mid_line_share < _SHARE_IF_DASHES and (both_words or capital):
            return hyphen + " "
        if compound > joined:
            return hyphen
        if joined and (at_line_end or not capital):
            return ""
        if not splits_here or right in _CONJUNCTIONS:
            return hyphen + " "
        if capital or (both_words and min(len(left), len(right)) > 2):
            return hyphen if at_line_end else hyphen + " "
        return ""

    @cached_property
    def _words(self) -> Counter[str]:
        words: Counter[str] = Counter()
        for token, count in Counter(self._content.replace(VERSE_END, " ").lower().split()).items():
            for word in (token,) if token.isalpha() else _COMPOUND.findall(token):
                words[word] += count
        return words

    @cached_property
    def _cases(self) -> list[tuple[str, str, bool]]:
        cases = []
        for gap in _HYPHEN_GAP.finditer(self._content):
            if halves := _halves_around(self._content, *gap.span()):
                cases.append((halves[0].lower(), halves[1].lower(), _is_line_end(gap[1])))
        return cases

    @cached_property
    def _halves(self) -> Counter[str]:
        return Counter(half for left, right, _ in self._cases for half in (left, right))

    @cached_property
    def _mid_line_share(self) -> float:
        known = [left + right in self._words for left, right, at_line_end in self._cases if not at_line_end]
        return sum(known) / len(known) if len(known) >= _ENOUGH_CASES else _SHARE_IF_DASHES


class RunningText:
    """Tidied text, and the way to it from offsets in the raw text."""

    def __init__(self, raw: str, hyphenation: Hyphenation) -> None:
        pieces: list[str] = []
        self._gap_starts: list[int] = []
        self._gap_ends: list[tuple[int, int]] = []  # raw, tidied
        done = length = 0
        for gap in _GAP.finditer(raw):
            start, end = gap.span()
            filling = _filling(raw, start, end, hyphenation)
            pieces += (raw[done:start], filling)
            length += start - done + len(filling)
            done = end
            self._gap_starts.append(start)
            self._gap_ends.append((end, length))
        self.content = "".join(pieces) + raw[done:]

    def offset(self, raw_offset: int) -> int:
        """A place inside a gap goes to the gap's end."""
        gap = bisect_left(self._gap_starts, raw_offset) - 1
        if gap < 0:
            return raw_offset
        raw_end, end = self._gap_ends[gap]
        return end + max(0, raw_offset - raw_end)


def _filling(raw: str, start: int, end: int, hyphenation: Hyphenation) -> str:
    gap = raw[start:end]
    if JOIN in gap:
        return ""
    sign = gap[0]
    if sign in _SPACE:
        return " "
    halves = _halves_around(raw, start, end)
    if halves is None:
        return sign + " "
    return "" if sign in _SPLIT_SIGNS else hyphenation.mend(halves[0], sign, halves[1], _is_line_end(gap))


def _halves_around(content: str, start: int, end: int) -> tuple[str, str] | None:
    before, after = _WORD_BEFORE.match(content, 0, start), _WORD_AFTER.match(content, end)
    return (before[0], after[0]) if before and after else None


def _is_line_end(gap: str) -> bool:
    return "\n" in gap and VERSE_END not in gap
