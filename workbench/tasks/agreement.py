"""Counts how often the witnesses of a collation agree."""

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from workbench.model.columns import Readings, found_class, readings_in, variant_between
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Result
from workbench.model.variants import Variant
from workbench.project.file import Project
from workbench.tasks.profiles import profile_of

_COLUMNS_AT_ONCE = 500  # an edit waits for no more than one such read


class Agreement:
    """Two witnesses are compared in each column where one has a word and neither a lacuna."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[int, int, Variant | None]] = Counter()

    def add(self, readings: Readings, label: str, times: int) -> None:
        found = label and found_class(readings)
        present = [(side, reading) for side, reading in enumerate(readings) if reading]
        for (one, ours), (other, theirs) in combinations(present, 2):
            if ours.written or theirs.written:
                self._counts[one, other, None if ours == theirs else variant_between(ours, theirs, label, found)] += (
                    times
                )

    def between(self, one: int, other: int, counted: Collection[Variant]) -> tuple[int, int]:
        """In how many columns they agree, if only these classes count, and in how many they are compared."""
        pair = min(one, other), max(one, other)
        compared = sum(self._counts[*pair, variant] for variant in (None, *Variant))
        return compared - sum(self._counts[*pair, variant] for variant in counted), compared


def count_agreement(project: Project, result: Result, columns: Sequence[int], progress: Progress = SILENT) -> Agreement:
    alike: Counter[tuple[Readings, str]] = Counter()
    for first in range(0, len(columns), _COLUMNS_AT_ONCE):
        progress.step("Counting agreements", 0.7 * first / len(columns))
        with project.snapshot() as queries:
            profiles = [profile_of(queries.text(text)) for text in result.texts]
            links = queries.links_by_id(columns[first : first + _COLUMNS_AT_ONCE])
            segments = queries.segments_by_id({segment for link in links for segment in link.segments})
        alike.update((readings_in(link, segments, profiles), link.label) for link in links)
    agreement = Agreement()
    for (readings, label), times in progress.part(0.7, 1).through("Counting agreements", alike.items()):
        agreement.add(readings, label, times)
    return agreement
