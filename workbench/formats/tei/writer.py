"""TEI P5: each text is a division of the body, and the links stand off from them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TextIO

from workbench.formats.tei.header import OPENING, header
from workbench.formats.tei.markup import ANCHOR, Features, mark_up
from workbench.formats.xml_writing import element, enclosed, leaf, lines
from workbench.model.flow import Mark
from workbench.model.memory import let_go
from workbench.model.progress import Progress
from workbench.model.records import (
    NOTE_ROLES,
    Document,
    Level,
    Link,
    LinkedTexts,
    Result,
    ResultKind,
    Role,
    Segment,
    Side,
    Status,
)
from workbench.model.rows import is_paratext
from workbench.model.tokens import by_segment

_UNALIGNED = '<interp xml:id="unaligned">Has no counterpart in the other text.</interp>'


def write(subject: Document | LinkedTexts, stream: TextIO, progress: Progress) -> None:
    linked = subject if isinstance(subject, LinkedTexts) else None
    documents = subject.documents if isinstance(subject, LinkedTexts) else [subject]
    features = Features()
    texts = [_TextWriter(document, f"t{number}", features) for number, document in enumerate(documents, 1)]
    links = _LinkWriter(texts, features)
    stand_off = links.write(linked, progress.part(0, 0.4)) if linked else []
    body = [
        line
        for number, text in enumerate(texts)
        for line in text.division(progress.part(0.4, 1).part(number / len(texts), (number + 1) / len(texts)))
    ]
    stand_off += features.structures()
    title = linked.result.name if linked else documents[0].text.name
    notes = lines("div", {"type": "notes", "subtype": "links"}, links.notes)
    parts = chain(
        [
            OPENING,
            header(title, [one.text for one in documents], [text.description() for text in texts], links.authors),
        ],
        enclosed("standOff", {}, stand_off),
        ["<text>\n<body>"],
        body,
        ["</body>", lines("back", {}, [notes]), "</text>\n</TEI>"],
    )
    for part in filter(None, parts):
        stream.write(part + "\n")
    let_go(stand_off, body)


class _TextWriter:
    def __init__(self, document: Document, prefix: str, features: Features) -> None:
        self.document, self._prefix, self._features = document, prefix, features
        text = document.text
        settings = {"rights": text.rights, "folding": text.folding, "versification": text.versification}
        self._settings = features.pointer(settings)
        self.ids = {segment.id: f"{prefix}.{place}" for place, segment in enumerate(document.segments, 1)}
        self.partners: dict[int, list[str]] = {}  # empty for a segment that was found to have none
        self._anchors: dict[int, set[int | None]] = defaultdict(set)

    def anchor(self, segment: int, offset: int | None) -> str:
        """A pointer to a place in a segment; None is its end."""
        self._anchors[segment].add(offset)
        return "#" + self._anchor_id(segment, offset)

    def _anchor_id(self, segment: int, offset: int | None) -> str:
        return f"{self.ids[segment]}.end" if offset is None else f"{self.ids[segment]}.at{offset}"

    def description(self) -> str:
        text = self.document.text
        facts = [leaf("title", text.name), leaf("idno", text.source, {"type": "file"})]
        facts += [
            leaf("note", value, {"n": name})
            if isinstance(value, str)
            else leaf("note", json.dumps(value, ensure_ascii=False), {"n": name, "type": "json"})
            for name, value in text.metadata.items()
        ]
        attributes = {"xml:id": f"{self._prefix}.source", "n": text.siglum, "ana": self._settings}
        return element("bibl", attributes, "".join(facts))

    def division(self, progress: Progress) -> list[str]:
        text = self.document.text
        attributes = {"xml:id": self._prefix, "xml:lang": text.language, "source": f"#{self._prefix}.source"}
        if text.right_to_left:
            attributes["style"] = "direction: rtl"
        sections: list[tuple[str, list[str]]] = []  # TEI allows headings only at the top of a division
        previous = None
        for role, segments in self._paragraphs(progress):
            kind = role.value if role in (Role.FRONT, Role.BACK, Role.FACING) else ""
            if not sections or (previous is not Role.HEADING and (role is Role.HEADING or kind != sections[-1][0])):
                sections.append((kind, []))
            sections[-1] = (kind, sections[-1][1])
            name = "head" if role is Role.HEADING else "ab"
            segments[0] = f"<{name}>{segments[0]}"
            segments[-1] += f"</{name}>"
            sections[-1][1].extend(segments)
            previous = role
        inner = [line for kind, parts in sections for line in enclosed("div", {"type": kind}, parts)]
        return enclosed("div", attributes, inner or ["<ab/>"])

    def _paragraphs(self, progress: Progress) -> Iterator[tuple[Role, list[str]]]:
        segments = self.document.segments
        annotations = by_segment(self.document.annotations)
        targets = {one.id: self.anchor(one.anchor, one.anchor_offset) for one in segments if one.anchor in self.ids}
        role, paragraph = Role.MAIN, list[str]()
        for segment in progress.through("Writing the text", segments):
            marks = [Mark(one.start, one.end, one.kind, one.attributes) for one in annotations.get(segment.id, ())]
            markup = self._segment(segment, marks)
            if segment.role in NOTE_ROLES:
                place = "margin" if segment.role is Role.MARGIN else ""
                markup = element("note", {"place": place, "target": targets.get(segment.id, "")}, markup)
            elif segment.starts_paragraph or segment.role is not role:
                if paragraph:
                    yield role, paragraph
                role, paragraph = segment.role, []
            paragraph.append(markup)
        if paragraph:
            yield role, paragraph

    def _segment(self, segment: Segment, marks: list[Mark]) -> str:
        anchors = []
        for offset in sorted(self._anchors.pop(segment.id, ()), key=lambda offset: offset is None):
            at = len(segment.content) if offset is None else offset
            anchors.append(Mark(at, at, ANCHOR, {"xml:id": self._anchor_id(segment.id, offset)}))
        partners = self.partners.get(segment.id)
        attributes = {
            "xml:id": self.ids[segment.id],
            "n": segment.citation,
            "corresp": " ".join(dict.fromkeys(partners or ())),
            "ana": "#unaligned" if partners == [] else "",
        }
        return element("seg", attributes, mark_up(segment.content, marks + anchors, self._features))


class _LinkWriter:
    def __init__(self, texts: Sequence[_TextWriter], features: Features) -> None:
        self._texts, self._features = texts, features
        self.authors: dict[str, str] = {}
        self.notes: list[str] = []
        self._groupings: list[str] = []

    def write(self, linked: LinkedTexts, progress: Progress) -> list[str]:
        rows = []
        for link in progress.through("Writing links", linked.links):
            if any(link.sides):
                rows.append(self._link(link, linked.result.kind))
        result = linked.result
        attributes = {"type": result.kind.value, "n": result.name, "ana": self._features.pointer(_provenance(result))}
        if len(self._texts) == 2:
            attributes |= {"targFunc": "source target", "domains": "#t1 #t2"}
        written = [*enclosed("linkGrp", attributes, rows), *self._groupings, _UNALIGNED]
        let_go(rows, self._groupings)
        return written

    def _link(self, link: Link, kind: ResultKind) -> str:
        """TEI's `link` needs two targets, so a one-sided link is a `ptr` in the same group."""
        sides = [(text, side) for text, side in zip(self._texts, link.sides, strict=True) if side]
        if _corresponds(link, kind):
            self._record_partners(sides)
        identifier = f"L{link.id}"
        author = link.author and "#" + self.authors.setdefault(link.author, f"person{len(self.authors) + 1}")
        if link.note:
            self.notes.append(leaf("note", link.note, {"target": f"#{identifier}"}))
        attributes = {
            "xml:id": identifier,
            "target": " ".join(self._pointer(text, side) for text, side in sides),
            "type": link.status.value.replace(" ", "-"),
            "subtype": link.level.value,
            "n": _number(link, kind),
            "cert": "" if link.confidence is None else f"{link.confidence:.4f}",
            "resp": author,
            "ana": self._features.pointer(_remarks(link)),
        }
        return element("link" if len(sides) > 1 else "ptr", attributes)

    def _record_partners(self, sides: Sequence[tuple[_TextWriter, Side]]) -> None:
        for text, side in sides:
            others = [f"#{other.ids[span.segment]}" for other, spans in sides if other is not text for span in spans]
            for span in side:
                text.partners.setdefault(span.segment, []).extend(others)

    def _pointer(self, text: _TextWriter, side: Side) -> str:
        """`target` is a flat list, so each side must be a single pointer."""
        pointers = [
            f"#{text.ids[segment]}"
            if (start, end) == (0, None)
            else self._grouping("span", {"from": text.anchor(segment, start), "to": text.anchor(segment, end)})
            for segment, start, end in side
        ]
        if len(pointers) == 1:
            return pointers[0]
        return self._grouping("join", {"target": " ".join(pointers), "result": "seg"})

    def _grouping(self, name: str, attributes: dict[str, str]) -> str:
        identifier = f"{name}{len(self._groupings) + 1}"
        self._groupings.append(element(name, {"xml:id": identifier, **attributes}))
        return f"#{identifier}"


def _number(link: Link, kind: ResultKind) -> str:
    """A hit's rank, or which translation of the volume a row belongs to. Both count from 1."""
    if kind is ResultKind.ALIGNMENT:
        return "" if is_paratext(link) else str(link.rank + 1)
    return str(link.rank or "")


def _corresponds(link: Link, kind: ResultKind) -> bool:
    """A search ranks weak hits too, so only an accepted one says that two segments correspond. Words never do."""
    if kind is ResultKind.RETRIEVAL:
        return link.status is Status.CONFIRMED and link.level is Level.SEGMENT
    return link.status is not Status.REJECTED and link.level is not Level.WORD


def _remarks(link: Link) -> dict[str, str]:
    return {
        "label": link.label,
        "bookmarked": "true" if link.bookmarked else "",
        "coverage" if link.level is Level.PASSAGE else "similarity": "" if link.score is None else f"{link.score:.3f}",
    }


def _provenance(result: Result) -> dict[str, str]:
    return {
        "method": result.method,
        "parameters": json.dumps(dict(result.parameters), ensure_ascii=False) if result.parameters else "",
        "model": result.model,
        "version": result.version,
        "created": result.created,
        "notice": result.notice,
    }
