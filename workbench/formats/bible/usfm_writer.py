"""USFM 3, with all the books in one file."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import TextIO

from workbench.formats.bible import styles
from workbench.formats.bible.layout import Layout, Run, is_verse, shared_depth
from workbench.formats.bible.tags import RawTags
from workbench.model.flow import READING
from workbench.model.progress import Progress
from workbench.model.records import NOTE_ROLES, Annotation, Document, LinkedTexts, Role, Segment
from workbench.model.scripture import BOOKS

_CODES = {book.osis: book.usfm for book in BOOKS}
_SPECIAL = re.compile(r"[\\|~]|(?<=/)(?<!:/)/")
_LINE_ENDS = re.compile(r" *\n[ \n]*")
# A part of a note is ended by the next, or by the note's end. The group steps over an escaped backslash.
_NEEDLESS_END = re.compile(rf"(\\\\)|\\(?:{styles.NOTE_PARTS.pattern})\*(?= *(?:\\(?:{styles.NOTE_PARTS.pattern}) |$))")
_AFTER_THE_CHAPTER = ("cl", "cp", "ca")
_Piece = Run | Annotation | Segment


def write(subject: Document | LinkedTexts, stream: TextIO, progress: Progress) -> None:
    writer = _Writer(Layout(subject))
    for book, chapter, segment in writer.layout.blocks(progress):
        stream.write(_LINE_ENDS.sub("\n", writer.block(book, chapter, segment)).strip(" \n") + "\n")


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self.layout, self._attributes = layout, cache(_attributes)
        self._book, self._chapter = "", 0
        self._in_paragraph = self._in_verse = False

    def block(self, book: str, chapter: int, segment: Segment) -> str:
        pieces = list(self.layout.pieces(segment))
        leading = [one for one in takewhile(_precedes_the_verse, pieces) if isinstance(one, Annotation)]
        pieces, lines = pieces[len(leading) :], []
        if book != self._book:
            description = " ".join(one.attributes[READING] for one in leading if _style(one) == "id")
            lines.append(f"\\id {_CODES.get(book, book)} {_escape(description)}")
            header = [self._point(one) for one in leading if _is_header(one)]
            credit = f"\n\\rem {_escape(self.layout.credit)}\n"
            lines += header + [credit] * bool(self.layout.credit and credit not in header)
            leading = [one for one in leading if not _is_header(one)]
        if (book, chapter) != (self._book, self._chapter):
            lines += [f"\\c {chapter}"] * bool(chapter)
            self._book, self._chapter, self._in_paragraph, self._in_verse = book, chapter, False, False
        lines += [self._point(one) for one in leading if one.kind != styles.PART]
        if is_verse(segment):
            parts = [one.attributes["n"] for one in leading if one.kind == styles.PART]
            lines += [self._paragraph(), f"\\v {parts[0] if parts else segment.citation.rpartition('.')[2]} "]
            self._in_verse = True
            return "\n".join(lines) + self._inner(pieces, in_verse=True)
        return "\n".join([*lines, self._aside(segment, pieces)])

    def _aside(self, segment: Segment, pieces: Sequence[_Piece]) -> str:
        own = point.attributes if (point := self.layout.own_point(segment)) else {}
        style, inner = own.get("style", ""), self._inner(pieces)
        if segment.role in NOTE_ROLES:
            style = style if style in styles.NOTE_STYLES else "f"
            caller = "" if style in ("fig", "rq") else f"{_escape(''.join(own.get('n', '+').split()))} "
            inner = _NEEDLESS_END.sub(r"\1", inner)
            return f"\\{style} {caller}{inner}\\{style}*"
        if segment.role is Role.HEADING:
            style = style if styles.HEADING_STYLES.fullmatch(style) else "s"
        elif not (styles.INTRODUCTION_STYLES.fullmatch(style) or (style and not self._in_verse)):
            style = "ip"  # any other paragraph would go on with the verse before it
        self._in_paragraph = False
        return f"\n\\{style} {inner}\n"

    def _inner(self, pieces: Sequence[_Piece], in_verse: bool = False) -> str:
        parts: list[str] = []
        active: tuple[str, ...] = ()
        for piece in (*pieces, Run("", (), None)):
            wanted = piece.styles if isinstance(piece, Run) else ()
            if in_verse and isinstance(piece, Run) and piece.content:
                parts.append(self._paragraph())
            if wanted != active:
                depth = shared_depth(active, wanted)
                parts += [f"\\{'+' * bool(at)}{active[at]}*" for at in reversed(range(depth, len(active)))]
                parts += [f"\\{'+' * bool(at)}{wanted[at]} " for at in range(depth, len(wanted))]
                active = wanted
            if isinstance(piece, Annotation):
                parts.append(self._point(piece))
            elif isinstance(piece, Segment):
                parts.append(self._aside(piece, list(self.layout.pieces(piece))))
            elif piece.tags and piece.content and (attributes := self._attributes(piece.tags)):
                marker = "\\+w" if active else "\\w"
                parts.append(f"{marker} {_escape(piece.content)}|{attributes}{marker}*")
            else:
                parts.append(_escape(piece.content))
        return "".join(parts)

    def _paragraph(self) -> str:
        """Verse text must stand in one."""
        needed, self._in_paragraph = not self._in_paragraph, True
        return "\n\\p " * needed

    def _point(self, point: Annotation) -> str:
        style, reading = _style(point), _escape(point.attributes.get(READING, ""))
        if point.kind == styles.PART:
            return f"\n\\v {point.attributes['n']} "
        if point.kind == styles.PARAGRAPH:
            self._in_paragraph = True
            return f"\n\\{style if styles.PARAGRAPH_STYLES.fullmatch(style) else 'p'} "
        if style in styles.CLOSED_REMARKS:
            return f"\\{style} {reading}\\{style}*"
        return "" if style == "id" else f"\n\\{style} {'UTF-8' if style == 'ide' else reading}\n"


def _style(point: Annotation) -> str:
    return point.attributes.get("style", "")


def _precedes_the_verse(piece: _Piece) -> bool:
    return isinstance(piece, Annotation) and _style(piece) not in ("va", "vp", "cat")


def _is_header(point: Annotation) -> bool:
    return point.kind == styles.REMARK and _style(point) not in _AFTER_THE_CHAPTER


def _escape(content: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", content).replace("\n", " ")


def _attributes(tags: RawTags) -> str:
    values = tags._replace(strong=tags.strong.replace(" ", ","))._asdict()
    return " ".join(
        '{}{}="{}"'.format("" if name in ("strong", "lemma") else "x-", name, re.sub(r'["\\|\n]', "", value))
        for name, value in values.items()
        if value
    )
