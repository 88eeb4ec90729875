"""The two common ways to number a book's verses: that of the Hebrew and Greek editions, and the English one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

Place = tuple[int, int]  # chapter and verse
Lengths = Mapping[int, int]  # each chapter's last verse

_ENGLISH_NAMES = frozenset({"eng", "english", "kjv", "kjva", "nrsv", "nrsva"})
_ORIGINAL_NAMES = frozenset({"org", "original", "mt", "leningrad", "german", "luther"})


class Table(NamedTuple):
    """For one book."""

    english: Lengths
    original: Lengths
    to_original: Mapping[Place, Sequence[Place]]  # the English verses that are numbered otherwise

    def leaning(self, lengths: Lengths, declared: str) -> int:
        """Above 0 for a book that is numbered the English way, below 0 for the original way.

        Its chapters' lengths outweigh what the file declares, which is often just an editor's default.
        """
        votes = sum((self.english.get(c) == last) - (self.original.get(c) == last) for c, last in lengths.items())
        name = declared.lower().removeprefix("bible.")
        return votes or (name in _ENGLISH_NAMES) - (name in _ORIGINAL_NAMES)
