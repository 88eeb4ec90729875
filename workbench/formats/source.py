"""What a reader is given, and what it gives back."""

import gzip
import re
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from workbench.formats.encodings import decode
from workbench.model.errors import HexaplaError
from workbench.model.flow import Flow
from workbench.model.records import Annotation, Link, Result, Segment

LARGEST_FILE = 256 * 2**20
LONGEST_SEGMENT = 100_000  # characters

DATABASE, GZIP = "a project or another database", "a gzip archive"
_ZIP = b"PK\x03\x04"
_SIGNATURES = {
    _ZIP: "a zip archive or an office document",
    b"%PDF": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an old Word or Excel document",
    b"SQLite format 3": DATABASE,
    b"\x1f\x8b": GZIP,
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"II*\x00": "an image",
}
_FIRST_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[\w.-]+:)?([^\W\d][\w.-]*)", re.DOTALL)
# A text may well begin with an editor's <supplement>, so a bracket alone does not make a file XML.
_XML_START = re.compile(
    r"\s*<(?:\?xml|!DOCTYPE|!--|TEI|teiCorpus|proiel|tmx|linkGrp|osis|usx|XMLBIBLE|html|[^<>]{1,500}\sxmlns)",
    re.IGNORECASE,
)


class TooLargeError(HexaplaError):
    """Ends a whole import, where a damaged page would only be left out."""


class ListedPage(NamedTuple):
    """A page of a transcription, as a person needs it to put the pages in order."""

    number: int  # its place in the files' own order
    file: str
    label: str  # what it is cited as; empty if it is left out
    opening: str


@dataclass
class Source:
    """A file, folder or zip to be imported, or a file in one. It is read and decoded at most once."""

    path: Path
    language: str = ""  # as the user named it
    unpack: Callable[[], bytes] | None = None  # for a file in a zip
    first_folio: str = ""  # as the user named it, for pages whose files do not tell
    chosen: Sequence[Path] = ()  # of a folder, the only files to read
    page_order: Mapping[int, str] = field(default_factory=dict)  # see ReadOptions

    def error(self, cause: str) -> HexaplaError:
        return HexaplaError(f"{self.path.name} {cause}")

    @cached_property
    def data(self) -> bytes:
        if self.unpack:
            return self.unpack()
        if self.path.is_dir():
            raise self.error("is a folder. Choose a file in it.")
        try:
            if self.path.stat().st_size > LARGEST_FILE:
                raise self.error(f"is larger than {LARGEST_FILE // 2**20} MB, the most that can be imported.")
            return self.path.read_bytes()
        except OSError as error:
            raise HexaplaError(f"{self.path} cannot be read: {error.strerror}.") from error

    def unzipped(self) -> "Source":
        """The one file in a .gz, under its own name; any other source is itself."""
        name = self.path.name.lower()
        if not name.endswith(".gz") or name.endswith(".tar.gz") or self.binary_kind != GZIP:
            return self

        def unpack() -> bytes:
            try:
                with gzip.open(self.path) as packed:
                    data = packed.read(LARGEST_FILE + 1)
            except (OSError, EOFError, zlib.error) as error:
                raise self.error("is a damaged or incomplete gzip archive.") from error
            if len(data) > LARGEST_FILE:
                raise self.error(f"unpacks to more than {LARGEST_FILE // 2**20} MB, the most that can be imported.")
            return data

        return replace(self, path=self.path.with_suffix(""), unpack=unpack)

    def release(self) -> None:
        """Free the content, once one file of many has been read."""
        for name in ("data", "decoded"):
            vars(self).pop(name, None)

    @cached_property
    def is_bundle(self) -> bool:
        """Whether this is a folder or a zip. A zip within a zip is not opened."""
        if self.unpack:
            return False
        with suppress(OSError), self.path.open("rb") as file:
            return file.read(len(_ZIP)) == _ZIP
        return self.path.is_dir()

    @cached_property
    def members(self) -> "list[Source]":
        """The files of a folder or zip, in natural order; none for any other file."""
        if not self.is_bundle:
            return []
        from workbench.formats.bundles import members

        return members(self)

    @cached_property
    def binary_kind(self) -> str:
        return next((kind for signature, kind in _SIGNATURES.items() if self.data.startswith(signature)), "")

    @cached_property
    def decoded(self) -> tuple[str, str]:
        """The content, and the name of its encoding."""
        if not (decoded := decode(self.data, self.language)):
            raise self.error("is not text in any known encoding. Save it as UTF-8 and import it again.")
        return decoded

    @property
    def content(self) -> str:
        return self.decoded[0]

    @cached_property
    def xml_root(self) -> str:
        """The name of the root element; empty if this is not XML."""
        if self.binary_kind:
            return ""
        named_xml = self.path.suffix.lower() == ".xml" and self.content.lstrip().startswith("<")
        if not (named_xml or _XML_START.match(self.content)):
            return ""
        return next((tag[1] for tag in _FIRST_TAG.finditer(self.content) if tag[1]), "")


@dataclass(frozen=True)
class Transcript:
    """A file's text, as a flow or as segments of its own, and what the file says about itself."""

    body: Flow | Sequence[Segment]
    title: str = ""
    siglum: str = ""
    language: str = ""  # declared for the text itself
    languages_used: Sequence[str] = ()  # declared as occurring somewhere in the file
    rights: str = ""
    metadata: Mapping[str, Any] = field(default_factory=dict)
    notices: Sequence[str] = ()
    has_own_sentences: bool = False  # the flow is divided into sentences already
    is_manuscript: bool = False
    annotations: Sequence[Annotation] = ()  # of a body that is segments
    has_counted_citations: bool = False  # the reader numbered the paragraphs, so the numbers may be refined
    folding: str = ""
    versification: str = ""
    pages: Sequence[ListedPage] = ()


class Linking(NamedTuple):
    result: Result  # whose `texts` are still places among the file's transcripts
    links: Sequence[Link]


@dataclass(frozen=True)
class Parallel:
    """A file of several texts, each in segments of its own, with the links between them."""

    transcripts: Sequence[Transcript]
    linkings: Sequence[Linking]
    notices: Sequence[str] = ()
