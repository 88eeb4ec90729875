"""Cutting a flow into segments, with their citations, notes and annotations."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from workbench.model.clauses import clause_ends
from workbench.model.flow import CITATION, LINE, OPENING_KINDS, PAGE, SPEAKER, Boundary, Break, Flow, Mark
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Annotation, Role, Segment
from workbench.model.rejoining import Hyphenation, RunningText
from workbench.model.sentences import FULL_STOPS, HALF_STOPS, SentenceRules

LONGEST_SENTENCE = 2000  # characters; unpunctuated text is cut at a comma or a space before this
_NUMBERED = re.compile(r"(?:\d+|[IVXLC]+)\. ")
_UNSPLIT_ROLES = (Role.HEADING, Role.NOTE, Role.MARGIN)
_LONGEST_MEAN_SENTENCE = 600  # with fewer full stops than this implies, a missing one says nothing


class Segmentation(StrEnum):
    AUTO = "auto"
    LINES = "lines"
    SENTENCES = "sentences"
    FULL_STOPS = "full-stops"  # sentences that run on through a colon or semicolon
    CLAUSES = "clauses"


class _Cut(NamedTuple):
    start: int
    end: int
    role: Role
    starts_paragraph: bool


def lacks_stops(content: str) -> bool:
    """Whether a text has too little punctuation to be cut into sentences."""
    return (sum(map(content.count, FULL_STOPS + HALF_STOPS)) + 1) * _LONGEST_MEAN_SENTENCE < len(content)


def segment_flow(
    flow: Flow, rules: SentenceRules, segmentation: Segmentation = Segmentation.AUTO, progress: Progress = SILENT
) -> tuple[list[Segment], list[Annotation]]:
    """Segments in reading order, each note after the segment that it is anchored in."""
    hyphenation = Hyphenation(" ".join(part.content() for part in flow.with_notes()))
    segmenter = _Segmenter(rules, segmentation, hyphenation, progress)
    segmenter.add(flow)
    return segmenter.segments, segmenter.annotations


@dataclass
class _Segmenter:
    rules: SentenceRules
    segmentation: Segmentation
    hyphenation: Hyphenation
    progress: Progress
    segments: list[Segment] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)

    def add(self, flow: Flow, anchor: Segment | None = None, anchor_offset: int = 0) -> None:
        running = RunningText(flow.content(), self.hyphenation)
        content, place = running.content, running.offset
        marks = [Mark(place(start), place(end), kind, attributes) for start, end, kind, attributes in flow.marks]
        boundaries = [Boundary(place(offset), strength, role) for offset, strength, role in flow.boundaries]
        citations = {place(offset): citation for offset, citation in flow.citations}
        cuts = list(self._cut(content, boundaries, marks))
        if not cuts:
            for _, note in flow.notes:
                self.add(note, anchor, anchor_offset)
            return
        starts = [cut.start for cut in cuts]
        notes = defaultdict(list)
        for offset, note in flow.notes:
            at = place(offset)
            index = max(0, bisect_right(starts, at) - 1)
            if at == starts[index] and not cuts[index].starts_paragraph and note.role is Role.NOTE:
                index -= 1  # a footnote between two sentences is on the first
            notes[index].append((_within(cuts[index], at), note))
        labels = [anchor.citation] * len(cuts) if anchor else _cite(cuts, citations)
        ids, anchor_id = [], anchor.id if anchor else None
        for index, (cut, citation) in enumerate(zip(cuts, labels, strict=True)):
            words = content[cut.start : cut.end]
            segment = Segment(words, citation, cut.role, cut.starts_paragraph, anchor_id, anchor_offset)
            self.segments.append(segment)
            ids.append(segment.id)
            for offset, note in notes.get(index, ()):
                self.add(note, segment, offset)
        self.annotations += _annotate(cuts, ids, marks + _citation_marks(cuts, citations, marks))

    def _cut(self, content: str, boundaries: Sequence[Boundary], marks: Sequence[Mark]) -> Iterator[_Cut]:
        by_line = self.segmentation is Segmentation.LINES
        line_kinds = (LINE, "lb") if by_line else (LINE,)  # a scribe's line ends wherever the page does
        line_starts = sorted({mark.start for mark in marks if mark.kind in line_kinds})
        blocks = _blocks(content, boundaries, marks, may_continue=not by_line)
        block_ends = [block.offset for block in blocks[1:]] + [len(content)]
        for number, (block, end) in enumerate(zip(blocks, block_ends, strict=True)):
            if number % 500 == 499:
                self.progress.step("Finding sentences", number / len(blocks))
            start = block.offset
            within = line_starts[bisect_right(line_starts, start) : bisect_right(line_starts, end - 1)]
            if block.role in _UNSPLIT_ROLES:
                ends = []
            elif by_line:
                ends = [content.rfind(" ", start, at) + 1 or start for at in within]  # a split word stays whole
            elif self.segmentation is Segmentation.CLAUSES:
                lines = [at - start for at in within if content[at - 1] == " "]
                ends = [start + at for at in clause_ends(content[start:end], lines)]
            else:
                half_stops = block.role is Role.MAIN and self.segmentation is not Segmentation.FULL_STOPS
                ends = [start + at for at in self.rules.ends(content[start:end], half_stops)]
            opens = block.strength is not Break.SENTENCE
            for sentence in pairwise([start, *ends, end]):
                for piece in _trimmed_pieces(content, *sentence):
                    yield _Cut(*piece, block.role, opens)
                    opens = False


def _blocks(content: str, boundaries: Sequence[Boundary], marks: Sequence[Mark], may_continue: bool) -> list[Boundary]:
    """One boundary for each place where a segment must end."""
    merged: dict[int, Boundary] = {}
    for boundary in boundaries:
        earlier = merged.get(boundary.offset)
        stronger = earlier and earlier.strength > boundary.strength
        merged[boundary.offset] = boundary._replace(strength=earlier.strength) if earlier and stronger else boundary
    opened = defaultdict(set)
    for mark in marks:
        if mark.kind in (LINE, PAGE, SPEAKER):
            opened[mark.start].add(mark.kind)
    punctuated = sum(map(content.count, FULL_STOPS)) * _LONGEST_MEAN_SENTENCE > len(content)
    blocks: list[Boundary] = []
    for boundary in merged.values():
        soft = may_continue and boundary.strength is Break.PARAGRAPH and blocks and blocks[-1].role is boundary.role
        at = boundary.offset
        after_number = soft and _NUMBERED.fullmatch(content, blocks[-1].offset, at)
        if not (after_number or (soft and _continues(content, at, opened.get(at, set()), punctuated))):
            blocks.append(boundary)
    return blocks


def _continues(content: str, at: int, opened: set[str], punctuated: bool) -> bool:
    """Whether a sentence plainly runs on across the paragraph break at this offset."""
    if content[at - 1] != " ":
        return True  # a rejoined word
    last, first = content[max(0, at - 2)], content[at : at + 1]
    if SPEAKER in opened or not first:
        return False
    if last == ",":
        return not _NUMBERED.match(content, at)  # else the comma is a misread full stop
    if last in "—–":
        return first.islower()
    return punctuated and last.isalpha() and (first.islower() or LINE in opened)


def _trimmed_pieces(content: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = end
        if end - start > LONGEST_SENTENCE:
            window = (start + LONGEST_SENTENCE // 4, start + LONGEST_SENTENCE // 2)
            stop = content.rfind(", ", *window) + 1 or content.rfind(" ", *window) + 1 or window[1]
        piece = content[start:stop]
        if words := piece.strip():
            first = stop - len(piece.lstrip())
            yield first, first + len(words)
        start = stop


def _cite(cuts: Sequence[_Cut], citations: dict[int, str]) -> list[str]:
    if citations:
        offsets, labels = list(citations), ["", *citations.values()]
        return [labels[bisect_right(offsets, cut.start)] for cut in cuts]
    labels, paragraph = [], 0
    for cut in cuts:
        paragraph += cut.starts_paragraph and cut.role is Role.MAIN
        labels.append(str(paragraph) if cut.role is Role.MAIN else "")
    return labels


def _citation_marks(cuts: Sequence[_Cut], citations: dict[int, str], marks: Sequence[Mark]) -> list[Mark]:
    """The citations that begin inside a segment, where no line number tells of them."""
    told = {mark.start for mark in marks if mark.kind in (LINE, "lb")}
    told.update(offset for cut in cuts for offset in (cut.start, cut.end))
    inside = range(cuts[0].start, cuts[-1].end)
    return [Mark(at, at, CITATION, {"n": n}) for at, n in citations.items() if n and at in inside and at not in told]


def _annotate(cuts: Sequence[_Cut], ids: Sequence[int], marks: Sequence[Mark]) -> Iterator[Annotation]:
    """A mark that covers several segments gives an annotation in each."""
    starts = [cut.start for cut in cuts]
    for start, end, kind, attributes in marks:
        first = max(0, bisect_right(starts, start) - 1)
        covered = False
        for index in range(first, bisect_right(starts, end - 1) if end > start else 0):
            low, high = _within(cuts[index], start), _within(cuts[index], end)
            if low < high:
                covered = True
                yield Annotation(ids[index], low, high, kind, attributes)
        if not covered:
            index = first + (kind in OPENING_KINDS and start >= cuts[first].end and first + 1 < len(cuts))
            at = _within(cuts[index], start)
            yield Annotation(ids[index], at, at, kind, attributes)


def _within(cut: _Cut, offset: int) -> int:
    return min(max(offset, cut.start), cut.end) - cut.start
