"""What a project holds. Offsets count code points; ends are exclusive."""

import itertools
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeVar, dataclass_transform

# A random start makes ids unique across projects; counting on from it keeps SQLite's inserts appends.
new_id = itertools.count(secrets.randbits(62)).__next__

SOURCE, TARGET = 0, 1
DOUBTFUL_BELOW = 0.8

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _numerous(record: type[T]) -> type[T]:
    """Frozen for the type checker only: freezing at run time makes each of a million records four times dearer."""
    return dataclass(slots=True, unsafe_hash=True)(record)


class Role(StrEnum):
    MAIN = "main"
    HEADING = "heading"
    NOTE = "note"
    MARGIN = "margin"
    FRONT = "front"
    BACK = "back"
    FACING = "facing"  # the source text, printed opposite its translation


NOTE_ROLES = (Role.NOTE, Role.MARGIN)  # of segments that may have an anchor


class Level(StrEnum):
    PASSAGE = "passage"
    SEGMENT = "segment"
    WORD = "word"


class Status(StrEnum):
    PROPOSED = "proposed"
    CONFIRMED = "confirmed"
    REJECTED = "rejected"
    NEEDS_REVIEW = "needs review"


class ResultKind(StrEnum):
    ALIGNMENT = "alignment"
    RETRIEVAL = "retrieval"
    WORDS = "words"
    COLLATION = "collation"


@dataclass(frozen=True, slots=True)
class Text:
    name: str
    language: str  # BCP 47
    siglum: str = ""
    direction: str = "ltr"
    source: str = ""
    rights: str = ""
    folding: str = ""  # a profile's name; empty chooses by language
    versification: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict)  # whatever else the file says of itself
    id: int = field(default_factory=new_id)

    @property
    def right_to_left(self) -> bool:
        return self.direction == "rtl"

    @property
    def is_bible(self) -> bool:
        return bool(self.metadata.get("bible"))

    @property
    def tokenized(self) -> bool:
        """Its words are divided at spaces only."""
        return bool(self.metadata.get("tokenized"))


@_numerous
class Segment:
    """A sentence, clause, verse or line."""

    content: str
    citation: str = ""  # where the segment begins, without the siglum: "1.2.3"
    role: Role = Role.MAIN
    starts_paragraph: bool = False
    anchor: int | None = None  # for a note, the segment that it is a note on
    anchor_offset: int = 0
    id: int = field(default_factory=new_id)


@_numerous
class Annotation:
    """What the source file says about a stretch of a segment, or about a point if start equals end."""

    segment: int
    start: int
    end: int
    kind: str
    attributes: Mapping[str, str] = field(default_factory=dict)
    id: int = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class Document:
    """A text with all that belongs to it."""

    text: Text
    segments: Sequence[Segment]
    annotations: Sequence[Annotation] = ()


class Span(NamedTuple):
    segment: int
    start: int = 0
    end: int | None = None  # None is the whole segment, however it is edited


Side = tuple[Span, ...]


@_numerous
class Link:
    """One correspondence, with a side for each text of its result. A side may be empty."""

    sides: tuple[Side, ...]
    level: Level = Level.SEGMENT
    label: str = ""
    confidence: float | None = None  # None where no engine has judged the link
    status: Status = Status.PROPOSED
    author: str = ""  # who made or decided it; empty for an engine's proposal
    note: str = ""
    bookmarked: bool = False
    rank: int = 0  # from 1 among the rival hits of one query; in an alignment, from 0, which translation of the volume
    score: float | None = None  # a hit's similarity, or the share of the query that a passage covers
    id: int = field(default_factory=new_id)

    @property
    def decided(self) -> bool:
        """A person made or judged this link, so no engine may change it."""
        return bool(self.author) or self.status in (Status.CONFIRMED, Status.REJECTED)

    @property
    def marked(self) -> bool:
        """It has a note or a bookmark, which must outlive it."""
        return bool(self.note) or self.bookmarked

    @property
    def segments(self) -> list[int]:
        return [span.segment for side in self.sides for span in side]


@dataclass(frozen=True, slots=True)
class Result:
    """A named, ordered set of links between texts."""

    name: str
    kind: ResultKind
    texts: tuple[int, ...]
    method: str = ""
    parameters: Mapping[str, Any] = field(default_factory=dict)
    model: str = ""
    version: str = ""
    created: str = ""  # ISO 8601
    notice: str = ""  # what the engine wants a reader to know, such as that the evidence was thin
    id: int = field(default_factory=new_id)


@dataclass(frozen=True, slots=True)
class LinkedTexts:
    """A result with its links and texts: all that an export needs."""

    result: Result
    documents: Sequence[Document]
    links: Sequence[Link]
