"""From pages to running text: what is main text, which column and line it is in, and what stands beside it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from string import ascii_lowercase

from workbench.formats.pages.layout import Box, Line, Page, Region, Zone, zone_of
from workbench.model.facsimiles import Area, Facsimile
from workbench.model.flow import JOIN, PAGE, READING, Break, Flow, Mark, line_citation
from workbench.model.records import Role

_RUNNING_ZONES = (Zone.MAIN, Zone.UNTYPED, Zone.HEADING)
_TITLE_WIDTH = 0.7  # a running title is shorter than this share of a full line
_TITLE_REACH = 2  # and comes again within this many pages
_NEW_COLUMN_RISE = 0.25  # of the height of the writing


@dataclass(slots=True)
class _Placed:
    line: Line
    zone: Zone
    opens_region: bool


def write_pages(pages: Sequence[Page], labels: Sequence[str]) -> Flow:
    sorted_pages = [_sort_out(page) for page in pages]
    tops = [_short_top_line(running) for running, _ in sorted_pages]
    flow = Flow()
    for at, (page, label, (running, asides)) in enumerate(zip(pages, labels, sorted_pages, strict=True)):
        if tops[at] and tops[max(0, at - _TITLE_REACH) : at + _TITLE_REACH + 1].count(tops[at]) > 1:
            asides.insert(0, Region("header", [running.pop(0).line]))
        flow.point(PAGE, {"n": label, **({"facs": page.image} if page.image else {})})
        _write_page(flow, page, label, running, asides)
    return flow


def _sort_out(page: Page) -> tuple[list[_Placed], list[Region]]:
    running: list[_Placed] = []
    asides: list[Region] = []
    initial = ""
    for region in page.regions:
        zone, lines = zone_of(region.kind), [line for line in region.lines if line.content.strip()]
        if zone not in _RUNNING_ZONES:
            if zone is Zone.INITIAL and lines and not lines[0].box:
                initial = lines[0].content.strip()  # with no place on the page, it begins what follows it
            else:
                asides += [Region(region.kind, lines)] * bool(lines)
            continue
        for line in lines:
            line.marks = [
                mark._replace(start=mark.start + len(initial), end=mark.end + len(initial)) for mark in line.marks
            ]
            line.content, initial = initial + line.content, ""
            if zone_of(line.kind) in (Zone.MARGIN, Zone.NOTE, Zone.FURNITURE, Zone.INITIAL):
                asides.append(Region(line.kind, [line]))
            else:
                running.append(_Placed(line, zone, line is lines[0]))
    asides += [Region("marginalia", [Line(initial, None)])] * bool(initial)
    for end in (0, -1):
        if len(running) > 1 and running[end].zone is Zone.UNTYPED and running[end].line.content.strip().isdecimal():
            asides.append(Region("page-number", [running.pop(end).line]))
    # Where the main text is marked as such, a short stray line above it is not part of it.
    typed = [one.line for one in running if one.zone is Zone.MAIN and one.line.box]
    if len(typed) > len(running) / 3:
        levels, short = sorted(line.box.level for line in typed if line.box), _short_length(running)
        top = levels[0] - (levels[-1] - levels[0]) / len(levels) / 2

        def is_above(one: _Placed) -> bool:
            box = one.line.box
            return one.zone is Zone.UNTYPED and box is not None and box.level < top and len(one.line.content) < short

        asides += [Region("header", [one.line]) for one in running if is_above(one)]
        running = [one for one in running if not is_above(one)]
    return running, asides


def _short_length(running: Sequence[_Placed]) -> float:
    return _TITLE_WIDTH * sorted(len(one.line.content) for one in running)[len(running) // 2]


def _short_top_line(running: Sequence[_Placed]) -> str:
    if not running or running[0].zone is Zone.HEADING or len(running[0].line.content) >= _short_length(running):
        return ""
    return "".join(filter(str.isalpha, running[0].line.content.casefold()))


def _columns(boxes: Sequence[Box | None]) -> Iterator[int]:
    """A column begins where the writing goes back up the page, beside the line before."""
    levels = [box.level for box in boxes if box] or [0]
    rise = _NEW_COLUMN_RISE * (max(levels) - min(levels))
    column, last = 0, None
    for box in boxes:
        if box and last and last.level - box.level > rise:
            overlap = min(box.right, last.right) - max(box.left, last.left)
            column += overlap < min(box.right - box.left, last.right - last.left) / 2
        last = box or last
        yield column


def _nearest(running: Sequence[_Placed], box: Box | None) -> int:
    def distance(at: int) -> float:
        other = running[at].line.box
        if not (box and other):
            return float("inf")
        return abs(other.level - box.level) + max(0, other.left - box.right, box.left - other.right)

    return min(range(len(running)), key=distance, default=0)


def _anchor(running: Sequence[_Placed], aside: Region) -> int:
    """The line that an aside belongs to. An initial begins the first of the lines that make room for it."""
    zone, box = zone_of(aside.kind), aside.lines[0].box
    if zone is Zone.NOTE:
        return max(0, len(running) - 1)
    at = _nearest(running, box)
    while zone is Zone.INITIAL and box and at and (above := running[at - 1].line.box):
        width = box.right - box.left
        if not (abs(above.left - box.right) < width / 2 and 0 < box.level - above.level < 3 * width):
            break
        at -= 1
    return at


def _write_page(flow: Flow, page: Page, label: str, running: Sequence[_Placed], asides: Sequence[Region]) -> None:
    beside = defaultdict(list)
    for aside in asides:
        beside[_anchor(running, aside)].append(aside)
    columns = list(_columns([one.line.box for one in running]))
    counts: Counter[int] = Counter()
    for at, (one, column) in enumerate(zip(running, columns, strict=True)):
        role = Role.HEADING if one.zone is Zone.HEADING else Role.MAIN
        if role is not flow.role:
            flow.divide(Break.FIRM, role)
        elif one.opens_region and counts[column]:
            flow.divide(Break.PARAGRAPH)
        letter = ascii_lowercase[column % len(ascii_lowercase)] if columns[-1] else ""
        if letter and not counts[column]:
            flow.point("cb", {"n": letter})
        counts[column] += 1
        flow.cite(line_citation(label, letter, str(counts[column])))
        flow.point("lb", {"n": str(counts[column]), **_on_image(one.line, page)})
        for aside in beside[at]:
            _write_aside(flow, aside)
        _write_line(flow, one.line)
    for aside in () if running else asides:
        _write_aside(flow, aside)


def _on_image(line: Line, page: Page) -> dict[str, str]:
    if not (page.image and line.area and len(page.size) == 2 and all(page.size)):
        return {}
    shares = (100 * measure / whole for measure, whole in zip(line.area, cycle(page.size)))
    return {"facs": str(Facsimile(page.image, Area(*shares)))}


def _write_aside(flow: Flow, aside: Region) -> None:
    zone, words = zone_of(aside.kind), " ".join(line.content.strip() for line in aside.lines)
    if zone is Zone.FURNITURE:
        flow.point("fw", {"type": aside.kind, READING: words})
    elif zone is Zone.INITIAL:
        start = flow.length
        flow.write(words)
        flow.span(start, "hi", {"rend": "initial"})
    else:
        note = flow.note(Role.MARGIN if zone is Zone.MARGIN else Role.NOTE)
        for line in aside.lines:
            _write_line(note, line)


def _write_line(flow: Flow, line: Line) -> None:
    start, content = flow.length, line.content.rstrip()
    flow.write(content)
    for first, last, kind, attributes in line.marks:
        flow.marks.append(Mark(start + min(first, len(content)), start + min(last, len(content)), kind, attributes))
    flow.write(JOIN if line.runs_on else "\n")
