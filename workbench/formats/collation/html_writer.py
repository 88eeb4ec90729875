"""A collation as one page: the base text with its apparatus, and then the table, witness under witness."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import chain
from typing import TextIO

from workbench.formats.collation.witnesses import Witnesses
from workbench.formats.edition.page import in_language, write_page
from workbench.model.apparatus import Cells, Entry, entries, printed_parts
from workbench.model.profiles import parse_profile
from workbench.model.progress import Progress
from workbench.model.records import Link, LinkedTexts
from workbench.model.variants import Variant, letters_of

_KEY = (
    "om., omits; add., adds; lac., breaks off (⋯ in the table); rursus, resumes; huc transp., has it here; alio "
    "transp., has it elsewhere. A witness that is not named, and has not broken off, agrees with the base. In the "
    "table, a variant of spelling or ending is underlined, and a graver one shaded."
)
_LINE_LETTERS = 75  # of a line of the table
_PASSAGE_COLUMNS = 40  # a passage with one citation is broken at the next sentence after so many


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    witnesses = Witnesses(linked)
    hidden = [Variant.SPELLING] if linked.result.parameters.get("without_spelling") else []
    names = (
        f"<b>{escape(siglum)}</b>" + f" {escape(text.name)}" * (siglum != text.name)
        for siglum, text in zip(witnesses.sigla, witnesses.texts, strict=True)
    )
    body = chain(
        [f'<p class="witnesses">{next(names)} (base) · {" · ".join(names)}</p>'],
        ['<nav><a href="#text">Text and apparatus</a> · <a href="#table">Table</a></nav>'],
        ['<h2 id="text">Text and apparatus</h2>'],
        ["<p>The apparatus leaves out differences of spelling.</p>"] if hidden else [],
        _text(witnesses, linked.links, hidden, progress.part(0, 0.5)),
        ['<h2 id="table">Table</h2>'],
        _table(witnesses, progress.part(0.5, 1)),
        (
            f"<details><summary>{escape(sentence)}</summary><pre>{escape(rules)}</pre></details>"
            for sentence, rules in witnesses.rules()
        ),
    )
    write_page(stream, linked.result.name, linked.documents, body, _KEY)


def _text(
    witnesses: Witnesses, columns: Sequence[Link], hidden: Sequence[Variant], progress: Progress
) -> Iterator[str]:
    """A lemma and its entry share a number, and so light up together."""
    profiles = [parse_profile(*each) for each in witnesses.profiles]
    found = entries(columns, witnesses.contents, hidden=hidden, profiles=profiles)
    covering = {place: number for number, entry in enumerate(found) for place in entry.columns}
    words: list[str] = []
    foot: list[str] = []
    last, citation, start = None, "", 0

    def passage() -> str:
        text = f"<p {in_language(witnesses.texts[0])}>{''.join(words).rstrip()}</p>"
        apparatus = f'<p class="apparatus" {in_language(witnesses.texts[0])}>{" ".join(foot)}</p>' * bool(foot)
        return f'<div class="row"><span class="citation">{escape(citation)}</span><div>{text}{apparatus}</div></div>'

    for place, (column, cells) in enumerate(witnesses.rows(progress)):
        if (segment := witnesses.segment_of(column.sides[0])) and segment is not last:
            if words and (segment.citation != citation or segment.starts_paragraph or place - start > _PASSAGE_COLUMNS):
                yield passage()
                words, foot, start = [], [], place
            last, citation = segment, segment.citation
        number = covering.get(place)
        if word := (cells[0] or "").rstrip():
            words += (escape(word) if number is None else _linked(number, escape(word)), " " * (word != cells[0]))
        if number is not None and found[number].columns.start == place:
            foot.append(_linked(number, _entry(found[number], witnesses.sigla)))
        if column.note:
            foot.append(f'<span><i dir="auto">{escape(column.note)}</i></span>')
    yield passage()


def _linked(number: int, markup: str) -> str:
    return f'<span data-links="{number}">{markup}</span>'


def _entry(entry: Entry, sigla: Sequence[str]) -> str:
    lemma, readings = printed_parts(entry, sigla)
    parts = (
        f'{escape(words)} <i dir="ltr">{escape(" ".join((remark, names)).strip())}</i>'.strip()
        for words, remark, names in readings
    )
    return f"<b>{escape(lemma)}</b>] " * bool(lemma) + "; ".join(parts)


def _table(witnesses: Witnesses, progress: Progress) -> Iterator[str]:
    line: list[tuple[Link, Cells]] = []
    letters = 0
    for column, cells in witnesses.rows(progress):
        width = max(len(cell or "") for cell in cells) + 1
        if line and letters + width > _LINE_LETTERS:
            yield _line(witnesses, line)
            line, letters = [], 0
        line.append((column, cells))
        letters += width
    yield _line(witnesses, line)


def _line(witnesses: Witnesses, line: Sequence[tuple[Link, Cells]]) -> str:
    citation = next(filter(None, (witnesses.citation(column.sides[0]) for column, _ in line)), "")
    rows = (
        f"<tr {in_language(text)}><th>{escape(siglum)}</th>{''.join(_cell(*each, side) for each in line)}</tr>"
        for side, (siglum, text) in enumerate(zip(witnesses.sigla, witnesses.texts, strict=True))
    )
    table = f'<table class="collation" {in_language(witnesses.texts[0])}>{"".join(rows)}</table>'
    return f'<div class="row"><span class="citation">{escape(citation)}</span>{table}</div>'


def _cell(column: Link, cells: Cells, side: int) -> str:
    own, base = (cell and cell.rstrip() for cell in (cells[side], cells[0]))
    if own is None:
        return "<td>⋯</td>"
    if not column.label or base is None or own == base or letters_of(own) == letters_of(base):
        return f"<td>{escape(own)}</td>"
    return f'<td class="variant {escape(column.label)}" title="{escape(column.label)}">{escape(own) or "–"}</td>'
