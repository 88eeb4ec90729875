"""Finds the course of an alignment from anchors, then aligns and learns by turns."""

import numpy as np

from workbench.engines import band
from workbench.engines.arrays import Ints
from workbench.engines.band import Band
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
FIRM = 0.1
_LONGEST_LOOSE = 30  # beads without support; past that, the learnt words are used to find anchors afresh
_WINDOW_CELLS, _WINDOW_OVERLAP = 120_000, 120
_SETTLED = 0.96  # the share of points that a pass leaves where they were


def settle(pair: Pair, chosen: Sentences, corners: Ints, known: Matching, progress: Progress) -> Path:
    """Align the chosen sentences through the corners. `known` holds beads of other sentences to learn from."""
    chain = pair.anchors(chosen)
    pair.expect_ratio(chain.ratio)
    strip = _anchored_band(pair, chosen, chain.points, corners)
    points: set[tuple[int, int]] = set()
    for turn in range(_MOST_PASSES):
        done, next_done = (1 - 0.6**number for number in (turn, turn + 1))
        gap_bonus = 0 if turn or pair.has_read(chosen) else _FIRST_GAP_BONUS
        path = trace(pair, chosen, strip.through(corners), progress.part(done, next_done), gap_bonus)
        earlier, points = points, set(map(tuple, path.points.tolist()))
        firm = path.firmness > FIRM
        lost = np.diff(np.flatnonzero(firm), prepend=0, append=len(firm)).max() > _LONGEST_LOOSE
        if turn + 1 >= _FEWEST_PASSES + 2 * lost and len(points & earlier) >= _SETTLED * len(points):
            break
        pair.learn_habits(chosen, path)
        pair.learn_words(known.with_beads(chosen, path.sizes, path.confidence))
        if lost and turn % 2:
            strip = _anchored_band(pair, chosen, pair.anchors(chosen).points, corners)
        else:
            # Where the path has little support the band opens out, so that the next pass can leave it.
            firm[::_LONGEST_LOOSE] = True
            strip = band.along_path(path.points[np.append(firm, True)], PATH_RADIUS)
    return path


def trace(pair: Pair, chosen: Sentences, strip: Band, progress: Progress, gap_bonus: float = 0.0) -> Path:
    """The best path through a band, found a window at a time so that memory does not grow with the text."""
    rows, columns = chosen
    parts: list[Path] = []
    row = column = 0
    while True:
        filled = int(np.searchsorted(strip.bounds, strip.bounds[row] + _WINDOW_CELLS))
        end = min(max(filled, row + 3 * _WINDOW_OVERLAP), len(rows))
        edge = strip.columns if end == len(rows) else max(int(strip.high[end - 1]), column)
        low, high = (np.maximum(bound[row:end] - column, 0) for bound in (strip.low, strip.high))
        evidence = pair.evidence((rows[row:end], columns[column:edge]), Band(low, high, edge - column))
        path = solve(evidence, progress.part(row / len(rows), end / len(rows)), gap_bonus)
        if end == len(rows):
            return Path.joined([*parts, path])
        # The window's far corner is arbitrary, so the path that leads up to it is not kept.
        parts.append(path.head(int(np.searchsorted(path.beads.row, end - row - _WINDOW_OVERLAP))))
        row, column = (np.array([row, column]) + parts[-1].points[-1]).tolist()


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
