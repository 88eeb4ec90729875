"""A segment's words with its annotations as TEI elements, valid whatever the annotations are."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from workbench.formats.xml_writing import element, escape
from workbench.model.flow import CITATION, LINE, PAGE, READING, SPEAKER, Mark

ANCHOR = "#anchor"  # the kind of a point that something in the export refers to

# What may stand inside an element is decided by the group that the element is in; a `seg` may stand anywhere.
_ROOMY = {"seg", "hi", "emph", "q", "quote", "said", "title", "add", "del", "supplied", "surplus", "unclear", "damage"}
_ROOMY |= {"reg", "orig", "sic", "corr"}
_PHRASES = {"foreign", "name", "persName", "placeName", "orgName", "geogName", "surname", "forename", "roleName", "rs"}
_PHRASES |= {"date", "num", "term", "gloss", "mentioned", "soCalled", "abbr", "expan", "w"}
_WORDS_ONLY = {"ex", "am", "g", "pc", "c"}
_NOT_IN_PHRASES = {"q", "quote", "said"}
_IN_WORDS = {"seg", "hi", "add", "del", "supplied", "unclear", "damage", "abbr", "expan", "ex", "g", "c", "pc"}
_EMPTY = {LINE: "lb", PAGE: "pb", "lb": "lb", "cb": "cb", "gap": "gap", "space": "space", "milestone": "milestone"}
_PARTNERS = {"orig": "reg", "sic": "corr", "abbr": "expan", "am": "ex"}

_TOKEN = re.compile(r"[A-Za-z0-9_.-]+")
_TOKENS = re.compile(r"[!-~]+(?: [!-~]+)*")
_ANY = re.compile(".*", re.DOTALL)
_COMMON_ATTRIBUTES = {"n": _ANY, "rend": _TOKENS, "lang": re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8})*")}
_OWN_ATTRIBUTES = {
    **{name: {"reason": _TOKENS} for name in ("gap", "supplied", "surplus", "unclear")},
    **{name: {"key": _ANY, "type": _TOKEN} for name in ("name", "persName", "placeName", "orgName", "geogName", "rs")},
    **{name: {"break": _TOKEN, "type": _TOKEN, "facs": _TOKENS} for name in ("lb", "pb", "cb")},
    **{name: {"type": _TOKEN} for name in ("seg", "quote", "del", "g", "pc", "fw")},
    "add": {"place": _TOKENS, "type": _TOKEN},
    "w": {"lemma": _ANY, "pos": _ANY, "msd": _ANY, "type": _TOKEN},
    "milestone": {"unit": re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")},
}


@dataclass
class Features:
    """What has no valid attribute of its own stands in a feature structure, to which `ana` points."""

    _ids: dict[tuple[tuple[str, str], ...], str] = field(default_factory=dict)

    def pointer(self, features: Mapping[str, str]) -> str:
        key = tuple((name, value) for name, value in features.items() if value)
        return "#" + self._ids.setdefault(key, f"fs{len(self._ids) + 1}") if key else ""

    def structures(self) -> Iterator[str]:
        for features, identifier in self._ids.items():
            values = (element("f", {"name": name}, element("string", {}, escape(value))) for name, value in features)
            yield element("fs", {"xml:id": identifier}, "".join(values))


def mark_up(content: str, marks: Sequence[Mark], features: Features) -> str:
    """Where two marks overlap, the later is written in two parts."""
    if not marks:
        return escape(content)
    root = _Node(Mark(0, len(content), "seg", {}))
    open_nodes = [root]
    # Readers record an element as it closes, so of two with the same reach the later is the outer.
    length = len(content)
    clipped = [one if one.end <= length else one._replace(start=min(one.start, length), end=length) for one in marks]
    pending = [one for one in clipped if one.start == one.end] + [one for one in clipped[::-1] if one.start < one.end]
    pending = sorted(pending, key=_order)[::-1]
    while pending:
        mark = pending.pop()
        while len(open_nodes) > 1 and open_nodes[-1].mark.end <= mark.start:
            open_nodes.pop()
        limit = open_nodes[-1].mark.end
        if mark.end > limit:
            rest = {name: value for name, value in mark.attributes.items() if name != READING}
            pending.append(mark._replace(start=limit, attributes=rest))
            pending.sort(key=_order, reverse=True)
            mark = mark._replace(end=limit)
        node = _Node(mark)
        open_nodes[-1].children.append(node)
        open_nodes.append(node)
    return root.inner(content, "seg", features)


def _order(mark: Mark) -> tuple[int, bool, int]:
    return mark.start, mark.end > mark.start, -mark.end


@dataclass(slots=True)
class _Node:
    mark: Mark
    children: list["_Node"] = field(default_factory=list)

    def inner(self, content: str, name: str, features: Features) -> str:
        pieces: list[str] = []
        done = self.mark.start
        for child in self.children:
            pieces += (escape(content[done : child.mark.start]), child.outer(content, name, features))
            done = child.mark.end
        return "".join(pieces) + escape(content[done : self.mark.end])

    def outer(self, content: str, parent: str, features: Features) -> str:
        start, end, kind, given = self.mark
        if kind == ANCHOR:
            return element("anchor", given)
        attributes = dict(given)
        if start == end and kind in (SPEAKER, CITATION):
            number = attributes.pop("name", "") or attributes.pop("n", "")
            return _tag("milestone", {**attributes, "unit": kind, "n": number}, "", features)
        if start == end and kind in _EMPTY:
            return _tag(_EMPTY[kind], {"type": "verse", **attributes} if kind == LINE else attributes, "", features)
        if READING in attributes and parent != "w" and (kind in _PARTNERS or kind == "rdg"):
            other = _tag(kind, attributes, escape(attributes.pop(READING)), features)
            wrapper, name = ("app", "lem") if kind == "rdg" else ("choice", _PARTNERS[kind])
            if not (name in _WORDS_ONLY and self.children):
                return element(wrapper, {}, element(name, {}, self.inner(content, name, features)) + other)
            attributes = dict(given)
        if start == end and kind in ("del", "fw"):
            return _tag(kind, attributes, escape(attributes.get(READING, "")), features)
        if self._fits(parent):
            return _tag(kind, attributes, self.inner(content, kind, features), features)
        attributes = {("subtype" if name == "type" else name): value for name, value in attributes.items()}
        return _tag("seg", {"type": kind, **attributes}, self.inner(content, "seg", features), features)

    def _fits(self, parent: str) -> bool:
        kind = self.mark.kind
        if (parent == "w" and kind not in _IN_WORDS) or (parent in _PHRASES and kind in _NOT_IN_PHRASES):
            return False
        return kind in _ROOMY or kind in _PHRASES or (kind in _WORDS_ONLY and not self.children)


def _tag(name: str, attributes: Mapping[str, str], inner: str, features: Features) -> str:
    patterns = _COMMON_ATTRIBUTES | _OWN_ATTRIBUTES.get(name, {})
    valid = {"unit": "unknown"} if name == "milestone" else {}
    rest = {}
    for key, value in attributes.items():
        if key in patterns and patterns[key].fullmatch(value):
            valid["xml:lang" if key == "lang" else key] = value
        else:
            rest[key] = value
    return element(name, {**valid, "ana": features.pointer(rest)}, inner)
