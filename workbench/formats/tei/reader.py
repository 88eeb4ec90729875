"""A TEI file: its header here, its text in `walker`."""

import re

from workbench.formats.source import Source, Transcript
from workbench.formats.tei.walker import Walker
from workbench.formats.xml_parsing import XML_LANG, Element, local_name, parse_xml, plain_text
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation

_LONGEST_TITLE = 50
_HEADER_FIELDS = {
    "title": "titleStmt/title",
    "author": "titleStmt/author",
    "editor": "titleStmt/editor",
    "edition": "editionStmt",
    "publisher": "publicationStmt/publisher",
    "source": "sourceDesc",
}


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    root, notices = parse_xml(source)
    texts = [text for text in root.iter("{*}text") if next(text.iterancestors("{*}text"), None) is None]
    if not texts:
        raise source.error("has no TEI “text” element, so there is nothing to import.")
    walker = Walker(root, progress)
    for text in texts:
        walker.visit(text)
    if walker.set_aside_translation:
        notices.append("The file holds an edition and a translation; the translation was kept as back matter.")
    metadata = {
        name: "; ".join(values)
        for name, path in _HEADER_FIELDS.items()
        if (values := [value for found in _find(root, f"fileDesc/{path}") if (value := _spaced_text(found))])
    }
    licences = _find(root, "fileDesc/publicationStmt/availability")
    return Transcript(
        walker.flow,
        title=_title(root),
        siglum=_siglum(root),
        language=_language(texts[0]),
        languages_used=[
            used.get("ident") or used.get("id") or "" for used in _find(root, "profileDesc/langUsage/language")
        ],
        rights=" ".join(_spaced_text(licence) or " ".join(_targets(licence)) for licence in licences),
        metadata=metadata,
        notices=notices,
        is_manuscript=walker.is_manuscript,
    )


def _find(root: Element, path: str) -> list[Element]:
    return root.findall("/".join(f"{{*}}{step}" for step in f"teiHeader/{path}".split("/")))


def _spaced_text(element: Element) -> str:
    return " ".join(" ".join(map(str, element.itertext())).split())


def _targets(element: Element) -> list[str]:
    return [target for child in element if (target := child.get("target"))]


def _title(root: Element) -> str:
    """With the translator's or editor's surname, which tells an edition from its translations."""
    title = next(filter(None, map(plain_text, _find(root, "fileDesc/titleStmt/title"))), "")
    if len(title) > _LONGEST_TITLE:
        title = re.split(r"[,:;(]", title)[0].strip() or title
    if len(title) > _LONGEST_TITLE:
        title = title[:_LONGEST_TITLE].rsplit(" ", 1)[0] + "…"
    editors = _find(root, "fileDesc/titleStmt/editor") or _find(root, "fileDesc/sourceDesc/*/*/editor")
    editors.sort(key=lambda editor: not (editor.get("role") or "").startswith("transl"))
    surname = next((names[-1] for editor in editors if (names := plain_text(editor).split(",")[0].split())), "")
    return f"{title} ({surname})" if title and surname else title


def _siglum(root: Element) -> str:
    for author in _find(root, "fileDesc/titleStmt/author"):
        if (given := author.get("n") or "")[:1].isalpha() and given.endswith("."):
            return given
        if names := re.findall(r"[^\W\d_]{3,}", plain_text(author).split(",")[0]):
            name: str = names[-1]
            # The customary short form stops before the second vowel: Thuc., Cic., Sall.
            short = re.match(r"[^aeiouy]*[aeiouy]+[^aeiouy]+(?=[aeiouy])", name, re.IGNORECASE)
            return f"{short[0]}." if short and len(short[0]) >= 3 and len(name) > 5 else name
    return ""


def _language(text: Element) -> str:
    """That of the edition or translation if there is one, else of the body."""
    body = next(text.iter("{*}body"), text)
    divisions = [child for child in body if local_name(child).startswith("div")]
    principal = [div for kind in ("edition", "translation") for div in divisions if div.get("type") == kind]
    start = (principal or (divisions if len(divisions) == 1 else [body]))[0]
    for element in (start, *start.iterancestors()):
        if language := element.get(XML_LANG) or element.get("lang"):
            return language
        if element is text:
            break
    return ""
