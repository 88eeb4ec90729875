"""A lexicon is a text with a segment for each entry, cited by its Strong's number."""

from collections.abc import Mapping

from workbench.model.records import Annotation, Segment, Text

ENTRY = "entry"  # a point annotation with any of the attributes lemma, transliteration and glosses
GLOSS_SEPARATOR = "; "


def is_lexicon(text: Text) -> bool:
    return bool(text.metadata.get("lexicon"))


def entry(number: str, definition: str, lemma: str, transliteration: str, glosses: str) -> tuple[Segment, Annotation]:
    segment = Segment(definition or glosses or lemma, number, starts_paragraph=True)
    about = {"lemma": lemma, "transliteration": transliteration, "glosses": glosses}
    return segment, Annotation(segment.id, 0, 0, ENTRY, {key: value for key, value in about.items() if value})


def renderings(attributes: Mapping[str, str]) -> list[str]:
    return [gloss for gloss in attributes.get("glosses", "").split(GLOSS_SEPARATOR) if gloss]
