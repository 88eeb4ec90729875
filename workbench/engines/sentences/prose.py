"""One text as the aligner sees it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import regex

from workbench.engines.arrays import Flags, Floats, Ints
from workbench.engines.stems import Stems, stem_sentences
from workbench.model.records import Segment


class Ending(IntEnum):
    OPEN = 0
    PAUSE = 1
    STOP = 2
    QUESTION = 3


_ENDINGS = {
    **dict.fromkeys(".!…。！׃։።।॥", Ending.STOP),
    **dict.fromkeys("?？؟\u037e", Ending.QUESTION),
    **dict.fromkeys(";:\u00b7\u0387；：", Ending.PAUSE),
}
_CLOSERS = " \"'’”“»«›)]}>"
_GREEK = regex.compile(r"\p{Greek}[^\p{L}]*$", regex.REVERSE)
_FIRST_LETTER = regex.compile(r"\p{L}")


@dataclass(frozen=True)
class Prose:
    """Each array has an entry for each sentence."""

    stems: Stems
    numbers: Ints  # its place in the whole text
    lengths: Floats  # in letters
    endings: Ints
    runs_on: Flags  # it has no stop, and the next sentence begins in lower case
    ends_paragraph: Ints
    leaning: Floats  # log-odds towards having no partner, from what else is known
    units: Ints  # the number of its citation if the other text has that too, or else -1

    @property
    def count(self) -> int:
        return len(self.lengths)

    @cached_property
    def letters(self) -> Floats:
        """The running total, from 0."""
        return np.append(0, self.lengths.cumsum())

    def select(self, sentences: Ints) -> "Prose":
        arrays = (self.numbers, self.lengths, self.endings, self.runs_on, self.ends_paragraph, self.leaning, self.units)
        return Prose(self.stems.select(sentences), *(array[sentences] for array in arrays))  # type: ignore[arg-type]


def read_prose(segments: Sequence[Segment], units: Ints) -> Prose:
    contents = [segment.content for segment in segments]
    lengths = np.array([len(text) - text.count(" ") + 1 for text in contents], float)
    endings = np.array([_ending(text) for text in contents], np.int64)
    lower = np.array([bool((first := _FIRST_LETTER.search(text)) and first[0].islower()) for text in contents])
    runs_on = np.append(lower[1:], False) & (endings == Ending.OPEN)
    ends_paragraph = np.array([segment.starts_paragraph for segment in segments[1:]] + [True], np.int64)
    return Prose(
        stem_sentences(contents),
        np.arange(len(contents)),
        lengths,
        endings,
        runs_on,
        ends_paragraph,
        np.zeros(len(contents)),
        units,
    )


def _ending(content: str) -> Ending:
    mark = content.rstrip(_CLOSERS)[-1:]
    if mark == ";" and _GREEK.search(content[-12:]):
        return Ending.QUESTION
    return _ENDINGS.get(mark, Ending.OPEN)
