"""USFM: a file, or a folder or zip with a file for each book."""

import re

from workbench.formats.bible import styles
from workbench.formats.bible.builder import Builder
from workbench.formats.bible.files import files_of
from workbench.formats.bible.paratext import Paratext
from workbench.formats.source import Source, Transcript
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.segmenting import Segmentation

_MARKER = re.compile(r"\\(?<!\\\\)(\+?)([a-zA-Z][a-zA-Z0-9]*(?:-[se0-9])?|(?=\*))(?:(\*)|\r\n|[ \t\r\n])?")
_ATTRIBUTE = re.compile(r'([\w-]{1,40})\s*=\s*"([^"]*)"')
_SPECIAL = re.compile(r"\\[\\|~/]|~|(?<!:)//")
_BAR = re.compile(r"(?<!\\)\|")
_FIRST_WORD = re.compile(r"\s*(\S*)\s?(.*)", re.DOTALL)
_BACKSLASH = "\0"  # stands for an escaped one, so that every other begins a marker


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    builder = Builder(source)
    for file in files_of(source, "usfm", progress):
        builder.source = file
        _Parser(builder).parse(file.content, progress)
    builder.source = source
    return builder.transcript()


class _Parser:
    def __init__(self, builder: Builder) -> None:
        self._builder, self._paratext = builder, Paratext(builder)
        self._open: list[str] = []  # character styles and notes

    def parse(self, content: str, progress: Progress) -> None:
        # Book by book, since one search through a whole Bible would hold up the window.
        opening, *books = content.replace("\\\\", _BACKSLASH).split("\\id ")
        parts = _MARKER.split(opening)[1:]
        for book in books:
            parts += _MARKER.split(f"\\id {book}")[1:]
        names, closes, texts = parts[1::4], parts[2::4], parts[3::4]
        attributes: dict[str, str] = {}
        for number, (nested, name, text) in enumerate(zip(parts[::4], names, texts, strict=True)):
            following = names[number + 1] if number + 1 < len(names) and closes[number + 1] else None
            if closes[number]:
                self._close(name, attributes)
                attributes = {}
            elif following == "":
                self._paratext.milestone(name, dict(_ATTRIBUTE.findall(text)))
                continue
            else:
                if name == "c":
                    progress.step(f"Reading {self._builder.book}", number / len(names))
                text = self._begin(name.lower(), text, bool(nested))
            if following and "|" in text:
                text, *given = _BAR.split(text, 1)
                attributes = dict(_ATTRIBUTE.findall("".join(given))) or {"lemma": "".join(given).strip()}
            if text:
                self._builder.write(_plain(text))
        self._close_all()

    def _begin(self, name: str, text: str, nested: bool) -> str:
        """Returns what is left of the text after the marker has taken its own."""
        builder = self._builder
        if name == "w":
            self._push(name)
        elif name in ("v", "c"):
            number, text = _first_word(text)
            if name == "c" or styles.NOTE_STYLES.intersection(self._open):
                self._close_all()
            self._paratext.end_paragraph()
            (builder.begin_verse if name == "v" else builder.begin_chapter)(number)
        elif name == "id":
            self._close_all()
            self._paratext.book(*_first_word(_plain(text)))
            return ""
        elif styles.REMARK_STYLES.fullmatch(name):
            line, _, rest = text.replace("\r", "\n").partition("\n")
            builder.remark(name, _plain(line))
            return rest
        elif name in styles.NOTE_STYLES:
            caller, text = _first_word(text) if name not in ("fig", "rq") else ("", text)
            builder.begin_aside(Role.NOTE, name, "" if caller == "+" else caller)
            self._open.append(name)
        elif styles.BLOCK_STYLES.fullmatch(name):
            self._close_all()
            self._paratext.paragraph(name)
        elif not self._paratext.cell(name):
            if not nested and styles.NOTE_PARTS.fullmatch(name):
                while self._open and styles.NOTE_PARTS.fullmatch(self._open[-1]):
                    self._pop({})
                builder.write(" " * (name == "fp"))
            self._push(name)
        return text

    def _push(self, name: str) -> None:
        self._builder.open(name)
        self._open.append(name)

    def _close(self, name: str, attributes: dict[str, str]) -> None:
        if name in self._open:
            while self._open[-1] != name:
                self._pop({})
            self._pop(attributes)

    def _close_all(self) -> None:
        while self._open:
            self._pop({})

    def _pop(self, attributes: dict[str, str]) -> None:
        name = self._open.pop()
        if name == "w":
            self._paratext.end_word(attributes)
        elif name in styles.NOTE_STYLES:
            self._builder.end_aside()
        else:
            self._builder.close(name)


def _first_word(text: str) -> tuple[str, str]:
    word, rest = _FIRST_WORD.findall(text)[0]
    return word, rest


def _plain(text: str) -> str:
    """A tilde is a space that does not break, and two slashes are a place where a line may."""
    text = _SPECIAL.sub(lambda found: {"~": "\u00a0", "//": " "}.get(found[0], found[0][-1]), text)
    return text.replace(_BACKSLASH, "\\")
