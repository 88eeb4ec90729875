"""Strict XML parsing that knows the usual entities and never looks outside the file."""

import re

from lxml import etree

from workbench.formats.language_data import entities
from workbench.formats.source import Source
from workbench.model.listing import first_few

Element = etree._Element

XML_ID, XML_LANG = (f"{{http://www.w3.org/XML/1998/namespace}}{name}" for name in ("id", "lang"))
DEEPEST_NESTING = 100  # real editions stay under 30

_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_INTERNAL_SUBSET = re.compile(r"<!DOCTYPE[^\[>]*\[.*?\]\s*>", re.DOTALL)
_PARAMETER_REFERENCE = re.compile(r"%[\w.-]+;")
_OWN_ENTITY = re.compile(r"<!ENTITY\s+([\w.-]+)\s+[\"']")
_REFERENCE = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([^\W\d][\w.-]*);")
_VERBATIM = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z))", re.DOTALL)


class _NothingOutside(etree.Resolver):
    """With `collect_ids` off, libxml2 asks for the DTD despite `load_dtd`."""

    def resolve(self, system_url: str, public_id: str, context: object) -> object:  # type: ignore[override]
        return self.resolve_string("", context, base_url=None)


def parse_xml(source: Source) -> tuple[Element, list[str]]:
    """The root element, and notices about the entities."""
    content, unknown = _resolve_entities(_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), source.content))
    parser = etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]  # the stubs are older than this value
        no_network=True,
        load_dtd=False,
        huge_tree=False,
        collect_ids=False,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingOutside())
    try:
        root = etree.fromstring(content.encode(), parser)
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? (?:line \d+, column \d+|(?:use|try|see) (?:XML_|xml)\w+.*)", "", error.msg).strip(" .\n")
        raise source.error(f"is not well-formed XML at line {error.lineno}: {cause}.") from error
    if root.xpath(f"boolean({'/*' * (DEEPEST_NESTING + 1)})"):
        raise source.error(f"nests its elements to a depth of more than {DEEPEST_NESTING}, which cannot be imported.")
    names = first_few([f"&{name};" for name in unknown])
    return root, [f"Entities that the file does not define stand as their names in brackets: {names}"] * bool(unknown)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    """By their names without a namespace."""
    return {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}


def plain_text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def _resolve_entities(content: str) -> tuple[str, list[str]]:
    """Stand in for the DTD, which is never fetched. Line numbers stay as they are."""
    own = set()
    if subset := _INTERNAL_SUBSET.search(content, 0, 2**20):
        own = set(_OWN_ENTITY.findall(subset[0]))
        content = content[: subset.start()] + _PARAMETER_REFERENCE.sub("", subset[0]) + content[subset.end() :]
    unknown: dict[str, None] = {}

    def resolve(reference: re.Match[str]) -> str:
        name = reference[1]
        if name in own:
            return reference[0]
        if name not in entities():
            unknown[name] = None
            return f"[{name}]"
        return "".join(f"&#{ord(character)};" for character in entities()[name])

    if _REFERENCE.search(content):
        parts = _VERBATIM.split(content)
        parts[::2] = [_REFERENCE.sub(resolve, part) for part in parts[::2]]
        content = "".join(parts)
    return content, list(unknown)
