"""The pipeline of Craig et al.: every run of sentences is embedded, and the runs are paired as Vecalign pairs them."""

from collections.abc import Sequence

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.band import Band, along_path
from workbench.engines.encoder import Encoder
from workbench.engines.sentences.aligner import corners_of
from workbench.engines.sentences.beads import Alignment, Bead
from workbench.engines.sentences.lattice import Lattice, build
from workbench.engines.sentences.runs import Beads
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Segment

_LONGEST_RUN = 4
_LARGEST_BEAD = _LONGEST_RUN + 1  # sentences of both sides
# As in Vecalign.
_NORM_SAMPLES, _COST_SAMPLES, _DELETION_PERCENTILE = 100, 20_000, 20
_SEARCHED_WHOLE = 300 * 300  # pairs of sentences
_RADIUS = 10


def align_runs(
    source: Sequence[Segment],
    target: Sequence[Segment],
    fixed: Sequence[Bead],
    encoder: Encoder,
    progress: Progress = SILENT,
) -> Alignment:
    """Beads for every sentence outside the fixed ones. The method gives no confidence."""
    rows = np.setdiff1d(np.arange(len(source)), [i for bead in fixed for i in bead.source])
    columns = np.setdiff1d(np.arange(len(target)), [j for bead in fixed for j in bead.target])
    if not (len(rows) and len(columns)):
        return Alignment([Bead((i,), ()) for i in rows.tolist()] + [Bead((), (j,)) for j in columns.tolist()])
    ours = _run_vectors([source[i].content for i in rows], encoder, progress.part(0, 0.48))
    theirs = _run_vectors([target[j].content for j in columns], encoder, progress.part(0.48, 0.96))
    progress.step("Pairing the runs", 0.96)
    path = _best_path(ours, theirs, _band(ours, theirs).through(corners_of(fixed, (rows, columns))))
    return Alignment(
        [
            Bead(tuple(rows[i : i + height].tolist()), tuple(columns[j : j + width].tolist()))
            for i, j, height, width in zip(*path, strict=True)
        ]
    )


def _run_vectors(sentences: Sequence[str], encoder: Encoder, progress: Progress) -> Floats:
    """By the run's length less one, then by its first sentence."""
    starts = range(len(sentences))
    runs = [" ".join(sentences[at : at + length]) for length in range(1, _LONGEST_RUN + 1) for at in starts]
    return _unit(encoder.sentence_vectors(runs, progress)).reshape(_LONGEST_RUN, len(sentences), -1)


def _unit(vectors: Floats) -> Floats:
    return (vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9)).astype(np.float32)


def _band(ours: Floats, theirs: Floats) -> Band:
    """Everything, or else a strip along the path through both texts at half their length."""
    rows, columns = ours.shape[1], theirs.shape[1]
    if rows * columns <= _SEARCHED_WHOLE:
        return Band(np.zeros(rows, np.int64), np.full(rows, columns), columns)
    coarse = _halved(ours), _halved(theirs)
    path = _best_path(*coarse, _band(*coarse))
    points = np.minimum(2 * np.column_stack([path.row, path.column]), [rows, columns])
    return along_path(np.vstack([points, [rows, columns]]), _RADIUS)


def _halved(vectors: Floats) -> Floats:
    pairs = np.add.reduceat(vectors[0], np.arange(0, vectors.shape[1], 2))
    return _unit(pairs - pairs.mean(axis=0))[np.newaxis]


def _best_path(ours: Floats, theirs: Floats, band: Band) -> Beads:
    random = np.random.default_rng(0)
    rows, columns = ours.shape[1], theirs.shape[1]
    sides = (ours, theirs, _usual_distance(ours, theirs, random), _usual_distance(theirs, ours, random))
    ones = np.ones(_COST_SAMPLES, np.int32)
    row, column = (random.integers(count, size=_COST_SAMPLES, dtype=np.int32) for count in (rows, columns))
    deletion = float(np.percentile(_costs(*sides, row, column, ones, ones, 0.0), _DELETION_PERCENTILE))

    whole = build(band, np.zeros(rows + 1), np.zeros(columns + 1))  # the method does not look at lengths
    sizes = whole.steps.rows, whole.steps.columns
    allowed = (np.maximum(*sizes) <= len(ours)) & (sizes[0] + sizes[1] <= _LARGEST_BEAD)
    lattice = Lattice(whole.steps.pick(allowed), whole.start[allowed], whole.end[allowed], whole.points)
    return lattice.steps.pick(lattice.best_path(-_costs(*sides, *lattice.steps, deletion)))


def _usual_distance(vectors: Floats, others: Floats, random: np.random.Generator) -> Floats:
    """Of each run from random runs of the other text."""
    pool = others.reshape(-1, others.shape[-1])
    return 1 - vectors @ pool[random.integers(len(pool), size=_NORM_SAMPLES)].mean(axis=0)


@kernel
def _costs(
    ours: Floats,
    theirs: Floats,
    our_norms: Floats,
    their_norms: Floats,
    row: Ints,
    column: Ints,
    rows: Ints,
    columns: Ints,
    deletion: float,
) -> Floats:
    """The cosine distance over the usual one, times both runs' lengths, so that larger beads are not favoured."""
    costs = np.full(len(row), deletion)
    for bead in range(len(row)):
        if rows[bead] and columns[bead]:
            here, there = (rows[bead] - 1, row[bead]), (columns[bead] - 1, column[bead])
            distance = max(0.0, 1 - np.dot(ours[here], theirs[there]))
            costs[bead] = 2 * distance * rows[bead] * columns[bead] / (our_norms[here] + their_norms[there] + 1e-6)
    return costs
