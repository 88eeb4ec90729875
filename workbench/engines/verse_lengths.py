"""What the lengths of verses tell about how two texts have divided a book."""

from collections.abc import Sequence
from itertools import accumulate
from math import log
from statistics import median

from workbench.model.records import Segment
from workbench.model.versification import Lengths, Place

Book = dict[Place, list[int]]  # the segments that hold each verse
Books = tuple[Book, Book]
Texts = tuple[Sequence[Segment], Sequence[Segment]]

_DECISIVE = 3.0  # log-odds
_LEAST_SCATTER = 0.12  # of the log-ratio of two lengths: a literal translation's
_DEVIATIONS = 1.48  # turns a median absolute deviation into a standard one
_FITTING = 3.0  # standard deviations


def chapter_lengths(book: Book) -> Lengths:
    return dict(sorted(book))


class VerseLengths:
    def __init__(self, books: Books, texts: Texts) -> None:
        self._books = books
        self._letters = ours, theirs = [
            {place: sum([len(text[number].content) for number in holders]) for place, holders in book.items()}
            for book, text in zip(books, texts, strict=True)
        ]
        ratios = [log(theirs[place] / ours[place]) for place in ours if ours[place] and theirs.get(place)] or [0.0]
        self._usual = median(ratios)
        self._scatter = max(_LEAST_SCATTER, _DEVIATIONS * median([abs(ratio - self._usual) for ratio in ratios]))

    def start_of_shift(self, chapter: int, lasts: tuple[int, int]) -> int:
        """The verse from which lengths fit better when counted from the chapter's end than from its start."""
        count = min(lasts)
        gains = (
            self._misfit([(chapter, lasts[0] - count + verse)], [(chapter, lasts[1] - count + verse)])
            - self._misfit([(chapter, verse)], [(chapter, verse)])
            for verse in range(1, count + 1)
        )
        totals = list(accumulate(gains, initial=0.0))
        return totals.index(max(totals)) + 1

    def move_endings(self) -> None:
        """Renumber, in the first book, verses that close a distant chapter in the second: the doxology of Romans."""
        # An empty verse may mark the place where other editions have them.
        ours, theirs = (dict(sorted(place for place in book if book[place])) for book in self._books)
        surplus = {chapter: ours[chapter] - theirs[chapter] for chapter in ours if chapter in theirs}
        longer, shorter = ([chapter for chapter in surplus if sign * surplus[chapter] > 1] for sign in (1, -1))
        if len(longer) != 1 or len(shorter) != 1 or abs(longer[0] - shorter[0]) < 2:
            return
        (here,), (there,) = longer, shorter
        steps = range(min(surplus[here], -surplus[there]))
        moves = [((here, ours[here] - step), (there, theirs[there] - step)) for step in steps]
        if all(old in self._books[0] and self._misfit([old], [new]) < _FITTING for old, new in moves):
            for old, new in moves:
                self._books[0][new] = self._books[0].pop(old)
                self._letters[0][new] = self._letters[0].pop(old)

    def only_lacks_last(self, chapter: int, lasts: tuple[int, int]) -> bool:
        """Whether one text's extra verse is plainly no part of the other's verses on either side of it."""
        last, extra, following = (chapter, min(lasts)), (chapter, max(lasts)), (chapter + 1, 1)
        if abs(lasts[0] - lasts[1]) != 1 or self.start_of_shift(chapter, lasts) <= min(lasts):
            return False
        for neighbour in (last, following) if following in self._books[0] else (last,):
            joined = ([neighbour, extra], [neighbour]) if lasts[0] > lasts[1] else ([neighbour], [neighbour, extra])
            if (self._misfit(*joined) ** 2 - self._misfit([neighbour], [neighbour]) ** 2) / 2 < _DECISIVE:
                return False
        return True

    def _misfit(self, *places: Sequence[Place]) -> float:
        """In standard deviations; 1 where a verse is missing."""
        ours, theirs = (
            sum(letters.get(place, 0) for place in side) for letters, side in zip(self._letters, places, strict=True)
        )
        return abs(log(theirs / ours) - self._usual) / self._scatter if ours and theirs else 1.0
