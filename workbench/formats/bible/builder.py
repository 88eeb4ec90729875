"""Gathers what a reader finds, in the file's order, into verses, headings and notes."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.formats.bible import styles
from workbench.formats.bible.checking import check_verses
from workbench.formats.bible.tags import RawTags, token_attributes
from workbench.formats.source import Source, Transcript
from workbench.model.flow import READING, Mark
from workbench.model.languages import guess_language
from workbench.model.records import Annotation, Role, Segment
from workbench.model.scripture import NEW_TESTAMENT, cite
from workbench.model.strongs import has_extra_digit
from workbench.model.tokens import TOKEN

_UNTIDY_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_VERSE_NUMBER = re.compile(r"(\d{1,3})([a-z]?)(?:\W+(?:\d+\W+)*(\d{1,3})[a-z]?)?")
_LAST_WORD = re.compile(r"(\w[^ ]*?)\W*$")
_MOST_OPEN = 100
_GREEK = ("grc", "el")


@dataclass(slots=True)
class _Draft:
    role: Role
    citation: str
    style: str = ""
    pieces: list[str] = field(default_factory=list)
    length: int = 0
    after_space: bool = True
    marks: list[Mark] = field(default_factory=list)
    tokens: list[tuple[int, int, RawTags]] = field(default_factory=list)
    asides: list[tuple[int, "_Draft"]] = field(default_factory=list)  # its notes, and the headings that interrupt it


@dataclass(slots=True)
class _Open:
    start: int
    what: str | RawTags  # a character style, or a word's tags


class Builder:
    """Runs of spaces and line ends become one space. Nothing else in the text changes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.book, self.chapter = "", 0
        self.notices: list[str] = []
        self._drafts: list[_Draft] = []
        self._here: _Draft | None = None
        self._open: list[_Open] = []
        self._suspended: list[tuple[_Draft | None, list[_Open]]] = []
        self._waiting: list[tuple[str, Mapping[str, str]]] = []  # points that belong before the next words

    def begin_book(self, book: str) -> None:
        self.end_verse()
        self.book, self.chapter = book, 0

    def begin_chapter(self, number: str) -> None:
        if not (found := _VERSE_NUMBER.match(number.strip())):
            raise self.source.error(f"has a chapter numbered “{number[:20]}” after {self._place()}.")
        self.end_verse()
        self.chapter = int(found[1])

    def begin_verse(self, number: str) -> None:
        """The number is as printed: 4, 4b or 24-25. The parts of a verse become one segment."""
        if not (found := _VERSE_NUMBER.match(number.strip())) or not self.book:
            fault = f"numbered “{number[:20]}” in {self._place()}" if self.book else "before it names the book"
            raise self.source.error(f"has a verse {fault}.")
        self.chapter = self.chapter or 1
        citation = cite(self.book, self.chapter, int(found[1]), int(found[3] or 0))
        self._end_asides()
        verse = next((one for one in reversed(self._drafts) if one.role is Role.MAIN), None) if found[2] else None
        if verse is None or verse.citation != citation:
            verse = _Draft(Role.MAIN, citation)
            self._drafts.append(verse)
        self._switch(verse)
        if found[2]:
            self.write(" ")
            self.point(styles.PART, {"n": found[0]})
        self._settle(verse)

    def end_verse(self) -> None:
        self._end_asides()
        self._switch(None)

    def paragraph(self, style: str) -> None:
        """A paragraph outside the verses is a segment of its own."""
        if self._here and self._here.role is Role.FRONT:
            self._switch(None)
        self.write(" ")
        if not self._suspended:
            self.point(styles.PARAGRAPH, {"style": style})

    def remark(self, style: str, content: str) -> None:
        self.point(styles.REMARK, {"style": style, READING: " ".join(content.split())})

    def point(self, kind: str, attributes: Mapping[str, str]) -> None:
        self._waiting.append((kind, attributes))

    def write(self, content: str) -> None:
        if "  " in content or not content.isprintable():
            content = _UNTIDY_SPACE.sub(" ", content)
        draft = self._here
        if draft is None or draft.after_space:
            content = content.lstrip(" ")
        if not content:
            return
        draft = draft or self._begin_introduction()
        if self._waiting and content != " ":
            if content[0] == " ":
                self.write(" ")
                content = content[1:]
            self._settle(draft)
        draft.pieces.append(content)
        draft.length += len(content)
        draft.after_space = content[-1] == " "

    def word(self, content: str, tags: RawTags) -> None:
        """Quicker than `open`, `write` and `close`."""
        draft = self._here or self._begin_introduction()
        start = draft.length
        self.write(content)
        draft.tokens.append((start, draft.length, tags))

    def tag_last_word(self, tags: RawTags) -> None:
        """For formats that put a number after its word."""
        if (draft := self._here) is None:
            return
        tail = "".join(draft.pieces[-8:])[-200:]
        if found := _LAST_WORD.search(tail):
            start, end = (draft.length - len(tail) + at for at in found.span(1))
            if draft.tokens and draft.tokens[-1][1] > start:
                start, end, _ = draft.tokens[-1]
            _add_token(draft, start, end, tags)

    def open(self, what: str | RawTags) -> None:
        if len(self._open) + len(self._suspended) > _MOST_OPEN:
            raise self.source.error(f"has more than {_MOST_OPEN} markers open at once in {self._place()}.")
        self._open.append(_Open(self._here.length if self._here else 0, what))

    def close(self, what: str | RawTags, tags: RawTags | None = None) -> None:
        """End the latest span that was opened so. USFM tells a word's `tags` only at its end."""
        for index in reversed(range(len(self._open))):
            if self._open[index].what == what:
                self._record(self._open.pop(index).start, what if tags is None else tags)
                return

    def begin_aside(self, role: Role, style: str, caller: str = "") -> None:
        """A heading or a note: what is written until `end_aside` is no verse text."""
        if role is Role.HEADING:
            self.write(" ")
            if self._here and self._here.role is Role.FRONT:
                self._switch(None)
        host = self._here
        aside = _Draft(role, host.citation if host and role is Role.NOTE else self._place(), style)
        if host:
            host.asides.append((host.length, aside))
        else:
            self._drafts.append(aside)
        self._settle(host if host and role is Role.NOTE else aside)
        aside.marks.append(Mark(0, 0, styles.PARAGRAPH, {"style": style} | ({"n": caller} if caller else {})))
        self.open("")  # counts against the limit of nesting
        self._suspended.append((host, self._open[:-1]))
        self._here, self._open = aside, []

    def end_aside(self) -> None:
        if self._suspended:
            self._switch(None)
            self._here, self._open = self._suspended.pop()

    def transcript(
        self, title: str = "", language: str = "", rights: str = "", siglum: str = "", **metadata: str
    ) -> Transcript:
        self.end_verse()
        sample = " ".join("".join(draft.pieces) for draft in self._drafts[:: len(self._drafts) // 50 + 1])
        raw = {tags.strong for draft in self._drafts for _, _, tags in draft.tokens}
        records = _Records(guess_language(sample) in _GREEK, has_extra_digit(" ".join(raw)))
        for draft in self._drafts:
            records.add(draft)
        verses = [draft.citation for draft in self._drafts if draft.role is Role.MAIN]
        if len(verses) == len(records.empty):
            raise self.source.error("has no verses with text in them.")
        return Transcript(
            records.segments,
            annotations=records.annotations,
            title=title,
            siglum=siglum if siglum[:1].isalpha() and len(siglum) <= 12 else "",
            language="" if language == "und" else language,
            rights=rights,
            metadata={"bible": True, **{name: value for name, value in metadata.items() if value}},
            notices=[*dict.fromkeys(self.notices), *check_verses(verses, records.empty)],
        )

    def _place(self) -> str:
        return f"{self.book}.{self.chapter}" if self.chapter else self.book

    def _begin_introduction(self) -> _Draft:
        draft = _Draft(Role.FRONT, self._place())
        self._drafts.append(draft)
        self._switch(draft)
        return draft

    def _end_asides(self) -> None:
        while self._suspended:
            self.end_aside()

    def _switch(self, draft: _Draft | None) -> None:
        """A span that is still open goes on in the next segment."""
        for span in reversed(self._open):
            self._record(span.start, span.what)
            span.start = draft.length if draft else 0
        self._here = draft

    def _settle(self, draft: _Draft) -> None:
        draft.marks += [Mark(draft.length, draft.length, kind, attributes) for kind, attributes in self._waiting]
        self._waiting.clear()

    def _record(self, start: int, what: str | RawTags) -> None:
        if (draft := self._here) and draft.length > start:
            if isinstance(what, RawTags):
                _add_token(draft, start, draft.length, what, outer=True)
            else:
                kind = styles.SUPPLIED if what == "add" else styles.STYLED
                draft.marks.append(Mark(start, draft.length, kind, {"style": what}))


def _add_token(draft: _Draft, start: int, end: int, tags: RawTags, outer: bool = False) -> None:
    if draft.tokens and draft.tokens[-1][:2] == (start, end):
        earlier = draft.tokens.pop()[2]
        tags = tags.joined(earlier) if outer else earlier.joined(tags)
    draft.tokens.append((start, end, tags))


class _Records:
    def __init__(self, is_greek: bool, extra_digit: bool) -> None:
        self.segments: list[Segment] = []
        self.annotations: list[Annotation] = []
        self.empty: list[str] = []
        self._is_greek, self._extra_digit = is_greek, extra_digit
        self._attributes: dict[str, dict[RawTags, dict[str, str]]] = defaultdict(dict)  # equal tags share one

    def add(self, draft: _Draft, anchor: int | None = None, offset: int = 0) -> None:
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
        self, draft: _Draft, content: str, asides: Sequence[tuple[int, _Draft]], anchor: int | None, offset: int
    ) -> None:
        starts = draft.role is not Role.MAIN or draft.citation.endswith(".1")
        starts = starts or any(mark.kind == styles.PARAGRAPH and not mark.start for mark in draft.marks)
        segment = Segment(content, draft.citation, draft.role, starts, anchor, offset)
        self.segments.append(segment)
        key, add, length = segment.id, self.annotations.append, len(content)
        for start, end, kind, attributes in draft.marks:
            add(Annotation(key, *_trimmed(content, start, end), kind, attributes))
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
    asides: Sequence[tuple[int, _Draft]], length: int
) -> tuple[list[_Draft], list[tuple[int, _Draft]], list[_Draft]]:
    """A heading at either end of a verse stands outside it."""
    before, within, after = [], [], []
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
