"""The formats that can be imported, and how a file's own is recognised."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from workbench.formats import lexicon_table, tables
from workbench.formats.exchange import table_reader
from workbench.formats.source import DATABASE, GZIP, Parallel, Source, TooLargeError, Transcript
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

_CONLL_ROW = re.compile(r"\s*(?:#[^\r\n]*[\r\n]\s*)*1(?:-\d+)?(?:\t[^\t\r\n]+){5}\t[\d_]+\t")
_USFM_START = re.compile(r"(?<!\S)\\id\s+\w{3}\b")


@dataclass(frozen=True)
class Reader:
    title: str
    module: str  # under workbench.formats, with `read(source, segmentation, progress)`; imported when needed
    recognises: Callable[[Source], bool]
    endings: tuple[str, ...] = ()  # of the files that it reads as one text from a folder or zip: `source.members`

    def recognises_bundle(self, source: Source) -> bool:
        for member in source.members:
            try:
                if member.path.suffix.lower() in self.endings and self.recognises(member):
                    return True
            except TooLargeError:
                raise
            except HexaplaError:
                continue  # the reader reports it
            finally:
                member.release()
        return False

    def read(self, source: Source, segmentation: Segmentation, progress: Progress) -> Transcript | Parallel:
        module = import_module(f"workbench.formats.{self.module}")
        found: Transcript | Parallel = module.read(source, segmentation, progress)
        return found


def _is_word_document(source: Source) -> bool:
    return any(member.path == source.path / "word/document.xml" for member in source.members)


def _is_own_tei(source: Source) -> bool:
    return source.xml_root == "TEI" and 'source="#t1.source"' in source.content


def _is_table(source: Source) -> bool:
    return tables.is_workbook(source) or table_reader.recognises(source)


def _is_strongs_xml(source: Source) -> bool:
    return source.xml_root == "strongsdictionary" or (source.xml_root == "lexicon" and "morphhb" in source.content)


def _is_conll(source: Source) -> bool:
    named = source.path.suffix.lower() in (".conllu", ".conll")
    return not source.binary_kind and (named or bool(_CONLL_ROW.match(source.content)))


def _is_usfm(source: Source) -> bool:
    named = source.path.suffix.lower() in (".usfm", ".sfm")
    return not source.binary_kind and (named or bool(_USFM_START.search(source.content, 0, 1000)))


def _is_sword(source: Source) -> bool:
    return source.path.suffix.lower() == ".conf" and not source.binary_kind and "moddrv" in source.content.lower()


def _is_verse_lines(source: Source) -> bool:
    from workbench.formats.bible.verse_lines import recognises

    return not (source.binary_kind or source.xml_root) and recognises(source)


# The first reader that recognises a file reads it.
READERS = {
    "hexapla": Reader("TEI from Hexapla", "tei.exported", _is_own_tei),
    "tei": Reader("TEI XML", "tei.reader", lambda source: source.xml_root in ("TEI", "TEI.2", "teiCorpus")),
    "page": Reader("PAGE XML", "pages.reader", lambda source: source.xml_root == "PcGts", (".xml",)),
    "alto": Reader("ALTO", "pages.reader", lambda source: source.xml_root == "alto", (".xml",)),
    "tmx": Reader("TMX", "exchange.tmx", lambda source: source.xml_root == "tmx"),
    "intertext": Reader("InterText", "exchange.intertext", lambda source: source.xml_root == "linkGrp", (".xml",)),
    "folia": Reader("FoLiA", "folia_reader", lambda source: source.xml_root == "FoLiA"),
    "proiel": Reader("PROIEL XML", "proiel_reader", lambda source: source.xml_root == "proiel"),
    "osis": Reader("OSIS", "bible.osis_reader", lambda source: source.xml_root == "osis", (".xml", ".osis")),
    "strongs": Reader("Strong's dictionary in XML", "lexicon_xml", _is_strongs_xml),
    "usx": Reader("USX", "bible.usx_reader", lambda source: source.xml_root == "usx", (".usx", ".xml")),
    "zefania": Reader(
        "Zefania", "bible.zefania_reader", lambda source: source.xml_root.upper() == "XMLBIBLE", (".xml",)
    ),
    "usfm": Reader("USFM", "bible.usfm_reader", _is_usfm, (".usfm", ".sfm", ".ptx", ".txt")),
    "sword": Reader("SWORD", "bible.sword_reader", _is_sword, (".conf",)),
    "docx": Reader("Word", "docx_reader", _is_word_document),
    "pdf": Reader("PDF", "scans.pdf_reader", lambda source: source.data.startswith(b"%PDF")),
    "conllu": Reader("CoNLL-U", "conll_reader", _is_conll),
    "table": Reader("Aligned table", "exchange.table_reader", _is_table),
    "lexicon": Reader("Strong's dictionary in CSV", "lexicon_table", lexicon_table.recognises),
    "verses": Reader("Verse per line", "bible.verse_lines", _is_verse_lines),
    "text": Reader("Plain text", "plain_reader", lambda source: not (source.binary_kind or source.xml_root)),
}
PAGED_FORMATS = ("page", "alto")


def choose_format(source: Source, asked: str) -> str:
    if asked:
        if asked not in READERS:
            raise HexaplaError(f"There is no format called “{asked}” to import. Choose from: {', '.join(READERS)}.")
        return asked
    if source.is_bundle and not (_is_word_document(source) or tables.is_workbook(source)):
        for name, reader in READERS.items():
            if reader.recognises_bundle(source):
                return name
        titles = ", ".join(reader.title for reader in READERS.values() if reader.endings)
        kind = "a folder" if source.path.is_dir() else "a zip archive or an office document"
        raise source.error(f"is {kind} with no files that are read as one text ({titles}). Import them one by one.")
    for name, reader in READERS.items():
        if reader.recognises(source):
            return name
    if source.binary_kind == DATABASE:
        raise source.error(f"is {DATABASE}, which cannot be imported. To bring in a colleague's project, merge it.")
    if source.binary_kind == GZIP:
        raise source.error(f"is {GZIP}. Unpack it, and import the folder or file that it holds.")
    kind = source.binary_kind or f"XML with the root element “{source.xml_root}”"
    titles = ", ".join(reader.title for reader in READERS.values())
    raise source.error(f"is {kind}, which cannot be imported. The formats that can are: {titles}.")
