"""Gathers what a reader finds, in the file's order, into verses, headings and notes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from workbench.formats.bible import styles
from workbench.formats.bible.checking import check_verses
from workbench.formats.bible.drafts import Draft, Records, add_token
from workbench.formats.bible.tags import RawTags
from workbench.formats.sigla import is_siglum
from workbench.formats.source import Source, Transcript
from workbench.model.flow import READING, Mark
from workbench.model.languages import guess_language
from workbench.model.records import Role
from workbench.model.scripture import cite
from workbench.model.strongs import has_extra_digit

_UNTIDY_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_VERSE_NUMBER = re.compile(r"(\d{1,3})([a-z]?)(?:\W+(?:\d+\W+)*(\d{1,3})[a-z]?)?")
_LAST_WORD = re.compile(r"(\w[^ ]*?)\W*$")
_MOST_OPEN = 100
_GREEK = ("grc", "el")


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
        self._drafts: list[Draft] = []
        self._here: Draft | None = None
        self._open: list[_Open] = []
        self._suspended: list[tuple[Draft | None, list[_Open]]] = []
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
            verse = Draft(Role.MAIN, citation)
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
        if content.isalpha() and not self._waiting:  # most words need no tidying
            draft.pieces.append(content)
            draft.length, draft.after_space = start + len(content), False
        else:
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
            add_token(draft, start, end, tags)

    def open(self, what: str | RawTags) -> None:
        if len(self._open) + len(self._suspended) > _MOST_OPEN:
            raise self.source.error(f"has more than {_MOST_OPEN} markers open at once in {self._place()}.")
        self._open.append(_Open(self._here.length if self._here else 0, what))

    def close(self, what: str | RawTags, instead: str | RawTags | None = None) -> None:
        """End the latest span that was opened so, or record it as something else: USFM gives tags last."""
        for index in reversed(range(len(self._open))):
            if self._open[index].what == what:
                self._record(self._open.pop(index).start, what if instead is None else instead)
                return

    def begin_aside(self, role: Role, style: str, caller: str = "") -> None:
        """A heading or a note: what is written until `end_aside` is no verse text."""
        if role is Role.HEADING:
            self.write(" ")
            if self._here and self._here.role is Role.FRONT:
                self._switch(None)
        host = self._here
        aside = Draft(role, host.citation if host and role is Role.NOTE else self._place(), style)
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
        records = Records(guess_language(sample) in _GREEK, has_extra_digit(" ".join(raw)))
        for draft in self._drafts:
            records.add(draft)
        verses = [draft.citation for draft in self._drafts if draft.role is Role.MAIN]
        if len(verses) == len(records.empty):
            raise self.source.error("has no verses with text in them.")
        return Transcript(
            records.segments,
            annotations=records.annotations,
            title=title,
            siglum=siglum if is_siglum(siglum) else "",
            language="" if language == "und" else language,
            rights=rights,
            metadata={"bible": True, **{name: value for name, value in metadata.items() if value}},
            notices=[*dict.fromkeys(self.notices), *check_verses(verses, records.empty)],
        )

    def _place(self) -> str:
        return f"{self.book}.{self.chapter}" if self.chapter else self.book

    def _begin_introduction(self) -> Draft:
        draft = Draft(Role.FRONT, self._place())
        self._drafts.append(draft)
        self._switch(draft)
        return draft

    def _end_asides(self) -> None:
        while self._suspended:
            self.end_aside()

    def _switch(self, draft: Draft | None) -> None:
        """A span that is still open goes on in the next segment."""
        for span in reversed(self._open):
            self._record(span.start, span.what)
            span.start = draft.length if draft else 0
        self._here = draft

    def _settle(self, draft: Draft) -> None:
        draft.marks += [Mark(draft.length, draft.length, kind, attributes) for kind, attributes in self._waiting]
        self._waiting.clear()

    def _record(self, start: int, what: str | RawTags) -> None:
        if what and (draft := self._here) and draft.length > start:
            if isinstance(what, RawTags):
                add_token(draft, start, draft.length, what, outer=True)
            else:
                kind = styles.SUPPLIED if what == "add" else styles.STYLED
                draft.marks.append(Mark(start, draft.length, kind, {"style": what}))
