"""Spends the language model's time, which is most of the cost, on the stretches where the alignment is unsure."""

import numpy as np

from workbench.engines import band
from workbench.engines.arrays import Flags, Ints, offsets
from workbench.engines.encoder import Encoder
from workbench.engines.sentences.course import PATH_RADIUS, trace
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path
from workbench.model.progress import Progress

_SURE_POINT = 0.97
_WORTH_READING = 0.08  # beads expected to be wrong in a stretch
_LONGEST_STRETCH = 30  # beads


def resolve_doubt(
    pair: Pair,
    chosen: Sentences,
    corners: Ints,
    path: Path,
    matching: Matching,
    encoder: Encoder,
    budget: float,
    progress: Progress,
) -> Matching:
    """Align again, with the model, the stretches of `path` that promise most for the `budget` of letters."""
    stretch = _stretches(path, corners)
    doubtful = _most_doubtful(pair, chosen, path, stretch, budget)
    rows, columns = (numbers[np.repeat(doubtful, sizes)] for numbers, sizes in zip(chosen, path.sizes, strict=True))
    if not (len(rows) and len(columns)):
        return matching
    pair.read(encoder, (rows, columns), progress.part(0, 0.95))
    points = np.column_stack([offsets(sizes[doubtful]) for sizes in path.sizes])
    borders = points[1:-1][np.diff(stretch[doubtful]) > 0]
    again = trace(pair, (rows, columns), band.along_path(points, PATH_RADIUS).through(borders), progress.part(0.95, 1))
    return matching.with_beads((rows, columns), again.sizes, again.tempered_confidence)


def _stretches(path: Path, corners: Ints) -> Ints:
    """A number for each bead. A new stretch begins at each point that is beyond doubt."""
    # A sentence that was left out may belong to either neighbour, however sure the words alone are.
    between_pairs = path.two_sided & np.append(True, path.two_sided[:-1])
    begins = (path.certainty > _SURE_POINT) & between_pairs
    begins |= (np.arange(len(begins)) - np.maximum.accumulate(np.arange(len(begins)) * begins)) % _LONGEST_STRETCH == 0
    begins[np.searchsorted(path.points[:-1].sum(axis=1), corners.sum(axis=1)).clip(None, len(begins) - 1)] = True
    return begins.cumsum() - 1


def _most_doubtful(pair: Pair, chosen: Sentences, path: Path, stretch: Ints, budget: float) -> Flags:
    source, target = pair.select(chosen)
    letters = np.bincount(stretch, np.diff(source.letters[path.points[:, 0]] + target.letters[path.points[:, 1]]))
    errors = np.bincount(stretch, 1 - path.tempered_confidence * np.where(path.two_sided, 1, 0.8))
    has_both = (np.bincount(stretch, path.sizes[0]) > 0) & (np.bincount(stretch, path.sizes[1]) > 0)
    (candidates,) = np.nonzero((errors > _WORTH_READING) & has_both)
    candidates = candidates[np.argsort(letters[candidates] / errors[candidates], kind="stable")]
    return np.isin(stretch, candidates[letters[candidates].cumsum() <= budget])
