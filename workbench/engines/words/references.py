"""What an already tagged translation in the same language suggests."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq

from workbench.engines.arrays import Floats, Ints, Pairs, ranges
from workbench.engines.words.tables import totals
from workbench.engines.words.wording import Grid, Types, Wording


class Reference(NamedTuple):
    """Its first passages answer to ours. Any further ones only teach words."""

    wording: Wording
    words: Ints  # with `lemmas`, which source lemma each word is tagged with; a word may have several or none
    lemmas: Sequence[str]
    phrases: Ints  # the words of one tagged phrase share a number


class Transfer(NamedTuple):
    """Tags carried over along runs of words that the two translations share."""

    cells: Floats  # the length of the run that gives this tag
    words: Floats  # the length of the run that each target word stands in
    tagged: Floats  # by target word, whether its twin in the reference has a tag at all


def renumbered(names: Sequence[str], types: Types) -> Ints:
    """The number that each name has among the types, or -1."""
    numbers = {name: number for number, name in enumerate(types.names)}
    return np.array([numbers.get(name, -1) for name in names], np.int64)


def word_list(reference: Reference, grid: Grid) -> Pairs:
    """Source lemmas with target forms. A phrase's tag goes mostly to the word that keeps the tag closest company."""
    forms = reference.wording.forms
    lemmas, own = renumbered(reference.lemmas, grid.source.lemmas) + 1, forms.ids[reference.words]
    _, pair = np.unique(lemmas * len(forms.names) + own, return_inverse=True)
    closeness = np.bincount(pair)[pair] / forms.frequencies[own]
    _, tag = np.unique(
        reference.phrases[reference.words] * (len(grid.source.lemmas.names) + 1) + lemmas, return_inverse=True
    )
    weights = closeness / np.bincount(tag, closeness)[tag]
    theirs = renumbered(forms.names, grid.target.forms)[own]
    known = (lemmas > 0) & (theirs >= 0)
    return Pairs(lemmas[known] - 1, theirs[known], weights[known])


def transfer(reference: Reference, grid: Grid) -> Transfer:
    source, target, other = grid.source, grid.target, reference.wording
    ours, theirs = (
        target.lemmas.ids.tolist(),
        (renumbered(other.lemmas.names, target.lemmas) % (1 << 30))[other.lemmas.ids].tolist(),
    )
    our_bounds, their_bounds = target.bounds.tolist(), other.bounds.tolist()
    runs = [
        (our_bounds[passage] + a, their_bounds[passage] + b, size)
        for passage in range(len(our_bounds) - 1)
        for a, b, size in LCSseq.editops(
            ours[our_bounds[passage] : our_bounds[passage + 1]],
            theirs[their_bounds[passage] : their_bounds[passage + 1]],
        ).as_matching_blocks()
    ]
    our_starts, their_starts, sizes = np.array(runs, np.int64).reshape(-1, 3).T
    columns = ranges(our_starts, sizes)
    lengths, twins = np.zeros(len(ours), np.float32), np.full(len(theirs), -1)
    lengths[columns], twins[ranges(their_starts, sizes)] = np.repeat(sizes, sizes), columns

    matched = twins[reference.words] >= 0
    columns, lemmas = twins[reference.words][matched], renumbered(reference.lemmas, source.lemmas)[matched]
    passages = target.passages[columns]
    heights = np.diff(source.bounds)[passages]
    rows = ranges(source.bounds[passages], heights)
    same = source.lemmas.ids[rows] == np.repeat(lemmas, heights)
    cells, _ = grid.cells(rows[same], np.repeat(columns, heights)[same])
    given = np.zeros(len(grid.rows), np.float32)
    given[cells] = lengths[grid.columns[cells]]
    return Transfer(given, lengths, np.minimum(totals(columns, np.ones(len(columns)), len(ours)), 1))
