"""An alignment as a table: Hexapla's own CSV, or two texts side by side in any spreadsheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from workbench.formats import lexicon_table
from workbench.formats.exchange.cells import SIDES, Column, alignments, role_of, row_link
from workbench.formats.source import Parallel, Source
from workbench.formats.tables import OPENING_LETTERS, OPENING_ROWS, Row, from_text, heading_key, opening_rows, read_rows
from workbench.model.errors import HexaplaError
from workbench.model.languages import language_name, normalise_language
from workbench.model.listing import first_few
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

_OWN_HEADINGS = re.compile(r"source_segments\W{1,5}target_segments", re.IGNORECASE)
_HEADINGS = {
    "source": re.compile(r"(source|src|original)(text|sentence|segment)?"),
    "target": re.compile(r"(target|tgt|trg|translation|translated)(text|sentence|segment)?"),
    "citation": re.compile(r"citation|ref(erence)?|id|no|nr|num(ber)?|book|chapter|section|verse|line|row|page|folio"),
    "status": re.compile("status"),
    "note": re.compile("(note|comment|remark)s?"),
    "author": re.compile("author|reviewer"),
    "confidence": re.compile("confidence"),
}
_CITATION = re.compile(r"[\W\d_]*|(?:\d ?)?(?:[^\W\d]+\.? ?){0,2}\d[\w.:,–/-]{0,20}")
_WORDS_IN_A_HEADING = 3


class _Layout(NamedTuple):
    headings: Row  # empty cells if the table has none
    start: int  # the first row of text
    texts: list[int]
    others: dict[int, str]  # what each of the other known columns holds


def recognises(source: Source) -> bool:
    if source.binary_kind or source.xml_root:
        return False
    if _OWN_HEADINGS.search(source.content, 0, OPENING_LETTERS):
        return True
    if source.path.suffix.lower() not in (".csv", ".tsv", ".tab"):
        return False
    rows = opening_rows(source)
    layout = _layout(rows)
    if lexicon_table.recognises(source):  # “No, Greek, English” heads both; a dictionary has single words
        return len(layout.texts) > 1 and all(_words(rows[layout.start :], at) > 2 for at in layout.texts)
    return len(layout.texts) > 1


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Parallel:
    rows = read_rows(source)
    for place, row in enumerate(rows[:OPENING_ROWS]):
        headings = [re.sub(r"\W+", "_", cell.strip().lower()) for cell in row]
        if {"source_segments", "target_segments"} <= set(headings):
            return _own_table(source, headings, rows, place + 1, progress)
    return _any_table(source, [[from_text(cell.strip()) for cell in row] for row in rows], progress)


def _own_table(source: Source, headings: Row, rows: Sequence[Row], start: int, progress: Progress) -> Parallel:
    if {"rank", "morphology"} & set(headings):
        raise source.error("lists hits or word links without their whole texts. Import the TEI export instead.")
    if missing := next((name for name in ("source_text", "target_text") if name not in headings), None):
        raise source.error(f"has lost its column “{missing}”.")
    columns = [Column(f"{source.path.stem} ({side})") for side in SIDES]
    links = []
    for number, row in enumerate(progress.through("Reading rows", rows[start:]), start + 1):
        cells = dict(zip(headings, map(from_text, row), strict=True))
        sides = []
        for side, column in zip(SIDES, columns, strict=True):
            column.name = cells.get(f"{side}_name", "").strip() or column.name
            column.language = cells.get(f"{side}_language", "").strip() or column.language
            if cited := cells.get(f"{side}_citation", "").strip():
                column.siglum = cells.get(f"{side}_siglum", "").strip() or cited.split()[0]
            about = {name: cells.get(f"{side}_{name}", "") for name in ("segments", "lengths")}
            about["citation"] = cells.get(f"{side}_beginnings") or cited.removeprefix(column.siglum).strip()
            sides.append(column.add(cells[f"{side}_text"], about, role_of(cells)))
        if any(sides):
            links.append(row_link(tuple(sides), cells, source, f"row {number}"))
    return alignments([column.transcript() for column in columns], links, source.path.stem)


def _any_table(source: Source, rows: Sequence[Row], progress: Progress) -> Parallel:
    headings, start, texts, others = _layout(rows)
    if len(texts) < 2:
        raise source.error("does not have two columns of text, so there is no alignment in it to import.")
    if len(texts) > 2 and not all(_language(headings[at]) for at in texts):
        named = first_few([f"“{headings[at]}”" if headings[at] else f"column {at + 1}" for at in texts])
        raise source.error(
            f"has {len(texts)} columns of text ({named}). Head the two that are aligned “source” and “target”, "
            "or head each with its language."
        )
    stem = source.path.stem
    columns = [
        Column(f"{stem} ({headings[at] or SIDES[place]})", _language(headings[at])) for place, at in enumerate(texts)
    ]
    links = []
    for number, row in enumerate(progress.through("Reading rows", rows[start:]), start + 1):
        about: dict[str, str] = {}
        for at, name in others.items():
            about[name] = ("." if name == "citation" else " ").join(filter(None, (about.get(name), row[at])))
        sides = tuple(column.add(" ".join(row[at].split()), about) for column, at in zip(columns, texts, strict=True))
        if any(sides) and row != headings:
            links.append(row_link(sides, about, source, f"row {number}"))
    unused = [
        f"“{heading}”" if heading else str(at + 1)
        for at, heading in enumerate(headings)
        if at not in texts and at not in others and any(row[at] for row in rows[start:])
    ]
    notices = [f"These columns were left out: {', '.join(unused)}."] * bool(unused)
    if start and not any(_meaning(heading) or _language(heading) for heading in headings):
        notices.append(f"Row {start} was taken for the columns' headings.")
    return alignments([column.transcript() for column in columns], links, stem, notices)


def _layout(rows: Sequence[Row]) -> _Layout:
    start = _first_row(rows)
    headings = rows[start - 1] if start else [""] * len(rows[0] if rows else ())
    meanings = list(map(_meaning, headings))
    wordy = []
    for at in range(len(headings)):
        cells = [row[at] for row in rows[start:] if row[at]]
        if 2 * sum(bool(_CITATION.fullmatch(cell)) for cell in cells[:500]) < len(cells[:500]):
            wordy.append(at)
        elif cells and not start and not wordy:
            meanings[at] = "citation"
    others = {at: name for at, name in enumerate(meanings) if name and name not in SIDES}
    if all(meanings.count(side) == 1 for side in SIDES):
        return _Layout(headings, start, [meanings.index(side) for side in SIDES], others)
    texts = [at for at in wordy if at not in others]
    texts.sort(key=lambda at: (meanings[at] != "source", meanings[at] == "target"))
    return _Layout(headings, start, texts, others)


def _first_row(rows: Sequence[Row]) -> int:
    """The one below the headings. Unknown headings show by being names, above sentences."""
    filled = [place for place, row in enumerate(rows[:OPENING_ROWS]) if sum(map(bool, row)) > 1]
    short = [place for place in filled if all(len(cell.split()) <= _WORDS_IN_A_HEADING for cell in rows[place])]
    for place in short:
        known = sum(bool(_meaning(cell) or _language(cell)) for cell in rows[place] if not re.search(r"\d", cell))
        if known > 1 and all(above in short or sum(map(bool, rows[above])) < 3 for above in filled if above < place):
            return place + 1
    if short and short[0] == filled[0]:
        first, below = rows[short[0]], rows[short[0] + 1 : short[0] + OPENING_ROWS]
        are_names = not any(re.search(r"[.,;!?·]$|^\d", cell) for cell in first)
        if are_names and sum(_words(below, at) > _WORDS_IN_A_HEADING for at in range(len(first))) > 1:
            return short[0] + 1
    return 0


def _words(rows: Sequence[Row], at: int) -> float:
    """In the average cell of a column."""
    counts = [len(row[at].split()) for row in rows if row[at]]
    return sum(counts) / max(len(counts), 1)


def _meaning(heading: str) -> str:
    key = "no" if heading.strip() in ("#", "№") else heading_key(heading)
    return next((name for name, pattern in _HEADINGS.items() if pattern.fullmatch(key)), "")


def _language(heading: str) -> str:
    """Any three letters make a code, so only a language that has a name counts."""
    try:
        tag = normalise_language(heading)
    except HexaplaError:
        return ""
    return tag if language_name(tag) != tag and not _meaning(heading) else ""
