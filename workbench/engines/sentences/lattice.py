"""Every way through a band as a graph, with the probability of each step and the best way."""

from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, kernel, offsets
from workbench.engines.band import Band
from workbench.engines.sentences.runs import LONGEST_RUN, Beads

_LONGEST_BOTH = 3  # a bead has no more sentences than this on its shorter side
_LARGEST_BEAD = 9
_WILDEST_RATIO = 2.6  # of a merged bead's two lengths
_LENGTH_SLACK = 40


@dataclass(frozen=True)
class Lattice:
    """A point (i, j) lies after i source and j target sentences. A step leads from point to point.

    Each point has three vertices: inside a source gap, inside a target gap, and outside both.
    """

    steps: Beads  # in the order of their starting points; one side is empty where a sentence is left out
    start: Ints
    end: Ints
    points: int

    def posteriors(self, scores: Floats, opening: Floats) -> tuple[Floats, Floats, float]:
        """The probability of each step; by kind, how many gaps are expected to open; and all paths' log-weight."""
        return _posteriors(self.start, self.end, self._kinds, scores, opening, self.points)

    def best_path(self, scores: Floats) -> Ints:
        return _best_path(self.start, self.end, scores, self.points)

    @property
    def two_sided(self) -> Flags:
        return (self.steps.rows > 0) & (self.steps.columns > 0)

    @property
    def _kinds(self) -> Ints:
        """0 for a bead, 1 for a source sentence left out, and 2 for a target sentence."""
        return ((self.steps.columns == 0) + 2 * (self.steps.rows == 0)).astype(np.int8)


def build(band: Band, source_letters: Floats, target_letters: Floats) -> Lattice:
    """The two arrays hold running totals of the texts' lengths, on one scale."""
    first, last = np.append(0, band.low), np.append(band.high, band.columns)
    last = np.maximum(last, np.append(first[1:], 0))
    points = offsets(last - first + 1)
    shape = (band.low, band.high, first, last, points, source_letters, target_letters)
    count = _list_steps(*shape, np.empty((6, 0), np.int32))
    steps = np.empty((6, count), np.int32)
    _list_steps(*shape, steps)
    return Lattice(Beads(*steps[:4]), steps[4], steps[5], int(points[-1]))


@kernel
def _list_steps(
    low: Ints, high: Ints, first: Ints, last: Ints, points: Ints, source: Floats, target: Floats, steps: Ints
) -> int:
    """Count the steps, and write them if `steps` has room."""
    count = 0
    for i in range(len(first)):
        for j in range(first[i], last[i] + 1):
            for rows in range(min(LONGEST_RUN, len(low) - i) + 1):
                if j < first[i + rows]:
                    break
                most = last[i] - j if rows == 0 else high[i] - j
                most = min(most, 1 if rows == 0 else LONGEST_RUN if rows <= _LONGEST_BOTH else _LONGEST_BOTH)
                for columns in range(0 if rows == 1 else 1, max(min(most, _LARGEST_BEAD - rows), 0) + 1):
                    if rows + columns > 2:
                        ours = source[i + rows] - source[i] + _LENGTH_SLACK
                        theirs = target[j + columns] - target[j] + _LENGTH_SLACK
                        if max(ours, theirs) > min(ours, theirs) * _WILDEST_RATIO:
                            continue
                    if steps.shape[1]:
                        steps[0, count], steps[1, count], steps[2, count], steps[3, count] = i, j, rows, columns
                        steps[4, count] = points[i] + j - first[i]
                        steps[5, count] = points[i + rows] + j + columns - first[i + rows]
                    count += 1
    return count


@kernel
def _add(a: float, b: float) -> float:
    if a < b:
        a, b = b, a
    return a if b < a - 20 else a + np.log1p(np.exp(b - a))


@kernel
def _posteriors(
    start: Ints, end: Ints, kinds: Ints, scores: Floats, opening: Floats, points: int
) -> tuple[Floats, Floats, float]:
    """Forward-backward. Column 0 of the tables sums over however a point was reached; 1 and 2 are its gaps."""
    forward, backward = np.full((points, 3), -1e30), np.full((points, 3), -1e30)
    forward[0, 0] = backward[-1, 0] = 0
    for step in range(len(start)):
        kind, reached = kinds[step], forward[start[step], 0]
        if kind:
            reached = _add(reached + opening[kind], forward[start[step], kind])
            forward[end[step], kind] = reached + scores[step]
        forward[end[step], 0] = _add(forward[end[step], 0], reached + scores[step])
    total = forward[-1, 0]
    taken, opened = np.zeros(len(start), np.float32), np.zeros(3)
    for step in range(len(start) - 1, -1, -1):
        kind, ahead = kinds[step], backward[end[step], 0] + scores[step]
        if kind:
            ahead = _add(backward[end[step], 0], backward[end[step], kind]) + scores[step]
            backward[start[step], kind] = ahead
            taken[step] = np.exp(forward[start[step], kind] + ahead - total)
            ahead += opening[kind]
        backward[start[step], 0] = _add(backward[start[step], 0], ahead)
        log_share = forward[start[step], 0] + ahead - total
        if log_share > -25:
            taken[step] += np.exp(log_share)
            opened[kind] += np.exp(log_share)
    return taken, opened, total


@kernel
def _best_path(start: Ints, end: Ints, scores: Floats, points: int) -> Ints:
    best, came_by = np.full(points, -1e30), np.zeros(points, np.int64)
    best[0] = 0
    for step in range(len(start)):
        if best[start[step]] + scores[step] > best[end[step]]:
            best[end[step]], came_by[end[step]] = best[start[step]] + scores[step], step
    path, length, point = np.empty(len(start), np.int64), 0, points - 1
    while point:
        path[length] = came_by[point]
        point = start[came_by[point]]
        length += 1
    return path[:length][::-1].copy()
