"""ALTO, with a string for each word or for each line."""

from collections.abc import Iterator, Mapping

from workbench.formats.pages.layout import Box, Line, Page, Region, box_around, numbers_in
from workbench.formats.xml_parsing import Element, local_name
from workbench.model.facsimiles import Area


def pages(root: Element) -> Iterator[Page]:
    labels = {tag.get("ID", ""): tag.get("LABEL", "") for tag in root.iterfind("{*}Tags/*")}
    ranks = {reference.get("REF"): rank for rank, reference in enumerate(root.iter("{*}ElementRef"))}
    image = root.findtext("{*}Description/{*}sourceImageInformation/{*}fileName") or ""
    for page in root.iter("{*}Page"):
        blocks = sorted(page.iter("{*}TextBlock"), key=lambda block: ranks.get(block.get("ID"), len(ranks)))
        regions = [
            Region(_label(block, labels) or _margin(block), [_line(line, labels) for line in block.iter("{*}TextLine")])
            for block in blocks
        ]
        size = numbers_in(page.get("WIDTH", ""), page.get("HEIGHT", ""))
        yield Page(image.strip(), regions, page.get("PRINTED_IMG_NR", "").strip(), size)


def _label(element: Element, labels: Mapping[str, str]) -> str:
    return next((labels[name] for name in element.get("TAGREFS", "").split() if name in labels), "")


def _margin(block: Element) -> str:
    return next((name for name in map(local_name, block.iterancestors()) if name.endswith("Margin")), "")


def _line(line: Element, labels: Mapping[str, str]) -> Line:
    strings = list(line.iterchildren("{*}String"))
    content = " ".join(string.get("CONTENT", "") for string in strings)
    split = bool(strings) and strings[-1].get("SUBS_TYPE") == "HypPart1"
    if split and "-" in strings[-1].get("SUBS_CONTENT", "")[len(strings[-1].get("CONTENT", "").rstrip("-")) :][:1]:
        content, split = content.rstrip("-") + "-", False  # a compound's own hyphen
    elif not split and line.find("{*}HYP") is not None:
        content = content.rstrip("-¬\u00ad") + "-"
    measures = numbers_in(*(line.get(name, "") for name in ("HPOS", "VPOS", "WIDTH", "HEIGHT")))
    area = Area(*measures) if len(measures) == 4 else None
    box = box_around(line.get("BASELINE", "")) or (
        area and Box(area.left, area.left + area.width, area.top + area.height)
    )
    return Line(content, box or None, _label(line, labels), runs_on=split, area=area)
