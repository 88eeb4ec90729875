"""Word documents, with their footnotes, endnotes and headings. Tracked changes are read as accepted."""

from collections.abc import Iterator

from workbench.formats.source import Source, Transcript
from workbench.formats.xml_parsing import Element, local_name, parse_xml
from workbench.model.flow import Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.segmenting import Segmentation

_CHARACTERS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNREAD = frozenset({"del", "moveFrom", "pPr", "rPr", "Fallback", "rt"})
_NOTE_KINDS = ("footnote", "endnote")
_BODY_LEVEL = "9"  # the outline level of what is no heading


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    def part(name: str) -> list[Element]:
        return [parse_xml(one)[0] for one in source.members if one.path == source.path / name]

    documents = part("word/document.xml")
    if not documents:
        raise source.error("is not a Word document.")
    notes = {
        (kind, _attribute(note, "id")): note
        for kind in _NOTE_KINDS
        for root in part(f"word/{kind}s.xml")
        for note in root
    }
    styles = {_attribute(style, "styleId"): style for root in part("word/styles.xml") for style in root}
    flow = Flow()
    _Writer(notes, styles).visit(flow, documents[0])
    metadata = {local_name(one): one.text for root in part("docProps/core.xml") for one in root if one.text}
    return Transcript(flow, metadata=metadata)


def _attribute(element: Element | None, name: str) -> str:
    """Whichever of Word's two namespaces the file uses."""
    return "" if element is None else element.get(element.tag.removesuffix(local_name(element)) + name, "")


class _Writer:
    def __init__(self, notes: dict[tuple[str, str], Element], styles: dict[str, Element]) -> None:
        self._notes, self._styles = notes, styles

    def visit(self, flow: Flow, element: Element) -> None:
        for child in element:
            name = local_name(child)
            if name == "t":
                flow.write(child.text or "")
            elif name in _CHARACTERS:
                flow.write(_CHARACTERS[name])
            elif name == "p":
                is_note = flow.role is Role.NOTE
                flow.divide(Break.PARAGRAPH, None if is_note else self._role(child))
                self.visit(flow, child)
            elif name == "r":
                self._run(flow, child)
            elif name == "txbxContent":
                self.visit(flow.note(Role.NOTE), child)
            elif name.endswith("noteReference"):
                note = self._notes.pop((name.removesuffix("Reference"), _attribute(child, "id")), None)
                if note is not None:
                    self.visit(flow.note(Role.NOTE), note)
            elif name not in _UNREAD:
                self.visit(flow, child)

    def _run(self, flow: Flow, run: Element) -> None:
        start = flow.length
        self.visit(flow, run)
        if flow.length > start and (looks := " ".join(_looks(run))):
            flow.span(start, "hi", {"rend": looks})

    def _role(self, paragraph: Element) -> Role:
        """Style ids are translated, but the names of the built-in styles are not."""
        element: Element | None = paragraph
        parent, seen = _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"), set()
        while element is not None and parent not in seen:
            name = _attribute(element.find("{*}name"), "val").lower()
            if level := _attribute(element.find("{*}pPr/{*}outlineLvl"), "val"):
                return Role.MAIN if level == _BODY_LEVEL else Role.HEADING
            if name in ("title", "subtitle") or name.startswith("heading "):
                return Role.HEADING
            if name.startswith("toc "):
                return Role.FRONT
            if element is not paragraph:
                seen.add(parent)
                parent = _attribute(element.find("{*}basedOn"), "val")
            element = self._styles.get(parent) if parent else None
        return Role.MAIN


def _looks(run: Element) -> Iterator[str]:
    for setting in run.iterfind("{*}rPr/*"):
        name, value = local_name(setting), _attribute(setting, "val")
        if name in ("i", "b") and value not in ("0", "false", "off"):
            yield "italic" if name == "i" else "bold"
        elif name == "vertAlign" and value != "baseline":
            yield value
