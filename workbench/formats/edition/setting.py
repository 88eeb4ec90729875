"""Sets a text's segments as HTML, with their verse lines, speakers and linked words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from workbench.model.flow import LINE, SPEAKER
from workbench.model.records import Document, Link, Segment, Span

_SHOWN = ("supplied", "del", "unclear")  # an editor's doubts, which plain type would hide


class Setter:
    def __init__(self, document: Document, word_links: Sequence[Link] = (), side: int = 0) -> None:
        self.text = document.text
        self.segments = {segment.id: segment for segment in document.segments}
        self._points: dict[int, dict[int, str]] = defaultdict(lambda: defaultdict(str))
        self._stretches: dict[int, list[tuple[Span, str]]] = defaultdict(list)
        for one in document.annotations:
            if one.kind == LINE:
                points = self._points[one.segment]
                points[one.start] = "<br>" + points[one.start]
            elif one.kind == SPEAKER:
                name = escape(one.attributes.get("name", ""))
                self._points[one.segment][one.start] += f'<span class="speaker">{name}</span> '
            elif one.kind in _SHOWN and one.start < one.end:
                self._stretches[one.segment].append((Span(one.segment, one.start, one.end), one.kind))
        for number, link in enumerate(word_links):
            for span in link.sides[side]:
                self._stretches[span.segment].append((span, str(number)))

    def has_lines(self, segment: Segment) -> bool:
        return any("<br>" in point for point in self._points.get(segment.id, {}).values())

    def run(self, segments: Iterable[Segment]) -> str:
        """Segments that follow each other in a cell or a paragraph."""
        return " ".join(map(self._segment, segments)).removeprefix("<br>")

    def _segment(self, segment: Segment) -> str:
        content, points = segment.content, self._points.get(segment.id, {})
        stretches = [
            (start, len(content) if end is None else end, name)
            for (_, start, end), name in self._stretches.get(segment.id, ())
        ]
        if not (points or stretches):
            return escape(content)
        cuts = sorted({0, len(content), *points, *(at for start, end, _ in stretches for at in (start, end))})
        pieces = []
        for left, right in pairwise(cuts):
            names = [name for start, end, name in stretches if start <= left < end]
            kinds, links = (" ".join(name for name in names if name.isdigit() is wanted) for wanted in (False, True))
            attributes = f' class="{kinds}"' * bool(kinds) + f' data-links="{links}"' * bool(links)
            words = escape(content[left:right])
            pieces += [points.get(left, ""), f"<span{attributes}>{words}</span>" if attributes else words]
        return "".join(pieces) + points.get(cuts[-1], "")
