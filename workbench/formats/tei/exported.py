"""Reads what `writer` wrote: the same segments, annotations and links."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from workbench.formats.inline import Meaning, read_inline
from workbench.formats.source import Linking, Parallel, Source, Transcript
from workbench.formats.tei import reader
from workbench.formats.xml_parsing import XML_ID, XML_LANG, Element, attributes_of, local_name, parse_xml
from workbench.model.flow import CITATION, LINE, PAGE, READING, SPEAKER
from workbench.model.progress import Progress
from workbench.model.records import Annotation, Level, Link, Result, ResultKind, Role, Segment, Span, Status, new_id
from workbench.model.segmenting import Segmentation

_UNSEGMENTED = "boolean(//*[local-name()='body']//text()[normalize-space()][not(ancestor::*[local-name()='seg'])])"
_ALTERED = "The file was changed after Hexapla wrote it, so it was read as one text, without links."


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript | Parallel:
    root, notices = parse_xml(source)
    group = root.find("{*}standOff/{*}linkGrp")
    if group is None and segmentation is not Segmentation.AUTO:
        return reader.read(source, segmentation, progress)
    if root.xpath(_UNSEGMENTED):
        text = reader.read(source, segmentation, progress)
        return replace(text, notices=[*text.notices, *[_ALTERED] * (group is not None)])
    export = _Export(root, progress)
    try:
        texts = [export.text(place, div) for place, div in enumerate(root.iterfind("{*}text/{*}body/{*}div"))]
        if group is None:
            return texts[0] if len(texts) == 1 else Parallel(texts, [], notices)
        return Parallel(texts, [export.linking(group, len(texts))], notices)
    except (LookupError, ValueError, RecursionError) as error:
        cause = f"nothing is called {error}" if isinstance(error, KeyError) else str(error)
        raise source.error(f"was changed after Hexapla wrote it, near line {export.line}: {cause}.") from error


class _Export:
    def __init__(self, root: Element, progress: Progress) -> None:
        self.line: object = 1
        self._progress = progress
        named = root.iter(*(f"{{*}}{name}" for name in ("fs", "span", "join", "bibl", "respStmt")))
        self._named = {f"#{one.get(XML_ID)}": one for one in named}
        self._notes = {note.get("target"): note.text or "" for note in root.iterfind("{*}text/{*}back//{*}note")}
        self._places: dict[str, tuple[int, Span]] = {}  # of segments and anchors: the text, and where in it
        self._known_features: dict[str, dict[str, str]] = {"": {}}

    def text(self, place: int, division: Element) -> Transcript:
        segments: list[Segment] = []
        annotations: list[Annotation] = []
        targets: dict[int, str] = {}
        for seg, role, is_first, target in _segments(division):
            self.line = seg.sourceline
            if len(segments) % 2000 == 0:
                self._progress.step("Reading the texts", 0.3)
            content, marks = read_inline(seg, self._interpret)
            segment = Segment(content, seg.get("n", ""), role, is_first)
            self._places[f"#{seg.get(XML_ID)}"] = place, Span(segment.id)
            for mark in marks:
                if mark.kind == "anchor" and (name := mark.attributes.get("id", "")).startswith(f"{seg.get(XML_ID)}."):
                    end = None if name.endswith(".end") else mark.start
                    self._places[f"#{name}"] = place, Span(segment.id, mark.start, end)
                else:
                    annotations.append(Annotation(segment.id, *mark))
            if target:
                targets[len(segments)] = target
            segments.append(segment)
        for at, target in targets.items():
            anchor = self._places[target][1]
            segments[at] = replace(segments[at], anchor=anchor.segment, anchor_offset=anchor.start)
        about = self._named[division.get("source", "")]
        facts = self._features(about)
        metadata = {
            note.get("n", ""): json.loads(note.text or "") if note.get("type") == "json" else note.text or ""
            for note in about.iterfind("{*}note")
        }
        return Transcript(
            segments,
            title=about.findtext("{*}title", ""),
            siglum=about.get("n", ""),
            language=division.get(XML_LANG, ""),
            rights=facts.get("rights", ""),
            metadata=metadata,
            annotations=annotations,
            folding=facts.get("folding", ""),
            versification=facts.get("versification", ""),
        )

    def _features(self, element: Element) -> dict[str, str]:
        pointer = element.get("ana", "")
        if pointer not in self._known_features:
            found = self._named[pointer]
            self._known_features[pointer] = {one.get("name", ""): one.findtext("{*}string", "") for one in found}
        return self._known_features[pointer]

    def _interpret(self, element: Element) -> Meaning:
        name = local_name(element)
        if name in ("choice", "app") and len(element) == 2:
            other = self._interpret(element[1])
            return Meaning(other.kind, {**other.attributes, READING: element[1].text or ""}, element[0])
        attributes = {**attributes_of(element), **self._features(element)}
        if "ana" not in self._features(element):
            attributes.pop("ana", None)
        if name == "milestone" and attributes.get("unit") in (SPEAKER, CITATION):
            name = attributes.pop("unit")
            attributes["name" if name == SPEAKER else "n"] = attributes.pop("n", "")
        elif name == "lb" and attributes.get("type") == "verse":
            name, attributes = LINE, {"n": ""} | {key: value for key, value in attributes.items() if key != "type"}
        elif name == "seg" and "type" in attributes:
            name = attributes.pop("type")
            attributes = {("type" if key == "subtype" else key): value for key, value in attributes.items()}
        is_left_out = name in ("del", "fw") and READING in attributes and element.text == attributes[READING]
        return Meaning(PAGE if name == "pb" else name, attributes, None if is_left_out else element)

    def linking(self, group: Element, width: int) -> Linking:
        self.line = group.sourceline
        kind, made = ResultKind(group.get("type", "")), self._features(group)
        if width < 2 or (width > 2 and kind in (ResultKind.ALIGNMENT, ResultKind.WORDS)):
            raise ValueError(f"its links are not for {width} texts")
        links = []
        for number, element in enumerate(group):
            self.line = element.sourceline
            if number % 2000 == 0:
                self._progress.step("Reading links", 0.5 + number / len(group) / 2)
            links.append(self._link(element, kind, width))
        told = {name: made.get(name, "") for name in ("method", "model", "version", "created", "notice")}
        parameters = _renewed(json.loads(made.get("parameters", "{}")), links)
        name = group.get("n") or kind.value
        return Linking(Result(name, kind, tuple(range(width)), parameters=parameters, **told), links)  # type: ignore[arg-type]

    def _link(self, element: Element, kind: ResultKind, width: int) -> Link:
        sides: list[list[Span]] = [[] for _ in range(width)]
        for pointer in element.get("target", "").split():
            join = self._named.get(pointer)
            for part in (
                join.get("target", "").split() if join is not None and local_name(join) == "join" else [pointer]
            ):
                place, span = self._span(part)
                sides[place].append(span)
        remarks, author = self._features(element), element.get("resp")
        score, confidence = remarks.get("similarity") or remarks.get("coverage"), element.get("cert")
        rank = int(element.get("n", "0")[:9])
        return Link(
            tuple(map(tuple, sides)),
            Level(element.get("subtype", "")),
            remarks.get("label", ""),
            float(confidence) if confidence else None,
            Status(element.get("type", "").replace("-", " ")),
            self._named[author].findtext("{*}name", "") if author else "",
            self._notes.get(f"#{element.get(XML_ID)}", ""),
            "bookmarked" in remarks,
            max(rank - (kind is ResultKind.ALIGNMENT), 0),
            float(score) if score else None,
        )

    def _span(self, pointer: str) -> tuple[int, Span]:
        if pointer in self._places:
            return self._places[pointer]
        (place, first), (_, last) = (self._places[self._named[pointer].get(end, "")] for end in ("from", "to"))
        if first.segment != last.segment or first.start > last.start:
            raise ValueError(f"{pointer} is not a stretch of one segment")
        return place, first._replace(end=last.end)


def _segments(division: Element) -> Iterator[tuple[Element, Role, bool, str]]:
    """Each with its role, whether it begins a paragraph, and what it is a note on."""
    for paragraph in division.iter("{*}ab", "{*}head"):
        kind = next(paragraph.iterancestors()).get("type", Role.MAIN)
        role, is_first = Role.HEADING if local_name(paragraph) == "head" else Role(kind), True
        for child in paragraph:
            if local_name(child) == "note":
                own = Role.MARGIN if child.get("place") == "margin" else Role.NOTE
                yield from ((seg, own, False, child.get("target", "")) for seg in child)
            else:
                yield child, role, is_first, ""
                is_first = False


def _renewed(parameters: object, links: list[Link]) -> dict[str, Any]:
    """The ids in a result's parameters are those of the project that it came from."""
    if not isinstance(parameters, dict):
        raise ValueError("the result's parameters cannot be read")
    if "alignment" in parameters:
        parameters["alignment"] = new_id()  # as if it had been deleted: the result keeps its own rows
    if "segments" in parameters:
        parameters["segments"] = list(dict.fromkeys(span.segment for link in links for span in link.sides[0]))
    return parameters
