"""How each TEI export begins."""

from collections.abc import Sequence

from workbench.formats.xml_writing import DECLARATION, element, escape, leaf, lines
from workbench.model.records import Text

OPENING = f'{DECLARATION}\n<TEI xmlns="http://www.tei-c.org/ns/1.0">'


def header(title: str, texts: Sequence[Text], sources: Sequence[str], authors: dict[str, str], more: str = "") -> str:
    """`sources` and `more` are markup; `authors` has the id of each name."""
    deciders = [
        element("respStmt", {"xml:id": identifier}, "<resp>Reviewed links</resp>" + leaf("name", name))
        for name, identifier in authors.items()
    ]
    rights = [leaf("p", terms) for terms in dict.fromkeys(text.rights for text in texts)]
    publication = ["<publisher/>", lines("availability", {}, rights)] if any(rights) else ["<p>Unpublished</p>"]
    description = [
        lines("titleStmt", {}, [element("title", {}, escape(title)), *deciders]),
        lines("publicationStmt", {}, publication),
        lines("sourceDesc", {}, sources),
    ]
    return lines("teiHeader", {}, [lines("fileDesc", {}, description), more])
