"""A result as a table with one row for each link."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TextIO

from workbench.formats.tables import as_text, write_rows
from workbench.formats.word_links import Tokens
from workbench.model.lines import CITING_KINDS, cited_range, cited_reach
from workbench.model.matches import corpus_side, main_span
from workbench.model.progress import Progress
from workbench.model.records import SOURCE, TARGET, Document, Level, Link, LinkedTexts, ResultKind, Role, Side, Span
from workbench.model.rows import is_paratext
from workbench.model.tokens import by_segment

_Row = tuple[object, ...]

_STAGE = "Writing rows"
_COLUMNS = (
    "source_segments", "target_segments", "source_name", "target_name", "source_citation", "target_citation",
    "source_text", "target_text", "confidence", "status", "author", "note", "label", "id",
)  # fmt: skip
_RETRIEVAL_COLUMNS = ("rank", "similarity", "coverage", "matched_text")
_ALIGNMENT_COLUMNS = (
    "translation", "proposed_role", "bookmarked", "source_language", "target_language", "source_siglum",
    "target_siglum", "source_lengths", "target_lengths", "source_beginnings", "target_beginnings",
)  # fmt: skip
_TOKEN_COLUMNS = {"number": "strong", "lemma": "lemma", "morphology": "morph"}
_WORD_COLUMNS = (*_TOKEN_COLUMNS, "token")


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    """A table has one kind of row: of a retrieval's hits and passages, the hits; of a tagging, the word links."""
    columns = [_Column(document) for document in linked.documents]
    own_columns, rows = _KINDS[linked.result.kind]
    write_rows(stream, _COLUMNS + own_columns, rows(linked, columns, progress))


def _alignment_rows(linked: LinkedTexts, columns: Sequence["_Column"], progress: Progress) -> Iterator[_Row]:
    for row in progress.through(_STAGE, linked.links):
        yield *_cells(row, columns), *_volume_cells(row, columns[TARGET]), *_import_cells(row, columns)


def _retrieval_rows(linked: LinkedTexts, columns: Sequence["_Column"], progress: Progress) -> Iterator[_Row]:
    """A hit's target is the segment that holds most of its match."""
    hits = [link for link in linked.links if link.level is not Level.PASSAGE]
    for link in progress.through(_STAGE, hits or linked.links):
        side = corpus_side(link)
        match, score = link.sides[side], _number(link.score)
        if link.level is Level.PASSAGE or not match:
            yield *_cells(link, columns), "", "", score, ""
        else:
            segment = (Span(main_span(match).segment),)
            yield *_cells(link, columns, segment), link.rank, score, "", as_text(columns[side].words(match))


def _word_rows(linked: LinkedTexts, columns: Sequence["_Column"], progress: Progress) -> Iterator[_Row]:
    tokens = Tokens(linked.documents[SOURCE])
    for link in progress.through(_STAGE, _word_links(linked.links, [column.places for column in columns])):
        yield *_cells(link, columns), *_token_cells(tokens, link.sides[SOURCE])


def _cells(link: Link, columns: Sequence["_Column"], target: Side = ()) -> _Row:
    """Those that every table has. `target` is shown in place of the link's own."""
    side = corpus_side(link)
    ours, theirs = columns[SOURCE].cells(link.sides[SOURCE]), columns[side].cells(target or link.sides[side])
    pairs = chain.from_iterable(zip(ours, theirs, strict=True))
    remarks = map(as_text, (link.author, link.note, link.label))
    # The letter keeps a spreadsheet from rounding the id to 15 digits.
    return *pairs, _number(link.confidence), link.status, *remarks, f"L{link.id}"


def _volume_cells(row: Link, target: "_Column") -> _Row:
    """Paratext belongs to no translation. Its role is only proposed while the segment is still main text."""
    if not is_paratext(row):
        return row.rank + 1, ""
    return "", row.label if target.has_main_text(row.sides[TARGET]) else ""


def _import_cells(row: Link, columns: Sequence["_Column"]) -> tuple[str, ...]:
    """What an import needs besides to restore the row and its segments."""
    lengths = (column.lengths(side) for column, side in zip(columns, row.sides, strict=True))
    texts = [column.language for column in columns] + [column.siglum for column in columns]
    beginnings = (column.beginnings(side) for column, side in zip(columns, row.sides, strict=True))
    return "yes" * row.bookmarked, *map(as_text, texts), *lengths, *map(as_text, beginnings)


def _word_links(links: Sequence[Link], orders: Sequence[Mapping[int, int]]) -> list[Link]:
    """In the original's order. A supplied word comes last in its verse."""
    partners = {
        span.segment: link.sides[SOURCE][-1].segment
        for link in links
        if link.sides[SOURCE]
        for span in link.sides[TARGET]
    }

    def place(link: Link) -> tuple[int, ...]:
        if link.sides[SOURCE]:
            return orders[SOURCE][link.sides[SOURCE][0].segment], 0, link.sides[SOURCE][0].start
        segment, start, _ = link.sides[TARGET][0]
        return orders[SOURCE].get(partners.get(segment, -1), len(orders[SOURCE])), 1, orders[TARGET][segment], start

    return sorted((link for link in links if link.level is Level.WORD and any(link.sides)), key=place)


def _token_cells(tokens: Tokens, side: Side) -> tuple[str, ...]:
    found = [each for span in side for each in tokens.under(span)]
    tags = [
        " ".join([token.tags[name] for _, token in found if name in token.tags]) for name in _TOKEN_COLUMNS.values()
    ]
    return *map(as_text, tags), " ".join([str(place) for place, _ in found])


class _Whereabouts(NamedTuple):
    positions: str
    reach: str
    citation: str  # the reach after the siglum


class _Column:
    def __init__(self, document: Document) -> None:
        self._segments = {segment.id: segment for segment in document.segments}
        self._marks = by_segment(one for one in document.annotations if one.kind in CITING_KINDS)
        self._whereabouts: dict[Side, _Whereabouts] = {}
        self.language, self.siglum = document.text.language, document.text.siglum or document.text.name
        self.places = {segment.id: place for place, segment in enumerate(document.segments)}
        self._name = as_text(document.text.name)

    def words(self, side: Side) -> str:
        return " ".join([self._segments[segment].content[start:end] for segment, start, end in side])

    def lengths(self, side: Side) -> str:
        """Where to cut a cell of several segments."""
        return " ".join(str(len(self.words((span,)))) for span in side) if len(side) > 1 else ""

    def beginnings(self, side: Side) -> str:
        """The citations of the first and the last segment, if the cell's own citation reaches further."""
        own = cited_range(self._segments[span.segment].citation for span in side)
        return own if own != self._where(side).reach else ""

    def has_main_text(self, side: Side) -> bool:
        return any(self._segments[span.segment].role is Role.MAIN for span in side)

    def cells(self, side: Side) -> tuple[str, str, str, str]:
        """Positions, name, citation and words."""
        where = self._where(side)
        return where.positions, self._name, where.citation, as_text(self.words(side))

    def _where(self, side: Side) -> _Whereabouts:
        # A segment recurs in many links, and most have one citation throughout.
        place = tuple([span if span.segment in self._marks else Span(span.segment) for span in side])
        if place not in self._whereabouts:
            self._whereabouts[place] = self._locate(place)
        return self._whereabouts[place]

    def _locate(self, side: Side) -> _Whereabouts:
        places = dict.fromkeys(self.places[span.segment] for span in side)
        reach = cited_reach(side, self._segments, self._marks)
        citation = f"{self.siglum} {reach}".strip() if side else ""
        return _Whereabouts(" ".join(str(place + 1) for place in places), reach, as_text(citation))


def _number(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}"


_KINDS = {
    ResultKind.ALIGNMENT: (_ALIGNMENT_COLUMNS, _alignment_rows),
    ResultKind.RETRIEVAL: (_RETRIEVAL_COLUMNS, _retrieval_rows),
    ResultKind.WORDS: (_WORD_COLUMNS, _word_rows),
}
