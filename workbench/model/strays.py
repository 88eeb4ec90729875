"""Characters that spoil a search unseen: private-use ones, and letters that have strayed in from another alphabet."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from workbench.model.words import WORD

_LOOK_ALIKE_ALPHABETS = ("LATIN", "GREEK", "CYRILLIC")


class Stray(NamedTuple):
    character: str
    times: int
    example: str

    @property
    def name(self) -> str:
        return unicodedata.name(self.character, f"private use, U+{ord(self.character):04X}")


def strays(contents: Iterable[str]) -> list[Stray]:
    """The commonest first. A whole word in another alphabet is a quotation, and not listed."""
    words = Counter(word for content in contents for word in WORD.findall(content))
    letters = Counter(alphabet for word in words for alphabet in map(_alphabet, word) if alphabet)
    usual = max(letters, key=letters.__getitem__, default="")
    times, examples = Counter[str](), dict[str, str]()
    for word, count in words.items():
        is_native = usual in map(_alphabet, word)
        for character in word:
            if unicodedata.category(character) == "Co" or (is_native and _alphabet(character) not in ("", usual)):
                times[character] += count
                examples.setdefault(character, word)
    return [Stray(character, count, examples[character]) for character, count in times.most_common()]


@cache
def _alphabet(character: str) -> str:
    first = unicodedata.name(character, "").partition(" ")[0]
    return first if first in _LOOK_ALIKE_ALPHABETS and character.isalpha() else ""
