"""The columns of a collation as they are read and corrected. No change takes a witness's words out of their order."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from workbench.model.errors import HexaplaError
from workbench.model.profiles import Profile
from workbench.model.records import Level, Link, Result, Segment, Side
from workbench.model.rows import with_cell, with_marks
from workbench.model.variants import Reading, Variant, class_of, difference, is_lacuna, reading_of, with_space

ONE_SIDED = (Variant.ADDITION, Variant.OMISSION)
Readings = Sequence[Reading | None]  # None is a lacuna


def with_profiles(collation: Result, profiles: Sequence[Profile]) -> Result:
    """Records the rules that each witness was collated by, since its text may be given others later."""
    used = {"profiles": [each.name for each in profiles], "rules": {each.name: each.source for each in profiles}}
    return replace(collation, parameters={**collation.parameters, **used})


def profiles_used(collation: Result) -> list[tuple[str, str]]:
    """The name and the rules for each witness; none if the collation does not record them."""
    return [(name, collation.parameters["rules"][name]) for name in collation.parameters.get("profiles", ())]


def words_in(cell: Side) -> Side:
    return () if is_lacuna(cell) else cell


def has_words(column: Link) -> bool:
    return any(map(words_in, column.sides))


def readings_in(column: Link, segments: Mapping[int, Segment], profiles: Sequence[Profile]) -> Readings:
    def reading(cell: Side, profile: Profile) -> Reading:
        words = (with_space(segments[segment].content, start, end) for segment, start, end in cell)
        return reading_of("".join(words).rstrip(), profile)

    return tuple(None if is_lacuna(c) else reading(c, p) for c, p in zip(column.sides, profiles, strict=True))


def found_class(readings: Readings) -> str:
    return class_of([reading for reading in readings if reading]) or ""


def class_against(column: Link, base: int) -> str:
    """A gap is stored as the majority sees it, but read as the base does: what the base lacks, the others add."""
    if column.label not in ONE_SIDED or all(column.sides) or is_lacuna(column.sides[base]):
        return column.label
    return Variant.OMISSION if column.sides[base] else Variant.ADDITION


def variant_between(one: Reading, other: Reading, label: str, found: str) -> Variant | None:
    """The column's `label` overrules the class `found` from its readings, but for spelling beside a graver variant."""
    variant = difference(one, other) if label else None
    overruled = label != found and (variant != Variant.SPELLING or found == Variant.SPELLING)
    return Variant(label) if variant and (overruled or variant in ONE_SIDED) else variant


def with_word_moved(left: Link, right: Link, side: int, step: int) -> list[Link]:
    """The left cell's last word goes right (step 1), or the right cell's first word goes left (step -1)."""
    ours, theirs = words_in(left.sides[side]), words_in(right.sides[side])
    if not (ours if step > 0 else theirs):
        raise HexaplaError("This witness has no word here to move.")
    words, cut = ours + theirs, len(ours) - step
    pair = [with_cell(left, side, words[:cut]), with_cell(right, side, words[cut:])]
    kept = list(filter(has_words, pair))
    return pair if len(kept) == 2 else [with_marks(kept[0], pair)]


def merged_columns(columns: Sequence[Link]) -> Link:
    sides = tuple(
        tuple(span for cell in cells for span in words_in(cell)) or next(filter(None, cells), ())
        for cells in zip(*(column.sides for column in columns), strict=True)
    )
    return with_marks(replace(columns[0], sides=sides), columns)


def split_in_two(column: Link, side: int) -> list[Link]:
    """After each witness's first word. Where none has a second, the word of this `side` gets a column of its own."""
    several = any(len(cell) > 1 for cell in column.sides)

    def halves() -> Iterator[tuple[Side, Side]]:
        for number, cell in enumerate(column.sides):
            cut = 1 if several or number != side else 0
            yield (cell, cell) if is_lacuna(cell) else (cell[:cut], cell[cut:])

    first, second = zip(*halves(), strict=True)
    pair = [replace(column, sides=first), Link(second, Level.WORD)]
    if not all(map(has_words, pair)):
        raise HexaplaError("There is nothing to split off here.")
    return pair
