"""Plain text with a reference at the start of each line: “Gen 1:1 In the beginning”."""

import re
from itertools import islice

from workbench.formats.bible.builder import Builder
from workbench.formats.bible.tags import RawTags
from workbench.formats.source import Source, Transcript
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.scripture import find_book
from workbench.model.segmenting import Segmentation

_VERSE_LINE = re.compile(
    r"\s*(?P<book>(?:[1-4][. ]{0,2})?[^\W\d_]{1,20}(?: [^\W\d_]{1,20}){0,3}|PS2|S3Y)"
    r"[\s._|]{0,3}(?P<chapter>\d{1,3})[:.,\t|] ?"
    r"(?P<verse>\d{1,3}[a-z]?(?:[-–]\d{1,3})?)(?:[.:]?[\s|]+|$)(?P<text>.*)"
)
_LINE = re.compile(r"[^\r\n]*")
_NUMBER = re.compile(r"\s?[<{]W?(\(?T?[GH]\d{1,5}[a-z]?\)?)[>}]")
_SAMPLE_LINES = 100
_LEAST_SHARE = 0.7  # of the lines; the rest may be titles


def recognises(source: Source) -> bool:
    lines = list(islice((line[0] for line in _LINE.finditer(source.content) if line[0].strip()), _SAMPLE_LINES))
    verses = sum(bool((found := _VERSE_LINE.match(line)) and find_book(found["book"])) for line in lines)
    return verses > 1 and verses >= _LEAST_SHARE * (len(lines) - 2)


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    builder, lines = Builder(source), source.content.splitlines()
    unnumbered = []
    for number, line in enumerate(progress.through("Reading verses", lines), 1):
        if found := _VERSE_LINE.match(line):
            _verse(found, builder)
        elif line.strip():
            unnumbered.append(number)
            builder.begin_aside(Role.HEADING, "s")
            builder.write(line)
            builder.end_aside()
    if unnumbered:
        builder.notices.append(
            f"Lines without a reference were taken for headings: {len(unnumbered):,}, from line {unnumbered[0]}."
        )
    return builder.transcript()


def _verse(line: re.Match[str], builder: Builder) -> None:
    book = find_book(line["book"])
    if not book:
        book = "".join(filter(str.isalnum, line["book"]))
        builder.notices.append(f"“{line['book']}” is no known book, so its verses will find no partners.")
    if book != builder.book:
        builder.begin_book(book)
    builder.begin_chapter(line["chapter"])
    builder.begin_verse(line["verse"])
    for place, piece in enumerate(_NUMBER.split(line["text"])):
        if place % 2:
            builder.tag_last_word(RawTags(piece))
        else:
            builder.write(piece)
