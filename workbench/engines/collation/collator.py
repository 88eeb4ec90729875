"""Collates the folded words of several witnesses. Each keeps its own order, and theirs does not matter."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from workbench.engines.arrays import Ints, code_points, offsets
from workbench.engines.collation.divisions import join_divided
from workbench.engines.collation.profile import ALPHABET, GAP, LONGEST_WORD, Spelling, place_words
from workbench.model.progress import SILENT, Progress

Pin = Sequence[range]  # for each witness, the words of a column that must stay as it is


def collate(witnesses: Sequence[Sequence[str]], pins: Sequence[Pin] = (), progress: Progress = SILENT) -> Ints:
    """Fences: before each column and after the last, how many words of each witness have gone by."""
    types = sorted({word for words in witnesses for word in words})
    numbers = {word: number for number, word in enumerate(types)}
    codes = code_points("".join(word[:LONGEST_WORD] for word in types))
    letters = np.unique(codes, return_inverse=True)[1] % ALPHABET
    spelling = Spelling(letters, offsets([min(len(word), LONGEST_WORD) for word in types]))
    texts = [tuple(map(numbers.__getitem__, words)) for words in witnesses]

    starts = np.array([[0] * len(texts), *([cell.stop for cell in pin] for pin in pins)])
    ends = np.array([*([cell.start for cell in pin] for pin in pins), list(map(len, texts))])
    stretches, total = [], max(ends[-1].sum(), 1)
    for start, end in zip(starts, ends, strict=True):
        share = progress.part(start.sum() / total, end.sum() / total)
        fences = _collate_stretch(
            [text[first:last] for text, first, last in zip(texts, start, end, strict=True)], spelling, share
        )
        stretches.append(join_divided(fences + start, witnesses))
    return np.vstack(stretches)


def _collate_stretch(texts: Sequence[tuple[int, ...]], spelling: Spelling, progress: Progress) -> Ints:
    """Witness by witness from the most typical on, and then each once more against all the others."""
    distinct = _most_typical_first(set(texts))
    turns = [*range(len(distinct)), *(range(len(distinct)) if len(distinct) > 2 else ())]
    table = np.empty((0, len(distinct)), np.int64)
    for done, number in enumerate(turns):
        progress.step("Collating", done / len(turns))
        table[:, number] = GAP
        table, words = table[(table != GAP).any(axis=1)], np.array(distinct[number], np.int64)
        columns, places = place_words(table, words, spelling)
        table = np.vstack([table, np.full(len(distinct), GAP)])[columns]
        table[:, number] = np.append(words, GAP)[places]
    filled = table[:, [distinct.index(text) for text in texts]] != GAP
    return np.vstack([np.zeros(len(texts), np.int64), filled.cumsum(axis=0)])


def _most_typical_first(texts: set[tuple[int, ...]]) -> list[tuple[int, ...]]:
    bigrams = {text: set(pairwise(text)) for text in texts}
    shared = Counter(bigram for own in bigrams.values() for bigram in own)
    return sorted(texts, key=lambda text: (-sum(shared[bigram] - 1 for bigram in bigrams[text]), text))
