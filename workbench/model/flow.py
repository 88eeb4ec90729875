"""Running text as a reader finds it, before it is tidied and cut into segments."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from workbench.model.records import Role

# Besides a space and a newline (the end of a line of prose), a reader may write these between words.
JOIN = "\x01"  # the word goes on: space and a hyphen around it vanish
COUNTED = " §"  # in a citation, before the number of a segment within its paragraph
PAGE_CITATION = "p. "  # before the number, where a printed text is cited by page
VERSE_END = "\x02"  # a hyphen before it is more likely a dash than a split

# Kinds of point annotation that belong to the words after them.
LINE, PAGE, SPEAKER, CITATION = "line", "page", "speaker", "citation"
OPENING_KINDS = frozenset({LINE, PAGE, SPEAKER, CITATION, "lb", "cb", "milestone", "fw"})
READING = "reading"  # the attribute that holds words which the running text leaves out


def line_citation(page: str, column: str, line: str) -> str:
    """Such as “23r b12”. A numbered column is set off from the line: “23r 2.12”."""
    return f"{page} {column}{'.' * column[-1:].isdigit()}{line}".strip()


class Break(IntEnum):
    SENTENCE = 1  # ends a segment within a paragraph
    PARAGRAPH = 2  # ends a segment unless the sentence plainly goes on
    FIRM = 3


class Boundary(NamedTuple):
    offset: int
    strength: Break
    role: Role  # of what follows


class Mark(NamedTuple):
    """An annotation-to-be."""

    start: int
    end: int
    kind: str
    attributes: Mapping[str, str]


@dataclass
class Flow:
    """Text in reading order, with all that is said about it placed by offset. Each note is a flow of its own."""

    role: Role = Role.MAIN
    length: int = 0
    pieces: list[str] = field(default_factory=list)
    boundaries: list[Boundary] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    citations: list[tuple[int, str]] = field(default_factory=list)
    notes: list[tuple[int, "Flow"]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.divide(Break.FIRM)

    def write(self, content: str) -> None:
        self.pieces.append(content)
        self.length += len(content)

    def divide(self, strength: Break, role: Role | None = None) -> None:
        """End a paragraph or sentence; what follows has `role`, or the same role as before."""
        self.role = role or self.role
        self.write("\n")
        self.boundaries.append(Boundary(self.length, strength, self.role))

    def point(self, kind: str, attributes: Mapping[str, str]) -> None:
        self.marks.append(Mark(self.length, self.length, kind, attributes))

    def span(self, start: int, kind: str, attributes: Mapping[str, str]) -> None:
        """Mark what was written since the length was `start`."""
        self.marks.append(Mark(start, self.length, kind, attributes))

    def cite(self, citation: str) -> None:
        if citation != (self.citations[-1][1] if self.citations else ""):
            self.citations.append((self.length, citation))

    def note(self, role: Role) -> "Flow":
        """Anchor a note here, and return the flow to write it in."""
        note = Flow(role)
        self.notes.append((self.length, note))
        return note

    def content(self) -> str:
        return "".join(self.pieces)

    def with_notes(self) -> Iterator["Flow"]:
        yield self
        for _, note in self.notes:
            yield from note.with_notes()
