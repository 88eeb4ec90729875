"""The words of an XML element that is one segment, and the markup among them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from workbench.formats.xml_parsing import Element, attributes_of, local_name
from workbench.model.flow import Mark

_SPACES = re.compile(r"[ \t\r\n]+")


class Meaning(NamedTuple):
    kind: str
    attributes: Mapping[str, str]
    running: Element | None  # holds the words that belong to the text; None for a point


def as_written(element: Element) -> Meaning:
    return Meaning(local_name(element), attributes_of(element), element)


def read_inline(
    element: Element, interpret: Callable[[Element], Meaning] = as_written, *, tidy: bool = False
) -> tuple[str, list[Mark]]:
    """With `tidy`, white space is the file's layout, and each run of it counts as one space."""
    reader = _Reader(interpret, tidy)
    reader.visit(element)
    content = "".join(reader.pieces).rstrip(" " if tidy else "")
    length = len(content)
    return content, [
        Mark(min(start, length), min(end, length), kind, about) for start, end, kind, about in reader.marks
    ]


class _Reader:
    """Not a recursive closure, which would leave a cycle for the collector at every segment."""

    def __init__(self, interpret: Callable[[Element], Meaning], tidy: bool) -> None:
        self._interpret, self._tidy, self._length = interpret, tidy, 0
        self.pieces: list[str] = []
        self.marks: list[Mark] = []

    def visit(self, parent: Element) -> None:
        self._write(parent.text)
        for child in parent:
            start, meaning = self._length, self._interpret(child)
            if meaning.running is not None:
                self.visit(meaning.running)
            self.marks.append(Mark(start, self._length, meaning.kind, meaning.attributes))
            self._write(child.tail)

    def _write(self, words: str | None) -> None:
        if words and self._tidy:
            words = _SPACES.sub(" ", words)
            words = words.lstrip(" ") if not self.pieces or self.pieces[-1].endswith(" ") else words
        if words:
            self.pieces.append(words)
            self._length += len(words)
