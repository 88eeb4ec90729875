"""A text, or two side by side, as a reading edition."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import TextIO

from workbench.formats.edition.page import in_language, write_page
from workbench.formats.edition.setting import Setter
from workbench.model.flow import COUNTED
from workbench.model.interlinear import is_doubtful
from workbench.model.progress import Progress
from workbench.model.records import Document, Level, Link, LinkedTexts, Role, Segment, Span, Status
from workbench.model.rows import is_paratext

_KEY = "A question mark in the margin shows a row that is in doubt."


def write(subject: Document | LinkedTexts, stream: TextIO, progress: Progress) -> None:
    if isinstance(subject, Document):
        write_page(stream, subject.text.name, [subject], _running_text(subject, progress))
    else:
        key = _KEY if any(is_doubtful(link) for link in subject.links if link.level is Level.SEGMENT) else ""
        write_page(stream, subject.result.name, subject.documents, _parallel_texts(subject, progress), key)


def _running_text(document: Document, progress: Progress) -> Iterator[str]:
    setter, cited = Setter(document), ""
    paragraphs: list[list[Segment]] = []
    for segment in document.segments:
        first = paragraphs[-1][0] if paragraphs else None
        is_prose = segment.role is Role.MAIN and not setter.has_lines(segment)
        is_newly_cited = first and is_prose and _citation(segment) != _citation(first)
        if not first or segment.starts_paragraph or segment.role is not first.role or is_newly_cited:
            paragraphs.append([])
        paragraphs[-1].append(segment)
    for paragraph in progress.through("Setting the text", paragraphs):
        citation = _citation(paragraph[0]) if paragraph[0].role is Role.MAIN else ""
        yield _row(paragraph[0].role, citation if citation != cited else "", [(setter, paragraph)])
        cited = citation or cited


def _parallel_texts(linked: LinkedTexts, progress: Progress) -> Iterator[str]:
    standing = [link for link in linked.links if link.status is not Status.REJECTED]
    words = [link for link in standing if link.level is Level.WORD and all(link.sides)]
    setters = [Setter(document, words, side) for side, document in enumerate(linked.documents)]
    rows = _with_rows_for(words, [link for link in standing if link.level is Level.SEGMENT and any(link.sides)])
    names = "".join(f'<p dir="auto">{escape(setter.text.name)}</p>' for setter in setters)
    yield f'<div class="row names"><span></span>{names}</div>'
    cited, translation = "", 0
    for row in progress.through("Setting rows", rows):
        if not is_paratext(row) and row.rank != translation:
            translation = row.rank
            yield f"<h2>Translation {translation + 1}</h2>"
        cells = [
            (setter, [setter.segments[segment] for segment in dict.fromkeys(span.segment for span in side)])
            for setter, side in zip(setters, row.sides, strict=True)
        ]
        first = next(segments[0] for _, segments in cells if segments)
        role = Role(row.label) if is_paratext(row) else first.role
        citation = _citation(first) if role is Role.MAIN else ""
        yield _row(role + " doubt" * is_doubtful(row), citation if citation != cited else "", cells)
        cited = citation or cited


def _with_rows_for(words: Sequence[Link], rows: Sequence[Link]) -> list[Link]:
    """An export of confirmed links may have word links whose row is not among them."""
    shown = {segment for row in rows for segment in row.segments}
    added = []
    for link in words:
        sides = tuple(tuple(Span(span.segment) for span in side if span.segment not in shown) for side in link.sides)
        shown.update(link.segments)
        added += [Link(sides)] * any(sides)
    return [*rows, *added]


def _row(classes: str, citation: str, cells: Sequence[tuple[Setter, Sequence[Segment]]]) -> str:
    columns = "".join(f"<p {in_language(setter.text)}>{setter.run(segments)}</p>" for setter, segments in cells)
    return f'<div class="row {classes}"><span class="citation">{escape(citation)}</span>{columns}</div>'


def _citation(segment: Segment) -> str:
    return segment.citation.partition(COUNTED)[0]
