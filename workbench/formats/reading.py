"""From a file to a document."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib import import_module
from itertools import count, zip_longest
from pathlib import Path

from workbench.formats import lexicon_table, tables
from workbench.formats.exchange import table_reader
from workbench.formats.language_data import abbreviations
from workbench.formats.source import (
    DATABASE,
    GZIP,
    LONGEST_SEGMENT,
    ListedPage,
    Parallel,
    Source,
    TooLargeError,
    Transcript,
)
from workbench.model.errors import HexaplaError
from workbench.model.flow import COUNTED, Flow
from workbench.model.languages import (
    UNDETERMINED,
    guess_language,
    language_name,
    normalise_language,
    primary_language,
    writing_direction,
)
from workbench.model.memory import let_go
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Document, LinkedTexts, Result, Role, Segment, Text
from workbench.model.segmenting import Segmentation, lacks_stops, segment_flow
from workbench.model.sentences import SentenceRules

__all__ = ["PAGED_FORMATS", "READERS", "ReadOptions", "Reader", "Reading", "Segmentation", "read_document"]

_CLAUSE_LANGUAGES = ("cu", "orv")
_CONLL_ROW = re.compile(r"\s*(?:#[^\r\n]*[\r\n]\s*)*1(?:-\d+)?(?:\t[^\t\r\n]+){5}\t[\d_]+\t")
_USFM_START = re.compile(r"(?<!\S)\\id\s+\w{3}\b")
_LONGEST_SIGLUM = 12
_MOST_CITED_ALIKE = 30  # segments; beyond that a paragraph's number no longer helps to find a place
_NAME_WORD = re.compile(r"[^\W\d_][^\s_.,;:()-]*")
_ARTICLES = frozenset({"the", "a", "an", "de", "le", "la", "les", "der", "die", "das", "il", "el", "on"})


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left empty is taken from the file."""

    name: str = ""
    language: str = ""  # for a file of several texts, one for each, with commas between
    format: str = ""
    segmentation: Segmentation = Segmentation.AUTO
    tokenized: bool = False
    first_folio: str = ""  # of PAGE XML or ALTO, such as "23r"; the other pages count on from it
    pages: Sequence[Path] = ()  # of a folder, the only files to read
    # The pages to take, by number, each with the folio to count on from, or "".
    page_order: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Reading:
    document: Document
    format: str
    notices: Sequence[str]  # what was chosen or guessed
    others: Sequence[Document] = ()  # of a file that holds several texts
    results: Sequence[LinkedTexts] = ()
    pages: Sequence[ListedPage] = ()

    @property
    def item(self) -> Text | Result:
        """What the import is known by."""
        return self.results[0].result if self.results else self.document.text

    def named(self, name: str) -> "Reading":
        if not self.results:
            text = self.document.text
            siglum = _siglum(name) if text.siglum == _siglum(text.name) else text.siglum
            return replace(self, document=replace(self.document, text=replace(text, name=name, siglum=siglum)))
        first, *rest = self.results
        return replace(self, results=[replace(first, result=replace(first.result, name=name)), *rest])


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


def read_document(path: Path, options: ReadOptions, progress: Progress = SILENT) -> Reading:
    languages = [normalise_language(tag) for tag in options.language.split(",")] if options.language else [""]
    progress.step(f"Reading {path.name}")
    source = Source(
        path, languages[0], first_folio=options.first_folio.strip(), chosen=options.pages, page_order=options.page_order
    ).unzipped()
    format_name = _choose_format(source, options.format.lower())
    is_lines = format_name == "verses" or (format_name == "table" and not source.is_bundle)
    if is_lines and not options.format and options.segmentation is Segmentation.LINES:
        format_name = "text"  # which promises each line unchanged
    if source.first_folio and format_name not in PAGED_FORMATS:
        raise source.error("is not PAGE XML or ALTO, so its folios cannot be renumbered.")
    found = READERS[format_name].read(source, options.segmentation, progress.part(0.1, 0.5))
    whole = found if isinstance(found, Parallel) else Parallel([found], [])
    if len(languages) > len(whole.transcripts):
        raise source.error(f"does not hold {len(languages)} texts, so it cannot be in that many languages.")
    notices, documents = list(whole.notices), []
    for transcript, language in zip_longest(whole.transcripts, languages):
        own = replace(options, language=language or "", name="" if whole.linkings else options.name)
        documents.append(_document(source, transcript, own, notices, progress))
    results: list[LinkedTexts] = []
    for result, links in whole.linkings:
        linked = [documents[place] for place in result.texts]
        name = options.name.strip() if options.name.strip() and not results else result.name
        results.append(
            LinkedTexts(replace(result, name=name, texts=tuple(one.text.id for one in linked)), linked, links)
        )
    return Reading(documents[0], format_name, notices, documents[1:], results, whole.transcripts[0].pages)


def _document(
    source: Source, transcript: Transcript, options: ReadOptions, notices: list[str], progress: Progress
) -> Document:
    body, path = transcript.body, source.path
    notices += transcript.notices
    content = body.content() if isinstance(body, Flow) else " ".join(segment.content for segment in body)
    language = options.language or _choose_language(transcript, content, notices)

    progress.step("Finding sentences", 0.5)
    annotations = transcript.annotations
    if isinstance(body, Flow):
        rules = SentenceRules.for_text(language, abbreviations(language), content)
        segmentation = options.segmentation
        if segmentation is Segmentation.AUTO:
            segmentation = _choose_segmentation(transcript, language, content)
        segments, annotations = segment_flow(body, rules, segmentation, progress.part(0.6, 1))
        let_go(body.pieces, body.marks)
        body = _cited_closely(segments) if transcript.has_counted_citations else segments
    if not body:
        raise source.error("has no text in it.")
    if endless := next((segment for segment in body if len(segment.content) > LONGEST_SEGMENT), None):
        raise source.error(
            f"has a segment of more than {LONGEST_SEGMENT:,} characters, the most that can be imported. "
            f"It begins “{endless.content[:30]}”."
        )

    name = options.name.strip() or transcript.title or (_folder_name(path.resolve()) if path.is_dir() else path.stem)
    text = Text(
        name,
        language,
        siglum=transcript.siglum or _siglum(name),
        direction=writing_direction(content),
        source=path.name,
        rights=transcript.rights,
        folding=transcript.folding,
        versification=transcript.versification,
        metadata={**transcript.metadata, **({"tokenized": True} if options.tokenized else {})},
    )
    return Document(text, _with_main_text(body), annotations)


def _folder_name(folder: Path) -> str:
    """Transkribus puts a witness's pages in a folder named after their format."""
    return (folder.name.lower() in (*PAGED_FORMATS, "xml") and folder.parent.name) or folder.name


def _choose_format(source: Source, asked: str) -> str:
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


def _choose_segmentation(transcript: Transcript, language: str, content: str) -> Segmentation:
    if transcript.has_own_sentences:
        return Segmentation.LINES
    by_breath = transcript.is_manuscript or primary_language(language) in _CLAUSE_LANGUAGES
    return Segmentation.CLAUSES if by_breath or lacks_stops(content) else Segmentation.SENTENCES


def _choose_language(transcript: Transcript, content: str, notices: list[str]) -> str:
    if declared := _valid_languages([transcript.language]):
        return declared[0]
    language, used = guess_language(content), _valid_languages(transcript.languages_used)
    # A header often lists only the languages of quotations, so a longer list does not outweigh the words.
    if used and (len(used) == 1 or language == UNDETERMINED):
        language = used[0]
    elif language == UNDETERMINED:
        notices.append("The language could not be told from the text. Name it to get better sentence breaks.")
    elif language not in used:
        notices.append(f"The language was taken to be {language_name(language)} ({language}).")
    return language


def _valid_languages(tags: Sequence[str]) -> list[str]:
    valid = []
    for tag in tags:
        with suppress(HexaplaError):
            valid.append(normalise_language(tag))
    return valid


def _cited_closely(segments: Sequence[Segment]) -> list[Segment]:
    """The segments of a very long paragraph are numbered within it."""
    sizes = Counter(one.citation for one in segments if one.role is Role.MAIN)
    numbers = {citation: count(1) for citation, size in sizes.items() if citation and size > _MOST_CITED_ALIKE}
    return [
        replace(one, citation=f"{one.citation}{COUNTED}{next(numbers[one.citation])}")
        if one.citation in numbers
        else one
        for one in segments
    ]


def _with_main_text(segments: Sequence[Segment]) -> Sequence[Segment]:
    """In a file that is all commentary or all preface, that is the text."""
    if any(segment.role is Role.MAIN for segment in segments):
        return segments
    return [replace(one, role=Role.MAIN) if one.role in (Role.FRONT, Role.BACK) else one for one in segments]


def _siglum(name: str) -> str:
    """It begins with a letter, so that no spreadsheet reads a citation as a number."""
    if len(name) <= _LONGEST_SIGLUM and name[:1].isalpha():
        return name
    words: list[str] = [word for word in _NAME_WORD.findall(name) if word.lower() not in _ARTICLES]
    if not words:
        return "Text"
    return words[0] if len(words[0]) <= _LONGEST_SIGLUM else words[0][:4] + "."
