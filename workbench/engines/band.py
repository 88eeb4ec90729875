"""The pairs of sentences, or of words, that are worth comparing: a strip along the likely course of an alignment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.engines.arrays import Floats, Ints, offsets


@dataclass(frozen=True)
class Band:
    """Sentence i may pair with those from low[i] up to high[i]. Bounds that fall cannot be transposed."""

    low: Ints
    high: Ints
    columns: int

    @cached_property
    def bounds(self) -> Ints:
        """Where each row begins in an array with a value for each cell."""
        return offsets(self.widths)

    @property
    def widths(self) -> Ints:
        return self.high - self.low

    @cached_property
    def transposed(self) -> "Band":
        columns = np.arange(self.columns)
        low, high = (np.searchsorted(bound, columns, "right") for bound in (self.high, self.low))
        return Band(low, high, len(self.low))

    def cell(self, rows: Ints, columns: Ints) -> Ints:
        return self.bounds[rows] + columns - self.low[rows]

    def through(self, corners: Ints) -> "Band":
        """Without the pairs that straddle a corner: a point (i, j) between sentences that every path must pass."""
        rows = len(self.low)
        fence = np.vstack([[0, 0], corners, [rows, self.columns]])
        zone = np.searchsorted(fence[1:-1, 0], np.arange(rows), "right")
        least, most = fence[zone, 1], fence[zone + 1, 1]
        return Band(np.clip(self.low, least, most), np.clip(self.high, least, most), self.columns)


def along_anchors(points: Ints, source_letters: Floats, target_letters: Floats, radius: int, widest: int) -> Band:
    """From point to point in proportion to the letters, and the wider the farther apart they are."""
    rows, columns = len(source_letters) - 1, len(target_letters) - 1
    points = np.vstack([[0, 0], points, [rows, columns]])
    expected = np.interp(source_letters, source_letters[points[:, 0]], target_letters[points[:, 1]])
    middle = np.searchsorted(target_letters, expected)
    after = np.searchsorted(points[:, 0], np.arange(rows), "right")
    low = np.maximum(points[after - 1, 1], middle[:-1] - widest)
    high = np.minimum(points[after, 1], middle[1:] + widest)
    return _widened(low, high, radius, columns)


def along_path(points: Ints, radius: int) -> Band:
    """`points` run from (0, 0) to the ends of both texts."""
    rows, columns = points[-1]
    after = np.searchsorted(points[:, 0], np.arange(rows), "right")
    return _widened(points[after - 1, 1], points[after, 1], radius, int(columns))


def _widened(low: Ints, high: Ints, radius: int, columns: int) -> Band:
    """By half the radius across and half down, so that the band is as roomy where it is steep as where it is flat."""
    rows, half = np.arange(len(low)), radius // 2
    low = low[np.maximum(rows - half, 0)] - (radius - half)
    high = high[np.minimum(rows + half, len(rows) - 1)] + (radius - half)
    return Band(np.maximum(low, 0), np.minimum(high, columns), columns)
