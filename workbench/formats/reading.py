"""From a file to a document."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, zip_longest
from pathlib import Path

from workbench.formats.language_data import abbreviations
from workbench.formats.readers import PAGED_FORMATS, READERS, choose_format
from workbench.formats.sigla import siglum_for
from workbench.formats.source import LONGEST_SEGMENT, ListedPage, Parallel, Source, Transcript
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

__all__ = ["ReadOptions", "Reading", "Segmentation", "read_document"]

_CLAUSE_LANGUAGES = ("cu", "orv")
_MOST_CITED_ALIKE = 30  # segments; beyond that a paragraph's number no longer helps to find a place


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
            siglum = siglum_for(name) if text.siglum == siglum_for(text.name) else text.siglum
            return replace(self, document=replace(self.document, text=replace(text, name=name, siglum=siglum)))
        first, *rest = self.results
        return replace(self, results=[replace(first, result=replace(first.result, name=name)), *rest])


def read_document(path: Path, options: ReadOptions, progress: Progress = SILENT) -> Reading:
    languages = [normalise_language(tag) for tag in options.language.split(",")] if options.language else [""]
    progress.step(f"Reading {path.name}")
    source = Source(
        path, languages[0], first_folio=options.first_folio.strip(), chosen=options.pages, page_order=options.page_order
    ).unzipped()
    format_name = choose_format(source, options.format.lower())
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
        siglum=transcript.siglum or siglum_for(name),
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
