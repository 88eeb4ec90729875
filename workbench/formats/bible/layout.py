"""A Bible as its writers need it: each segment cut into runs, with the tags of a tagging on its words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from workbench.formats.bible import styles
from workbench.formats.bible.tags import PROPOSED, RawTags, raw_tags
from workbench.formats.word_links import Tokens
from workbench.model import tokens
from workbench.model.errors import HexaplaError
from workbench.model.interlinear import in_force
from workbench.model.progress import Progress
from workbench.model.records import SOURCE, TARGET, Annotation, Document, LinkedTexts, Role, Segment, Status
from workbench.model.scripture import verses_of

_POINTS = (styles.PARAGRAPH, styles.REMARK, styles.PART)
_Tagged = tuple[int, int, RawTags]


class Run(NamedTuple):
    """Characters that have the same styles, outermost first, and the same tags."""

    content: str
    styles: tuple[str, ...]
    tags: RawTags | None


class Layout:
    def __init__(self, subject: Document | LinkedTexts) -> None:
        document = subject.documents[TARGET] if isinstance(subject, LinkedTexts) else subject
        self.text, self._segments = document.text, document.segments
        if not self.text.is_bible:
            raise HexaplaError(f"“{self.text.name}” is not a Bible, so it cannot be exported as OSIS or USFM.")
        self._points: dict[int, list[Annotation]] = defaultdict(list)
        self._styled: dict[int, list[tuple[int, int, str]]] = defaultdict(list)
        self._tagged: dict[int, list[_Tagged]] = defaultdict(list)
        self._asides: dict[int, list[Segment]] = defaultdict(list)
        for segment in self._segments:
            if segment.anchor is not None:
                self._asides[segment.anchor].append(segment)
        retagged = {one.id for one in self._segments if one.role is Role.MAIN and subject is not document}
        known: dict[int, RawTags] = {}
        for one in document.annotations:
            if one.kind == tokens.TOKEN and one.segment not in retagged:
                if id(one.attributes) not in known:
                    known[id(one.attributes)] = raw_tags(one.attributes)
                self._tagged[one.segment].append((one.start, one.end, known[id(one.attributes)]))
            elif one.kind in _POINTS:
                self._points[one.segment].append(one)
            elif one.kind in (styles.STYLED, styles.SUPPLIED) and "style" in one.attributes:
                self._styled[one.segment].append((one.start, one.end, one.attributes["style"]))
        self.credit = ""  # for the tags of a tagging
        if isinstance(subject, LinkedTexts):
            self._tag(subject)
            if (original := subject.documents[SOURCE].text).rights:
                self.credit = f"Tags from {original.name}: {original.rights}"
        self.rights = f"{self.text.rights} {self.credit}".strip()

    def blocks(self, progress: Progress) -> Iterator[tuple[str, int, Segment]]:
        """Each segment that stands in no other, with its book and chapter; 0 is before the first chapter."""
        book, chapter = "FRT", 0
        for segment in progress.through("Writing verses", self._segments):
            if segment.anchor is None:
                if segment.citation:
                    book, place, *_ = *segment.citation.split("."), ""
                    chapter = int(place) if place.isdecimal() else 0
                yield book, chapter, segment

    def own_point(self, segment: Segment) -> Annotation | None:
        """The point that says what kind of heading, note or introduction this is."""
        points = [one for one in self._points[segment.id] if one.kind == styles.PARAGRAPH and not one.start]
        return points[-1] if points and not is_verse(segment) else None

    def pieces(self, segment: Segment) -> Iterator[Run | Annotation | Segment]:
        """The runs, points, notes and interrupting headings, in order."""
        content, own = segment.content, self.own_point(segment)
        between: dict[int, list[Run | Annotation | Segment]] = defaultdict(list)
        for point in self._points[segment.id]:
            if point is not own:
                between[point.start].append(point)
        for aside in self._asides[segment.id]:
            waiting = between[min(aside.anchor_offset, len(content))]
            waiting.insert(
                sum(isinstance(one, Segment) for one in waiting) if aside.role is Role.HEADING else len(waiting), aside
            )
        styled = self._styled[segment.id][::-1]  # of two with the same reach, the later was the outer
        styled.sort(key=lambda span: (span[0], -span[1]))
        tagged = self._tagged[segment.id]
        cuts = sorted({0, len(content), *between, *(at for span in (*styled, *tagged) for at in span[:2])})
        places = {at: place for place, at in enumerate(cuts)}
        tags: dict[int, list[RawTags]] = defaultdict(list)
        for start, end, raw in tagged:
            if start == end:
                between[start].append(Run("", (), raw))
            for at in cuts[places[start] : places[end]]:
                tags[at].append(raw)
        for start, end in pairwise(cuts):
            yield from between.get(start, ())
            active = tuple(style for first, last, style in styled if first <= start < last) if styled else ()
            yield from _runs(content[start:end], active, tags.get(start))
        yield from between.get(cuts[-1], ())

    def _tag(self, linked: LinkedTexts) -> None:
        original = Tokens(linked.documents[SOURCE])
        lengths = {segment.id: len(segment.content) for segment in self._segments}
        found, known = [], dict[int, RawTags]()
        for link in filter(in_force, linked.links):
            words = [(key, start, lengths[key] if end is None else end) for key, start, end in link.sides[TARGET]]
            status = "" if link.status is Status.CONFIRMED else PROPOSED
            for span in link.sides[SOURCE]:
                for place, token in original.under(span):
                    if id(token.tags) not in known:
                        known[id(token.tags)] = raw_tags(token.tags)
                    tags = RawTags(*known[id(token.tags)][:3], str(place), "", status)
                    found.append((original.order[span.segment], place, tags, words))
            if link.label == tokens.SUPPLIED and not status:
                for key, start, end in words:
                    if not any(style == "add" and a < end and start < b for a, b, style in self._styled[key]):
                        self._styled[key].append((start, end, "add"))
        for _, _, tags, words in sorted(found):
            for key, start, end in words:
                self._tagged[key].append((start, end, tags))


def is_verse(segment: Segment) -> bool:
    return segment.role is Role.MAIN and bool(verses_of(segment.citation))


def shared_depth(before: Sequence[str], after: Sequence[str]) -> int:
    """How many styles stay open from one run to the next."""
    return next(
        (depth for depth, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]),
        min(len(before), len(after)),
    )


def _runs(content: str, active: tuple[str, ...], tags: list[RawTags] | None) -> list[Run]:
    """Spaces at either end stay outside a tag."""
    if not tags or not (words := content.strip(" ")):
        return [Run(content, active, None)]
    run = Run(words, active, reduce(RawTags.joined, tags))
    if words == content:
        return [run]
    before, _, after = content.partition(words)
    return [one for one in (Run(before, active, None), run, Run(after, active, None)) if one.content]
