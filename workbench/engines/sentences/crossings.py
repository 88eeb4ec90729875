"""Finds what a path in order cannot: neighbours that changed places, and passages that were moved."""

import numpy as np

from workbench.engines.arrays import Flags, Ints
from workbench.engines.band import Band
from workbench.engines.sentences.course import trace
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path
from workbench.model.progress import SILENT

# Crossings are rare, so they need more evidence than beads in order do.
_GAP_BONUS = 1.0
_LEAST_CONFIDENCE = 0.6
_LEAST_SUPPORT = 6.0
_FARTHEST_MOVE = 40  # counted in sentences without a partner
_MOVE_CELLS = 100_000  # spent on looking farther where those are few


def with_swaps(pair: Pair, free: Sentences, matching: Matching) -> Matching:
    """Try each bead of two and two sentences as two beads that cross."""
    ours, theirs = (beads[numbers] for beads, numbers in zip(matching.beads, free, strict=True))
    count = len(matching.confidence)
    square = (np.bincount(ours, minlength=count) == 2) & (np.bincount(theirs, minlength=count) == 2)
    rows, columns = free[0][square[ours]], free[1][square[theirs]].reshape(-1, 2)[:, ::-1].ravel()
    if not len(rows):
        return matching
    low = np.arange(len(rows)) // 2 * 2
    path = trace(pair, (rows, columns), Band(low, low + 2, len(rows)), SILENT, _GAP_BONUS)
    good = _convincing(path) & (path.beads.rows == 1) & (path.beads.columns == 1)
    squares = np.minimum(path.beads.row // 2, len(rows) // 2 - 1)
    return _adopt(matching, (rows, columns), path, good & (np.bincount(squares, good)[squares] == 2))


def with_moves(pair: Pair, free: Sentences, matching: Matching) -> Matching:
    """Align the sentences that have no partner with each other."""
    paired = matching.of_pairs
    rows, columns = (numbers[beads[numbers] < 0] for beads, numbers in zip(paired, free, strict=True))
    if not (len(rows) and len(columns)):
        return matching
    # How many pairs come before a sentence tells where it stands in the other text.
    our_place, their_place = (
        _pairs_before(beads)[numbers] for beads, numbers in zip(paired, (rows, columns), strict=True)
    )
    middle = np.searchsorted(their_place, our_place)
    reach = max(_FARTHEST_MOVE, _MOVE_CELLS // len(rows) // 2)
    strip = Band(np.maximum(middle - reach, 0), np.minimum(middle + reach, len(columns)), len(columns))
    path = trace(pair, (rows, columns), strip, SILENT, _GAP_BONUS)
    return _adopt(matching, (rows, columns), path, _convincing(path))


def _pairs_before(beads: Ints) -> Ints:
    return np.cumsum((beads >= 0) & (np.diff(beads, prepend=-1) != 0))


def _convincing(path: Path) -> Flags:
    return path.two_sided & (path.confidence > _LEAST_CONFIDENCE) & (path.support > _LEAST_SUPPORT)


def _adopt(matching: Matching, chosen: Sentences, path: Path, wanted: Flags) -> Matching:
    rows, columns = (numbers[np.repeat(wanted, sizes)] for numbers, sizes in zip(chosen, path.sizes, strict=True))
    # The path did not weigh these beads against the ones in order, so they stay open to doubt.
    confidence = path.confidence[wanted] * np.tanh(path.support[wanted] / (3 * _LEAST_SUPPORT))
    return matching.with_beads((rows, columns), (path.beads.rows[wanted], path.beads.columns[wanted]), confidence)
