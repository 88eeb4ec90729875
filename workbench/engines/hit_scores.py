"""The measures of retrieval that Lendvai et al. report."""

from collections.abc import Sequence
from statistics import fmean

from workbench.engines.arrays import Ints, code_points, kernel

Ranks = Sequence[int | None]  # for each query, the rank of its first right hit

_MATCH, _MISMATCH, _GAP = 2, -1, -2


def mean_reciprocal_rank(ranks: Ranks, k: int) -> float:
    return fmean(1 / rank if rank and rank <= k else 0 for rank in ranks)


def recall(ranks: Ranks, k: int) -> float:
    return fmean(bool(rank and rank <= k) for rank in ranks)


def localign(query: str, found: str) -> float:
    """The share of the query's characters matched by the best local alignment, and so on to either side of it."""
    pending = [(code_points(query), code_points(found))]
    matched = 0
    while pending:
        ours, theirs = pending.pop()
        matches, our_start, our_end, their_start, their_end = _smith_waterman(ours, theirs)
        if matches:
            matched += matches
            pending += [(ours[:our_start], theirs[:their_start]), (ours[our_end:], theirs[their_end:])]
    return matched / max(len(query), 1)


@kernel
def _smith_waterman(ours: Ints, theirs: Ints) -> tuple[int, int, int, int, int]:
    """The best local alignment's matches and its two ranges. Each cell carries its own, so two rows suffice."""
    above = [(0, 0, 0, j) for j in range(len(theirs) + 1)]  # score, matches, and where the alignment starts
    row = above.copy()
    best_score, best = 0, (0, 0, 0, 0, 0)
    for i in range(1, len(ours) + 1):
        row[0] = (0, 0, i, 0)
        for j in range(1, len(theirs) + 1):
            same = 1 if ours[i - 1] == theirs[j - 1] else 0
            score, matches, our_start, their_start = above[j - 1]
            cell = (score + (_MATCH if same else _MISMATCH), matches + same, our_start, their_start)
            for score, matches, our_start, their_start in (above[j], row[j - 1]):
                if score + _GAP > cell[0]:
                    cell = (score + _GAP, matches, our_start, their_start)
            row[j] = cell if cell[0] > 0 else (0, 0, i, j)
            if cell[0] > best_score:
                best_score, best = cell[0], (cell[1], cell[2], i, cell[3], j)
        above, row = row, above
    return best
