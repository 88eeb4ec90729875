"""Zefania XML. Its files spell the names of elements in either case."""

from workbench.formats.bible.builder import Builder
from workbench.formats.bible.files import files_of
from workbench.formats.bible.tags import RawTags, with_scheme
from workbench.formats.source import Source, Transcript
from workbench.formats.xml_parsing import Element, local_name, parse_xml, plain_text
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.model.scripture import BOOKS, find_book
from workbench.model.segmenting import Segmentation

_NUMBERED = [*(book.osis for book in BOOKS[:66]), "Jdt", "Wis", "Tob", "Sir", "Bar", "1Macc", "2Macc"]
_BOOKS = {str(number): book for number, book in enumerate(_NUMBERED, 1)}
_ASIDES = {"caption": (Role.HEADING, "s"), "note": (Role.NOTE, "f"), "remark": (Role.NOTE, "f")}
_ASIDES |= {"xref": (Role.NOTE, "x")}
_STYLES = {"italic": "it", "bold": "bd", "emphasis": "em", "small-caps": "sc", "divinename": "nd", "super": "sup"}


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    builder, about = Builder(source), dict[str, str]()
    for file in files_of(source, "zefania", progress):
        root, notices = parse_xml(file)
        builder.notices += notices
        about.setdefault("title", root.get("biblename", ""))
        for number, part in enumerate(root):
            progress.step(f"Reading {file.path.name}", number / len(root))
            if local_name(part).lower() == "information":
                about |= {local_name(field).lower(): plain_text(field) for field in part if plain_text(field)}
            elif local_name(part).lower() in ("biblebook", "b"):
                builder.begin_book(_book(part))
                _children(part, builder)
    title, language, rights, siglum = (about.get(name, "") for name in ("title", "language", "rights", "identifier"))
    return builder.transcript(title, language, rights, siglum, origin=about.get("source", ""))


def _book(element: Element) -> str:
    number, name = element.get("bnumber") or element.get("n") or "", element.get("bname", "")
    return _BOOKS.get(number.strip().lstrip("0")) or find_book(name) or "Book" + "".join(filter(str.isalnum, number))


def _children(parent: Element, builder: Builder) -> None:
    builder.write(parent.text or "")
    for child in parent:
        _element(child, builder)
        builder.write(child.tail or "")


def _element(element: Element, builder: Builder) -> None:
    name = local_name(element).lower()
    if name in ("gr", "gram", "g"):
        tags = RawTags(element.get("str", ""), morph=with_scheme("robinson", element.get("rmac", "").upper().split()))
        if len(element):
            builder.open(tags)
            _children(element, builder)
            builder.close(tags)
        elif (element.text or "").strip():
            builder.word(element.text or "", tags)
        else:
            builder.tag_last_word(tags)
            builder.write(element.text or "")
    elif name in ("chapter", "c"):
        builder.begin_chapter(element.get("cnumber") or element.get("n", ""))
        _children(element, builder)
    elif name in ("vers", "v"):
        builder.begin_verse((element.get("vnumber") or element.get("n", "")) + element.get("aix", ""))
        _children(element, builder)
        builder.end_verse()
    elif name in _ASIDES:
        builder.begin_aside(*_ASIDES[name])
        builder.write("" if plain_text(element) else element.get("fscope") or element.get("mscope", ""))
        _children(element, builder)
        builder.end_aside()
    elif name == "br":
        builder.paragraph("p" if element.get("art") == "x-p" else "m")
    elif name == "prolog":
        builder.paragraph("ip")
        _children(element, builder)
        builder.end_verse()
    elif name != "media":
        look = f"{element.get('fs', '')} {element.get('css', '')}".lower()
        style = next((ours for theirs, ours in _STYLES.items() if theirs in look), "")
        builder.open(style)
        _children(element, builder)
        builder.close(style)
