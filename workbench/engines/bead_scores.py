"""The measures of sentence alignment that Craig et al. report."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

Row = tuple[frozenset[int], frozenset[int]]  # source and target segments


class Tally(NamedTuple):
    right: int
    total: int

    @property
    def share(self) -> float:
        return self.right / self.total if self.total else 0.0


def precision_and_recall(found: set[Row], gold: set[Row], *, lax: bool) -> tuple[Tally, Tally]:
    """One-sided rows count in precision and not in recall."""
    return _among(found, gold, lax), _among(set(filter(all, gold)), found, lax)


def f1(precision: Tally, recall: Tally) -> float:
    return 2 * precision.share * recall.share / (precision.share + recall.share or 1)


def _among(rows: set[Row], others: set[Row], lax: bool) -> Tally:
    """A lax match has one pair of sentences in common."""
    partners: dict[int, set[int]] = defaultdict(set)
    for ours, theirs in others if lax else ():
        for segment in ours:
            partners[segment] |= theirs
    return Tally(sum(row in others or any(partners[one] & row[1] for one in row[0]) for row in rows), len(rows))


def rebuilt_sections(found: Collection[Row], source: Mapping[int, str], target: Mapping[int, str]) -> Tally:
    """Of the sections that both texts cite, those whose rows hold all their sentences and no others."""
    sections = {**source, **target}
    wanted: dict[str, set[int]] = defaultdict(set)
    for segment, section in sections.items():
        wanted[section].add(segment)
    built: dict[str, set[int]] = defaultdict(set)
    for ours, theirs in filter(all, found):
        for section in {sections.get(segment, "") for segment in ours | theirs}:
            built[section] |= ours | theirs
    shared = set(source.values()) & set(target.values()) - {""}
    return Tally(sum(built[section] == wanted[section] for section in shared), len(shared))
