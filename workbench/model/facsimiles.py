"""A line's place on its page's image, written as a media fragment: `f46.jpg#xywh=percent:28.8,10.4,25.4,2.8`."""

import re
from pathlib import PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote, unquote

_NUMBER = r"(-?\d{1,9}(?:\.\d+)?)"
_POINTER = re.compile(rf"([^#]+)#xywh=percent:{_NUMBER},{_NUMBER},{_NUMBER},{_NUMBER}")


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Facsimile(NamedTuple):
    image: str
    area: Area  # in per cent of the page, so that a copy at any resolution will do

    def __str__(self) -> str:
        name = quote(PureWindowsPath(self.image).name)  # which takes either kind of slash
        return f"{name}#xywh=percent:{','.join(f'{number:.1f}' for number in self.area)}"


def parse_facsimile(pointer: str) -> Facsimile | None:
    match = _POINTER.fullmatch(pointer)
    return Facsimile(unquote(match[1]), Area(*map(float, match.groups()[1:]))) if match else None
