"""Numbers the pairs of word types that meet in aligned passages, so that counting them needs no hashing.

A cell is one source word with one target word of the same passage. A passage's cells lie source word by source word.
"""

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel


def number_pairs(ours: Ints, theirs: Ints, bounds: tuple[Ints, Ints, Ints], their_types: int) -> tuple[Ints, Ints]:
    """A slot for each cell, and for each slot its key: our type times `their_types`, plus theirs.

    `bounds` say where each passage's source words, target words and cells begin. One with no cells is skipped.
    """
    passages = np.repeat(np.arange(len(bounds[0]) - 1), np.diff(bounds[0]))
    return _number_pairs(ours, theirs, np.argsort(ours, kind="stable"), passages, bounds, their_types)


def spread(keys: Ints, values: Floats, wanted: Ints) -> Floats:
    """The value for each wanted key, or zero."""
    order = np.argsort(keys)
    keys, values = np.append(keys[order], np.iinfo(np.int64).max), np.append(values[order], 0)
    found = np.searchsorted(keys, wanted)
    return np.where(keys[found] == wanted, values[found], 0).astype(np.float32)


@kernel
def _number_pairs(
    ours: Ints, theirs: Ints, by_type: Ints, passages: Ints, bounds: tuple[Ints, Ints, Ints], their_types: int
) -> tuple[Ints, Ints]:
    our_bounds, their_bounds, pair_bounds = bounds
    slots = np.empty(pair_bounds[-1], np.int32)
    keys = np.empty(pair_bounds[-1], np.int64)
    slot_of_type = np.full(their_types, -1)
    used = first_slot = 0
    previous = -1
    for word in by_type:
        if ours[word] != previous:
            previous, first_slot = ours[word], used
        passage = passages[word]
        if pair_bounds[passage] == pair_bounds[passage + 1]:
            continue
        others = theirs[their_bounds[passage] : their_bounds[passage + 1]]
        row = pair_bounds[passage] + (word - our_bounds[passage]) * len(others)
        for column, other in enumerate(others):
            if slot_of_type[other] < first_slot:
                slot_of_type[other] = used
                keys[used] = previous * their_types + other
                used += 1
            slots[row + column] = slot_of_type[other]
    return slots, keys[:used].copy()
