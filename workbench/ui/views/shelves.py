"""The three ways into a concordance: by the original's words, by the translation's, and by book."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from workbench.model.folding import fold
from workbench.model.interlinear import BOOK_NAMES
from workbench.tasks import audit
from workbench.tasks.concordance import SETTLED, Concordance, Occurrence, Standing
from workbench.tasks.library import percent
from workbench.ui.views.bars import Bar

AUDIT = "\0audit"
_TITLES = BOOK_NAMES | {"": "The whole text", AUDIT: f"{audit.AUDITED} random words"}
_URGENCY = {standing: rank for rank, standing in enumerate(Standing)}


class Shelf:
    """Has entries; an entry has occurrences, which fall into groups."""

    name: str
    group_of: "attrgetter[str]"

    def __init__(self, concordance: Concordance) -> None:
        self.concordance = concordance

    def entries(self, query: str, by_count: bool) -> list[Bar]:
        counts, wanted = self._counts(), fold(query.strip())
        names = [name for name in counts if wanted in fold(self.title(name))] if wanted else list(counts)
        names = sorted(names, key=counts.__getitem__, reverse=True) if by_count else self._alphabetical(names)
        if wanted:
            names.sort(key=lambda name: wanted not in fold(self.title(name)).split())
        return [Bar(name, self.title(name), f"{counts[name]:,}") for name in names]

    def open(self, occurrences: Sequence[Occurrence]) -> None:
        """These are the ones whose groups will be asked for."""

    def title(self, entry: str) -> str:
        return entry

    def group_title(self, group: str) -> str:
        return group

    def occurrences(self, entry: str) -> list[Occurrence]:
        raise NotImplementedError

    def name_of(self, each: Occurrence) -> object:
        """What stays the same when its link is corrected."""
        return each.place

    def for_review(self, occurrences: Sequence[Occurrence]) -> list[Occurrence]:
        """Rare groups first, but those with nothing left to judge last; within a group, the least sure first."""
        groups: dict[str, list[Occurrence]] = {}
        for each in sorted(occurrences, key=lambda each: each.confidence or 0):
            groups.setdefault(self.group_of(each), []).append(each)
        for group in groups.values():
            group.sort(key=lambda each: _URGENCY[each.standing])
        return [each for group in sorted(groups.values(), key=self._urgency) for each in group]

    def chart(self, occurrences: Sequence[Occurrence]) -> list[Bar]:
        counts = Counter(map(self.group_of, occurrences)).most_common()
        settled = Counter(self.group_of(each) for each in occurrences if each.standing in SETTLED)
        return [
            Bar(group, self.group_title(group), f"{count:,}", count / counts[0][1], settled[group] / counts[0][1])
            for group, count in counts
        ]

    def _urgency(self, group: Sequence[Occurrence]) -> tuple[int, ...]:
        return group[0].standing in SETTLED, len(group)

    def _counts(self) -> dict[str, int]:
        raise NotImplementedError

    def _alphabetical(self, names: list[str]) -> list[str]:
        return sorted(names, key=fold)


class OriginalWords(Shelf):
    name, group_of = "Original", attrgetter("rendering")

    def __init__(self, concordance: Concordance) -> None:
        super().__init__(concordance)
        self._spellings: dict[str, str] = {}

    def open(self, occurrences: Sequence[Occurrence]) -> None:
        self._spellings = self.concordance.spellings(occurrences)

    def group_title(self, group: str) -> str:
        return self._spellings.get(group, group)

    def title(self, entry: str) -> str:
        return key_title(self.concordance, entry)

    def occurrences(self, entry: str) -> list[Occurrence]:
        return self.concordance.of_key(entry)

    def _counts(self) -> dict[str, int]:
        return self.concordance.key_counts()

    def _alphabetical(self, names: list[str]) -> list[str]:
        return sorted(names, key=lambda key: (key[0], len(key), key) if key[1:].isdecimal() else (fold(key), 0, key))


class TranslatedWords(Shelf):
    name, group_of = "Translation", attrgetter("key")

    def group_title(self, group: str) -> str:
        return key_title(self.concordance, group)

    def occurrences(self, entry: str) -> list[Occurrence]:
        return self.concordance.of_word(entry)

    def name_of(self, each: Occurrence) -> object:
        return each.words[-1].segment, each.words[-1].end

    def _counts(self) -> dict[str, int]:
        return self.concordance.word_counts()


class Books(Shelf):
    name, group_of = "Books", attrgetter("standing")

    def entries(self, query: str, by_count: bool) -> list[Bar]:
        bars = [Bar(AUDIT, self.title(AUDIT), "")]
        for book, tokens, confirmed, proposed in self.concordance.coverage():
            figure = f"{percent(confirmed / tokens)} + {percent(proposed / tokens)}"
            bars.append(Bar(book, self.title(book), figure, (confirmed + proposed) / tokens, confirmed / tokens))
        return [bar for bar in bars if fold(query.strip()) in fold(bar.title)]

    def title(self, entry: str) -> str:
        return _TITLES.get(entry, f"Book {entry}" if entry.isdecimal() else entry)

    def occurrences(self, entry: str) -> list[Occurrence]:
        return audit.sample(self.concordance) if entry == AUDIT else self.concordance.of_book(entry)

    def _urgency(self, group: Sequence[Occurrence]) -> tuple[int, ...]:
        return (_URGENCY[group[0].standing],)


SHELVES = (OriginalWords, TranslatedWords, Books)


def key_title(concordance: Concordance, key: str) -> str:
    headword = concordance.headwords.get(key, key)
    return headword if fold(headword) == fold(key) else f"{key} {headword}"
