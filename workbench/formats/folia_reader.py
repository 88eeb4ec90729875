"""FoLiA. Text may be repeated at every level, so only the deepest is read."""

from collections.abc import Iterator

from workbench.formats.source import Source, Transcript
from workbench.formats.tokens import mark_token
from workbench.formats.xml_parsing import Element, local_name, parse_xml, plain_text
from workbench.model.flow import JOIN, READING, Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.segmenting import Segmentation

_BREAKS = dict.fromkeys(("text", "div", "p", "list", "table", "event", "speech"), Break.PARAGRAPH)
_BREAKS |= dict.fromkeys(("head", "item", "row", "utt", "entry"), Break.FIRM) | {"s": Break.SENTENCE}
_NOTES = ("note", "caption")
_STRUCTURE = {*_BREAKS, *_NOTES, "w", "quote", "part", "cell", "figure", "label", "term", "def", "ex", "tablehead"}
_IN_FORCE = ("correction", "new", "current")  # not "original" or "suggestion"


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    root, notices = parse_xml(source)
    flow = Flow()
    for body in root.iterchildren("{*}text", "{*}speech"):
        _write(flow, body)
    metadata = {meta.get("id", ""): plain_text(meta) for meta in root.iterfind("{*}metadata/{*}meta")}
    return Transcript(
        flow,
        title=metadata.get("title", ""),
        language=metadata.get("language", ""),
        rights=metadata.get("license", ""),
        metadata=metadata,
        notices=notices,
        has_own_sentences=root.find(".//{*}s") is not None,
    )


def _children(element: Element) -> Iterator[Element]:
    for child in element:
        if local_name(child) in _IN_FORCE:
            yield from _children(child)
        else:
            yield child


def _has_text(element: Element) -> bool:
    return element.find(".//{*}t") is not None


def _write(flow: Flow, element: Element) -> None:
    name, outer = local_name(element), flow.role
    if name in _NOTES:
        flow = flow.note(Role.NOTE)
    if name in _BREAKS:
        flow.divide(_BREAKS[name], Role.HEADING if name == "head" and outer is Role.MAIN else None)
    children, start = list(_children(element)), flow.length
    parts = [child for child in children if local_name(child) in _STRUCTURE and _has_text(child)]
    texts = [child for child in children if local_name(child) == "t"]
    if texts and all(local_name(part) in _NOTES for part in parts):
        _write_text(flow, min(texts, key=lambda text: text.get("class", "current") != "current"))
    for part in parts:
        _write(flow, part)
    if name == "w":
        _mark_word(flow, start, element, children)
    if name in _BREAKS:
        flow.divide(_BREAKS[name], outer)
    elif element.get("space") != "no":
        flow.write(" ")


def _write_text(flow: Flow, text: Element) -> None:
    flow.write(text.text or "")
    for child in text:
        name = local_name(child)
        if name in ("t-hbr", "br", "t-hspace", "t-whitespace"):
            flow.write(JOIN if name == "t-hbr" else "\n")
        elif name.startswith("t-"):
            _write_text(flow, child)
        flow.write(child.tail or "")


def _mark_word(flow: Flow, start: int, word: Element, children: list[Element]) -> None:
    lemma, pos = (
        next((one for one in children if local_name(one) == name and one.get("class", "_") != "_"), None)
        for name in ("lemma", "pos")
    )
    features = [] if pos is None else pos.findall("{*}feat")
    mark_token(
        flow,
        start,
        lemma=None if lemma is None else lemma.get("class"),
        pos=None if pos is None else pos.get("class"),
        morph="|".join(f"{feature.get('subset')}={feature.get('class')}" for feature in features),
    )
    if original := plain_text(word.find("{*}correction/{*}original/{*}t")):
        flow.span(start, "sic", {READING: original})
