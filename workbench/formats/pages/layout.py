"""A transcribed page, whichever format it came in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from math import isfinite
from typing import NamedTuple

from workbench.model.facsimiles import Area
from workbench.model.flow import Mark


class Zone(Enum):
    MAIN = auto()
    UNTYPED = auto()  # main text, unless its place on the page says otherwise
    HEADING = auto()
    INITIAL = auto()
    MARGIN = auto()
    NOTE = auto()
    FURNITURE = auto()  # running titles, page numbers, catchwords and quire marks


# The names of PAGE, Transkribus and SegmOnto, without their hyphens.
_ZONE_NAMES = {
    Zone.FURNITURE: "header|footer|running|pagenum|numbering|foliat|folionum|catch|signature|quire|stamp|digitization"
    "|topmargin|bottommargin",
    Zone.MARGIN: "margin|gloss|interlinear",
    Zone.NOTE: "note|caption|commentary|apparatus",
    Zone.INITIAL: "dropcap|initial",
    Zone.HEADING: "heading|title",
}


class Box(NamedTuple):
    left: float
    right: float
    level: float  # of the baseline, from the top of the page


@dataclass(slots=True)
class Line:
    content: str
    box: Box | None
    kind: str = ""
    marks: Sequence[Mark] = ()
    runs_on: bool = False  # the file says that the last word goes on in the next line
    area: Area | None = None  # in the units of its page


@dataclass
class Region:
    kind: str  # as the file names it
    lines: list[Line]


@dataclass
class Page:
    image: str
    regions: list[Region]  # in reading order
    number: str = ""  # as the file states it
    size: Sequence[float] = ()  # width and height


@cache
def zone_of(kind: str) -> Zone:
    name = re.sub(r"[\W_]", "", kind.partition(":")[0].lower())
    otherwise = Zone.MAIN if name else Zone.UNTYPED
    return next((zone for zone, names in _ZONE_NAMES.items() if re.search(names, name)), otherwise)


def numbers_in(*written: str) -> list[float]:
    """None at all if one is missing or no number."""
    try:
        numbers = [float(word) for each in written for word in each.replace(",", " ").split() or [""]]
    except ValueError:
        return []
    return numbers if all(map(isfinite, numbers)) else []


def box_around(points: str) -> Box | None:
    """From “x,y x,y” or “x y x y”."""
    across, down = (numbers := numbers_in(points))[::2], numbers[1::2]
    return Box(min(across), max(across), sum(down) / len(down)) if len(down) > 1 else None


def area_around(points: str) -> Area | None:
    across, down = (numbers := numbers_in(points))[::2], numbers[1::2]
    return Area(min(across), min(down), max(across) - min(across), max(down) - min(down)) if len(down) > 1 else None
