"""How alike an encoder finds the two words of each cell: evidence for texts too short to learn from."""

from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from workbench.engines.arrays import Floats, Ints, unit_rows
from workbench.engines.words.tables import totals
from workbench.engines.words.wording import Grid

_SHARPNESS = 14.0  # log-odds per unit of cosine
_HEEDED = 0.85  # the share of words for which the encoder's opinion is taken to mean anything
_FOLDS = 5
_SURE = 0.5  # the weight from which a link teaches
_RIDGE, _KEPT = 2.0, 0.5  # where the links say little, a vector is taken to resemble its translation's so far


class Likeness(NamedTuple):
    """By cell. All zero where the encoder has not read the words."""

    cosines: Floats
    of_row: Floats  # the cell's share of its source word's liking
    of_column: Floats
    mutual: Floats

    def bias(self, grid: Grid) -> Floats:
        """What each cell's odds are to be multiplied by."""
        sizes = np.diff(grid.bounds[2]).astype(np.float32)[grid.source.passages[grid.rows]]
        return np.where(self.mutual > 0, 1 - _HEEDED + _HEEDED * self.mutual * np.sqrt(sizes), 1).astype(np.float32)


def likeness(grid: Grid, vectors: tuple[Floats, Floats]) -> Likeness:
    """`vectors` have a row for each of the first words of the source, and of the target, up to the end of a passage."""
    ours, theirs = map(_centred, vectors)
    rows, columns, cells = (each.tolist() for each in grid.bounds)
    cosines, read = np.zeros(len(grid.rows), np.float32), grid.rows < len(ours)
    with threadpool_limits(1, "blas"):
        for passage in range(len(cells) - 1):
            if rows[passage] < len(ours) and cells[passage] < cells[passage + 1]:
                alike = ours[rows[passage] : rows[passage + 1]] @ theirs[columns[passage] : columns[passage + 1]].T
                cosines[cells[passage] : cells[passage + 1]] = alike.ravel()
    liking = np.exp(np.float32(_SHARPNESS) * cosines)
    of_row, of_column = (liking / totals(words, liking, 0)[words] * read for words in (grid.rows, grid.columns))
    return Likeness(cosines, of_row, of_column, np.sqrt(of_row * of_column))


def attuned(grid: Grid, vectors: tuple[Floats, Floats], weights: Floats) -> tuple[Floats, Floats]:
    """An encoder knows an ancient language poorly. A first linking shows how to draw each side towards the other."""
    ours, theirs = map(_centred, vectors)
    cells = np.flatnonzero((weights > _SURE) & (grid.rows < len(ours)))
    rows, columns = grid.rows[cells], grid.columns[cells]
    with threadpool_limits(1, "blas"):
        return (
            _drawn(ours, grid.source.passages[: len(ours)], rows, theirs[columns]),
            _drawn(theirs, grid.target.passages[: len(theirs)], columns, ours[rows]),
        )


def _centred(vectors: Floats) -> Floats:
    units = unit_rows(vectors)
    return unit_rows(units - units.mean(axis=0))


def _drawn(vectors: Floats, passages: Ints, linked: Ints, partners: Floats) -> Floats:
    """Halfway to the partner that a ridge regression predicts. No passage is judged by its own links."""
    folds, predicted = passages % _FOLDS, _KEPT * vectors
    known, wanted = vectors[linked], partners - predicted[linked]
    lessons = [
        (known[own].T @ known[own], known[own].T @ wanted[own]) for own in np.equal.outer(range(_FOLDS), folds[linked])
    ]
    squares, products = np.sum(lessons, axis=0)
    squares += np.diag(np.full(len(squares), _RIDGE, np.float32))
    for fold, (square, product) in enumerate(lessons):
        predicted[folds == fold] += vectors[folds == fold] @ np.linalg.solve(squares - square, products - product)
    return vectors + unit_rows(predicted)
