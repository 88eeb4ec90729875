"""Finds words, whatever their accents, and citations, however they are punctuated."""

import math
import re
from collections.abc import Iterator, Sequence

from workbench.model.flow import COUNTED
from workbench.model.folding import find_folded, fold
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Result, ResultKind, Text
from workbench.model.scripture import find_book, normalise_reference
from workbench.model.strongs import parse_numbers
from workbench.project import navigation
from workbench.project.column_outline import columns_at
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.project.word_outline import numbers_like

_SEGMENTS_AT_ONCE = 2000  # an edit waits for no more than one such read


def rows_containing(project: Project, item: Text | Result, query: str, progress: Progress = SILENT) -> set[int]:
    """The ids of a text's segments, or of a result's links, in which the query occurs."""
    wanted, numbers = fold(query), numbers_asked(query)
    found: set[int] = set()
    for text in _texts_of(item) if wanted else ():
        for page in contents_in_pages(project, text, progress):
            if _is_collation(item):
                starts = [(key, start) for key, content in page for start, _ in find_folded(content, query)]
                with project.snapshot() as queries:
                    found.update(columns_at(queries, item.id, starts))
                continue
            segments = [key for key, content in page if wanted in fold(content)]
            with project.snapshot() as queries:
                if numbers:
                    tagged = numbers_like(queries, (key for key, _ in page), min(numbers)[1:])
                    segments += [key for key, tags in tagged if not numbers.isdisjoint(tags.split())]
                found.update(_rows_of(queries, item, segments))
    return found


def contents_in_pages(project: Project, text: int, progress: Progress) -> Iterator[list[tuple[int, str]]]:
    """The id and content of each segment. No snapshot is held between pages."""
    position = -math.inf
    while True:
        progress.step("Searching")
        with project.snapshot() as queries:
            page = navigation.contents_after(queries, text, position, _SEGMENTS_AT_ONCE)
        if not page:
            return
        position = page[-1][0]
        yield [(key, content) for _, key, content in page]


def numbers_asked(query: str) -> set[str]:
    """The Strong's numbers that a query may mean: bare digits are Greek or Hebrew."""
    if not re.fullmatch(r"(?i)\s*[GH]?[0-9]{1,6}[a-z]?\s*", query):
        return set()
    return {str(number) for prefix in "GH" for number in parse_numbers(query, prefix)}


def row_cited(project: Project, item: Text | Result, typed: str, side: int = 0) -> int | None:
    """The segment or link at a citation, by the numbering of the text on `side` or else of another."""
    texts = _texts_of(item)
    with project.snapshot() as queries:
        for find in (navigation.first_cited, _running_through):
            for text in map(queries.text, (texts[side], *texts[:side], *texts[side + 1 :])):
                for citation in _spellings(typed, text.siglum):
                    if (segment := find(queries, text.id, citation)) is not None:
                        return next(iter(_rows_of(queries, item, [segment])), None)
    return None


def _texts_of(item: Text | Result) -> tuple[int, ...]:
    return item.texts if isinstance(item, Result) else (item.id,)


def _is_collation(item: Text | Result) -> bool:
    return isinstance(item, Result) and item.kind is ResultKind.COLLATION


def _rows_of(queries: Queries, item: Text | Result, segments: Sequence[int]) -> Sequence[int]:
    if _is_collation(item):
        return columns_at(queries, item.id, ((segment, 0) for segment in segments))
    return navigation.links_holding(queries, item.id, segments) if isinstance(item, Result) else segments


def _spellings(typed: str, siglum: str) -> list[str]:
    typed = typed.strip()
    forms = [typed, re.sub(rf"(?i)^{re.escape(siglum)}[\s.]+", "", typed)]
    forms += [re.sub(r"[\s.,:]+", ".", form).strip(".") for form in forms]
    forms += [re.sub(r"[.§]+(?=\d+$)", COUNTED, form) for form in forms]
    name = re.sub(r"[\s.]*\d+$", "", typed)
    if reference := normalise_reference(typed):
        forms.append(reference)
    elif book := find_book(name):  # a whole book, or a chapter
        forms.append(f"{book}.{typed[len(name) :].strip(' .')}")
    return [form for form in dict.fromkeys(forms) if form]


def _running_through(queries: Queries, text: int, citation: str) -> int | None:
    """A line or section that begins in mid-sentence belongs to the last segment cited before it."""
    parent, dot, unit = citation.rpartition(".")
    if COUNTED in unit or not unit[:1].isdecimal():
        return None
    wanted = _natural_order(citation)
    siblings = navigation.citations_under(queries, text, parent + dot)
    earlier = [sibling for sibling in siblings if sibling and _natural_order(sibling) < wanted]
    if not earlier:
        return None
    segment = siblings[max(earlier, key=_natural_order)]
    followed = any(_natural_order(sibling) > wanted for sibling in siblings)
    if followed or any(annotation.attributes.get("n") == unit for annotation in queries.annotations([segment])):
        return segment
    return None


def _natural_order(citation: str) -> list[tuple[int, str]]:
    return [(int(number or 0), rest) for number, rest in re.findall(r"(\d{0,9})(\D*)", citation.casefold())]
