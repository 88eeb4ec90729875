"""Aligns the sentences of a text with those of its translation."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil

import numpy as np

from workbench.engines.arrays import Ints
from workbench.engines.encoder import Encoder
from workbench.engines.sentences.beads import Alignment, Bead, Verdict
from workbench.engines.sentences.course import settle
from workbench.engines.sentences.crossings import with_moves, with_swaps
from workbench.engines.sentences.doubt import resolve_doubt
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path
from workbench.model.progress import SILENT, Progress
from workbench.model.records import DOUBTFUL_BELOW, Segment

# What the model may read, in letters of both texts together.
_SHORT_TEXT = 70_000  # too short to learn much from, and quickly read whole
_DOUBT_BUDGET, _DOUBT_SHARE = 90_000, 0.04
_LAST_RESORT = 400_000  # when the words alone find no course

# Support is the log-odds that a bead's words give it.
_CLEAR_SUPPORT = {False: 1.5, True: 8.0}  # a bead's average, by whether the model has read it
_ENOUGH_SUPPORT = 15.0  # the whole alignment's
_ENOUGH_BEADS = 150  # so many would have taught the words of a real translation
_LEAST_PAIRED = 0.5  # of the shorter text
_UNSUPPORTED_CONFIDENCE = {Verdict.SOUND: 1.0, Verdict.THIN: 0.5, Verdict.UNRELATED: 0.1}


def align_sentences(
    source: Sequence[Segment],
    target: Sequence[Segment],
    fixed: Sequence[Bead] = (),
    encoder: Encoder | None = None,
    progress: Progress = SILENT,
) -> Alignment:
    """Beads for every sentence outside the fixed ones, which are learnt from and kept in step with."""
    known = _as_matching(fixed, len(source), len(target))
    free = (np.nonzero(known.beads[0] < 0)[0], np.nonzero(known.beads[1] < 0)[0])
    if not (len(free[0]) and len(free[1])):
        return Alignment(
            [Bead((i,), (), 1.0) for i in free[0].tolist()] + [Bead((), (j,), 1.0) for j in free[1].tolist()]
        )
    progress.step("Looking for anchors")
    pair = Pair(source, target)
    if fixed:
        pair.learn_words(known)
    corners, letters = _corners(fixed, free), pair.letters(free)

    if encoder and letters <= _SHORT_TEXT:
        pair.read(encoder, free, progress.part(0, 0.9))
        path, encoder = settle(pair, free, corners, known, progress.part(0.9, 1)), None
    else:
        path = settle(pair, free, corners, known, progress.part(0, 0.3 if encoder else 1))
    if encoder and _verdict(pair, free, path) is not Verdict.SOUND:
        path, encoder = _settle_by_meaning(pair, free, corners, known, encoder, progress.part(0.3, 1)), None

    matching = known.with_beads(free, path.sizes, path.tempered_confidence)
    # What is left between many sure beads may well be the sentences that have no partner.
    vouched_for = (known.confidence[known.two_sided] >= DOUBTFUL_BELOW).sum() > path.two_sided.sum()
    verdict = Verdict.SOUND if vouched_for else _verdict(pair, free, path)
    if verdict is Verdict.SOUND:
        if encoder:
            budget = _DOUBT_BUDGET + _DOUBT_SHARE * letters
            matching = resolve_doubt(pair, free, corners, path, matching, encoder, budget, progress.part(0.3, 1))
        matching = with_moves(pair, free, with_swaps(pair, free, matching))
    return Alignment(_as_beads(matching, free, _UNSUPPORTED_CONFIDENCE[verdict]), verdict)


def _settle_by_meaning(
    pair: Pair, free: Sentences, corners: Ints, known: Matching, encoder: Encoder, progress: Progress
) -> Path:
    """Start again from what the model reads: all of the texts, or as much of their openings as will teach the words."""
    share = _LAST_RESORT / pair.letters(free)
    rows, columns = (numbers[: ceil(share * len(numbers))] for numbers in free)
    pair.read(encoder, (rows, columns), progress.part(0, 0.8))
    pair.learn_words(known)
    if share < 1:
        settle(pair, (rows, columns), corners[:0], known, progress.part(0.8, 0.9))
    return settle(pair, free, corners, known, progress.part(0.9, 1))


def _verdict(pair: Pair, chosen: Sentences, path: Path) -> Verdict:
    paired = path.two_sided
    share = max(
        text.lengths[np.repeat(paired, sizes)].sum() / text.letters[-1]
        for text, sizes in zip(pair.select(chosen), path.sizes, strict=True)
    )
    if share < _LEAST_PAIRED:
        return Verdict.UNRELATED
    if path.support.sum() >= max(_ENOUGH_SUPPORT, _CLEAR_SUPPORT[pair.has_read(chosen)] * paired.sum()):
        return Verdict.SOUND
    informed = paired.sum() >= _ENOUGH_BEADS or (pair.has_read(chosen) and path.support.sum() < -_ENOUGH_SUPPORT)
    return Verdict.UNRELATED if informed else Verdict.THIN


def _corners(fixed: Sequence[Bead], free: Sentences) -> Ints:
    """Where the longest series of fixed beads that do not cross stands among the free sentences."""
    starts = sorted((min(bead.source), min(bead.target)) for bead in fixed if bead.source and bead.target)
    ends: list[int] = []  # the lowest target at which a series of each length ends
    ranks = []
    for _, column in starts:
        ranks.append(bisect_left(ends, column))
        ends[ranks[-1] : ranks[-1] + 1] = [column]
    series: list[tuple[int, int]] = []
    for start, rank in zip(reversed(starts), reversed(ranks), strict=True):
        if rank == len(ends) - len(series) - 1:
            series.append(start)
    points = np.array(series, np.int64).reshape(-1, 2)
    return np.unique(np.column_stack([np.searchsorted(free[side], points[:, side]) for side in (0, 1)]), axis=0)


def _as_matching(beads: Sequence[Bead], rows: int, columns: int) -> Matching:
    ours = np.array([row for bead in beads for row in bead.source], np.int64)
    theirs = np.array([column for bead in beads for column in bead.target], np.int64)
    sizes = np.array([(len(bead.source), len(bead.target)) for bead in beads], np.int64).reshape(-1, 2)
    confidence = np.array([1.0 if bead.confidence is None else bead.confidence for bead in beads])
    return Matching.empty(rows, columns).with_beads((ours, theirs), (sizes[:, 0], sizes[:, 1]), confidence)


def _as_beads(matching: Matching, chosen: Sentences, trust: float) -> list[Bead]:
    members: dict[int, tuple[list[int], list[int]]] = {}
    for side, numbers in enumerate(chosen):
        for number, bead in zip(numbers.tolist(), matching.beads[side][numbers].tolist(), strict=True):
            members.setdefault(bead, ([], []))[side].append(number)
    confidence = (matching.confidence * trust).round(4).tolist()
    return [Bead(tuple(ours), tuple(theirs), confidence[bead]) for bead, (ours, theirs) in members.items()]
