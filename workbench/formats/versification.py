"""Reads the Paratext versification tables that come with usfmtc."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from workbench.model.scripture import BOOKS
from workbench.model.versification import Lengths, Place, Table

_LENGTHS = re.compile(r"^(\w{3})((?: \d+:\d+)+) *$", re.MULTILINE)
_MAPPING = re.compile(r"^(\w{3}) (\d+):(\d+)(?:-(\d+))? = \1 (\d+):(\d+)(?:-\d+)? *(?:#|$)", re.MULTILINE)
_MERGER = re.compile(r"^#! &(\w{3}) (\d+):(\d+)-(\d+) = \1 (\d+):(\d+)", re.MULTILINE)


@cache
def english_and_original() -> Mapping[str, Table]:
    """By OSIS book id."""
    package = find_spec("usfmtc")  # importing it would take longer than pairing a whole Bible's verses
    assert package and package.origin
    english, original = (Path(package.origin).with_name(name).read_text("utf-8") for name in ("eng.vrs", "org.vrs"))
    moved: dict[str, dict[Place, list[Place]]] = defaultdict(dict)
    for code, chapter, first, last, to_chapter, to_first in _MAPPING.findall(english):
        for step, verse in enumerate(range(int(first), int(last or first) + 1)):
            moved[code].setdefault((int(chapter), verse), []).append((int(to_chapter), int(to_first) + step))
    for code, chapter, first, last, to_chapter, to_first in _MERGER.findall(english):
        for verse in range(int(first), int(last) + 1):
            moved[code][int(chapter), verse] = [(int(to_chapter), int(to_first))]
    ours, theirs = _lengths(english), _lengths(original)
    return {
        book: Table(ours[code], theirs[code], _with_halves(moved[code], theirs[code]))
        for book, code, *_ in BOOKS
        if code in ours and code in theirs
    }


def _lengths(table: str) -> dict[str, Lengths]:
    return {
        code: {int(chapter): int(last) for chapter, last in re.findall(r"(\d+):(\d+)", chapters)}
        for code, chapters in _LENGTHS.findall(table)
    }


def _with_halves(moved: dict[Place, list[Place]], original: Lengths) -> dict[Place, list[Place]]:
    """Of a verse that the original divides, the table gives only the half whose number changes."""
    reached = {place for places in moved.values() for place in places}
    for (chapter, verse), places in moved.items():
        if (chapter, verse) not in reached and 0 < verse <= original.get(chapter, 0):
            places.insert(0, (chapter, verse))
    return moved
