"""A SWORD module, from its zip, its folder, or its .conf file in a library.

pysword supplies the versifications. Its own reading needs unpacked files, and gives a damaged block as empty verses.
"""

import bz2
import lzma
import os
import struct
import zlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from lxml import etree
from pysword.canons import canons

from workbench.formats.bible.builder import Builder
from workbench.formats.bible.files import files_of
from workbench.formats.bible.osis_reader import OsisWalker
from workbench.formats.bible.sword_library import DRIVERS, settings
from workbench.formats.bible.sword_markup import as_osis
from workbench.formats.source import LARGEST_FILE, Source, Transcript
from workbench.model.progress import SILENT, Progress
from workbench.model.segmenting import Segmentation

_DECOMPRESSORS: Mapping[str, Any] = {
    "zip": zlib.decompressobj,
    "bzip2": bz2.BZ2Decompressor,
    "xz": lzma.LZMADecompressor,
}
_BLOCK = struct.Struct("<III")
_TESTAMENT_HEADINGS = 2  # the first records of an index


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    confs = [(conf, settings(conf)) for conf in files_of(source, "sword", SILENT)]
    bibles = [(conf, about) for conf, about in confs if about.get("moddrv", "").lower() in DRIVERS]
    if len(bibles) != 1:
        fault = "holds several SWORD Bibles. Import one by its file in mods.d." if bibles else "is no SWORD Bible."
        raise source.error(fault)
    conf, about = bibles[0]
    versification = about.get("versification", "KJV")
    if "cipherkey" in about:
        raise source.error("is a locked SWORD module, which cannot be imported.")
    if versification.lower() not in canons:
        raise source.error(f"has the versification “{versification}”, which cannot be imported.")
    builder, files = Builder(source), _data_files(source, conf, about)
    for number, (name, books) in enumerate(canons[versification.lower()].items()):
        if any(file.partition(".")[0] == name for file in files):
            try:
                _Testament(name, files, about, builder).read(books, progress.part(number / 2, (number + 1) / 2))
            except (KeyError, IndexError, OSError, EOFError, struct.error, zlib.error, lzma.LZMAError) as error:
                raise source.error("is a damaged or incomplete SWORD module. Install it again.") from error
    title, language, siglum = (about.get(name, "") for name in ("description", "lang", "abbreviation"))
    rights = ". ".join(filter(None, (about.get("copyright"), about.get("distributionlicense"))))
    return builder.transcript(title, language, rights, siglum, reference_system=f"Bible.{versification}")


def _data_files(source: Source, conf: Source, about: Mapping[str, str]) -> dict[str, Source]:
    library = conf.path.parent.parent if source.is_bundle else conf.path.resolve().parent.parent
    folder = Path(os.path.normpath(library / about.get("datapath", "")))
    if not Path(os.path.normpath(folder.absolute())).is_relative_to(os.path.normpath(library.absolute())):
        raise source.error(f"names the folder {about.get('datapath', '')} for its text, which is outside its library.")
    near = source.members if source.is_bundle else [Source(path) for path in folder.glob("[on]t*")]
    files = {one.path.name.lower(): one for one in near if os.path.normpath(one.path.parent) == str(folder)}
    if not files:
        raise source.error(f"names the folder {about.get('datapath', '')} for its text, which is missing or empty.")
    return files


class _Testament:
    def __init__(self, name: str, files: Mapping[str, Source], about: Mapping[str, str], builder: Builder) -> None:
        driver = about["moddrv"].lower()
        self._builder, self._about, self._block = builder, about, lru_cache(maxsize=4)(self._unpack)
        if driver.startswith("z"):
            stem = f"{name}.{about.get('blocktype', 'chapter')[:1].lower()}z"
            index, self._blocks, self._text = (files[stem + ending].data for ending in "vsz")
        else:
            index, self._blocks, self._text = files[f"{name}.vss"].data, b"", files[name].data
        self._records = list(struct.iter_unpack(DRIVERS[driver], index))
        self._parser = etree.XMLParser(recover=True, resolve_entities=False, no_network=True, remove_comments=True)
        self._walker = OsisWalker(builder, SILENT)

    def read(self, books: list[tuple[str, str, str, list[int]]], progress: Progress) -> None:
        builder, at = self._builder, _TESTAMENT_HEADINGS
        for number, (title, book, _, chapters) in enumerate(books):
            progress.step(f"Reading {title}", number / len(books))
            builder.begin_book(book)
            self._write("".join(map(self._entry, self._records[at : at + 1])))
            at += 1
            for chapter, length in enumerate(chapters, 1):
                records, at = self._records[at : at + length + 1], at + length + 1
                if any(record[-1] for record in records[1:]):
                    builder.begin_chapter(str(chapter))
                    self._write(self._entry(records[0]))
                    for verses, entry in self._verses(records[1:]):
                        builder.begin_verse(verses)
                        self._write(entry)

    def _verses(self, records: list[tuple[int, ...]]) -> Iterator[tuple[str, str]]:
        """The verses of a bridge have one and the same record."""
        for record, group in groupby(enumerate(records, 1), lambda numbered: numbered[1]):
            verses = [verse for verse, _ in group]
            if record[-1]:
                yield f"{verses[0]}-{verses[-1]}", self._entry(record)

    def _entry(self, record: tuple[int, ...]) -> str:
        *block, start, size = record
        data = (self._block(*block) if block and size else self._text)[start : start + size]
        if len(data) < size:
            raise EOFError
        return data.decode("utf-8" if self._about.get("encoding", "").upper() == "UTF-8" else "cp1252", "replace")

    def _unpack(self, block: int) -> bytes:
        kind = self._about.get("compresstype", "LZSS")
        if kind.lower() not in _DECOMPRESSORS:
            raise self._builder.source.error(f"is compressed with {kind}, which cannot be imported.")
        start, size, _ = _BLOCK.unpack_from(self._blocks, block * _BLOCK.size)
        data: bytes = _DECOMPRESSORS[kind.lower()]().decompress(self._text[start : start + size], LARGEST_FILE)
        return data

    def _write(self, entry: str) -> None:
        if entry:
            markup = as_osis(entry, self._about.get("sourcetype", "plain").lower())
            root = etree.fromstring(f"<entry>{markup}</entry>", self._parser)
            etree.strip_tags(root, "chapter", "verse")  # the index has said where we are
            for division in root.iter("div"):
                division.attrib.pop("osisID", "")
            self._walker.children(root)
