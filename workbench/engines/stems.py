"""Sentences as runs of numbered stems, the form in which the statistical engines read them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Ints, offsets, ranges
from workbench.model.folding import fold
from workbench.model.words import WORD

# A folded prefix of this length joins most inflected forms of a word and few different words, in any alphabet.
STEM_LETTERS = 5


@dataclass(frozen=True)
class Stems:
    ids: Ints  # a stem for each word of the text
    bounds: Ints  # where each sentence begins in `ids`
    examples: list[str]  # for each stem, the first word that had it, as written

    @property
    def sizes(self) -> Ints:
        return np.diff(self.bounds)

    @property
    def sentence_of_word(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1), self.sizes)

    @property
    def frequencies(self) -> Ints:
        return np.bincount(self.ids, minlength=len(self.examples))

    def select(self, sentences: Ints) -> "Stems":
        sizes = self.sizes[sentences]
        return Stems(self.ids[ranges(self.bounds[sentences], sizes)], offsets(sizes), self.examples)


class _Numbering(dict[str, int]):
    def __init__(self) -> None:
        self.examples: list[str] = []
        self._stems: dict[str, int] = {}

    def __missing__(self, word: str) -> int:
        number = self[word] = self._stems.setdefault(fold(word)[:STEM_LETTERS], len(self._stems))
        if number == len(self.examples):
            self.examples.append(word)
        return number


def stem_sentences(sentences: Sequence[str]) -> Stems:
    numbering = _Numbering()
    ids: list[int] = []
    sizes = []
    for sentence in sentences:
        words = WORD.findall(sentence)
        ids += map(numbering.__getitem__, words)
        sizes.append(len(words))
    return Stems(np.array(ids, np.int32), offsets(sizes), numbering.examples)
