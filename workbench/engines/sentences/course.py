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
_SETTLED = 0.96  # the share of points that a pass leaves where they were


def anchored_band(pair: Pair, chosen: Sentences, corners: Ints) -> Band:
    source, target = pair.select(chosen)
    points = np.vstack([corners, _between(pair.anchors(chosen), corners)])
    points = points[np.lexsort(points.T[::-1])]
    widest = max(_SEARCH_CELLS // source.count // 2, _LEAST_SEARCH_RADIUS)
    return band.along_anchors(points, source.letters, target.letters, _ANCHOR_RADIUS, widest)


def settle(pair: Pair, chosen: Sentences, corners: Ints, known: Matching, progress: Progress) -> Path:
    """Align the chosen sentences through the corners. `known` holds beads of other sentences to learn from."""
    strip = anchored_band(pair, chosen, corners)
    points: set[tuple[int, int]] = set()
    for turn in range(_MOST_PASSES):
        done, next_done = (1 - 0.6**number for number in (turn, turn + 1))
        path = solve(pair.evidence(chosen, strip.through(corners)), progress.part(done, next_done))
        earlier, points = points, set(map(tuple, path.points.tolist()))
        if turn + 1 >= _FEWEST_PASSES and len(points & earlier) >= _SETTLED * len(points):
            break
        pair.learn_habits(chosen, path)
        pair.learn_words(known.with_beads(chosen, path.sizes, path.confidence))
        strip = band.along_path(_firm_points(path), PATH_RADIUS)
    return path


def _firm_points(path: Path) -> Ints:
    """Where the path has little support the band opens out, so that the next pass can leave it."""
    window = np.ones(5)
    nearby = np.convolve(np.tanh(path.support / 5), window)[2 : len(path.support) + 2]
    keep = np.append(nearby > 0.5, True)
    keep[::40] = True
    return path.points[keep]


def _between(points: Ints, corners: Ints) -> Ints:
    """The points that lie in the same stretch between corners on both sides."""
    ours, theirs = (np.searchsorted(corners[:, side], points[:, side], "right") for side in (0, 1))
    agreeing: Ints = points[ours == theirs]
    return agreeing
