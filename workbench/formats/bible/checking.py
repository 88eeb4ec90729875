"""What a person should know about a Bible's verses: which are missing, doubled or empty."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from workbench.formats.versification import english_and_original
from workbench.model.listing import first_few
from workbench.model.scripture import cite, verses_of

_MOST_NAMED = 12
# Many editions join these chapters' last verse to a neighbour, which neither table knows.
_SHORTER = {("3John", 1): 14, ("Rev", 12): 17}


def check_verses(citations: Sequence[str], empty: Sequence[str]) -> list[str]:
    """A verse is missing if its chapter has a later one, or has it in both common versifications."""
    counts = Counter(verse for citation in citations for verse in verses_of(citation))
    books: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for book, chapter, verse in counts:
        books[book][chapter].append(verse)
    missing = []
    for book, chapters in books.items():
        ends = _due_ends(book, {chapter: max(verses) for chapter, verses in chapters.items()})
        for chapter, verses in chapters.items():
            gaps = _gaps([0, *verses, ends.get(chapter, 0) + 1])
            missing += [cite(book, chapter, first, last) for first, last in gaps]
        missing += [f"{book}.{first}" + f"-{last}" * (last > first) for first, last in _gaps(list(chapters))]
    doubled = [str(verse) for verse, count in counts.items() if count > 1]
    findings = {"Missing verses": missing, "Duplicate verses, all kept": doubled, "Empty verses": empty}
    return [f"{finding}: {first_few(places, _MOST_NAMED)}." for finding, places in findings.items() if places]


def _due_ends(book: str, lengths: Mapping[int, int]) -> dict[int, int]:
    """The verse that each chapter should reach. An excerpt may stop anywhere in its last chapter."""
    if not (table := english_and_original().get(book)):
        return {}
    usual = {c: [ends[c] for ends in (table.english, table.original) if c in ends] for c in lengths}
    if any(last > max(usual[chapter], default=0) for chapter, last in lengths.items()):
        return {}  # the book is divided in some other way, and the verses may stand elsewhere
    if max(lengths) < min(max(table.english), max(table.original)):
        del usual[max(lengths)]
    return {chapter: _SHORTER.get((book, chapter), min(ends)) for chapter, ends in usual.items() if ends}


def _gaps(numbers: list[int]) -> list[tuple[int, int]]:
    numbers.sort()
    return [(low + 1, high - 1) for low, high in pairwise(numbers) if high > low + 1]
