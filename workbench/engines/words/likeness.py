"""How alike an encoder finds the two words of each cell: evidence for texts too short to learn from."""

from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from workbench.engines.arrays import Floats, unit_rows
from workbench.engines.words.tables import totals
from workbench.engines.words.wording import Grid

_SHARPNESS = 14.0  # log-odds per unit of cosine
_HEEDED = 0.85  # the share of words for which the encoder's opinion is taken to mean anything


class Likeness(NamedTuple):
    """By cell. All zero, and the bias one, where the encoder has not read the words."""

    cosines: Floats
    of_row: Floats  # the cell's share of its source word's liking
    of_column: Floats
    bias: Floats


def likeness(grid: Grid, vectors: tuple[Floats, Floats] | None) -> Likeness:
    """`vectors` have a row for each of the first words of the source, and of the target, up to the end of a passage."""
    if vectors is None:
        nothing = np.zeros(len(grid.rows), np.float32)
        return Likeness(nothing, nothing, nothing, np.ones_like(nothing))
    ours, theirs = (unit_rows(unit_rows(each) - unit_rows(each).mean(axis=0)) for each in vectors)
    rows, columns, cells = (each.tolist() for each in grid.bounds)
    cosines, read = np.zeros(len(grid.rows), np.float32), grid.rows < len(ours)
    with threadpool_limits(1, "blas"):
        for passage in range(len(cells) - 1):
            if rows[passage] < len(ours) and cells[passage] < cells[passage + 1]:
                alike = ours[rows[passage] : rows[passage + 1]] @ theirs[columns[passage] : columns[passage + 1]].T
                cosines[cells[passage] : cells[passage + 1]] = alike.ravel()
    liking = np.exp(np.float32(_SHARPNESS) * cosines)
    of_row, of_column = (liking / totals(words, liking, 0)[words] * read for words in (grid.rows, grid.columns))
    sizes = np.diff(grid.bounds[2]).astype(np.float32)[grid.source.passages[grid.rows]]
    bias = np.where(read, 1 - _HEEDED + _HEEDED * np.sqrt(of_row * of_column * sizes), 1).astype(np.float32)
    return Likeness(cosines, of_row, of_column, bias)
