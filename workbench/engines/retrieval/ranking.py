"""From vectors to each query's nearest segments, and from those to ranked hits."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

from workbench.engines.retrieval.hits import Hit
from workbench.model.progress import Progress

Neighbours = list[tuple[int, float]]  # one query's corpus segments, with their similarities

RIVALS = 8  # the runners-up show how similar a segment gets by chance
_CELLS_AT_ONCE = 10_000_000
# A hit's margin is its lead over the runners-up, as a share of the way from them to identity. Set by eye.
_EVEN_MARGIN = 0.17
_MARGIN_SCALE = 0.04
_LONE_BACKGROUND = 0.3  # for a corpus of one segment


def nearest(queries: Any, corpus: Any, count: int, progress: Progress) -> Iterator[Neighbours]:
    """Exact kNN by cosine, over dense or sparse rows."""
    from sklearn.neighbors import NearestNeighbors

    index = NearestNeighbors(n_neighbors=min(count, corpus.shape[0]), metric="cosine", algorithm="brute").fit(corpus)
    for block in blocks(queries.shape[0], corpus.shape[0], progress):
        distances, segments = index.kneighbors(queries[block])
        for found, similarities in zip(segments.tolist(), (1 - distances).tolist(), strict=True):
            yield list(zip(found, similarities, strict=True))


def blocks(queries: int, segments: int, progress: Progress) -> Iterator[slice]:
    """As many queries at a time as keep their table of similarities small."""
    size = max(_CELLS_AT_ONCE // segments, 1)
    for first in range(0, queries, size):
        progress.step("Ranking the segments", first / queries)
        yield slice(first, first + size)


def ranked_hits(neighbours: Iterable[Neighbours], corpus: Sequence[str], top: int) -> list[Hit]:
    hits = []
    for query, found in enumerate(neighbours):
        ranked = sorted((pair for pair in found if pair[1] > 0), key=lambda pair: (-pair[1], pair[0]))
        confidences = _confidences([similarity for _, similarity in ranked])
        for rank, ((segment, similarity), confidence) in enumerate(zip(ranked[:top], confidences, strict=False), 1):
            hits.append(Hit(query, rank, segment, 0, segment, len(corpus[segment]), min(similarity, 1), confidence))
    return hits


def _confidences(similarities: Sequence[float]) -> list[float]:
    """A softmax over the margins, in which “none of these” takes part. Equal rivals share their confidence."""
    background = fmean(similarities[1 : RIVALS + 1] or [_LONE_BACKGROUND])
    margins = [(similarity - background) / max(1 - background, 0.01) for similarity in similarities]
    odds = [math.exp((margin - _EVEN_MARGIN) / _MARGIN_SCALE) for margin in margins]
    total = 1 + sum(odds)
    return [odd / total for odd in odds]
