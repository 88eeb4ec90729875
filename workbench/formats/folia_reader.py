"""FoLiA. Text may be repeated at every level, so only the deepest is read."""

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

_Named = tuple[str, Element]


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    root, notices = parse_xml(source)
    flow, has_sentences = Flow(), root.find(".//{*}s") is not None
    for body in root.iterchildren("{*}text", "{*}speech"):
        _write(flow, local_name(body), body)
    metadata = {meta.get("id", ""): plain_text(meta) for meta in root.iterfind("{*}metadata/{*}meta")}
    return Transcript(
        flow,
        title=metadata.get("title", ""),
        language=metadata.get("language", ""),
        rights=metadata.get("license", ""),
        metadata=metadata,
        notices=notices,
        has_own_sentences=has_sentences,
    )


def _children(element: Element) -> list[_Named]:
    children = []
    for child in element:
        name = local_name(child)
        children += _children(child) if name in _IN_FORCE else [(name, child)]
    return children


def _write(flow: Flow, name: str, element: Element) -> None:
    outer = flow.role
    if name in _NOTES:
        flow = flow.note(Role.NOTE)
    if name in _BREAKS:
        flow.divide(_BREAKS[name], Role.HEADING if name == "head" and outer is Role.MAIN else None)
    children, start = _children(element), flow.length
    parts = [(kind, child) for kind, child in children if kind in _STRUCTURE and _has_text(child)]
    texts = [child for kind, child in children if kind == "t"]
    if texts and all(kind in _NOTES for kind, _ in parts):
        _write_text(flow, next((text for text in texts if text.get("class", "current") == "current"), texts[0]))
    for part in parts:
        _write(flow, *part)
    if name == "w":
        _mark_word(flow, start, element, children)
    if name in _BREAKS:
        flow.divide(_BREAKS[name], outer)
        del element[:]  # freeing the whole tree at once would stall the window
    elif element.get("space") != "no":
        flow.write(" ")


def _has_text(element: Element) -> bool:
    return next(element.iterdescendants("{*}t"), None) is not None


def _write_text(flow: Flow, text: Element) -> None:
    flow.write(text.text or "")
    for child in text:
        name = local_name(child)
        if name in ("t-hbr", "br", "t-hspace", "t-whitespace"):
            flow.write(JOIN if name == "t-hbr" else "\n")
        elif name.startswith("t-"):
            _write_text(flow, child)
        flow.write(child.tail or "")


def _mark_word(flow: Flow, start: int, word: Element, children: list[_Named]) -> None:
    tags = {kind: one for kind, one in reversed(children) if one.get("class", "_") != "_"}
    lemma, pos = tags.get("lemma"), tags.get("pos")
    features = pos.iterchildren("{*}feat") if pos is not None and len(pos) else ()
    mark_token(
        flow,
        start,
        lemma=None if lemma is None else lemma.get("class"),
        pos=None if pos is None else pos.get("class"),
        morph="|".join([f"{feature.get('subset')}={feature.get('class')}" for feature in features]),
    )
    for correction in word.iterchildren("{*}correction"):
        if original := plain_text(correction.find("{*}original/{*}t")):
            flow.span(start, "sic", {READING: original})
            break
