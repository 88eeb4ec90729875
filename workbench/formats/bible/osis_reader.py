"""OSIS, with verses as containers or as milestones."""

import re
from functools import cache

from workbench.formats.bible import styles
from workbench.formats.bible.builder import Builder
from workbench.formats.bible.files import files_of
from workbench.formats.bible.tags import PROPOSED, RawTags
from workbench.formats.source import Source, Transcript
from workbench.formats.xml_parsing import XML_LANG, Element, local_name, parse_xml, plain_text
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.scripture import find_book
from workbench.model.segmenting import Segmentation

_VERSE_ID = re.compile(r"(?:[\w.]+:)?(\w+)\.(\d+)\.(\d+)(?:[!.]?([a-z])\b)?")
_PARAGRAPHS = {"p": "p", "l": "q", "lb": "m", "item": "li", "row": "tr", "closer": "cls", "salute": "po"}
_PARAGRAPH_TYPES = ("paragraph", "x-p", "x-extra-p", "line")
_HEADINGS = {"title": "s", "head": "s", "speaker": "sp"}
_TITLE_TYPES = {"main": "mt", "psalm": styles.PSALM_TITLE, "parallel": "r", "scope": "sr", "acrostic": "qa"}
_TYPED_STYLES = {kind["type"]: style for style, (name, kind) in styles.OSIS_STYLES.items() if name == "hi"}
_STYLES = {"transChange": "add", "divineName": "nd", "foreign": "tl", "catchWord": "fq", "rdg": "fqa", "name": "pn"}
_STYLE = re.compile(rf"{styles.OSIS_PREFIX}([a-z][a-z0-9]*)")


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    builder, about = Builder(source), dict[str, str]()
    walker = OsisWalker(builder, progress)
    for file in files_of(source, "osis", progress):
        root, notices = parse_xml(file)
        builder.notices += notices
        for text in root.iter("{*}osisText"):
            about = about or _about(text)
            walker.children(text)
    return builder.transcript(**about)


def _about(text: Element) -> dict[str, str]:
    fields = {"title": "title", "rights": "rights", "origin": "source", "reference_system": "refSystem"}
    work = "{*}header/{*}work[1]/{*}"
    about = {ours: plain_text(text.find(work + theirs)) for ours, theirs in fields.items()}
    if about["title"].lower().endswith((".usfm", ".sfm")):
        del about["title"]  # a converter put its first file's path here
    declared = text.get(XML_LANG)
    return about | {"language": declared or plain_text(text.find(work + "language"))}


class OsisWalker:
    def __init__(self, builder: Builder, progress: Progress) -> None:
        self._builder, self._progress = builder, progress
        self._tags = cache(_tags)
        self._quotations: dict[str, str] = {}  # the style of each that a milestone has opened
        self._in_note = False

    def children(self, parent: Element) -> None:
        write, word, tags = self._builder.write, self._builder.word, self._tags
        word_tag = parent.tag[: parent.tag.find("}") + 1] + "w"
        if text := parent.text:
            write(text)
        for child in parent:
            if child.tag == word_tag and not len(child):
                word(child.text or "", tags(*child.items()))
            else:
                self._element(child, local_name(child))
            if text := child.tail:
                write(text)

    def _element(self, element: Element, name: str) -> None:
        builder, kind = self._builder, element.get("type", "")
        own = _STYLE.fullmatch(element.get("subType", "")) or _STYLE.fullmatch(kind)
        style = own[1] if own else ""
        if name == "header":
            return
        if name in ("verse", "chapter") and not self._in_note:
            self._division(element, name)
        elif name == "w" and kind == "x-after":
            builder.tag_last_word(self._tags(*element.items()))
        elif name == "w":
            self._span(element, self._tags(*element.items()))
        elif name in ("note", "figure") and not self._in_note:
            usual = "fig" if name == "figure" else "x" if kind == "crossReference" else "f"
            self._aside(element, Role.NOTE, style if style in styles.NOTE_STYLES else usual)
        elif name in _HEADINGS and not self._in_note:
            usual = styles.PSALM_TITLE if element.get("canonical") == "true" else _HEADINGS[name]
            self._aside(element, Role.HEADING, style or _TITLE_TYPES.get(kind, usual))
        elif name == "milestone" and styles.REMARK_STYLES.fullmatch(style):
            builder.remark(style, element.get("n", ""))
        elif name == "milestone" and kind == "x-verse-part":
            builder.point(styles.PART, {"n": element.get("n", "")})
        elif name in _PARAGRAPHS or kind in _PARAGRAPH_TYPES:
            if not element.get("eID"):
                level = element.get("level", "1")[:1] if name == "l" else ""
                builder.paragraph(style or _PARAGRAPHS.get(name, "p") + level * level.isdigit())
            self.children(element)
            builder.write(" ")
        elif name == "q" or kind == "cQuote":
            self._quotation(element)
        elif name in ("div", "lg", "list", "table", "cell"):
            if kind == "book" and (book := element.get("osisID")) and not element.get("eID"):
                builder.begin_book(_book(book.rpartition(":")[2]))
                self._progress.step(f"Reading {builder.book}")
            builder.write(" ")
            self.children(element)
            builder.write(" ")
        else:
            usual = _TYPED_STYLES.get(kind, "em") if name == "hi" else _STYLES.get(name, "")
            self._span(element, style or ("add" if element.get("subType") == "x-added" else usual))

    def _division(self, element: Element, name: str) -> None:
        builder = self._builder
        if element.get("eID"):
            builder.end_verse()
            return
        reference = element.get("osisID") or element.get("sID") or element.get("osisRef") or ""
        if name == "verse":
            self._begin_verse(reference, element)
        elif found := _VERSE_ID.match(f"{reference}.0"):
            self._go_to(found[1], found[2])
        self.children(element)
        if not element.get("sID") and (len(element) or element.text):
            builder.end_verse()

    def _begin_verse(self, reference: str, element: Element) -> None:
        verses = _VERSE_ID.findall(reference)
        if not verses:
            fault = f"has a verse at line {element.sourceline} whose osisID, “{reference[:40]}”, is not like John.3.16."
            raise self._builder.source.error(fault)
        book, chapter, first, part = verses[0]
        self._go_to(book, chapter)
        last = [verse[2] for verse in verses if verse[:2] == (book, chapter)][-1]
        self._builder.begin_verse(first + part + f"-{last}" * (last != first))

    def _go_to(self, book: str, chapter: str) -> None:
        if _book(book) != self._builder.book:
            self._builder.begin_book(_book(book))
        if int(chapter[:9]) != self._builder.chapter:
            self._builder.begin_chapter(chapter)

    def _aside(self, element: Element, role: Role, style: str) -> None:
        outer, self._in_note = self._in_note, role is Role.NOTE
        self._builder.begin_aside(role, style, element.get("n", "") if role is Role.NOTE else "")
        self.children(element)
        self._builder.end_aside()
        self._in_note = outer

    def _span(self, element: Element, what: str | RawTags) -> None:
        self._builder.open(what)
        self.children(element)
        self._builder.close(what)

    def _quotation(self, element: Element) -> None:
        """`marker` holds a quotation mark of the text."""
        style = "wj" if element.get("who") == "Jesus" else ""
        self._builder.write(element.get("marker", ""))
        if ended := element.get("eID"):
            self._builder.close(self._quotations.pop(ended, ""))
        elif style and (begun := element.get("sID")):
            self._builder.open(self._quotations.setdefault(begun, style))
        else:
            self._span(element, style)


def _book(name: str) -> str:
    return find_book(name) or name


def _tags(*pairs: tuple[str, str]) -> RawTags:
    attributes = dict(pairs)
    numbers, lemmas = [], []
    for item in (attributes.get("lemma") or attributes.get("savlm", "")).split():
        scheme, _, value = item.rpartition(":")
        is_number = "lemma" not in scheme.lower() and any(map(str.isdigit, value))
        if is_number or (not scheme and len(value) == 1 and value.isascii()):  # the Hebrew “1254 a”
            numbers.append(value)
        else:
            lemmas.append(value)
    status = PROPOSED if attributes.get("subType") == f"x-{PROPOSED}" else ""
    morph, src, gloss = attributes.get("morph", ""), attributes.get("src", ""), attributes.get("gloss", "")
    return RawTags(" ".join(numbers), " ".join(lemmas), morph, src, gloss, status)
