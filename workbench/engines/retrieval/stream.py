"""A text as one run of folded letters, since witnesses agree neither in word division nor in punctuation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Ints, code_points, offsets
from workbench.model.profiles import Profile

ALPHABET = 128
INSIDE, WORD_EDGE, SEGMENT_EDGE = range(3)
_OWN_CODES = 96  # the commonest letters; rarer ones share the other codes
_SEGMENTS_AT_ONCE = 4000  # folding more would keep the window waiting
_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])


@dataclass(frozen=True)
class Stream:
    """A word is what stands between two spaces, and may have no letters."""

    letters: Ints  # code points
    bounds: Ints  # where each segment begins
    word_bounds: Ints
    word_segments: Ints
    word_starts: Ints  # in the segment as written
    word_ends: Ints

    @property
    def edges(self) -> Ints:
        """What lies before each letter, and after the last."""
        edges = np.full(len(self.letters) + 1, INSIDE, np.uint8)
        edges[self.word_bounds], edges[self.bounds] = WORD_EDGE, SEGMENT_EDGE
        return edges

    def written(self, begin: Ints, end: Ints) -> tuple[Ints, Ints, Ints, Ints]:
        """The whole words that hold these runs of letters: first segment, start in it, last segment, end in it."""
        first, last = (np.searchsorted(self.word_bounds, letter, "right") - 1 for letter in (begin, end - 1))
        return self.word_segments[first], self.word_starts[first], self.word_segments[last], self.word_ends[last]

    def letters_of(self, first: int, start: int, last: int, end: int) -> tuple[int, int]:
        """The inverse of `written`."""
        first_word, after_first, last_word, after_last = np.searchsorted(
            self.word_segments, (first, first + 1, last, last + 1)
        )
        begin = first_word + np.searchsorted(self.word_ends[first_word:after_first], start, "right")
        stop = last_word + np.searchsorted(self.word_starts[last_word:after_last], end)
        return int(self.word_bounds[begin]), int(self.word_bounds[stop])


def read_stream(segments: Sequence[str], profile: Profile) -> Stream:
    parts = [
        "\n".join(segments[at : at + _SEGMENTS_AT_ONCE]) + "\n" for at in range(0, len(segments), _SEGMENTS_AT_ONCE)
    ]
    written, folded = (
        np.concatenate([code_points(text) for text in texts]) for texts in (parts, map(profile.fold, parts))
    )
    spaces, is_space = np.flatnonzero(_IS_SPACE.take(written, mode="clip")), _IS_SPACE.take(folded, mode="clip")
    word_bounds = np.append(0, np.flatnonzero(is_space) - np.arange(len(spaces)))
    origins = offsets([len(segment) + 1 for segment in segments])
    first_words = np.searchsorted(spaces, origins)
    word_segments = np.repeat(np.arange(len(segments)), np.diff(first_words))
    starts, ends = (places - origins[word_segments] for places in (np.append(0, spaces[:-1] + 1), spaces))
    return Stream(folded[~is_space], word_bounds[first_words], word_bounds, word_segments, starts, ends)


def alphabet_of(letters: Ints) -> Ints:
    """A small code for every code point."""
    counts = np.bincount(letters)
    codes = (np.arange(0x110000) % (ALPHABET - _OWN_CODES) + _OWN_CODES).astype(np.uint8)
    commonest = np.argsort(-counts, kind="stable")[: min(_OWN_CODES, np.count_nonzero(counts))]
    codes[commonest] = np.arange(len(commonest))
    return codes
