"""PAGE XML, as Transkribus, eScriptorium and OCR-D write it."""

import re
from collections.abc import Iterable, Iterator

from workbench.formats.pages.layout import Line, Page, Region, area_around, box_around, numbers_in
from workbench.formats.xml_parsing import Element, local_name
from workbench.model.flow import Mark

_TAG = re.compile(r"([\w-]+)\s*\{([^{}]*)\}")
_INDEX = re.compile(r"readingOrder\s*\{\s*index:\s*(\d{1,9})")
_STRUCTURE = re.compile(r"structure\s*\{[^}]*?\btype:([^;}]*)")
_ESCAPE = re.compile(r"\\u(00[2-7][0-9a-fA-F])")
_TEI_NAMES = {"abbrev": "abbr", "textStyle": "hi", "person": "persName", "place": "placeName"}


def pages(root: Element) -> Iterator[Page]:
    for page in root.iter("{*}Page"):
        listed = [name for order in page.iterchildren("{*}ReadingOrder") for name in _references(order)]
        ranks = {name: rank for rank, name in enumerate(listed)}

        def rank(region: Element, ranks: dict[str, int] = ranks) -> int:
            names = (element.get("id", "") for element in (region, *region.iterancestors()))
            return next((ranks[name] for name in names if name in ranks), len(ranks))

        regions = sorted(_in_own_order(page.iter("{*}TextRegion", "{*}TableCell")), key=rank)
        size = numbers_in(page.get("imageWidth", ""), page.get("imageHeight", ""))
        yield Page(page.get("imageFilename", ""), [Region(_kind(one), _lines(one)) for one in regions], size=size)


def _references(group: Element) -> Iterator[str]:
    if name := group.get("regionRef"):
        yield name
    for child in sorted(group, key=_index):
        yield from _references(child)


def _index(element: Element) -> int:
    index = element.get("index", "")
    return int(index[:9]) if index.isdecimal() else 0


def _in_own_order(elements: Iterable[Element]) -> list[Element]:
    """By the index in `custom`; an element without one stays behind its predecessor."""
    ranked, index = [], -1
    for element in elements:
        if found := _INDEX.search(element.get("custom", "")):
            index = int(found[1])
        ranked.append((index, element))
    return [element for _, element in sorted(ranked, key=lambda pair: pair[0])]


def _kind(element: Element) -> str:
    structure = _STRUCTURE.search(element.get("custom", ""))
    return structure[1].strip() if structure else element.get("type", "")


def _lines(region: Element) -> list[Line]:
    """The text is taken from one level only: the lines, else their words, else the region."""
    lines = [_line(line) for line in _in_own_order(region.iterchildren("{*}TextLine"))]
    if any(line.content.strip() for line in lines) or region.find("{*}TextRegion") is not None:
        return lines
    return [Line(content, None) for content in _content(region).splitlines()]


def _line(line: Element) -> Line:
    content = _content(line) or " ".join(map(_content, line.iterchildren("{*}Word")))
    outlines = {local_name(child): child.get("points", "") for child in line.iterchildren("{*}Baseline", "{*}Coords")}
    box = box_around(outlines.get("Baseline") or outlines.get("Coords", ""))
    custom = line.get("custom", "")
    marks = list(_marks(custom)) if "offset" in custom else ()
    return Line(content, box, _kind(line), marks, area=area_around(outlines.get("Coords", "")))


def _content(element: Element) -> str:
    readings = sorted(element.iterchildren("{*}TextEquiv"), key=_index)
    return (readings[0].findtext("{*}Unicode") or readings[0].findtext("{*}PlainText") or "") if readings else ""


def _marks(custom: str) -> Iterator[Mark]:
    for name, body in _TAG.findall(custom):
        pairs = (pair.partition(":") for pair in body.split(";") if ":" in pair)
        attributes = {key.strip(): _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value) for key, _, value in pairs}
        offset, length = attributes.pop("offset", "")[:9], attributes.pop("length", "")[:9]
        if offset.isdecimal() and length.isdecimal():
            yield Mark(int(offset), int(offset) + int(length), _TEI_NAMES.get(name, name), attributes)
