"""Which folded letters of two texts agree. Letters that unrelated words share by chance do not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq, Levenshtein

# Identical words this long are taken to correspond. Shorter ones must not pull longer words apart.
_SURE_LETTERS = 5
_CHANCE_LETTERS = 2


class Run(NamedTuple):
    """Equal letters, counted without the spaces between the words."""

    a: int
    b: int
    size: int


class _Words:
    def __init__(self, words: Sequence[str]) -> None:
        self.words, self.letters = words, "".join(words)
        self.starts = [0, *accumulate(map(len, words))]
        self.word_at = [number for number, word in enumerate(words) for _ in word]


def agreeing_runs(words_a: Sequence[str], words_b: Sequence[str]) -> list[Run]:
    """In order. Identical words are matched first, then the letters between them, however they are divided."""
    a, b = _Words(words_a), _Words(words_b)
    if a.letters == b.letters:
        return [Run(0, 0, len(a.letters))]
    runs: list[Run] = []
    i = j = 0
    for anchor in _anchors(a, b):
        if i < anchor.a and j < anchor.b:
            runs += _between(a, b, range(i, anchor.a), range(j, anchor.b))
        runs.append(anchor)
        i, j = anchor.a + anchor.size, anchor.b + anchor.size
    return _joined(runs)


def _anchors(a: _Words, b: _Words) -> Iterator[Run]:
    """Runs of identical words, and an empty one at the end."""
    runs = [
        Run(a.starts[i], b.starts[j], a.starts[i + size] - a.starts[i])
        for i, j, size in LCSseq.editops(a.words, b.words).as_matching_blocks()
    ]
    i = j = 0
    for run, following in pairwise(runs):
        if run.size < _SURE_LETTERS:
            free = LCSseq.similarity(a.letters[i : following.a], b.letters[j : following.b])
            before = LCSseq.similarity(a.letters[i : run.a], b.letters[j : run.b])
            after = LCSseq.similarity(a.letters[run.a : following.a], b.letters[run.b : following.b])
            if free > before + after + _CHANCE_LETTERS:
                continue
        yield run
        i, j = run.a + run.size, run.b + run.size
    yield runs[-1]


def _between(a: _Words, b: _Words, ours: range, theirs: range) -> list[Run]:
    """A changed ending suits one distance and an added word the other; the one that explains more is taken."""
    letters = a.letters[ours.start : ours.stop], b.letters[theirs.start : theirs.stop]
    if letters[0] == letters[1]:
        return [Run(ours.start, theirs.start, len(ours))]
    readings = []
    for distance in (Levenshtein, LCSseq):
        blocks = distance.editops(*letters).as_matching_blocks()[:-1]
        runs = [Run(ours.start + i, theirs.start + j, size) for i, j, size in blocks]
        readings.append(_grown(a, b, _in_related_words(a, b, runs), ours, theirs))
    return max(readings, key=lambda runs: sum(run.size - 1 for run in runs))


def _in_related_words(a: _Words, b: _Words, runs: Sequence[Run]) -> list[Run]:
    """Two words are related if they share half of the longer, or a good part of the shorter in one piece."""
    parts = []
    shared: Counter[tuple[int, int]] = Counter()
    related = set()
    for i, j, size in runs:
        end = i + size
        while i < end:
            pair = ours, theirs = a.word_at[i], b.word_at[j]
            length = min(end - i, a.starts[ours + 1] - i, b.starts[theirs + 1] - j)
            shorter, longer = sorted((len(a.words[ours]), len(b.words[theirs])))
            shared[pair] += length
            divided_otherwise = size >= _SURE_LETTERS and length == shorter
            same_stem = length > _CHANCE_LETTERS and length * 2 > shorter
            half_alike = length >= _CHANCE_LETTERS and shared[pair] * 2 >= longer
            if divided_otherwise or same_stem or half_alike or shared[pair] * 3 >= longer * 2:
                related.add(pair)
            parts.append((pair, Run(i, j, length)))
            i, j = i + length, j + length
    return _joined([run for pair, run in parts if pair in related])


def _grown(a: _Words, b: _Words, runs: Sequence[Run], ours: range, theirs: range) -> list[Run]:
    """Each run takes back equal letters beside it, which the distance may have matched elsewhere."""
    grown = []
    low_a, low_b = ours.start, theirs.start
    for (i, j, size), (high_a, high_b, _) in zip(runs, [*runs[1:], Run(ours.stop, theirs.stop, 0)], strict=False):
        end_a, end_b = i + size, j + size
        while i > low_a and j > low_b and a.letters[i - 1] == b.letters[j - 1] and _inside(a, b, i, j):
            i, j = i - 1, j - 1
        while (
            end_a < high_a and end_b < high_b and a.letters[end_a] == b.letters[end_b] and _inside(a, b, end_a, end_b)
        ):
            end_a, end_b = end_a + 1, end_b + 1
        if end_a - i > 1 or _at_word_edge(a, b, i, j):
            grown.append(Run(i, j, end_a - i))
            low_a, low_b = end_a, end_b
    return grown


def _inside(a: _Words, b: _Words, i: int, j: int) -> bool:
    """These letters continue a word in at least one of the texts."""
    return a.starts[a.word_at[i]] < i or b.starts[b.word_at[j]] < j


def _at_word_edge(a: _Words, b: _Words, i: int, j: int) -> bool:
    ends_both = a.starts[a.word_at[i] + 1] == i + 1 and b.starts[b.word_at[j] + 1] == j + 1
    return ends_both or not _inside(a, b, i, j)


def _joined(runs: Sequence[Run]) -> list[Run]:
    joined: list[Run] = []
    for run in runs:
        if joined and (last := joined[-1]).a + last.size == run.a and last.b + last.size == run.b:
            joined[-1] = Run(last.a, last.b, last.size + run.size)
        elif run.size:
            joined.append(run)
    return joined
