"""One side of some aligned passages, word by word, and the grid of cells that two sides make."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, kernel, offsets
from workbench.engines.stems import STEM_LETTERS
from workbench.model.folding import fold

_MOST_CELLS, _MOST_WORDS = 250_000, 2000  # of one passage; a longer one is left unaligned
CLASSES = 150


@dataclass(frozen=True)
class Types:
    """A way to class the words, such as by lemma."""

    ids: Ints  # for each word
    names: list[str]

    @cached_property
    def frequencies(self) -> Ints:
        return np.bincount(self.ids, minlength=len(self.names))

    @cached_property
    def firsts(self) -> Ints:
        """For each type, its first word."""
        return np.unique(self.ids, return_index=True)[1]

    @cached_property
    def rarity(self) -> Floats:
        """For each word, one over its type's share of all words."""
        return (len(self.ids) / np.maximum(self.frequencies, 1)).astype(np.float32)[self.ids]

    def merged(self, names: Iterable[str]) -> "Types":
        """The coarser classes that give these types these names."""
        coarser = number_types(names)
        return Types(coarser.ids[self.ids], coarser.names)


def number_types(names: Iterable[str]) -> Types:
    numbers = defaultdict[str, int](count().__next__)
    return Types(np.fromiter(map(numbers.__getitem__, names), np.int32), list(numbers))


@dataclass(frozen=True)
class Wording:
    bounds: Ints  # where each passage begins
    written: Types
    forms: Types  # folded
    lemmas: Types  # stems where the text has no lemmas
    grammar: Types  # morphology; endings where the text has none
    pauses: Flags  # punctuation stands before the word

    @cached_property
    def passages(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def places(self) -> Floats:
        """From 0 to 1, how far into its passage each word stands."""
        before = np.arange(len(self.passages)) - self.bounds[self.passages]
        return ((before + 0.5) / np.diff(self.bounds)[self.passages]).astype(np.float32)

    @cached_property
    def classes(self) -> Ints:
        """A class for each of the commonest lemmas and one for the rest; and as many again before a pause."""
        order = np.argsort(-self.lemmas.frequencies, kind="stable")[: CLASSES - 1]
        classes = np.zeros(len(self.lemmas.names), np.int32)
        classes[order] = np.arange(1, len(order) + 1)
        return classes[self.lemmas.ids] + np.int32(CLASSES) * np.append(self.pauses[1:], False)


def read_wording(
    sizes: Sequence[int],
    words: Sequence[str],
    pauses: Sequence[bool],
    lemmas: Sequence[str] = (),
    grammar: Sequence[str] = (),
) -> Wording:
    """`sizes` counts the words of each passage. A word's lemma or grammar may be empty."""
    written = number_types(words)
    forms = written.merged(map(fold, written.names))

    def given_or_guessed(given: Sequence[str], guesses: list[str]) -> Types:
        if not any(given):
            return forms.merged(guesses)
        return number_types([name or guesses[form] for name, form in zip(given, forms.ids.tolist(), strict=True)])

    stems, endings = [form[:STEM_LETTERS] for form in forms.names], [f"-{form[-2:]}" for form in forms.names]
    return Wording(
        offsets(sizes),
        written,
        forms,
        given_or_guessed(lemmas, stems),
        given_or_guessed(grammar, endings),
        np.array(pauses, bool),
    )


class Grid:
    """A cell is one source word with one target word of the same passage."""

    def __init__(self, source: Wording, target: Wording) -> None:
        self.source, self.target = source, target
        heights, widths = np.diff(source.bounds), np.diff(target.bounds)
        widths = widths * ((heights * widths <= _MOST_CELLS) & (np.maximum(heights, widths) <= _MOST_WORDS))
        self.bounds = (source.bounds, target.bounds, offsets(heights * widths))
        passages = source.passages
        self._row_starts = offsets(widths[passages])[:-1] - target.bounds[passages]
        self.rows, self.columns = np.empty((2, self.bounds[2][-1]), np.int32)  # each cell's source and target word
        _name_cells(self.bounds, self.rows, self.columns)
        self.widths = widths

    def cells_of(self, passages: Ints) -> slice:
        """Of consecutive passages."""
        return slice(self.bounds[2][passages[0]], self.bounds[2][passages[-1] + 1])

    def cells(self, rows: Ints, columns: Ints) -> tuple[Ints, Flags]:
        """The cells of these pairs of words, and which pairs have one: the rest are in different passages."""
        passages = self.source.passages[rows]
        exists = (passages == self.target.passages[columns]) & (self.widths[passages] > 0)
        return (self._row_starts[rows] + columns)[exists], exists


@kernel
def _name_cells(bounds: tuple[Ints, Ints, Ints], rows: Ints, columns: Ints) -> None:
    for passage in range(len(bounds[2]) - 1):
        row, column = bounds[0][passage], bounds[1][passage]
        for cell in range(bounds[2][passage], bounds[2][passage + 1]):
            rows[cell], columns[cell] = row, column
            column += 1
            if column == bounds[1][passage + 1]:
                row, column = row + 1, bounds[1][passage]
