"""InterText: two texts, and a third file of links in which the target, `toDoc`, comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path, PureWindowsPath

from workbench.formats.exchange.cells import alignments
from workbench.formats.inline import read_inline
from workbench.formats.source import Parallel, Source, Transcript
from workbench.formats.xml_parsing import Element, local_name, parse_xml
from workbench.formats.xml_writing import DECLARATION, element, escape
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Annotation, Document, Link, LinkedTexts, Role, Segment, Span, Status
from workbench.model.rows import one_sided
from workbench.model.segmenting import Segmentation

ROOT = "linkGrp"

_STATUSES = {"man": Status.CONFIRMED, "auto": Status.PROPOSED, "plain": Status.NEEDS_REVIEW}
_STATUS_NAMES = {status: name for name, status in _STATUSES.items()}
_ROLES = {role.value: role for role in Role}


def text_names(root: Element) -> list[str]:
    """Source and target. Only the file's name counts, so that no path leads out of the folder."""
    return [PureWindowsPath(root.get(name, "")).name for name in ("fromDoc", "toDoc")]


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Parallel:
    beside = [member for member in source.members if member.path.suffix.lower() == ".xml"]
    if source.is_bundle:
        found = [member for member in beside if member.xml_root == ROOT]
        if len(found) != 1:
            raise source.error(f"holds {len(found)} InterText alignments. Import the file of one of them.")
        source = found[0]
    else:
        beside = [Source(path) for path in source.path.parent.iterdir() if path.is_file()]
    root, notices = parse_xml(source)
    files = _text_files(source, text_names(root), [one for one in beside if one.path != source.path])
    rows = [(row, _identifiers(row, source)) for row in root.iter("{*}link")]
    texts, known = [], []
    for side, file in enumerate(files):
        progress.step(f"Reading {file.path.name}", side / 2)
        text, segments = _text(file, [name for _, cells in rows for name in cells[side]], source)
        texts.append(text)
        known.append(segments)
    roles = {segment.id: segment.role for segments in known for segment in segments.values()}
    links = []
    for row, cells in rows:
        sides = tuple(tuple(Span(own[name].id) for name in cell) for own, cell in zip(known, cells, strict=True))
        status = _STATUSES.get(row.get("status", "").lower(), Status.PROPOSED)
        links.append(Link(sides, status=status, bookmarked=row.get("mark", "0") not in ("", "0")))
    links = _with_the_unlinked(links, [[one.id for one in segments.values()] for segments in known])
    for place, link in enumerate(links):
        if link.segments and not all(link.sides) and (role := roles[link.segments[0]]) is not Role.MAIN:
            links[place] = replace(link, label=role.value)
    return alignments(texts, links, source.path.stem.removesuffix(".alignment").removesuffix(".intertext"), notices)


def _text_files(source: Source, names: Sequence[str], beside: Sequence[Source]) -> list[Source]:
    by_name = {one.path.name.lower(): one for one in beside} | {one.path.name: one for one in beside}
    files = []
    for name in names:
        if not name:
            raise source.error("does not name its two texts in “fromDoc” and “toDoc”.")
        if not (file := by_name.get(name) or by_name.get(name.lower())):
            raise source.error(f"aligns {name}, which is not beside it. Put that text in its folder, under that name.")
        files.append(file)
    return files


def _identifiers(row: Element, source: Source) -> list[list[str]]:
    halves = row.get("xtargets", "").split(";")
    if len(halves) != 2:
        raise source.error(f"has a link at line {row.sourceline} whose “xtargets” does not have two sides.")
    return [half.split() for half in reversed(halves)]


def _text(file: Source, linked: Sequence[str], alignment: Source) -> tuple[Transcript, dict[str, Segment]]:
    root, notices = parse_xml(file)
    elements = {name: one for one in root.iter() if (name := one.get("id"))}
    if missing := next((name for name in linked if name not in elements), None):
        raise alignment.error(f"links the sentence “{missing}”, which {file.path.name} does not have.")
    if len(set(linked)) < len(linked):
        raise alignment.error(f"links a sentence of {file.path.name} more than once.")
    wanted = set(linked)
    tags = {elements[name].tag for name in wanted} or {"s"}
    holders = {outer for name in wanted for outer in elements[name].iterancestors()}
    segments: dict[str, Segment] = {}
    annotations: list[Annotation] = []
    paragraph = None
    for number, sentence in enumerate(root.iter(*tags)):
        name = sentence.get("id", "")
        is_linked = name in wanted and elements[name] is sentence
        if not is_linked and (sentence in holders or next(sentence.iterancestors(*tags), None) is not None):
            continue
        content, marks = read_inline(sentence, tidy=True)
        parent = sentence.getparent()
        is_heading = "head" in (local_name(sentence), "" if parent is None else local_name(parent))
        role = _ROLES.get(sentence.get("role", ""), Role.HEADING if is_heading else Role.MAIN)
        segment = Segment(content, sentence.get("n", name), role, starts_paragraph=parent is not paragraph)
        segments[name if is_linked else f" {number}"], paragraph = segment, parent
        annotations += [Annotation(segment.id, *mark) for mark in marks]
    title, language = root.get("title") or file.path.stem, root.get("language", "")
    text = Transcript(list(segments.values()), title, language=language, annotations=annotations, notices=notices)
    return text, segments


def _with_the_unlinked(links: Sequence[Link], texts: Sequence[Sequence[int]]) -> list[Link]:
    """A sentence that no link names gets a row of its own, after the row of the sentence before it."""
    rows = {segment: place for place, link in enumerate(links) for segment in link.segments}
    placed = list(enumerate(links))
    for side, segments in enumerate(texts):
        place = -1
        for segment in segments:
            place = rows.get(segment, place)
            if segment not in rows:
                placed.append((place, one_sided(len(texts), side, (Span(segment),))))
    return [link for _, link in sorted(placed, key=lambda pair: pair[0])]


def files(linked: LinkedTexts, path: Path) -> dict[Path, str]:
    """The content of the two texts' files, and of the links' file at `path`."""
    if any(link.rank for link in linked.links):
        raise HexaplaError("InterText cannot hold a volume with several translations. Export it as TMX, CSV or TEI.")
    versions = [document.text.language for document in linked.documents]
    if len(set(versions)) < 2 or not all(version.replace("-", "").isalnum() for version in versions):
        versions = ["source", "target"]
    paths = [path.with_name(f"{path.stem}.{version}.xml") for version in versions]
    names: dict[int, str] = {}
    contents = [_document(document, names) for document in linked.documents]
    texts = [[segment.id for segment in document.segments] for document in linked.documents]
    rows = "\n".join(_link(link, names) for link in _with_the_unlinked(linked.links, texts) if any(link.sides))
    contents.append(element(ROOT, {"toDoc": paths[1].name, "fromDoc": paths[0].name}, f"\n{rows}\n"))
    declared = (f"{DECLARATION}\n{content}\n" for content in contents)
    return dict(zip([*paths, path], declared, strict=True))


def _document(document: Document, names: dict[int, str]) -> str:
    lines = []
    for number, paragraph in enumerate(_paragraphs(document.segments), 1):
        lines.append(f'<p id="{number}">')
        for place, segment in enumerate(paragraph, 1):
            names[segment.id] = f"{number}:{place}"
            role = "" if segment.role is Role.MAIN else segment.role.value
            attributes = {"id": names[segment.id], "n": segment.citation, "role": role}
            lines.append(element("s", attributes, escape(segment.content)))
        lines.append("</p>")
    about = {"title": document.text.name, "language": document.text.language}
    return element("text", about, "\n".join(["", *lines, ""]))


def _paragraphs(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    starts = [place for place, segment in enumerate(segments) if segment.starts_paragraph or not place]
    return (segments[start:end] for start, end in pairwise([*starts, len(segments)]))


def _link(link: Link, names: dict[int, str]) -> str:
    sides = link.sides[::-1]
    attributes = {
        "type": "-".join(str(len(side)) for side in sides),
        "xtargets": ";".join(" ".join(names[span.segment] for span in side) for side in sides),
        "status": _STATUS_NAMES.get(link.status, "plain"),
        "mark": "1" if link.bookmarked else "",
    }
    return element("link", attributes)
