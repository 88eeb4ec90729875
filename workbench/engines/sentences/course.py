"""Finds the course of an alignment from anchors, then aligns and learns by turns."""

import numpy as np

from workbench.engines.arrays import Ints
from workbench.engines.sentences import band
from workbench.engines.sentences.band import Band
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path, solve
from workbench.model.progress import Progress

_ANCHOR_RADIUS = 8
PATH_RADIUS = 6
_SEARCH_CELLS = 400_000  # spent on the stretches between distant anchors
_LEAST_SEARCH_RADIUS = 20
_FEWEST_PASSES, _MOST_PASSES = 3, 7
_FIRST_GAP_BONUS = -2.0  # before any words are known, their silence is no reason to leave a sentence out
_FIRM = 0.1
_MOSTLY_FIRM = 0.85  # short of this share of beads, the learnt words are used to find anchors afresh
_LONGEST_LOOSE = 30
_SETTLED = 0.96  # the share of points that a pass leaves where they were


def settle(pair: Pair, chosen: Sentences, corners: Ints, known: Matching, progress: Progress) -> Path:
    """Align the chosen sentences through the corners. `known` holds beads of other sentences to learn from."""
    chain = pair.anchors(chosen)
    pair.expect_ratio(chain.ratio)
    strip = _anchored_band(pair, chosen, chain.points, corners)
    points: set[tuple[int, int]] = set()
    for turn in range(_MOST_PASSES):
        done, next_done = (1 - 0.6**number for number in (turn, turn + 1))
        evidence = pair.evidence(chosen, strip.through(corners))
        path = solve(evidence, progress.part(done, next_done), 0 if turn or evidence.meaning else _FIRST_GAP_BONUS)
        earlier, points = points, set(map(tuple, path.points.tolist()))
        if turn + 1 >= _FEWEST_PASSES and len(points & earlier) >= _SETTLED * len(points):
            break
        pair.learn_habits(chosen, path)
        pair.learn_words(known.with_beads(chosen, path.sizes, path.confidence))
        firm = path.firmness > _FIRM
        if turn % 2 and firm.mean() < _MOSTLY_FIRM:
            strip = _anchored_band(pair, chosen, pair.anchors(chosen).points, corners)
        else:
            # Where the path has little support the band opens out, so that the next pass can leave it.
            firm[::_LONGEST_LOOSE] = True
            strip = band.along_path(path.points[np.append(firm, True)], PATH_RADIUS)
    return path


def _anchored_band(pair: Pair, chosen: Sentences, anchors: Ints, corners: Ints) -> Band:
    source, target = pair.select(chosen)
    points = np.vstack([corners, _between(anchors, corners)])
    points = points[np.lexsort(points.T[::-1])]
    widest = max(_SEARCH_CELLS // source.count // 2, _LEAST_SEARCH_RADIUS)
    return band.along_anchors(points, source.letters, target.letters, _ANCHOR_RADIUS, widest)


def _between(points: Ints, corners: Ints) -> Ints:
    """The points that lie in the same stretch between corners on both sides."""
    ours, theirs = (np.searchsorted(corners[:, side], points[:, side], "right") for side in (0, 1))
    return points[ours == theirs]
