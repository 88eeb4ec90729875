"""A TEI apparatus by parallel segmentation, from which every witness can be read back."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import TextIO

from workbench.formats.collation.witnesses import Witnesses
from workbench.formats.tei.header import OPENING, header
from workbench.formats.xml_writing import element, escape, leaf, lines
from workbench.model.apparatus import Entry, units
from workbench.model.columns import ONE_SIDED, class_against
from workbench.model.progress import Progress
from workbench.model.records import Link, LinkedTexts, Segment
from workbench.model.variants import is_lacuna

_METHOD = '<variantEncoding method="parallel-segmentation" location="internal"/>'
_ID = re.compile(r"[A-Za-z][A-Za-z0-9]*")


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    witnesses = Witnesses(linked)
    apparatus = _Apparatus(witnesses, linked.links)
    paragraphs: list[list[str]] = [[]]
    last: Segment | None = None
    for number, unit in enumerate(units(linked.links, witnesses.contents, exact=True)):
        if number % 1000 == 0:
            progress.step("Writing the apparatus", unit.columns.start / len(linked.links))
        segment = next(filter(None, (witnesses.segment_of(linked.links[at].sides[0]) for at in unit.columns)), last)
        if segment and segment is not last:
            if segment.starts_paragraph and last:
                paragraphs.append([])
            if segment.citation and not (last and last.citation == segment.citation):
                paragraphs[-1].append(
                    "\n" * (not apparatus.in_phrase) + element("milestone", {"unit": "section", "n": segment.citation})
                )
        paragraphs[-1].append(apparatus.markup(unit))
        last = segment
    listed = [
        element("witness", {"xml:id": identifier, "n": siglum}, escape(text.name))
        for identifier, siglum, text in zip(apparatus.ids, witnesses.sigla, witnesses.texts, strict=True)
    ]
    base = witnesses.texts[0]
    print(OPENING, file=stream)
    sources = [lines("listWit", {}, listed)]
    print(header(linked.result.name, witnesses.texts, sources, apparatus.authors, _encoding(witnesses)), file=stream)
    style = ' style="direction: rtl"' if base.right_to_left else ""
    print(f'<text xml:lang="{escape(base.language)}"{style}>\n<body>', file=stream)
    for parts in paragraphs:
        print(element("ab", {}, "".join(parts).strip(" \n")), file=stream)
    print("</body>\n</text>\n</TEI>", file=stream)


def _encoding(witnesses: Witnesses) -> str:
    said = [leaf("p", sentence) + leaf("p", rules, {"xml:space": "preserve"}) for sentence, rules in witnesses.rules()]
    return lines("encodingDesc", {}, [lines("editorialDecl", {}, [lines("normalization", {}, said)]), _METHOD])


class _Apparatus:
    def __init__(self, witnesses: Witnesses, columns: Sequence[Link]) -> None:
        self._columns, sigla = columns, witnesses.sigla
        self.ids = [
            siglum if _ID.fullmatch(siglum) and sigla.count(siglum) == 1 else f"witness.{number}"
            for number, siglum in enumerate(sigla, 1)
        ]
        self.authors: dict[str, str] = {}
        self.in_phrase = False  # some witness has had no space yet after its last word

    def markup(self, unit: Entry) -> str:
        columns = self._columns[unit.columns.start : unit.columns.stop]
        notes = [leaf("note", column.note, {"resp": self._pointer(column.author)}) for column in columns if column.note]
        space = self._shared_space(unit)
        if not (unit.readings or unit.lacking):
            return escape(unit.lemma.words.removesuffix(space)) + "".join(notes) + space
        parts = [
            element(
                "lem" if own is unit.lemma else "rdg",
                {"wit": self._sigla(own.witnesses)},
                escape(own.words.removesuffix(space)),
            )
            for own in (unit.lemma, *unit.readings)
            if own.witnesses
        ]
        edges = defaultdict(list)
        for witness in unit.lacking:
            starts, ends = (not self._lacks(witness, at) for at in (unit.columns.start - 1, unit.columns.stop))
            edges["<lacunaStart/>" * starts + "<lacunaEnd/>" * ends].append(witness)
        for edge, lacking in edges.items():
            lacuna = element("lem" if 0 in lacking else "rdg", {"wit": self._sigla(lacking), "type": "lacuna"}, edge)
            parts.insert(0 if 0 in lacking else len(parts), lacuna)
        kind = class_against(columns[0], 0) if unit.kind in ONE_SIDED else unit.kind
        attributes = {
            "type": kind or ("accidental" if unit.readings else "lacuna"),
            "resp": " ".join(dict.fromkeys(self._pointer(column.author) for column in columns if column.author)),
        }
        return element("app", attributes, "".join(parts + notes)) + space

    def _shared_space(self, unit: Entry) -> str:
        """The space after the unit stands outside it, unless a witness goes on without one, as after a maqaf."""
        readings = [own.words for own in (unit.lemma, *unit.readings) if own.witnesses] + [""] * bool(unit.lacking)
        self.in_phrase = any(not words.endswith(" ") if words else self.in_phrase for words in readings)
        return "" if self.in_phrase else " "

    def _lacks(self, witness: int, column: int) -> bool:
        return 0 <= column < len(self._columns) and is_lacuna(self._columns[column].sides[witness])

    def _sigla(self, witnesses: Sequence[int]) -> str:
        return " ".join([f"#{self.ids[witness]}" for witness in witnesses])

    def _pointer(self, author: str) -> str:
        return author and "#" + self.authors.setdefault(author, f"person.{len(self.authors) + 1}")
