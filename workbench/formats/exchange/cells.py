"""Rows of cells, as tables and translation memories hold them, and the texts and links that they stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from workbench.formats.source import Linking, Parallel, Source, Transcript
from workbench.model.flow import Mark
from workbench.model.records import Annotation, Link, Result, ResultKind, Role, Segment, Side, Span, Status, new_id
from workbench.model.rows import PARATEXT_LABELS

SIDES = ("source", "target")

_STATUSES = {status.value: status for status in Status} | {"": Status.PROPOSED}
_YES = ("yes", "true", "1", "x")
_LONGEST_NUMBER = 9


@dataclass
class Column:
    """One text, gathered from its cells. Hexapla's own cells tell which segments they hold."""

    name: str
    language: str = ""
    siglum: str = ""
    _segments: list[tuple[int, Segment]] = field(default_factory=list)
    _annotations: list[Annotation] = field(default_factory=list)
    _known: dict[tuple[int, str], Segment] = field(default_factory=dict)

    def add(self, content: str, about: Mapping[str, str], role: Role = Role.MAIN, marks: Sequence[Mark] = ()) -> Side:
        """`about` may give the "segments", their "lengths" and their "citation"."""
        positions = _numbers(about.get("segments", ""))
        if not (content.strip() or positions):
            return ()
        parts = [content] if marks else _parts(content, _numbers(about.get("lengths", "")))
        citation = about.get("citation", "")
        first, _, last = citation.partition("–") if len(parts) > 1 else (citation, "", "")
        spans = []
        for number, part in enumerate(parts):
            is_placed = number < len(positions)
            position = positions[number] if is_placed else self._segments[-1][0] if self._segments else 0
            segment = self._known.get((position, part)) if is_placed else None  # each translation repeats the source
            if segment is None:
                cited = last if last and number == len(parts) - 1 else first
                segment = self._known[position, part] = Segment(part, cited, role, starts_paragraph=not is_placed)
                self._segments.append((position, segment))
                self._annotations += [Annotation(segment.id, *mark) for mark in marks]
            spans.append(Span(segment.id))
        return tuple(spans)

    def transcript(self) -> Transcript:
        segments = [segment for _, segment in sorted(self._segments, key=lambda placed: placed[0])]
        return Transcript(segments, self.name, self.siglum, self.language, annotations=self._annotations)


def _numbers(cell: str) -> list[int]:
    words = cell.split()
    return list(map(int, words)) if all(word.isdecimal() and len(word) <= _LONGEST_NUMBER for word in words) else []


def _parts(content: str, lengths: Sequence[int]) -> list[str]:
    """A cell that was edited since its lengths were written stays whole."""
    parts, start = [], 0
    for length in lengths:
        parts.append(content[start : start + length])
        start += length + 1
    return parts if start == len(content) + 1 and " ".join(parts) == content else [content]


def role_of(about: Mapping[str, str]) -> Role:
    label = about.get("label", "")
    return Role(label) if label in PARATEXT_LABELS and not about.get("proposed_role") else Role.MAIN


def row_link(sides: tuple[Side, ...], about: Mapping[str, str], source: Source, where: str) -> Link:
    status = " ".join(about.get("status", "").lower().replace("-", " ").replace("_", " ").split())
    if status not in _STATUSES:
        raise source.error(f"has the status “{about['status']}” in {where}. Use one of: {', '.join(Status)}.")
    return Link(
        sides,
        label=about.get("label", ""),
        confidence=_confidence(about.get("confidence", "").strip(), source, where),
        status=_STATUSES[status],
        author=about.get("author", ""),
        note=about.get("note", ""),
        bookmarked=about.get("bookmarked", "").strip().lower() in _YES,
        rank=max([1, *_numbers(about.get("translation", ""))]) - 1,
    )


def _confidence(cell: str, source: Source, where: str) -> float | None:
    if not cell:
        return None
    try:
        value = float(cell.replace(",", ".").removesuffix("%")) / (100 if cell.endswith("%") else 1)
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise source.error(f"has the confidence “{cell}” in {where}, which is not a number from 0 to 1.")
    return value


def alignments(texts: Sequence[Transcript], rows: Sequence[Link], name: str, notices: Sequence[str] = ()) -> Parallel:
    """The rows have a side for each text. The first text is aligned with each of the others."""
    linkings = []
    for place in range(1, len(texts)):
        title = name if len(texts) == 2 else f"{name}: {texts[place].language or place}"
        pairs = [(row, (row.sides[0], row.sides[place])) for row in rows if row.sides[0] or row.sides[place]]
        links = [replace(row, sides=sides, id=new_id()) for row, sides in pairs]
        linkings.append(Linking(Result(title, ResultKind.ALIGNMENT, (0, place), method="imported"), links))
    return Parallel(texts, linkings, notices)
