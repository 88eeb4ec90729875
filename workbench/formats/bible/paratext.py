"""What the markers of USFM and USX mean. The two formats differ only in how they write them."""

import re
from collections.abc import Mapping

from workbench.formats.bible import styles
from workbench.formats.bible.builder import Builder
from workbench.formats.bible.tags import RawTags, with_scheme
from workbench.model.records import Role
from workbench.model.scripture import BOOKS

_BOOKS = {book.usfm: book.osis for book in reversed(BOOKS)}
_UNFOLDING_WORD = {"Gr,": "ugnt", "He,": "uhb", "Ar,": "uhb"}
_CELL = re.compile(r"t[hc][rc]?\d.*")


class Paratext:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._in_heading = False
        self._alignments: list[RawTags] = []

    def book(self, code: str, description: str) -> None:
        if not code.isalnum():
            raise self.builder.source.error("has an \\id line without a book's code, such as JHN.")
        self.builder.begin_book(_BOOKS.get(code.upper(), code.upper()))
        if description.strip():
            self.builder.remark("id", description)

    def paragraph(self, style: str) -> None:
        self.end_paragraph()
        if styles.HEADING_STYLES.fullmatch(style):
            self.builder.begin_aside(Role.HEADING, style)
            self._in_heading = True
            return
        if styles.INTRODUCTION_STYLES.fullmatch(style):
            self.builder.end_verse()
        self.builder.paragraph(style)

    def end_paragraph(self) -> None:
        if self._in_heading:
            self.builder.end_aside()
        self._in_heading = False

    def cell(self, style: str) -> bool:
        """Whether this begins a cell of a table, which is read as running text."""
        if is_cell := bool(_CELL.fullmatch(style)):
            self.builder.write(" ")
        return is_cell

    def milestone(self, style: str, attributes: Mapping[str, str]) -> None:
        if style == "zaln-s":
            self._alignments.append(word_tags(attributes) or RawTags())
            self.builder.open(self._alignments[-1])
        elif style == "zaln-e" and self._alignments:
            self.builder.close(self._alignments.pop())

    def end_word(self, attributes: Mapping[str, str]) -> None:
        tags = word_tags(attributes)
        if tags or self._alignments:
            self.builder.close("w", tags or "")
        else:
            self.builder.close("w")  # a word of the glossary


def word_tags(attributes: Mapping[str, str]) -> RawTags | None:
    strong, lemma, morph, src, gloss, status, quote = (
        attributes.get(name) or attributes.get(f"x-{name}", "") for name in RawTags._fields
    )
    content, which, among = (attributes.get(f"x-{name}", "") for name in ("content", "occurrence", "occurrences"))
    if content and which and among:
        quote = f"{''.join(content.split())}#{which}/{among}"
    if not (strong or lemma or morph or src or gloss or quote):
        return None
    if scheme := _UNFOLDING_WORD.get(morph[:3]):
        morph = with_scheme(scheme, morph.replace(":", "/").split())
    return RawTags(strong, lemma, morph, src, gloss, status, quote)
