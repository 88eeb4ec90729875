"""Reads the elements of a TEI text into a flow."""

from collections.abc import Callable

from workbench.formats.tei.citing import Citer
from workbench.formats.xml_parsing import Element, attributes_of, local_name, plain_text
from workbench.model.flow import JOIN, LINE, PAGE, READING, SPEAKER, VERSE_END, Break, Flow
from workbench.model.progress import Progress
from workbench.model.records import Role

_DIVISIONS = ("div", *(f"div{depth}" for depth in range(8)))
_PARAGRAPHS = ("p", "ab", "lg", "sp", "opener", "closer", "salute", "signed", "dateline", "list", "table")
_ENTRIES = ("item", "row", "castItem", "titlePart", "byline", "docImprint", "biblStruct", "entry", "headLabel")
_CONTAINERS = ("text", "body", "group", "floatingText", "listBibl", "listApp", "cit", "subst")
_PARATEXT_ELEMENTS = ("argument", "epigraph", "castList", "titlePage")
_PARATEXT_DIVISIONS = frozenset({
    "apparatus", "appendix", "argument", "back", "bibliography", "chronology", "commentary", "contents", "front",
    "glossary", "index", "intro", "introduction", "notes", "toc",
})  # fmt: skip
_PREFERRED_READINGS = ("corr", "reg", "expan", "ex", "lem")
_BREAK_KINDS = {"pb": PAGE, "cb": "cb", "lb": "lb"}
_UNKEPT_ATTRIBUTES = ("base", "space", "TEIform")


class Walker:
    def __init__(self, root: Element, progress: Progress) -> None:
        self.flow = self._main = Flow()
        self.set_aside_translation = False
        self._progress = progress
        self._division_count = sum(1 for _ in root.iter(*(f"{{*}}{name}" for name in _DIVISIONS)))
        self._divisions_read = 0
        self._citer = Citer()
        self.is_manuscript = root.find("{*}teiHeader//{*}msDesc") is not None
        self._is_paged = root.find(".//{*}pb") is not None
        self._cited_units = {pattern.get("n", "").lower() for pattern in root.iter("{*}cRefPattern")} - {""}
        self._main_has_begun = False
        self._quote_depth = self._word_depth = 0
        self._handlers: dict[str, Callable[[Element], None]] = {
            **dict.fromkeys(_DIVISIONS, self._division),
            **dict.fromkeys(_PARAGRAPHS, self._paragraph),
            **dict.fromkeys(_ENTRIES, self._entry),
            **dict.fromkeys(_CONTAINERS, self._children),
            **dict.fromkeys(_PARATEXT_ELEMENTS, lambda element: self._in_role(element, self._paratext_role())),
            **dict.fromkeys(("head", "trailer"), lambda element: self._in_role(element, Role.HEADING)),
            **dict.fromkeys(("note", "stage", "figure", "witDetail"), self._note),
            **dict.fromkeys(("gap", "fw", "index", "certainty"), self._left_out),
            **dict.fromkeys(("choice", "app"), self._alternatives),
            **dict.fromkeys(_BREAK_KINDS, self._break),
            "front": lambda element: self._in_role(element, Role.FRONT),
            "back": lambda element: self._in_role(element, Role.BACK),
            "l": self._verse_line,
            "milestone": self._milestone,
            "speaker": self._speaker,
            "label": self._label,
            "cell": self._spaced,
            "bibl": self._reference,
            "quote": self._quotation,
            "w": self._word,
            "del": self._deletion,
            "hi": self._highlight,
        }

    def visit(self, element: Element) -> None:
        self._handlers.get(local_name(element), self._span)(element)

    def _children(self, element: Element) -> None:
        if element.text:
            self._write(element.text)
        for child in element:
            self.visit(child)
            if child.tail:
                self._write(child.tail)

    def _write(self, content: str) -> None:
        self.flow.write(content)
        if not self._main_has_begun and self.flow.role is Role.MAIN and not content.isspace():
            self._main_has_begun = True

    def _cite(self) -> None:
        self._main.cite(self._citer.citation())

    @property
    def _in_own_text(self) -> bool:
        """The numbers of a note or a quotation are not this text's."""
        return self.flow is self._main and not self._quote_depth

    # Structure

    def _division(self, element: Element) -> None:
        if self._divisions_read % 50 == 0:
            self._progress.step("Reading the text", self._divisions_read / self._division_count)
        self._divisions_read += 1
        kind = element.get("type", "").lower()
        names = {kind, element.get("subtype", "").lower(), element.get("n", "").lower()}
        beside_edition = kind == "translation" and bool(element.xpath("../*[@type='edition']"))
        self.set_aside_translation |= beside_edition
        outer = self.flow.role
        paratext = beside_edition or not names.isdisjoint(_PARATEXT_DIVISIONS)
        role = Role.FACING if kind == Role.FACING else self._paratext_role() if paratext else outer
        self.flow.divide(Break.PARAGRAPH, role)
        self._numbered(element, "" if kind in ("edition", "translation") else element.get("n", ""))
        self.flow.divide(Break.PARAGRAPH, outer)

    def _numbered(self, element: Element, number: str) -> None:
        unit = (element.get("subtype") or element.get("type") or "").lower()
        number = number.strip()
        # A named group of poems is no level of citation if the header's scheme passes over it.
        grouping = not any(map(str.isdigit, number)) and bool(self._cited_units) and unit not in self._cited_units
        if not number or number.startswith("urn:") or grouping or not self._in_own_text:
            self._children(element)
            return
        opens_early = bool(self._citer.lettered) and any(
            milestone.get("n") == f"{number}a" for milestone in element.iter("{*}milestone")
        )
        self._citer.enter(unit, number, opens_early)
        self._cite()
        self._children(element)
        self._citer.leave()
        self.flow.write("\n")
        self._cite()

    def _paragraph(self, element: Element) -> None:
        self.flow.divide(Break.PARAGRAPH)
        self._numbered(element, element.get("n", "") if local_name(element) in ("p", "ab") else "")
        self.flow.divide(Break.PARAGRAPH)

    def _entry(self, element: Element) -> None:
        previous = element.getprevious()
        if previous is None or local_name(previous) != "label":
            self.flow.divide(Break.FIRM)
        self._children(element)
        self.flow.divide(Break.FIRM)

    def _paratext_role(self) -> Role:
        if self.flow.role is not Role.MAIN:
            return self.flow.role
        return Role.BACK if self._main_has_begun else Role.FRONT

    def _in_role(self, element: Element, role: Role) -> None:
        outer = self.flow.role
        self.flow.divide(Break.FIRM, role if self.flow is self._main else outer)
        self._children(element)
        self.flow.divide(Break.FIRM, outer)

    def _note(self, element: Element) -> None:
        marginal = "marg" in element.get("place", "") + element.get("type", "")
        outer = self.flow
        self.flow = outer.note(Role.MARGIN if marginal else Role.NOTE)
        self._children(element)
        if element.attrib or local_name(element) != "note":
            self.flow.span(0, local_name(element), _attributes(element))
        self.flow = outer

    def _reference(self, element: Element) -> None:
        """The source that an editor gives for a quotation is not the author's words."""
        if self.flow.role is Role.MAIN:
            self._note(element)
        elif _parent_name(element) == "listBibl":
            self._entry(element)
        else:
            self._span(element)

    # Points

    def _verse_line(self, element: Element) -> None:
        self.flow.write(VERSE_END)
        attributes = _attributes(element)
        if self._in_own_text and self.flow.role is Role.MAIN and _parent_name(element) not in ("q", "p"):
            attributes["n"] = self._citer.pass_line(element.get("n", ""), element.get("part") in ("M", "F"))
            self._cite()
        elif self._in_own_text and (number := element.get("n")):
            self._citer.pass_line(number, continued=False)
            self._cite()
        self.flow.point(LINE, {"n": "", **attributes})
        self._children(element)
        self.flow.write(VERSE_END)

    def _break(self, element: Element) -> None:
        name, attributes = local_name(element), _attributes(element)
        kind, number = _BREAK_KINDS[name], element.get("n", "")
        self.flow.write(JOIN if self._word_depth or element.get("break") == "no" else "\n")
        if name == "pb":
            number = attributes["n"] = (number or attributes.get("id", "")).removeprefix("p.")
        if self._in_own_text:
            citer = self._citer
            if name == "pb":
                citer.page, citer.column, citer.page_line = number, "", self._first_line(element)
            elif name == "cb":
                citer.column, citer.page_line = number, self._first_line(element)
            elif self._is_paged and (number or (self.is_manuscript and citer.page)):
                citer.pass_page_line(number)
            elif number:  # with no pages, numbered lines are those of a poem or an inscription
                kind = LINE
                citer.pass_line(number, continued=False)
            self._cite()
        self.flow.point(kind, attributes)

    def _first_line(self, page_or_column: Element) -> str:
        """Some transcribers put no `lb` before the first line."""
        begins = bool((page_or_column.tail or "").strip())
        return "1" if begins and (self.is_manuscript or self._citer.page_line) else ""

    def _milestone(self, element: Element) -> None:
        unit, number = element.get("unit", "").lower(), element.get("n", "")
        if unit in ("para", "paragraph"):
            self.flow.divide(Break.PARAGRAPH)
            return
        if number and self.flow is self._main:
            self._citer.pass_milestone(unit, number)
            self._cite()
        self.flow.point("milestone", _attributes(element))

    def _speaker(self, element: Element) -> None:
        self.flow.divide(Break.FIRM)
        self.flow.point(SPEAKER, {"name": plain_text(element)})

    def _label(self, element: Element) -> None:
        if _parent_name(element) in ("said", "sp"):
            self._speaker(element)
        elif "marg" in element.get("place", ""):
            self._note(element)
        else:
            self._spaced(element)

    def _left_out(self, element: Element) -> None:
        attributes = _attributes(element)
        if words := plain_text(element):
            attributes[READING] = words
        self.flow.point(local_name(element), attributes)

    # Stretches

    def _span(self, element: Element) -> None:
        start = self.flow.length
        self._children(element)
        self.flow.span(start, local_name(element), _attributes(element))

    def _spaced(self, element: Element) -> None:
        self._span(element)
        self.flow.write(" ")

    def _quotation(self, element: Element) -> None:
        self._quote_depth += 1
        self._span(element)
        self._quote_depth -= 1

    def _word(self, element: Element) -> None:
        previous = element.getprevious()
        if previous is not None and local_name(previous) == "w" and not previous.tail:
            joined = element.get("join") in ("left", "both") or previous.get("join") in ("right", "both")
            self.flow.write("" if joined else " ")
        self._word_depth += 1
        self._span(element)
        self._word_depth -= 1

    def _deletion(self, element: Element) -> None:
        """What a scribe struck out is gone; what an editor brackets is still printed, and often translated."""
        scribal = self.is_manuscript or _parent_name(element) == "subst" or "hand" in element.attrib
        (self._left_out if scribal else self._span)(element)

    def _highlight(self, element: Element) -> None:
        follows_number = self.flow.pieces[-1][-1:].isdigit()
        if element.get("rend", "").startswith("sup") and plain_text(element).isdigit() and not follows_number:
            self._left_out(element)  # the mark of a footnote
        else:
            self._span(element)

    def _alternatives(self, element: Element) -> None:
        """One branch is the running text; each of the others is an annotation on it."""
        if _parent_name(element) == "listApp":
            self.flow.divide(Break.FIRM)
            for child in element:
                self._spaced(child)
            return
        children = [one for child in element for one in (child if local_name(child) == "rdgGrp" else [child])]
        branches = [child for child in children if local_name(child) not in ("note", "witDetail", "wit")]
        preferred = [branch for branch in branches if local_name(branch) in _PREFERRED_READINGS]
        start = self.flow.length
        for chosen in (preferred or branches)[:1]:
            (self._span if chosen.attrib else self._children)(chosen)
            for other in branches:
                if other is not chosen:
                    self.flow.span(start, local_name(other), {**_attributes(other), READING: plain_text(other)})
        for child in children:
            if child not in branches:
                self._note(child)


def _parent_name(element: Element) -> str:
    parent = element.getparent()
    return "" if parent is None else local_name(parent)


def _attributes(element: Element) -> dict[str, str]:
    return {name: value for name, value in attributes_of(element).items() if name not in _UNKEPT_ATTRIBUTES}
