"""The words of an XML element that is one segment, and the markup among them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from workbench.formats.xml_parsing import Element, local_name
from workbench.model.flow import Mark

_SPACES = re.compile(r"[ \t\r\n]+")


class Meaning(NamedTuple):
    kind: str
    attributes: Mapping[str, str]
    running: Element | None  # holds the words that belong to the text; None for a point


def as_written(element: Element) -> Meaning:
    attributes = {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}
    return Meaning(local_name(element), attributes, element)


def read_inline(
    element: Element, interpret: Callable[[Element], Meaning] = as_written, *, tidy: bool = False
) -> tuple[str, list[Mark]]:
    """With `tidy`, white space is the file's layout, and each run of it counts as one space."""
    pieces: list[str] = []
    marks: list[Mark] = []
    length = 0

    def write(words: str | None) -> None:
        nonlocal length
        if words and tidy:
            words = _SPACES.sub(" ", words)
            words = words.lstrip(" ") if not pieces or pieces[-1].endswith(" ") else words
        if words:
            pieces.append(words)
            length += len(words)

    def visit(parent: Element) -> None:
        write(parent.text)
        for child in parent:
            start, meaning = length, interpret(child)
            if meaning.running is not None:
                visit(meaning.running)
            marks.append(Mark(start, length, meaning.kind, meaning.attributes))
            write(child.tail)

    visit(element)
    content = "".join(pieces).rstrip(" " if tidy else "")
    return content, [one._replace(start=min(one.start, len(content)), end=min(one.end, len(content))) for one in marks]
