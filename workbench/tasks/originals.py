"""Tells how well an original suits a translation, from the verses that each has."""

from collections.abc import Mapping
from typing import NamedTuple

from workbench.model.lexicon import is_lexicon
from workbench.model.listing import first_few
from workbench.model.scripture import NEW_TESTAMENT, Verse, verses_of
from workbench.project.file import Project
from workbench.project.word_rows import numbered_texts, verse_citations
from workbench.tasks.library import counted

_MOST_NAMED = 4
_BYZANTINE, _RECEIVED = Verse("Matt", 17, 21), Verse("Acts", 8, 37)  # the second is in the Textus Receptus alone

Verses = Mapping[Verse, None]  # a set, in the text's order


class Holdings(NamedTuple):
    numbered: set[int]  # the texts that have Strong's numbers
    verses: dict[int, Verses]  # by text
    letters: dict[int, set[str]]  # by text: G, H or both, as its books or its entries would be numbered


def holdings(project: Project) -> Holdings:
    with project.snapshot() as queries:
        numbered = numbered_texts(queries)
        lexicons = [text.id for text in queries.texts() if is_lexicon(text)]
        citations = {text.id: verse_citations(queries, text.id) for text in queries.texts()}
    verses: dict[int, Verses] = {
        text: dict.fromkeys(verse for citation in cited for verse in verses_of(citation))
        for text, cited in citations.items()
    }
    letters = {text: {"G" if book in NEW_TESTAMENT else "H" for book, _, _ in held} for text, held in verses.items()}
    return Holdings(numbered, verses, letters | {text: {number[:1] for number in citations[text]} for text in lexicons})


def fit(translation: Verses, original: Verses) -> int:
    """The verses that they share, less those that only the original has in their chapters."""
    chapters = {verse[:2] for verse in translation}
    return sum(1 if verse in translation else -1 for verse in original if verse[:2] in chapters)


def diagnosis(translation: Verses, original: Verses) -> str:
    """Empty unless both are Bibles."""
    if not (translation and original):
        return ""
    if translation.keys().isdisjoint(original):
        return "These two have no verse in common."
    lacking = ["{} {}:{}".format(*verse) for verse in translation if verse not in original]
    if not lacking:
        return "The original has every verse of the translation."
    named = first_few(lacking, _MOST_NAMED)
    said = (
        f"The original lacks {counted(len(lacking), 'verse')} of the translation ({named}). "
        "Any that it does not have under another number will stay untagged."
    )
    ours, theirs = _text_type(translation), _text_type(original)
    if ours and theirs and ours != theirs:
        said += f" Judging by Matt 17:21 and Acts 8:37, the translation follows {ours} and the original {theirs}."
    return said


def _text_type(verses: Verses) -> str:
    if not all(Verse(book, chapter, verse + 1) in verses for book, chapter, verse in (_BYZANTINE, _RECEIVED)):
        return ""
    if _RECEIVED in verses:
        return "the Textus Receptus"
    return "the Byzantine text" if _BYZANTINE in verses else "a critical text"
