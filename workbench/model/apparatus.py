"""Turns the columns of a collation into the entries of an apparatus. Witnesses are numbered as a link's sides are."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from workbench.model.profiles import Profile
from workbench.model.records import Link, LinkedTexts, Text
from workbench.model.variants import Variant, difference, is_lacuna, letters_of, reading_of, with_space

Cells = tuple[str | None, ...]  # what each witness writes in a column, with the space after it; None in a lacuna
_Pattern = tuple[int | None, ...]  # for each witness, the first that agrees with it; None in a lacuna

_LONGEST_TRANSPOSITION = 8  # columns; the two ends of a longer one are entries of their own
_LONGEST_LEMMA = 5  # words; a longer one is printed by its first and last


class Attested(NamedTuple):
    words: str  # with the space after them; empty where these witnesses have nothing
    witnesses: tuple[int, ...]


class Entry(NamedTuple):
    columns: range  # places among the links given
    kind: str  # the columns' class; empty if they hold no variant
    lemma: Attested  # the base's words; without witnesses where the base has a lacuna
    readings: tuple[Attested, ...]
    lacking: tuple[int, ...]  # the witnesses that have a lacuna
    after: str  # the base's last word before the entry, at which an addition is cited
    resuming: tuple[int, ...] = ()  # the witnesses whose lacuna ended just before


def sigla_of(texts: Sequence[Text]) -> list[str]:
    """Copies of a work often share a siglum, and then go by their names."""
    sigla = [text.siglum for text in texts]
    return [text.siglum if text.siglum and sigla.count(text.siglum) == 1 else text.name for text in texts]


def with_base_first(collation: LinkedTexts, base: int) -> LinkedTexts:
    """`base` is a text's id."""
    texts = collation.result.texts
    ordered = itemgetter(*sorted(range(len(texts)), key=lambda side: texts[side] != base))
    columns = [replace(column, sides=ordered(column.sides)) for column in collation.links]
    parameters = {key: ordered(own) if key == "profiles" else own for key, own in collation.result.parameters.items()}
    result = replace(collation.result, texts=ordered(texts), parameters=parameters)
    return LinkedTexts(result, ordered(collation.documents), columns)


def cells_of(column: Link, contents: Mapping[int, str]) -> Cells:
    return tuple(
        None
        if is_lacuna(side)
        else "".join([with_space(contents[segment], start, end) for segment, start, end in side])
        for side in column.sides
    )


def entries(
    columns: Sequence[Link],
    contents: Mapping[int, str],
    base: int = 0,
    hidden: Collection[str] = (),
    profiles: Sequence[Profile] = (),
    opening: int = 0,
) -> list[Entry]:
    """What is worth printing: the variants, and where a witness breaks off and resumes.

    `contents` has the segments by id. With a profile for each witness, a hidden spelling or ending is also passed over
    where it shares its column with a graver variant. A lacuna is named once more at the column `opening`, for a reader
    who begins there.
    """
    found, before = [], tuple[int, ...]()
    for unit in units(columns, contents, base, hidden, profiles):
        is_opening = opening in unit.columns
        entry = unit._replace(
            lacking=tuple(witness for witness in unit.lacking if is_opening or witness not in before),
            resuming=tuple(witness for witness in before if witness not in unit.lacking),
        )
        before = unit.lacking
        if any(reading.words or unit.lemma.words for reading in unit.readings):
            found.append(entry)
        elif entry.lacking or entry.resuming:
            first = opening if is_opening else unit.columns.start
            word = cells_of(columns[first], contents)[base] or ""
            found.append(
                entry._replace(columns=range(first, first + 1), lemma=unit.lemma._replace(words=word), readings=())
            )
    return found


def units(
    columns: Sequence[Link],
    contents: Mapping[int, str],
    base: int = 0,
    hidden: Collection[str] = (),
    profiles: Sequence[Profile] = (),
    *,
    exact: bool = False,
) -> Iterator[Entry]:
    """The entries together with the stretches of agreement between them. `exact` tells capitals and stops apart."""
    table = [cells_of(column, contents) for column in columns]
    labels = ["" if column.label in hidden else column.label for column in columns]
    patterns = [
        _pattern(cells, cells) if exact else _agreement(cells, label, base, hidden, profiles)
        for cells, label in zip(table, labels, strict=True)
    ]
    after = ""
    for run in _runs(columns, table, labels, patterns, base):
        written = ["".join(filter(None, own)) for own in zip(*table[run.start : run.stop], strict=True)]
        courses: list[_Pattern] = list(zip(*patterns[run.start : run.stop], strict=True))
        groups: dict[_Pattern, list[int]] = defaultdict(list)
        for witness, own in enumerate(courses):
            # Words that a person has only moved to other columns are no variant.
            agrees = not exact and None not in (*own, *courses[base]) and written[witness] == written[base]
            groups[courses[base] if agrees else own].append(witness)
        lacking = tuple(groups.pop((None,) * len(run), ()))
        lemma, readings = Attested("", ()), []
        for group in groups.values():
            speaker = base if base in group else group[0]
            reading = Attested(written[speaker], tuple(group))
            if speaker == base:
                lemma = reading
            else:
                readings.append(reading)
        yield Entry(run, _kind(set(labels[run.start : run.stop])), lemma, tuple(readings), lacking, after)
        after = _words(lemma.words)[-1] if lemma.words else after if lemma.witnesses else ""


def printed_parts(entry: Entry, sigla: Sequence[str]) -> tuple[str, list[tuple[str, str, str]]]:
    """The lemma; and of each reading its words, the editor's remark and the sigla, to be set in different type."""
    is_addition = bool(entry.lemma.witnesses) and not entry.lemma.words and bool(entry.readings)
    words = _words(entry.lemma.words or entry.after * bool(entry.lemma.witnesses))
    lemma = " ".join(words if len(words) <= _LONGEST_LEMMA else (words[0], "…", words[-1]))
    readings = []
    for own, witnesses in entry.readings:
        remark = "add." if is_addition else "" if own else "om."
        if remark and entry.kind == Variant.TRANSPOSITION:
            remark = "huc transp." if own else "alio transp."
        readings.append((" ".join(_words(own)), remark, witnesses))
    readings += [("", remark, own) for remark, own in (("lac.", entry.lacking), ("rursus", entry.resuming)) if own]
    return lemma, [(own, remark, " ".join(sigla[one] for one in witnesses)) for own, remark, witnesses in readings]


def _words(written: str) -> list[str]:
    """Without the stops at the end, which an apparatus does not cite."""
    return written.rstrip(" .,;:·\u0387\u037e\u05c3!?").split() or written.split()


def _pattern(cells: Cells, keys: Sequence[Hashable]) -> _Pattern:
    first: dict[Hashable, int] = {}
    return tuple(None if cell is None else first.setdefault(keys[own], own) for own, cell in enumerate(cells))


def _agreement(cells: Cells, label: str, base: int, hidden: Collection[str], profiles: Sequence[Profile]) -> _Pattern:
    if not label:
        return _pattern(cells, [""] * len(cells))
    keys = [cell and (" ".join(letters_of(cell)) or cell.strip()) for cell in cells]
    if profiles and hidden:
        read = [reading_of((cell or "").strip(), profile) for cell, profile in zip(cells, profiles, strict=True)]
        slight = {None, *{Variant.SPELLING, Variant.ENDING}.intersection(hidden)}
        coarse = list(range(len(cells)))
        leaders = [base] * (cells[base] is not None)
        for own in (own for own, cell in enumerate(cells) if cell is not None):
            coarse[own] = next((one for one in leaders if difference(read[one], read[own]) in slight), own)
            leaders += [own] * (coarse[own] == own)
        if len(set(pattern := _pattern(cells, coarse)) - {None}) > 1:  # else a person has classed it as graver
            return pattern
    return _pattern(cells, keys)


def _runs(
    columns: Sequence[Link], table: Sequence[Cells], labels: Sequence[str], patterns: Sequence[_Pattern], base: int
) -> Iterator[range]:
    """Agreement ends with the base's segment. Spelling is not joined to graver variants, which would bury them."""
    keys: list[Hashable] = []
    segment = None
    while (place := len(keys)) < len(columns):
        label, pattern, own = labels[place], patterns[place], columns[place].sides[base]
        segment = own[0].segment if own else segment
        if label == Variant.TRANSPOSITION and (width := _transposition(table, labels, place)):
            keys += [place] * width
        elif len(set(pattern)) == 1:
            keys.append((pattern, segment))
        elif table[place][base] == "" and label != Variant.TRANSPOSITION:  # one addition, however its witnesses differ
            keys.append(tuple(cell is None for cell in table[place]))
        else:
            keys.append((pattern, label if label in ("", Variant.SPELLING, Variant.TRANSPOSITION) else None))
    start = 0
    for _, run in groupby(keys):
        yield range(start, start := start + len(list(run)))


def _transposition(table: Sequence[Cells], labels: Sequence[str], first: int) -> int:
    """How many columns it takes until every witness has had as many of the moved words; 0 if that is too far."""
    counts = {witness: 0 for witness, cell in enumerate(table[first]) if cell is not None}
    for width, cells in enumerate(table[first : first + _LONGEST_TRANSPOSITION], 1):
        if any((cell is None) == (witness in counts) for witness, cell in enumerate(cells)):
            break
        if labels[first + width - 1] == Variant.TRANSPOSITION:
            counts = {witness: count + bool(cells[witness]) for witness, count in counts.items()}
            if width > 1 and len(set(counts.values())) == 1:
                return width
    return 0


def _kind(labels: set[str]) -> str:
    if Variant.TRANSPOSITION in labels:
        return Variant.TRANSPOSITION
    return labels.pop() if len(labels) == 1 else Variant.WORD
