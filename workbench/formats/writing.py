"""From a text or a result to a file."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TextIO

from workbench.model.errors import HexaplaError
from workbench.model.lexicon import is_lexicon
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Document, LinkedTexts, Result, ResultKind, Text
from workbench.whole_files import whole_file

# Each small write lets go of the GIL and takes it straight back, which starves the window's thread.
_BUFFER_BYTES = 1 << 20

LEXICON = "lexicon"
Kind = ResultKind | str | None  # None is a text on its own


@dataclass(frozen=True)
class Writer:
    name: str
    title: str
    suffix: str
    module: str  # under workbench.formats, with `write(subject, stream, progress)`; imported when needed
    kinds: Collection[Kind]
    other_suffixes: tuple[str, ...] = ()
    in_parts: bool = False  # the module has `files(subject, path)` instead, which gives the content of each

    @property
    def aliases(self) -> tuple[str, ...]:
        return self.name, self.suffix[1:], self.suffix.split(".")[1]

    def accepts(self, kind: Kind) -> bool:
        return kind in self.kinds


_TEXTS_OR_WORDS = (None, ResultKind.WORDS)
_ROWS = (ResultKind.ALIGNMENT,)
_COLLATIONS = (ResultKind.COLLATION,)
_LINKS = tuple(kind for kind in ResultKind if kind not in _COLLATIONS)

WRITERS = {
    writer.name: writer
    for writer in (
        Writer("csv", "CSV table", ".csv", "csv_writer", _LINKS),
        Writer("lexicon", "CSV table", ".csv", "lexicon_table", (LEXICON,)),
        Writer("tei", "TEI P5", ".tei.xml", "tei.writer", (None, LEXICON, *_LINKS), other_suffixes=(".xml", ".tei")),
        Writer("tmx", "TMX translation memory", ".tmx", "exchange.tmx", _ROWS),
        Writer("intertext", "InterText, in three files", ".intertext.xml", "exchange.intertext", _ROWS, in_parts=True),
        Writer(
            "html",
            "HTML reading edition",
            ".html",
            "edition.writer",
            (*_TEXTS_OR_WORDS, *_ROWS),
            other_suffixes=(".htm",),
        ),
        Writer("osis", "OSIS Bible", ".osis.xml", "bible.osis_writer", _TEXTS_OR_WORDS, other_suffixes=(".osis",)),
        Writer("usfm", "USFM Bible", ".usfm", "bible.usfm_writer", _TEXTS_OR_WORDS, other_suffixes=(".sfm",)),
        Writer("pharaoh", "Pharaoh word pairs", ".pharaoh", "pharaoh_writer", (ResultKind.WORDS,)),
        Writer("apparatus", "TEI apparatus", ".tei.xml", "collation.tei_writer", _COLLATIONS, (".xml", ".tei")),
        Writer("table", "CSV table", ".csv", "collation.csv_writer", _COLLATIONS),
        Writer("collatex", "CollateX JSON", ".json", "collation.collatex_writer", _COLLATIONS),
        Writer("collation-page", "Web page", ".html", "collation.html_writer", _COLLATIONS, (".htm",)),
        Writer("text", "Plain text", ".txt", "plain_writer", (None, LEXICON)),
    )
}


def kind_of(item: Text | Result) -> Kind:
    return item.kind if isinstance(item, Result) else LEXICON if is_lexicon(item) else None


def writers_for(kind: Kind) -> list[Writer]:
    return [writer for writer in WRITERS.values() if writer.accepts(kind)]


def write(subject: Document | LinkedTexts, path: Path, format: str = "", progress: Progress = SILENT) -> None:
    """An existing file is replaced only once the new one is complete."""
    writer = _choose_writer(
        kind_of(subject.result if isinstance(subject, LinkedTexts) else subject.text), path, format.lower()
    )
    progress.step(f"Writing {path.name}")
    module = import_module(f"workbench.formats.{writer.module}")
    if not writer.in_parts:
        with _stream(path) as stream:
            module.write(subject, stream, progress)
        return
    parts: dict[Path, str] = module.files(subject, path)
    if not path.exists() and (taken := next((part for part in parts if part.exists()), None)):
        raise HexaplaError(f"This export would replace {taken}. Choose another name.")
    for part, content in parts.items():
        with _stream(part) as stream:
            stream.write(content)


@contextmanager
def _stream(path: Path) -> Iterator[TextIO]:
    with whole_file(path) as partial, partial.open("w", _BUFFER_BYTES, encoding="utf-8", newline="") as stream:
        yield stream


def _choose_writer(kind: Kind, path: Path, asked: str) -> Writer:
    if asked:
        writer = next((one for one in writers_for(kind) if asked in one.aliases), None)
    else:
        by_suffix = {
            suffix: one
            for one in sorted(WRITERS.values(), key=lambda one: one.accepts(kind))
            for suffix in (one.suffix, *one.other_suffixes)
        }
        writer = by_suffix.get(max(filter(path.name.lower().endswith, by_suffix), key=len, default=""))
    if writer and writer.accepts(kind):
        return writer
    subject = "This result" if isinstance(kind, ResultKind) else f"A {kind or 'text'}"
    choices = " or ".join(one.name if asked else one.suffix for one in writers_for(kind))
    raise HexaplaError(f"{subject} cannot be exported as “{asked or path.name}”. Use {choices}.")
