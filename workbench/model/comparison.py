"""What differs between two spellings of a passage, on whole graphemes of the originals."""

import re
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

import regex

from workbench.model.agreement import agreeing_runs
from workbench.model.profiles import Profile

_GRAPHEME = regex.compile(r"\X")
_IN_WORD = regex.compile(r"[\p{L}\p{N}\p{Co}]")
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}\p{Co}]+")
_SPACE = re.compile(r"\s")
_LAST_SPACE = re.compile(r".*\s", re.DOTALL)

_Range = tuple[int, int]


class Difference(StrEnum):
    SAME = "same"
    SPELLING = "spelling"
    SUBSTITUTED = "substituted"
    ADDED = "added"  # only in b
    MISSING = "missing"  # only in a


class Piece(NamedTuple):
    kind: Difference
    a_start: int
    a_end: int
    b_start: int
    b_end: int


def compare(a: str, b: str, profile_a: Profile, profile_b: Profile) -> list[Piece]:
    """The pieces tile both strings. Word division and punctuation count as spelling."""
    if a == b and profile_a is profile_b:
        return [Piece(Difference.SAME, 0, len(a), 0, len(b))] if a else []
    ours, theirs = _Witness(a, profile_a), _Witness(b, profile_b)
    tiling = _Tiling(ours, theirs)
    next_a = next_b = 0
    for i, j, size in agreeing_runs(ours.words, theirs.words):
        cuts = [k for k in range(size + 1) if ours.can_cut[i + k] and theirs.can_cut[j + k]]
        if len(cuts) > 1:
            tiling.disagree(range(next_a, i + cuts[0]), range(next_b, j + cuts[0]))
            next_a, next_b = i + cuts[-1], j + cuts[-1]
            tiling.agree(i, j, cuts)
    tiling.disagree(range(next_a, ours.length), range(next_b, theirs.length))
    return tiling.pieces()


def compare_words(a: str, b: str, profile_a: Profile, profile_b: Profile) -> list[Piece]:
    """The runs of whole words that differ, for two translations, whose letters agree only by chance."""
    words = [list(_WORD.finditer(text)) for text in (a, b)]
    ours, theirs = (
        [profile.trace(word[0])[0] for word in found]
        for found, profile in zip(words, (profile_a, profile_b), strict=True)
    )
    kinds = {"replace": Difference.SUBSTITUTED, "insert": Difference.ADDED, "delete": Difference.MISSING}

    def stretch(side: int, first: int, end: int) -> _Range:
        stop = words[side][end - 1].end() if end else 0
        return (words[side][first].start() if first < end else stop), stop

    return [
        Piece(kinds[tag], *stretch(0, i, end_i), *stretch(1, j, end_j))
        for tag, i, end_i, j, end_j in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
        if tag in kinds
    ]


class _Witness:
    """A text, and where each of its folded letters stands in it."""

    def __init__(self, text: str, profile: Profile) -> None:
        self.text = text
        bounds = [0, *accumulate(map(len, _GRAPHEME.findall(text)))]
        # For each offset, the grapheme boundary at or before it, and at or after it.
        self.floor, self.ceiling = list(range(len(text) + 1)), list(range(len(text) + 1))
        for offset in sorted(set(self.floor).difference(bounds)):
            self.floor[offset] = self.floor[offset - 1]
            self.ceiling[self.floor[offset] + 1 : offset + 1] = [offset + 1] * (offset - self.floor[offset])
        folded, starts, ends = profile.trace(text)
        self.words = folded.split()
        letters = [place for place, letter in enumerate(folded) if not letter.isspace()]
        self.length = len(letters)
        self.begins = [self.floor[starts[place]] for place in letters] + [len(text)]
        self.after = [0] + [self.ceiling[ends[place]] for place in letters]  # the end of the letter before
        # Not inside a grapheme, nor inside what an abbreviation stands for.
        self.can_cut = [end <= begin for end, begin in zip(self.after, self.begins, strict=True)]

    def wording(self, letters: range, start: int, end: int) -> _Range | None:
        """Where these letters stand between two offsets, with silent ones beside them; None if there are none."""
        inside = [letter for letter in letters if start <= self.begins[letter] < end]
        if not inside:
            return None
        first, last = self.begins[inside[0]], self.after[inside[-1] + 1]
        while first > start and _IN_WORD.match(self.text, self.floor[first - 1]):
            first = self.floor[first - 1]
        while last < end and _IN_WORD.match(self.text, last):
            last = self.ceiling[last + 1]
        return first, min(last, end)


class _Tiling:
    """Lays pieces from left to right. Each method takes the offsets up to which it lays them."""

    def __init__(self, a: _Witness, b: _Witness) -> None:
        self._a, self._b = a, b
        self._i = self._j = 0
        self._ends: list[tuple[Difference, int, int]] = []

    def pieces(self) -> list[Piece]:
        starts = [(Difference.SAME, 0, 0), *self._ends]
        return [Piece(kind, i, a, j, b) for (_, i, j), (kind, a, b) in zip(starts, self._ends, strict=False)]

    def agree(self, i: int, j: int, cuts: list[int]) -> None:
        """The folded letters from i and j are equal, and both texts can be cut at these distances from there."""
        a, b = self._a, self._b
        ends = [(a.begins[i + cut], b.begins[j + cut]) for cut in cuts[1:-1]]
        ends.append((a.after[i + cuts[-1]], b.after[j + cuts[-1]]))
        start_a, start_b = self._i, self._j
        for end_a, end_b in ends:
            if a.text[start_a:end_a] != b.text[start_b:end_b]:
                self._lay(Difference.SAME, start_a, start_b)
                self._spell(end_a, end_b)
            start_a, start_b = end_a, end_b
        self._lay(Difference.SAME, start_a, start_b)

    def disagree(self, ours: range, theirs: range) -> None:
        """These folded letters have no counterpart. The end of a word and the start of one are kept apart."""
        a, b = self._a, self._b
        end_a, end_b = a.begins[ours.stop], b.begins[theirs.stop]
        if self._ends:
            space_a, space_b = _SPACE.search(a.text, self._i, end_a), _SPACE.search(b.text, self._j, end_b)
            if (space_a or (ours and end_a == len(a.text))) and (space_b or (theirs and end_b == len(b.text))):
                ending_a = a.floor[space_a.start()] if space_a else end_a
                self._differ(ours, theirs, ending_a, b.floor[space_b.start()] if space_b else end_b)
        space_a, space_b = _LAST_SPACE.match(a.text, self._i, end_a), _LAST_SPACE.match(b.text, self._j, end_b)
        if space_a and space_b and ours.stop < a.length and theirs.stop < b.length:
            self._differ(ours, theirs, a.ceiling[space_a.end()], b.ceiling[space_b.end()])
        self._differ(ours, theirs, end_a, end_b)

    def _differ(self, ours: range, theirs: range, end_a: int, end_b: int) -> None:
        a, b = self._a, self._b
        if end_a == self._i and end_b == self._j:
            return
        words_a, words_b = a.wording(ours, self._i, end_a), b.wording(theirs, self._j, end_b)
        kind = Difference.SUBSTITUTED
        if words_a and not words_b:
            words_a, words_b = _one_sided(a, words_a, (self._i, end_a), b, (self._j, end_b))
            kind = Difference.MISSING if words_b[0] == words_b[1] else kind
        elif words_b and not words_a:
            words_b, words_a = _one_sided(b, words_b, (self._j, end_b), a, (self._i, end_a))
            kind = Difference.ADDED if words_a[0] == words_a[1] else kind
        if words_a and words_b:
            self._spell(words_a[0], words_b[0])
            self._lay(kind, words_a[1], words_b[1])
        self._spell(end_a, end_b)

    def _spell(self, end_a: int, end_b: int) -> None:
        """Stretches that say the same. Graphemes that they begin or end with alike are not a difference."""
        a, b, i, j = self._a, self._b, self._i, self._j
        while i < end_a and j < end_b and a.text[i : a.ceiling[i + 1]] == b.text[j : b.ceiling[j + 1]]:
            i, j = a.ceiling[i + 1], b.ceiling[j + 1]
        last_a, last_b = end_a, end_b
        while (
            last_a > i and last_b > j and a.text[a.floor[last_a - 1] : last_a] == b.text[b.floor[last_b - 1] : last_b]
        ):
            last_a, last_b = a.floor[last_a - 1], b.floor[last_b - 1]
        if normalize("NFD", a.text[i:last_a]) != normalize("NFD", b.text[j:last_b]):
            self._lay(Difference.SAME, i, j)
            self._lay(Difference.SPELLING, last_a, last_b)
        self._lay(Difference.SAME, end_a, end_b)

    def _lay(self, kind: Difference, i: int, j: int) -> None:
        if i != self._i or j != self._j:
            if self._ends and self._ends[-1][0] is kind:
                self._ends.pop()
            self._ends.append((kind, i, j))
            self._i, self._j = i, j


def _one_sided(one: _Witness, words: _Range, stretch: _Range, other: _Witness, filler: _Range) -> tuple[_Range, _Range]:
    """One text's stretch has words; the other's has only spacing, punctuation or silent letters.

    Gives the words, with the spacing that only they need, and what stands in their place.
    """
    before, after = one.text[stretch[0] : words[0]], one.text[words[1] : stretch[1]]
    start, end = filler
    between = other.text[start:end]
    if not before and _IN_WORD.match(between) and not _SPACE.search(between):
        return words, (start, other.ceiling[start + 1])  # a silent ending gave way to another
    if between != before and (between == after or not before):
        return (stretch[0], words[1]), (start, start)
    return (words[0], stretch[1]), (end, end)
