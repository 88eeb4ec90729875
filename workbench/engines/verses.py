"""Pairs the verses of two Bibles: by number, by table, and by their words where neither fits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import log

from workbench.engines.sentences.beads import Bead, Verdict
from workbench.engines.verse_lengths import Book, Books, Texts, VerseLengths, chapter_lengths
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Segment
from workbench.model.scripture import verses_of
from workbench.model.versification import Lengths, Place, Table

_MARGIN = 2  # verses before the likeliest start of a shift that are aligned by their words too
_RENUMBERED_SHARE, _RENUMBERED_CHAPTERS = 0.4, 4  # with so many chapters in dispute, the others agree by chance
_LESSON = 600  # agreeing verses from which the aligner learns the words


def pair_verses(
    ours: Sequence[Segment],
    theirs: Sequence[Segment],
    declared: tuple[str, str],
    tables: Callable[[], Mapping[str, Table]],
    progress: Progress = SILENT,
) -> list[Bead]:
    """Every segment stands in exactly one bead. `declared` is what each text calls its versification."""
    progress.step("Pairing the verses")
    texts = ours, theirs
    our_books, their_books = _books(ours), _books(theirs)
    if not (our_books and their_books):
        whole = [Bead(tuple(range(len(ours))), tuple(range(len(theirs))))]
        return _completed(_by_words(texts, whole, {0}, progress), texts)
    beads: list[Bead] = []
    disputed: set[int] = set()
    for name in filter(their_books.__contains__, our_books):
        books, merged = (our_books[name], their_books[name]), list[Place]()
        doubted: set[Place] = set()
        if books[0].keys() != books[1].keys():
            if chapter_lengths(books[0]) != chapter_lengths(books[1]) and (table := tables().get(name)):
                books, merged = _in_one_scheme(books, declared, table)
            doubted = _disputed(books, merged, VerseLengths(books, texts))
        for places, bead in _by_number(books):
            if not doubted.isdisjoint(places):
                disputed.add(len(beads))
            beads.append(bead)
    return _completed(_by_words(texts, beads, disputed, progress) if disputed else beads, texts)


def with_decisions(beads: Iterable[Bead], decided: Sequence[Bead], texts: Texts) -> list[Bead]:
    """The beads that a person has decided stand as they are, and the others give up those verses."""
    ours = {at: bead for bead in decided for at in bead.source}
    theirs = {at: bead for bead in decided for at in bead.target}
    others = [
        bead._replace(
            source=tuple(at for at in bead.source if at not in ours),
            target=tuple(at for at in bead.target if at not in theirs),
        )
        for bead in beads
    ]
    # Completing takes a bead with an empty side apart, verse by verse.
    whole = (
        ours.get(bead.source[0], bead) if bead.source else theirs.get(bead.target[0], bead)
        for bead in _completed([*decided, *others], texts)
    )
    return list(dict.fromkeys(whole))


def _books(segments: Sequence[Segment]) -> dict[str, Book]:
    """A verse that is left empty has its number, but no segment to pair."""
    books: dict[str, Book] = defaultdict(dict)
    for number, segment in enumerate(segments):
        for book, chapter, verse in verses_of(segment.citation):
            holders = books[book].setdefault((chapter or 1, verse), [])  # some number a lone chapter 0
            if segment.content.strip():
                holders.append(number)
    return books


def _in_one_scheme(books: Books, declared: tuple[str, str], table: Table) -> tuple[Books, list[Place]]:
    """Both books numbered as the original is, if only one was; and the verses where the table may be short."""
    ours, theirs = (table.leaning(chapter_lengths(book), name) for book, name in zip(books, declared, strict=True))
    if ours * theirs >= 0:
        return books, []
    english, original = books if ours > 0 else books[::-1]
    renumbered: Book = {}
    merged = []
    for (chapter, verse), segments in english.items():
        # A title that the table does not count as a verse is the start of the original's first.
        for place in table.to_original.get((chapter, verse), [(chapter, verse or int((chapter, 0) not in original))]):
            is_stated = place in table.to_original.get(place, ())
            if place in renumbered and not is_stated and (verse > 1 or (chapter, 0) not in english):
                merged.append(place)
            renumbered.setdefault(place, []).extend(segments)
    return ((renumbered, original) if ours > 0 else (original, renumbered)), merged


def _by_number(books: Books) -> Iterator[tuple[list[Place], Bead]]:
    """Neighbouring verses that a bridge joins in either text make one bead."""
    places: list[Place] = []
    ours: set[int] = set()
    theirs: set[int] = set()
    for place in sorted(books[0].keys() | books[1].keys()):
        our_next, their_next = books[0].get(place, ()), books[1].get(place, ())
        if (
            (ours or theirs)
            and (our_next or their_next)
            and ours.isdisjoint(our_next)
            and theirs.isdisjoint(their_next)
        ):
            yield places, Bead(tuple(sorted(ours)), tuple(sorted(theirs)))
            places, ours, theirs = [], set(), set()
        places.append(place)
        ours.update(our_next)
        theirs.update(their_next)
    if ours or theirs:
        yield places, Bead(tuple(sorted(ours)), tuple(sorted(theirs)))


def _disputed(books: Books, merged: Sequence[Place], lengths: VerseLengths) -> set[Place]:
    """The verses whose numbers cannot be trusted. A gap within a chapter is only a missing verse."""
    lengths.move_endings()
    ours, theirs = map(chapter_lengths, books)
    shared = ours.keys() & theirs.keys()
    uneven = [
        chapter for chapter in shared if ours[chapter] != theirs[chapter] and not _breaks_off(chapter, ours, theirs)
    ]
    if not (uneven or merged):
        return set()
    places = sorted(books[0].keys() | books[1].keys())
    if len(uneven) >= max(_RENUMBERED_CHAPTERS, _RENUMBERED_SHARE * len(shared)):
        return set(places)
    disputed = {near for place in merged for near in places[max(places.index(place) - 1, 0) :][:2]}
    for chapter in uneven:
        lasts = ours[chapter], theirs[chapter]
        if lengths.only_lacks_last(chapter, lasts):
            continue
        first = lengths.start_of_shift(chapter, lasts) - _MARGIN
        disputed.update(place for place in places if (chapter, first) <= place <= (chapter + 1, 1))
        shorter, longer = (ours, theirs) if ours[chapter] < theirs[chapter] else (theirs, ours)
        if chapter + 1 in shorter and chapter + 1 not in longer:  # one text makes two chapters of it
            disputed.update(place for place in places if place[0] == chapter + 1)
    return disputed


def _breaks_off(chapter: int, ours: Lengths, theirs: Lengths) -> bool:
    """Whether one text stops early in this chapter, as a draft or an excerpt does."""
    shorter, longer = (ours, theirs) if ours[chapter] < theirs[chapter] else (theirs, ours)
    return longer[chapter] - shorter[chapter] > _MARGIN and chapter + 1 not in shorter


def _by_words(texts: Texts, beads: Sequence[Bead], disputed: set[int], progress: Progress) -> list[Bead]:
    """Align the disputed beads' verses anew, among just enough of their neighbours to learn the words from."""
    from workbench.engines.sentences.aligner import align_sentences

    reach = max(_MARGIN, _LESSON // (2 * sum(number - 1 not in disputed for number in disputed)))
    near = {
        other for number in disputed for other in range(max(number - reach, 0), min(number + reach + 1, len(beads)))
    }
    shown = [number for number in sorted(near) if number in disputed or all(beads[number][:2])]
    ours = dict.fromkeys(at for number in shown for at in beads[number].source)
    theirs = dict.fromkeys(at for number in shown for at in beads[number].target)
    rows, columns = ({at: row for row, at in enumerate(chosen)} for chosen in (ours, theirs))
    fixed = _renumbered((beads[number] for number in shown if number not in disputed), rows, columns)
    # Without citations, which are what misleads here.
    source, target = (
        [Segment(text[at].content) for at in chosen] for text, chosen in zip(texts, (ours, theirs), strict=True)
    )
    found, verdict = align_sentences(source, target, fixed, None, progress)
    kept = [bead for number, bead in enumerate(beads) if number not in disputed]
    if verdict is Verdict.UNRELATED:
        return kept
    numbered = {
        (side, at): beads[number]
        for number in disputed
        for side, ats in enumerate((beads[number].source, beads[number].target))
        for at in ats
    }
    usual = _ratio([beads[number] for number in shown if all(beads[number][:2])], texts)
    found = _renumbered(found, dict(enumerate(ours)), dict(enumerate(theirs)))
    return kept + [_without_strays(bead, numbered, usual, texts) for bead in found]


def _without_strays(bead: Bead, numbered: Mapping[tuple[int, int], Bead], usual: float, texts: Texts) -> Bead:
    """The aligner would rather join a verse to its neighbour than leave it alone, but verses do go missing."""
    parts = {numbered[side, at] for side, ats in enumerate((bead.source, bead.target)) for at in ats}
    paired = [part for part in parts if part.source and part.target]
    if len(paired) != 1 or not (
        set(paired[0].source) <= set(bead.source) and set(paired[0].target) <= set(bead.target)
    ):
        return bead
    return min(paired[0], bead, key=lambda one: abs(_ratio([one], texts) - usual))


def _ratio(beads: Sequence[Bead], texts: Texts) -> float:
    ours = sum(len(texts[0][at].content) for bead in beads for at in bead.source)
    return log((1 + sum(len(texts[1][at].content) for bead in beads for at in bead.target)) / (1 + ours))


def _renumbered(beads: Iterable[Bead], ours: Mapping[int, int], theirs: Mapping[int, int]) -> list[Bead]:
    return [
        Bead(tuple(ours[i] for i in left), tuple(theirs[j] for j in right), sure) for left, right, sure, *_ in beads
    ]


def _completed(beads: Iterable[Bead], texts: Texts) -> list[Bead]:
    """In the first text's order, with a bead of its own for each segment that has no partner."""
    starts: dict[int, Bead] = {}
    our_paired: set[int] = set()
    their_paired: set[int] = set()
    for bead in beads:
        if bead.source and bead.target and our_paired.isdisjoint(bead.source) and their_paired.isdisjoint(bead.target):
            starts[min(bead.source)] = bead
            our_paired.update(bead.source)
            their_paired.update(bead.target)

    def unpaired_after(number: int) -> Iterator[Bead]:
        while (number := number + 1) < len(texts[1]) and number not in their_paired:
            yield Bead((), (number,))

    ordered = list(unpaired_after(-1))
    for number in range(len(texts[0])):
        if number in starts:
            ordered.append(starts[number])
            for partner in starts[number].target:
                ordered += unpaired_after(partner)
        elif number not in our_paired:
            ordered.append(Bead((number,), ()))
    return ordered
