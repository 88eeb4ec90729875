"""OSIS 2.1.1 with container verses. Paragraphs are milestones, since they run across verses."""

import re
from functools import cache
from itertools import groupby
from typing import TextIO

from workbench.formats.bible import styles
from workbench.formats.bible.layout import Layout, Run, is_verse, shared_depth
from workbench.formats.bible.tags import RawTags
from workbench.formats.xml_writing import DECLARATION, element, escape
from workbench.model.flow import READING
from workbench.model.progress import Progress
from workbench.model.records import NOTE_ROLES, Annotation, Document, LinkedTexts, Role, Segment
from workbench.model.scripture import verses_of

_NAMESPACE = "http://www.bibletechnologies.net/2003/OSIS/namespace"
_PREFIXED = re.compile(r"\w+:[^:]+")  # the schema allows a colon only after a scheme
_TITLE_TYPES = {"mt": "main", styles.PSALM_TITLE: "psalm", "r": "parallel"}


def write(subject: Document | LinkedTexts, stream: TextIO, progress: Progress) -> None:
    layout = Layout(subject)
    text, writer = layout.text, _SegmentWriter(layout)
    work = re.sub(r"[^A-Za-z0-9]+", "_", text.siglum or text.name).strip("_") or "Bible"
    facts = {"title": text.name, "source": text.metadata.get("origin"), "rights": layout.rights}
    facts["refSystem"] = text.metadata.get("reference_system")
    about = "".join(element(name, {}, escape(value)) for name, value in facts.items() if value)
    stream.write(
        f'{DECLARATION}\n<osis xmlns="{_NAMESPACE}">\n'
        f'<osisText osisIDWork="{work}" osisRefWork="Bible" xml:lang="{escape(text.language)}">\n'
        f'<header><work osisWork="{work}">{about}</work>\n'
        '<work osisWork="strong"><refSystem>Dict.Strongs</refSystem></work></header>\n'
    )
    for book, blocks in groupby(layout.blocks(progress), lambda block: block[0]):
        stream.write(f'<div type="book" osisID="{escape(book)}">\n')
        for chapter, segments in groupby(blocks, lambda block: block[1]):
            lines = "".join(writer.segment(segment) + "\n" for _, _, segment in segments)
            stream.write(element("chapter", {"osisID": f"{book}.{chapter}"}, f"\n{lines}") + "\n" if chapter else lines)
        stream.write("</div>\n")
    stream.write("</osisText>\n</osis>\n")


class _SegmentWriter:
    def __init__(self, layout: Layout) -> None:
        self._layout, self._word = layout, cache(_word_opening)

    def segment(self, segment: Segment) -> str:
        inner = self._inner(segment)
        if is_verse(segment):
            return element("verse", {"osisID": " ".join(map(str, verses_of(segment.citation)))}, inner)
        own = point.attributes if (point := self._layout.own_point(segment)) else {}
        style = own.get("style", "")
        attributes = {"subType": style and styles.OSIS_PREFIX + style}
        if segment.role in NOTE_ROLES:
            kind = "crossReference" if style in ("x", "ex", "rq") else ""
            return element("note", {"type": kind, **attributes, "n": own.get("n", "")}, inner)
        if segment.role is Role.HEADING:
            attributes["canonical"] = "true" if style == styles.PSALM_TITLE else ""
            return element("title", {"type": _TITLE_TYPES.get(style.rstrip("1234"), ""), **attributes}, inner)
        return element("p", attributes, inner)

    def _inner(self, segment: Segment) -> str:
        parts: list[str] = []
        active: tuple[str, ...] = ()
        names: list[str] = []  # of the elements that are open for those styles
        for piece in (*self._layout.pieces(segment), Run("", (), None)):
            wanted = piece.styles if isinstance(piece, Run) else ()
            if wanted != active:
                depth = shared_depth(active, wanted)
                parts += [f"</{name}>" for name in reversed(names[depth:])]
                del names[depth:]
                for style in wanted[depth:]:
                    name, opening = _style_opening(style, names[-1] if names else "", segment.role)
                    names.append(name)
                    parts.append(opening)
                active = wanted
            if isinstance(piece, Run):
                content = escape(piece.content)
                parts.append(content if piece.tags is None else f"{self._word(piece.tags)}{content}</w>")
            else:
                parts.append(self.segment(piece) if isinstance(piece, Segment) else _milestone(piece))
        return "".join(parts)


def _style_opening(style: str, parent: str, role: Role) -> tuple[str, str]:
    """A `seg` stands wherever the schema might refuse the style's own element."""
    if style in styles.OSIS_STYLES and parent in ("", "q", "seg") and (style != "add" or role is not Role.NOTE):
        name, attributes = styles.OSIS_STYLES[style]
    else:
        name, attributes = "seg", {"type": styles.OSIS_PREFIX + style}
    return name, f"<{name}" + "".join(f' {key}="{escape(value)}"' for key, value in attributes.items()) + ">"


def _milestone(point: Annotation) -> str:
    style = styles.OSIS_PREFIX + point.attributes.get("style", "p")
    if point.kind == styles.PARAGRAPH:
        return element("milestone", {"type": "x-p", "subType": style})
    if point.kind == styles.PART:
        return element("milestone", {"type": "x-verse-part", "n": point.attributes.get("n", "")})
    return element("milestone", {"type": style, "n": point.attributes.get(READING, "")})


def _word_opening(tags: RawTags) -> str:
    lemma = [f"strong:{number}" for number in tags.strong.split()]
    lemma += [f"lemma:{word.replace(':', '')}" for word in tags.lemma.split()]
    morph = " ".join(code if _PREFIXED.fullmatch(code) else code.replace(":", "/") for code in tags.morph.split())
    attributes = {"lemma": " ".join(lemma), "morph": morph, "src": tags.src, "gloss": tags.gloss}
    return element("w", attributes | {"subType": tags.status and f"x-{tags.status}"}).removesuffix("/>") + ">"
