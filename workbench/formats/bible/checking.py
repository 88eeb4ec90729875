"""What a person should know about a Bible's verses: which are missing, doubled or empty."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from workbench.model.scripture import cite, verses_of

_MOST_NAMED = 12


def check_verses(citations: Sequence[str], empty: Sequence[str]) -> list[str]:
    """A verse is missing if its chapter has a later one. No versification is assumed, so a chapter may end anywhere."""
    counts = Counter(verse for citation in citations for verse in verses_of(citation))
    books: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for book, chapter, verse in counts:
        books[book][chapter].append(verse)
    missing = []
    for book, chapters in books.items():
        for chapter, verses in chapters.items():
            missing += [cite(book, chapter, first, last) for first, last in _gaps([0, *verses])]
        missing += [f"{book}.{first}" + f"-{last}" * (last > first) for first, last in _gaps(list(chapters))]
    doubled = [str(verse) for verse, count in counts.items() if count > 1]
    findings = {"Missing verses": missing, "Duplicate verses, all kept": doubled, "Empty verses": empty}
    return [f"{finding}: {_named(places)}." for finding, places in findings.items() if places]


def _gaps(numbers: list[int]) -> list[tuple[int, int]]:
    numbers.sort()
    return [(low + 1, high - 1) for low, high in pairwise(numbers) if high > low + 1]


def _named(places: Sequence[str]) -> str:
    more = len(places) - _MOST_NAMED
    return ", ".join(places[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
