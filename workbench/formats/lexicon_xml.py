"""Strong's dictionaries in their open XML editions: MorphGNT's Greek and Open Scriptures' Hebrew."""

import re
from collections.abc import Iterator

from workbench.formats.source import Source, Transcript
from workbench.formats.xml_parsing import Element, local_name, parse_xml
from workbench.model.lexicon import GLOSS_SEPARATOR, entry
from workbench.model.progress import Progress
from workbench.model.segmenting import Segmentation
from workbench.model.strongs import parse_numbers

_HEAD = ("strongs", "greek", "w", "pronunciation")
_RENDERINGS = ("kjv_def", "usage")
_UNPRINTED = ("see", "note")
_BRACKETED = re.compile(r"\([^()]*\)")
_IDIOM_MARK = re.compile(r"(?<!\w)[X×+](?!\w)")


def read(source: Source, segmentation: Segmentation, progress: Progress) -> Transcript:
    root, notices = parse_xml(source)
    is_greek = local_name(root) == "strongsdictionary"
    entries = []
    for element in root.iter("{*}entry"):
        numbers = parse_numbers(element.get("strongs") or element.get("id") or "", "G" if is_greek else "H")
        word = next((child for child in element if local_name(child) in ("greek", "w")), None)
        if numbers and word is not None:  # Strong left some numbers unused
            lemma, transliteration = word.get("unicode") or _words(word), word.get("translit") or word.get("xlit", "")
            usage = " ".join(_words(child) for child in element if local_name(child) in _RENDERINGS)
            entries.append(entry(str(numbers[0]), _definition(element), lemma, transliteration, _glosses(usage)))
    if not entries:
        raise source.error("has no entries with Strong's numbers.")
    return Transcript(
        [segment for segment, _ in entries],
        title=f"Strong's {'Greek' if entries[0][0].citation.startswith('G') else 'Hebrew'} Dictionary",
        siglum="Strong",
        language="en",
        metadata={"lexicon": True},
        notices=notices,
        annotations=[about for _, about in entries],
    )


def _definition(element: Element) -> str:
    """All that follows the number, the headword and its pronunciation."""
    pieces: list[str] = []
    for child in element:
        name = local_name(child)
        if name in _RENDERINGS:
            pieces += [": " * bool("".join(pieces).strip()), _words(child).lstrip(":-— ")]
        elif name not in _UNPRINTED and (name not in _HEAD or "".join(pieces).strip()):
            pieces += [" " * (name in ("meaning", "strongs_def")), *_pieces(child)]
        pieces.append(child.tail or "")
    return re.sub(r"[ :;]*: ", ": ", " ".join("".join(pieces).split())).lstrip(",; ")


def _pieces(element: Element) -> Iterator[str]:
    name = local_name(element)
    if name == "strongsref":
        yield from map(str, parse_numbers(element.get("strongs", ""), element.get("language", "G")[:1]))
    elif name not in _UNPRINTED:
        own = element.get("strongs") if name == "pronunciation" else element.get("unicode") or element.get("src")
        yield own or element.text or ""
        for child in element:
            yield from _pieces(child)
            yield child.tail or ""


def _words(element: Element) -> str:
    return " ".join("".join(_pieces(element)).split())


def _glosses(usage: str) -> str:
    """The King James renderings, without their optional parts: “say(-ing), X speaker” gives say and speaker."""
    usage = _BRACKETED.sub(" ", _BRACKETED.sub(" ", usage)).partition(". ")[0]
    found = (" ".join(_IDIOM_MARK.sub("", gloss).split()).strip(":-—. ") for gloss in re.split("[,;]", usage))
    return GLOSS_SEPARATOR.join(dict.fromkeys(filter(None, found)))
