"""Aligns the sentences of a text with those of its translation, or of a volume that holds one or two."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Flags, Ints, longest_rising
from workbench.engines.encoder import Encoder
from workbench.engines.sentences.beads import Alignment, Bead, Verdict
from workbench.engines.sentences.course import settle
from workbench.engines.sentences.crossings import with_moves, with_swaps
from workbench.engines.sentences.doubt import resolve_doubt
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.roles import propose_roles
from workbench.engines.sentences.solver import Path
from workbench.engines.sentences.verdicts import TRUST, verdict_on
from workbench.engines.sentences.volume import Division, divide
from workbench.model.progress import SILENT, Progress
from workbench.model.records import DOUBTFUL_BELOW, Segment

# What the model may read, in letters of both texts together.
_SHORT_TEXT = 70_000  # too short to learn much from, and quickly read whole
_DOUBT_BUDGET, _DOUBT_SHARE = 90_000, 0.04
_LONG_TEXT, _WELL_LEARNT = 200_000, 0.9  # letters, and mean confidence: the model then mars as much as it mends
_LAST_RESORT = 400_000  # when the words alone find no course

# A target is taken for a volume if a path in order leaves out so many of its sentences, and such a share.
_LEFT_OUT, _LEFT_OUT_SHARE = 40, 0.02
_UNTRANSLATED_BELOW = 0.02  # an unpaired sentence that is less likely than this to be paratext is text
_FACING = 0.85  # of a sentence's words that the source has too

_NO_CORNERS = np.empty((0, 2), np.int64)


@dataclass(frozen=True)
class _Job:
    pair: Pair
    known: Matching  # the fixed beads
    free: Sentences  # neither fixed nor facing
    corners: Ints
    facing: Flags  # the target's sentences that copy the source
    may_divide: bool

    def doubt_budget(self, chosen: Sentences, path: Path) -> float:
        """The letters that the model may read for this path."""
        letters = self.pair.letters(self.free)
        is_learnt = letters > _LONG_TEXT and path.tempered_confidence.mean() > _WELL_LEARNT
        return 0 if is_learnt or self.pair.has_read(chosen) else _DOUBT_BUDGET + _DOUBT_SHARE * letters


class _Survey(NamedTuple):
    path: Path
    verdict: Verdict
    division: Division | None = None


def align_sentences(
    source: Sequence[Segment],
    target: Sequence[Segment],
    fixed: Sequence[Bead] = (),
    encoder: Encoder | None = None,
    progress: Progress = SILENT,
    *,
    may_divide: bool = False,
) -> Alignment:
    """Beads for every sentence outside the fixed ones, which are learnt from and kept in step with.

    With `may_divide` and no fixed beads, the target may prove to have paratext and a second translation.
    """
    known = _as_matching(fixed, len(source), len(target))
    free: Sentences = (np.flatnonzero(known.beads[0] < 0), np.flatnonzero(known.beads[1] < 0))
    if not (len(free[0]) and len(free[1])):
        return Alignment(
            [Bead((i,), (), 1.0) for i in free[0].tolist()] + [Bead((), (j,), 1.0) for j in free[1].tolist()]
        )
    progress.step("Looking for anchors")
    job = _prepare(Pair(source, target), fixed, known, free, may_divide and not fixed)
    pair, free = job.pair, job.free

    words_share = 1.0 if not encoder else 0.3 if pair.letters(free) <= _LONG_TEXT else 0.8
    if encoder and pair.letters(free) <= _SHORT_TEXT:
        pair.read(encoder, free, progress.part(0, 0.8))
        progress, words_share = progress.part(0.8, 1), 1.0
    path = settle(pair, free, job.corners, known, progress.part(0, words_share / 2))
    survey = _survey(job, path, progress.part(words_share / 2, words_share))
    progress = progress.part(words_share, 1)
    if encoder and survey.verdict is not Verdict.SOUND and not pair.has_read(free):
        path = _settle_by_meaning(job, encoder, progress.part(0, 0.9))
        survey = _survey(job, path, progress.part(0.9, 1))
        encoder = None  # it has read all that it may

    if survey.division:
        return _finish_volume(job, survey.division, encoder, progress)
    return _finish_text(job, survey, encoder, progress)


def _prepare(pair: Pair, fixed: Sequence[Bead], known: Matching, free: Sentences, may_divide: bool) -> _Job:
    facing = (pair.quoted > _FACING) & may_divide
    if facing.sum() < _LEFT_OUT:
        facing[:] = False
    free = (free[0], free[1][~facing[free[1]]])
    if fixed:
        pair.learn_words(known)
    return _Job(pair, known, free, corners_of(fixed, free), facing, may_divide)


def _survey(job: _Job, path: Path, progress: Progress) -> _Survey:
    """Judges a path in order, and tries the target as a volume if the path is poor or leaves much out."""
    pair, known = job.pair, job.known
    verdict = verdict_on(pair, job.free, path)
    left_out = path.beads.columns[~path.two_sided].sum() + job.facing.sum()
    is_poor = verdict is not Verdict.SOUND or left_out >= max(_LEFT_OUT, _LEFT_OUT_SHARE * len(job.facing))
    if job.may_divide and is_poor and len(job.free[1]) > 2 * _LEFT_OUT:
        division = divide(pair, job.free[1], path, progress)
        if division and all(verdict_on(pair, t.chosen, t.path) is Verdict.SOUND for t in division.translations):
            return _Survey(path, Verdict.SOUND, division)
        pair.set_nothing_aside()
    # What is left between many sure beads may well be the sentences that have no partner.
    vouched_for = (known.confidence[known.two_sided] >= DOUBTFUL_BELOW).sum() > path.two_sided.sum()
    return _Survey(path, Verdict.SOUND if vouched_for else verdict)


def _finish_text(job: _Job, survey: _Survey, encoder: Encoder | None, progress: Progress) -> Alignment:
    pair, free, path = job.pair, job.free, survey.path
    matching = job.known.with_beads(free, path.sizes, path.tempered_confidence)
    if survey.verdict is Verdict.SOUND:
        if encoder and (budget := job.doubt_budget(free, path)):
            matching = resolve_doubt(pair, free, job.corners, path, matching, encoder, budget, progress)
        matching = with_moves(pair, free, with_swaps(pair, free, matching))
    copies = [Bead((), (number,), 1.0) for number in np.flatnonzero(job.facing).tolist()]
    return Alignment(_as_beads(matching, free, TRUST[survey.verdict]) + copies, survey.verdict)


def _finish_volume(job: _Job, division: Division, encoder: Encoder | None, progress: Progress) -> Alignment:
    pair, beads, count = job.pair, [], len(division.translations)
    for number, each in enumerate(division.translations):
        pair.habits, matching = each.habits, each.matching(job.known)
        if encoder and (budget := job.doubt_budget(each.chosen, each.path) / count):
            share = progress.part(number / count, (number + 1) / count)
            matching = resolve_doubt(pair, each.chosen, _NO_CORNERS, each.path, matching, encoder, budget, share)
        matching = with_swaps(pair, each.chosen, matching)
        ones = np.ones(len(each.strays), np.int64)
        matching = matching.with_beads((each.strays[:0], each.strays), (0 * ones, ones), ones / 2)
        own = (each.chosen[0], np.union1d(each.chosen[1], each.strays))
        beads += [bead._replace(translation=number) for bead in _as_beads(with_moves(pair, own, matching), own, 1.0)]
    return Alignment(_with_paratext(job, division, beads))


def _with_paratext(job: _Job, division: Division, beads: Sequence[Bead]) -> list[Bead]:
    """What no translation pairs gets a role, unless it is surely text."""
    paired, placed = np.zeros((2, len(job.facing)), bool)
    beads = [bead for bead in beads if bead.source or division.paratext[bead.target[0]] < _UNTRANSLATED_BELOW]
    for bead in beads:
        paired[list(bead.target)], placed[list(bead.target)] = bool(bead.source), True
    roles = propose_roles(job.pair.segments[1], ~placed, paired, job.facing)
    # Both the locating and the aligner have left these out, and either one's doubt halves the other's.
    sureness = ((1 + division.paratext) / 2).round(4).tolist()
    return beads + [Bead((), (number,), sureness[number], role=role) for number, role in roles.items()]


def _settle_by_meaning(job: _Job, encoder: Encoder, progress: Progress) -> Path:
    """Start again from what the model reads: all of the texts, or as much of their openings as will teach the words."""
    pair, free, known = job.pair, job.free, job.known
    share = _LAST_RESORT / pair.letters(free)
    rows, columns = (numbers[: ceil(share * len(numbers))] for numbers in free)
    pair.read(encoder, (rows, columns), progress.part(0, 0.8))
    pair.learn_words(known)
    if share < 1:
        settle(pair, (rows, columns), _NO_CORNERS, known, progress.part(0.8, 0.9))
    return settle(pair, free, job.corners, known, progress.part(0.9, 1))


def corners_of(fixed: Sequence[Bead], free: Sentences) -> Ints:
    """Where the longest series of fixed beads that do not cross stands among the free sentences."""
    starts = sorted((min(bead.source), min(bead.target)) for bead in fixed if bead.source and bead.target)
    points = np.array(starts, np.int64).reshape(-1, 2)[longest_rising([column for _, column in starts])]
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
