"""Weighs each query's candidates by where the other queries were found: nearby, and in order, as far as that holds."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, kernel
from workbench.engines.retrieval.candidates import BEGIN, END, HEAD, REGION_BITS, TAIL, Candidates

_NEARBY = np.array([1, 2, 3, 4, 3, 2, 1]) / 16  # how a hit's weight spreads over regions
_ABSENT = 0.3  # the chance that a query which does not follow on has no parallel
# In letters, between the matches of consecutive queries.
_USUAL_GAP, _LONG_GAP, _LONG_GAP_SHARE = 8.0, 250.0, 0.2
_EXCLUSIVE = 0.97  # a copy seldom renders one place twice
_ROUNDS = 4
_IN_A_COPY = 0.02  # the least posterior of a candidate that may belong to one of several copies


class Belief(NamedTuple):
    posteriors: Floats  # for each candidate; what a row lacks of 1 is the chance of no parallel
    order: float  # the chance that a query follows on from the one before
    favour: Floats  # for each region, the log-odds of holding a parallel


def weigh(odds: Floats, found: Candidates, letters: int) -> Belief:
    """`odds` are those of each candidate against no parallel. Order and nearness are estimated by EM."""
    regions = found.spans[:, :, BEGIN] >> REGION_BITS
    count = (letters >> REGION_BITS) + 1
    near = np.ones_like(odds)
    order, clustering, density = 0.3, 0.5, np.ones(count)
    heads, tails = (np.ascontiguousarray(found.spans[:, :, field]) for field in (HEAD, TAIL))
    for _ in range(_ROUNDS):
        priors = (1 - clustering + clustering * near) * (1 - _ABSENT) / letters
        posteriors, followed, chances = _forward_backward(odds, priors, heads, tails, order)
        order = min((followed + 0.01) / (chances + 1), 0.98)
        total = posteriors.sum() + 1
        density = (
            np.convolve(np.bincount(regions.ravel(), posteriors.ravel(), count), _NEARBY)[3 : count + 3] * count / total
        )
        # A candidate is not supported by itself.
        near = np.maximum(density[regions] - posteriors * _NEARBY.max() * count / total, 0)
        near *= 1 - _EXCLUSIVE * _taken(posteriors, found)
        clustering = min(
            float((posteriors * clustering * near / (1 - clustering + clustering * near)).sum() / total), 0.97
        )
    return Belief(posteriors, order, np.log(1 - clustering + clustering * density))


def pooled(posteriors: Floats, spans: Ints) -> Floats:
    """Candidates that each continue a neighbouring query's are copies, not rivals: each gets the posterior of all."""
    continues = _continuing(posteriors, spans)
    return np.where(continues, posteriors.sum(axis=1, where=continues, keepdims=True), posteriors)


@kernel
def _continuing(posteriors: Floats, spans: Ints) -> Flags:
    count, width = posteriors.shape
    continues = np.zeros((count, width), np.bool_)
    for query in range(1, count):
        for slot in range(width):
            for earlier in range(width if posteriors[query, slot] > _IN_A_COPY else 0):
                gap = spans[query, slot, HEAD] - spans[query - 1, earlier, TAIL]
                if posteriors[query - 1, earlier] > _IN_A_COPY and abs(gap) <= 3 * _USUAL_GAP:
                    continues[query, slot] = continues[query - 1, earlier] = True
    return continues


def _taken(posteriors: Floats, found: Candidates) -> Floats:
    """How much of each candidate's place belongs to other queries."""
    begins, ends = found.spans[:, :, BEGIN], found.spans[:, :, END]
    claims = posteriors * (posteriors > 0.05)
    claiming = claims > 0
    edges = np.concatenate([[0], begins[claiming], ends[claiming]])
    order = np.argsort(edges, kind="stable")
    depth = np.concatenate([[0], claims[claiming], -claims[claiming]])[order].cumsum()
    claimed = np.append(0, (depth[:-1] * np.diff(edges[order])).cumsum())
    # A candidate that is already beyond doubt, or beyond hope, need not be looked up.
    open_ = (posteriors > 1e-6) & (posteriors < 1 - 1e-6)
    within = np.interp(ends[open_], edges[order], claimed) - np.interp(begins[open_], edges[order], claimed)
    taken = np.zeros_like(posteriors)
    taken[open_] = np.clip(within / (ends[open_] - begins[open_]) - claims[open_], 0, 1)
    return taken


@kernel
def _following(gap: int) -> float:
    if abs(gap) > 12 * _LONG_GAP:
        return 0.0
    far = np.exp(-abs(gap) / (_LONG_GAP if gap > 0 else _LONG_GAP / 4)) * _LONG_GAP_SHARE / (1.25 * _LONG_GAP)
    return np.exp(-abs(gap) / _USUAL_GAP) * (1 - _LONG_GAP_SHARE) / (2 * _USUAL_GAP) + far


@kernel
def _forward_backward(
    odds: Floats, priors: Floats, heads: Ints, tails: Ints, order: float
) -> tuple[Floats, float, float]:
    """A hidden Markov model over the queries. Also gives how often one followed on, and how often one could have."""
    count, width = odds.shape
    forward, absent, scales = np.zeros((count, width)), np.zeros(count), np.zeros(count)
    for query in range(count):
        afresh = 1 - order * (1 - absent[query - 1]) if query else 1.0
        for slot in range(width):
            if odds[query, slot]:
                reached = afresh * priors[query, slot]
                for earlier in range(width if query else 0):
                    if forward[query - 1, earlier]:
                        gap = heads[query, slot] - tails[query - 1, earlier]
                        reached += order * forward[query - 1, earlier] * _following(gap)
                forward[query, slot] = reached * odds[query, slot]
                scales[query] += forward[query, slot]
        scales[query] += afresh * _ABSENT
        for slot in range(width):
            forward[query, slot] /= scales[query]
        absent[query] = afresh * _ABSENT / scales[query]

    ahead, behind, ahead_absent, followed, chances = np.ones(width), np.zeros(width), 1.0, 0.0, 0.0
    for query in range(count - 1, -1, -1):
        ahead_absent *= _ABSENT / scales[query]
        for slot in range(width):
            forward[query, slot] *= ahead[slot]
            ahead[slot] *= odds[query, slot] / scales[query]
            ahead_absent += ahead[slot] * priors[query, slot]
        for earlier in range(width if query else 0):
            behind[earlier] = 0
            if forward[query - 1, earlier]:
                for slot in range(width):
                    if ahead[slot]:
                        behind[earlier] += (
                            order * ahead[slot] * _following(heads[query, slot] - tails[query - 1, earlier])
                        )
                followed += forward[query - 1, earlier] * behind[earlier]
                behind[earlier] += (1 - order) * ahead_absent
                chances += forward[query - 1, earlier] * behind[earlier]
        ahead, behind = behind, ahead
    return forward, followed, chances
