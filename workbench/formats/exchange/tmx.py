"""TMX 1.4: a translation unit for each row. What TMX has no place for stands in properties."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import TextIO

from workbench import __version__
from workbench.formats.exchange.cells import SIDES, Column, alignments, role_of, row_link
from workbench.formats.inline import Meaning, as_written, read_inline
from workbench.formats.source import Parallel, Source
from workbench.formats.xml_parsing import XML_LANG, Element, local_name, parse_xml
from workbench.formats.xml_writing import DECLARATION, element, escape
from workbench.model.errors import HexaplaError
from workbench.model.flow import READING
from workbench.model.languages import normalise_language, primary_language
from workbench.model.lines import cited_range
from workbench.model.progress import Progress
from workbench.model.records import LinkedTexts, Role, Side
from workbench.model.rows import is_paratext
from workbench.model.segmenting import Segmentation

MOST_LANGUAGES = 50

_TOOL = "Hexapla"
_CODES = ("bpt", "ept", "ph", "it", "ut")  # hold the original file's markup, not words


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Parallel:
    root, notices = parse_xml(source)
    header = next(root.iter("{*}header"), root)
    is_own = header.get("creationtool") == _TOOL
    named = _properties(header) if is_own else {}
    units = [(unit, _variants(unit, is_own)) for unit in root.iter("{*}tu")]
    languages = {key: _language(variant) for _, variants in units for key, variant in variants.items()}
    if len(languages) < 2:
        raise source.error("does not have text in two languages, so there is no alignment in it to import.")
    if len(languages) > MOST_LANGUAGES:
        raise source.error(f"has more than {MOST_LANGUAGES} languages, the most that can be imported.")
    declared = _normalised(header.get("srclang", ""))
    first = max(
        languages,
        key=lambda key: (key == "source", key == declared, primary_language(key) == primary_language(declared)),
    )
    keys = sorted(languages, key=lambda key: key != first)
    columns = {
        key: Column(named.get(key) or f"{source.path.stem} ({key})", languages[key], named.get(f"{key}_siglum", ""))
        for key in keys
    }
    links = []
    for number, (unit, variants) in enumerate(progress.through("Reading rows", units), 1):
        about = _properties(unit) if is_own else {}
        about["note"] = _notes(unit)
        sides = tuple(_add(column, variants.get(key), role_of(about)) for key, column in columns.items())
        links.append(row_link(sides, about, source, f"unit {number}"))
        variants.clear()
        unit.clear()  # freeing the whole tree at once would stall the window
    texts = [column.transcript() for column in columns.values()]
    return alignments(texts, links, named.get("name") or source.path.stem, notices)


def _variants(unit: Element, is_own: bool) -> dict[str, Element]:
    """By language, of which a unit may hold one twice; or by side, where that is told."""
    variants, seen = {}, Counter[str]()
    for variant in unit.iterfind("{*}tuv"):
        language = _language(variant)
        seen[language] += 1
        key = language if seen[language] == 1 else f"{language} {seen[language]}"
        if (side := _properties(variant).get("side") if is_own else "") or _has_words(variant):
            variants[side or key] = variant
    return variants


def _has_words(variant: Element) -> bool:
    return any(str(words).strip() for seg in variant.iterfind("{*}seg") for words in seg.itertext())


def _add(column: Column, variant: Element | None, role: Role) -> Side:
    if variant is None or (seg := variant.find("{*}seg")) is None:
        return ()
    content, marks = read_inline(seg, _interpret)
    return column.add(content, _properties(variant), role, marks)


def _interpret(child: Element) -> Meaning:
    meaning = as_written(child)
    if local_name(child) not in _CODES:
        return meaning
    return Meaning(meaning.kind, {**meaning.attributes, READING: "".join(map(str, child.itertext()))}, None)


def _language(variant: Element) -> str:
    return _normalised(variant.get(XML_LANG) or variant.get("lang") or "und")


def _normalised(tag: str) -> str:
    with suppress(HexaplaError):
        return normalise_language(tag)
    return tag.lower()


def _properties(parent: Element) -> dict[str, str]:
    found = parent.iterfind("{*}prop")
    return {one.get("type", "").removeprefix("x-").replace("-", "_"): one.text or "" for one in found}


def _notes(unit: Element) -> str:
    return "\n\n".join(dict.fromkeys(note.text for note in unit.iter("{*}note") if note.text))


def write(linked: LinkedTexts, stream: TextIO, progress: Progress) -> None:
    texts = [document.text for document in linked.documents]
    placed = {one.id: (at, one) for document in linked.documents for at, one in enumerate(document.segments, 1)}
    header = {"creationtool": _TOOL, "creationtoolversion": __version__, "segtype": "sentence", "o-tmf": _TOOL}
    header |= {"adminlang": "en", "srclang": texts[0].language, "datatype": "plaintext"}
    names = {"name": linked.result.name}
    for side, text in zip(SIDES, texts, strict=True):
        names |= {side: text.name, f"{side}-siglum": text.siglum}
    stream.write(f'{DECLARATION}\n<tmx version="1.4">\n')
    stream.write(f"{element('header', header, _props(names))}\n<body>\n")
    for number, link in enumerate(progress.through("Writing rows", linked.links), 1):
        variants = []
        for side, text, spans in zip(SIDES, texts, link.sides, strict=True):
            segments = [placed[span.segment][1] for span in spans]
            cell = {
                "side": side,
                "citation": cited_range(one.citation for one in segments),
                "segments": " ".join(str(placed[one.id][0]) for one in segments),
                "lengths": " ".join(str(len(one.content)) for one in segments) if len(segments) > 1 else "",
            }
            words = element("seg", {}, escape(" ".join(one.content for one in segments)))
            variants += [element("tuv", {"xml:lang": text.language}, _props(cell) + words)] * bool(segments)
        is_main = any(placed[segment][1].role is Role.MAIN for segment in link.segments)
        about = {
            "status": link.status.value,
            "author": link.author,
            "confidence": "" if link.confidence is None else f"{link.confidence:.4f}",
            "label": link.label,
            "proposed-role": link.label if is_paratext(link) and is_main else "",
            "translation": str(link.rank + 1) if link.rank else "",
            "bookmarked": "yes" if link.bookmarked else "",
        }
        note = element("note", {}, escape(link.note)) if link.note else ""
        if variants:
            stream.write(element("tu", {"tuid": str(number)}, "\n".join([note + _props(about), *variants])) + "\n")
    stream.write("</body>\n</tmx>\n")


def _props(values: Mapping[str, str]) -> str:
    return "".join(element("prop", {"type": f"x-{name}"}, escape(value)) for name, value in values.items() if value)
