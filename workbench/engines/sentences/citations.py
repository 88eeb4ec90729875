"""Citations that both texts share, such as book, chapter and section."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from workbench.engines.arrays import Ints
from workbench.model.flow import COUNTED
from workbench.model.records import Segment

_LEAST_SHARED = 0.6  # of the units of the text that has fewer
_FEWEST_UNITS = 3
_LOOSEST_FIT = 0.35  # median log-ratio of a unit's two lengths, beyond the usual one


def shared_units(source: Sequence[Segment], target: Sequence[Segment]) -> tuple[Ints, Ints]:
    """For each sentence the number of its unit, at the finest level where the texts cite alike, or else -1.

    Lines and chapters can share numbers, so the units' lengths must agree as well.
    """
    cited = [[segment.citation.partition(COUNTED)[0] for segment in text] for text in (source, target)]
    deepest = min(max(citation.count(".") for citation in text) for text in cited) + 1
    for depth in range(deepest, 0, -1):
        ours, theirs = ([".".join(citation.split(".")[:depth]) for citation in text] for text in cited)
        our_sizes, their_sizes = _sizes(ours, source), _sizes(theirs, target)
        shared = [unit for unit in our_sizes if unit in their_sizes]
        if len(shared) < max(_FEWEST_UNITS, _LEAST_SHARED * min(len(our_sizes), len(their_sizes))):
            continue
        if _merely_counts(ours) or _merely_counts(theirs):
            continue
        ratios = np.log([their_sizes[unit] / our_sizes[unit] for unit in shared])
        sizes = np.log([our_sizes[unit] for unit in shared])
        scatter = np.median(np.abs(ratios - np.median(ratios)))
        if scatter <= min(_LOOSEST_FIT, 0.6 * np.median(np.abs(sizes - np.median(sizes)))):
            numbers = {unit: number for number, unit in enumerate(shared)}
            return np.array([numbers.get(unit, -1) for unit in ours]), np.array(
                [numbers.get(unit, -1) for unit in theirs]
            )
    return np.full(len(source), -1), np.full(len(target), -1)


def _sizes(units: Sequence[str], segments: Sequence[Segment]) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for unit, segment in zip(units, segments, strict=True):
        if unit:
            sizes[unit] += len(segment.content) + 1
    return sizes


def _merely_counts(units: Sequence[str]) -> bool:
    """The numbers of a file's lines are no editor's citations."""
    return all(unit.isdigit() for unit in units) and len(set(units)) == len(units)
