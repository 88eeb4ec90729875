"""Segments while they are being read, and the records that they become."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.formats.bible import styles
from workbench.formats.bible.tags import RawTags, token_attributes
from workbench.model.flow import Mark
from workbench.model.records import Annotation, Role, Segment
from workbench.model.scripture import NEW_TESTAMENT
from workbench.model.tokens import TOKEN


@dataclass(slots=True)
class Draft:
    role: Role
    citation: str
    style: str = ""
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    after_space: bool = True
    marks: list[Mark] = field(default_factory=list)
    tokens: list[tuple[int, int, RawTags]] = field(default_factory=list)
    asides: list[tuple[int, "Draft"]] = field(default_factory=list)  # its notes, and the headings that interrupt it


def add_token(draft: Draft, start: int, end: int, tags: RawTags, outer: bool = False) -> None:
    """Tags on the very same words make one token."""
    if draft.tokens and draft.tokens[-1][0] in (start, start + 1):
        content = "".join(draft.pieces)
        if _trimmed(content, *draft.tokens[-1][:2]) == _trimmed(content, start, end):
            earlier = draft.tokens.pop()[2]
            tags = tags.joined(earlier) if outer else earlier.joined(tags)
    draft.tokens.append((start, end, tags))


class Records:
    def __init__(self, is_greek: bool, extra_digit: bool) -> None:
        self.segments: list[Segment] = []
        self.annotations: list[Annotation] = []
        self.empty: list[str] = []
        self._is_greek, self._extra_digit = is_greek, extra_digit
        self._attributes: dict[str, dict[RawTags, Mapping[str, str]]] = defaultdict(dict)  # equal tags share one

    def add(self, draft: Draft, anchor: int | None = None, offset: int = 0) -> None:
        content = "".join(draft.pieces).rstrip(" ")
        if not content and draft.role is Role.MAIN and draft.asides and draft.asides[0][1].style == styles.PSALM_TITLE:
            title = draft.asides[0][1]  # numbered as a verse of its own
            title.role, title.citation, title.marks = Role.MAIN, draft.citation, title.marks[:-1]
            title.asides += [(title.length, aside) for _, aside in draft.asides[1:]]
            return self.add(title)
        before, within, after = _sort_asides(draft.asides, len(content))
        for heading in before:
            self.add(heading)
        if not content and draft.role is Role.MAIN:
            self.empty.append(draft.citation)
        if content or within:
            self._add_segment(draft, content, within, anchor, offset)
        for heading in after:
            self.add(heading)
        return None

    def _add_segment(
        self, draft: Draft, content: str, asides: Sequence[tuple[int, Draft]], anchor: int | None, offset: int
    ) -> None:
        starts = draft.role is not Role.MAIN or draft.citation.endswith(".1")
        starts = starts or any(mark.kind == styles.PARAGRAPH and not mark.start for mark in draft.marks)
        segment = Segment(content, draft.citation, draft.role, starts, anchor, offset)
        self.segments.append(segment)
        key, add, length = segment.id, self.annotations.append, len(content)
        for mark in draft.marks:
            add(Annotation(key, *_trimmed(content, mark.start, mark.end), mark.kind, mark.attributes))
        prefix = "G" if self._is_greek or draft.citation.partition(".")[0] in NEW_TESTAMENT else "H"
        known = self._attributes[prefix]
        for start, end, tags in draft.tokens:
            if (attributes := known.get(tags)) is None:
                attributes = known[tags] = token_attributes(tags, prefix, self._extra_digit)
            if end > length or start == end or content[start] == " " or content[end - 1] == " ":
                start, end = _trimmed(content, start, end)
            add(Annotation(key, start, end, TOKEN, attributes))
        for at, aside in asides:
            self.add(aside, key, min(at, length))


def _sort_asides(
    asides: Sequence[tuple[int, Draft]], length: int
) -> tuple[list[Draft], list[tuple[int, Draft]], list[Draft]]:
    """A heading at either end of a verse stands outside it."""
    before, within, after = list[Draft](), list[tuple[int, Draft]](), list[Draft]()
    for at, aside in asides:
        if aside.role is Role.NOTE or 0 < at < length:
            within.append((at, aside))
        else:
            (after if at >= length else before).append(aside)
    return before, within, after


def _trimmed(content: str, start: int, end: int) -> tuple[int, int]:
    words = content[start:end].lstrip(" ")
    start = min(end, len(content)) - len(words)
    return start, start + len(words.rstrip(" "))
