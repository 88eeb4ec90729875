"""The witnesses of a collation, as each of its exports needs them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from workbench.model.apparatus import Cells, cells_of, sigla_of
from workbench.model.columns import class_against, profiles_used
from workbench.model.errors import HexaplaError
from workbench.model.lines import CITING_KINDS, citation_at
from workbench.model.matches import reach
from workbench.model.progress import Progress
from workbench.model.records import Document, Link, LinkedTexts, Role, Segment, Side
from workbench.model.tokens import by_segment
from workbench.model.variants import is_lacuna


class Witnesses:
    def __init__(self, linked: LinkedTexts) -> None:
        self._linked = linked
        self.texts = [document.text for document in linked.documents]
        self.sigla = sigla_of(self.texts)
        self.profiles = profiles_used(linked.result)
        self._segments = {segment.id: segment for document in linked.documents for segment in document.segments}
        self.contents = {segment.id: segment.content for segment in self._segments.values()}
        self._marks = by_segment(a for each in linked.documents for a in each.annotations if a.kind in CITING_KINDS)
        for side, document in enumerate(linked.documents):
            if not self._is_reproduced(side, document):
                raise HexaplaError(
                    f"“{document.text.name}” has changed since “{linked.result.name}” was made, so the export would "
                    "misreport it. Collate again, which keeps your pins."
                )

    def rows(self, progress: Progress) -> Iterator[tuple[Link, Cells]]:
        columns = self._linked.links
        for column in progress.through("Writing columns", columns):
            label = class_against(column, 0)
            yield column if label == column.label else replace(column, label=label), cells_of(column, self.contents)

    def rules(self) -> list[tuple[str, str]]:
        """For each folding profile, a sentence on the witnesses that were compared by it, and its rules."""
        sigla = defaultdict(list)
        for siglum, profile in zip(self.sigla, self.profiles, strict=False):
            sigla[profile].append(siglum)
        return [
            (f"Spelling in {', '.join(own)} was judged by the folding profile “{name}”.", rules)
            for (name, rules), own in sigla.items()
        ]

    def segment_of(self, cell: Side) -> Segment | None:
        """Where the cell's words begin."""
        return self._segments[cell[0].segment] if cell and not is_lacuna(cell) else None

    def citation(self, cell: Side) -> str:
        segment = self.segment_of(cell)
        return citation_at(segment, self._marks.get(segment.id, ()), cell[0].start) if segment else ""

    def _is_reproduced(self, side: int, document: Document) -> bool:
        spans = [span for column in self._linked.links for span in column.sides[side] if span.start != span.end]
        main = [segment for segment in document.segments if segment.role is Role.MAIN]
        if self._linked.result.parameters.get("passage"):
            main = list(reach(main, spans))
        collated = "".join([self.contents[segment][start:end] for segment, start, end in spans])
        return "".join(collated.split()) == "".join("".join([segment.content for segment in main]).split())
