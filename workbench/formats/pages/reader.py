"""A page, or a folder or zip of pages, as one witness."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from workbench.formats.pages import alto, page_xml
from workbench.formats.pages.layout import Page, Zone, zone_of
from workbench.formats.pages.running import write_pages
from workbench.formats.source import ListedPage, Source, TooLargeError, Transcript
from workbench.formats.xml_parsing import Element, parse_xml
from workbench.model.errors import HexaplaError
from workbench.model.listing import first_few
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

_DIALECTS: dict[str, Callable[[Element], Iterator[Page]]] = {"PcGts": page_xml.pages, "alto": alto.pages}
_FOLIO = re.compile(r"(?<!\d)0*(\d{1,5})[ _-]?(r|v)(?:ecto|erso)?(?![^\W_])", re.IGNORECASE)
_NUMBER = re.compile(r"0*(\d+)")


class _Gathered(NamedTuple):
    pages: list[tuple[Source, Page]]  # in the files' own order
    listed: dict[str, str]  # the label that METS gives each file
    broken: list[str]  # why each file was left out
    notices: list[str]


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    chosen, listed, broken, notices = _gather(source, progress)
    order = {number: folio for number, folio in source.page_order.items() if 0 <= number < len(chosen)}
    order = order or dict.fromkeys(range(len(chosen)), "")
    chosen, stated = [chosen[number] for number in order], list(order.values())
    stated[0] = stated[0] or source.first_folio
    if source.first_folio and broken:  # whoever states a folio in the list of pages sees where the count goes wrong
        raise source.error(f"cannot have its folios counted while a page is unreadable: {broken[0]}")
    labels, remark = _labels(chosen, listed)
    labels, remark = _counted_on(labels, stated), remark * (not stated[0])
    empty = [file.path.name for file, page in chosen if not _first_line(page)]
    notices += [remark] * bool(remark)
    notices += [f"Pages without text: {first_few(empty)}."] * bool(empty)
    notices += [f"Left out because they cannot be read: {first_few(broken, separator=' ')}"] * bool(broken)
    flow = write_pages([page for _, page in chosen], labels)
    pages = [
        ListedPage(number, file.path.name, label, _first_line(page))
        for number, (file, page), label in zip(order, chosen, labels, strict=True)
    ]
    return Transcript(flow, notices=list(dict.fromkeys(notices)), is_manuscript=True, pages=pages)


def _gather(source: Source, progress: Progress) -> _Gathered:
    files = [file for file in source.members if file.path.suffix.lower() == ".xml"] or [source]
    found: dict[str, list[tuple[Source, Page]]] = {root: [] for root in _DIALECTS}
    listed: dict[str, str] = {}
    broken, notices = [], []
    for number, file in enumerate(files):
        progress.step("Reading the pages", 0.9 * number / len(files))
        try:
            if file.xml_root in _DIALECTS:
                root, remarks = parse_xml(file)
                notices += remarks
                found[file.xml_root] += [(file, page) for page in _DIALECTS[file.xml_root](root)]
            elif file.xml_root == "mets":
                listed |= _mets_pages(parse_xml(file)[0])
            elif not file.xml_root or file is source:
                raise file.error("is neither PAGE XML nor ALTO.")
        except HexaplaError as error:
            if file is source or isinstance(error, TooLargeError):
                raise
            broken.append(str(error))
        file.release()

    # An export may hold every page in both formats.
    pages = max(found.values(), key=len)
    if not pages:
        raise source.error(" ".join(["has no page that can be read.", *broken[:1]]))
    ranks = {name: rank for rank, name in enumerate(listed)}
    if len({file.path.name for file, _ in pages}) == len({file.path for file, _ in pages}):
        pages.sort(key=lambda pair: ranks.get(pair[0].path.name.lower(), len(ranks)))
    return _Gathered(pages, listed, broken, notices)


def _first_line(page: Page) -> str:
    """Of the main text, if the page has any."""
    regions = sorted(page.regions, key=lambda region: zone_of(region.kind) not in (Zone.MAIN, Zone.UNTYPED))
    return next(filter(None, (line.content.strip() for region in regions for line in region.lines)), "")


def _mets_pages(root: Element) -> dict[str, str]:
    """The names of the files in page order, each with its page's label. No address is ever opened."""
    names = {
        file.get("ID"): _file_name(unquote(place.get("{http://www.w3.org/1999/xlink}href", ""))).name.lower()
        for file in root.iter("{*}file")
        for place in file.iterchildren("{*}FLocat")
    }
    maps = sorted(root.iter("{*}structMap"), key=lambda one: one.get("TYPE", "").upper() != "PHYSICAL")
    divisions = [one for first in maps[:1] for one in first.iter("{*}div") if one.find("{*}fptr") is not None]
    if all(division.get("ORDER", "").isdecimal() for division in divisions):
        divisions.sort(key=lambda division: int(division.get("ORDER", "")[:9]))
    return {
        names[pointer.get("FILEID")]: division.get("ORDERLABEL", "").strip(" -[]")
        for division in divisions
        for pointer in division.findall("{*}fptr") + division.findall("{*}fptr//{*}area")
        if pointer.get("FILEID") in names
    }


def _file_name(address: str) -> PurePosixPath:
    return PurePosixPath(address.replace("\\", "/"))


def _counted_on(labels: Sequence[str], stated: Sequence[str]) -> list[str]:
    """From each page whose folio a person has stated. The pages before the first keep their labels."""
    counted, following = [], iter(labels)
    for folio in stated:
        following = _from(folio) if folio else following
        counted.append(next(following))
    return counted


def _from(first: str) -> Iterator[str]:
    if folio := _FOLIO.fullmatch(first):
        return (f"{side // 2}{'rv'[side % 2]}" for side in count(2 * int(folio[1]) + (folio[2].lower() == "v")))
    if not re.fullmatch(r"\d{1,5}", first):
        raise HexaplaError(f"“{first}” is neither a folio such as 23r nor a page number.")
    return map(str, count(int(first)))


def _labels(pages: Sequence[tuple[Source, Page]], listed: dict[str, str]) -> tuple[list[str], str]:
    """What each page is cited as, and a notice if that is only the number of a file."""
    labels, guessed = [], 0
    for file, page in pages:
        names = (file.path.stem, _file_name(page.image).stem)
        folios = [number + side.lower() for name in names for number, side in _FOLIO.findall(name)[-1:]]
        numbers = [number for name in names for number in _NUMBER.findall(name)[-1:]]
        stated = listed.get(file.path.name.lower()) or page.number or next(iter(folios), "")
        guessed += not stated
        labels.append(stated or next(iter(numbers), ""))
    if guessed and (len(set(labels)) < len(labels) or not all(labels)):
        return [str(number) for number in range(1, len(pages) + 1)], "The pages are cited by their order, from 1."
    return labels, "Pages that name no folio, such as 23r, are cited by the number in the file's name." * bool(guessed)
