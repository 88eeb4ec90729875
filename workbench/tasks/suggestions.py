"""The texts that a user most likely means, with which the dialogs open."""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from workbench.model.languages import COMMON_LANGUAGES, primary_language
from workbench.model.lexicon import is_lexicon
from workbench.model.records import SOURCE, TARGET, Result, ResultKind, Text
from workbench.tasks.originals import Holdings, fit
from workbench.tasks.profiles import same_language

_SEMITIC = ("hbo", "arc", "he")
_ORIGINAL_LANGUAGES = ("grc", "el", *_SEMITIC)


def pair_to_align(texts: Collection[Text], results: Collection[Result]) -> list[Text]:
    """A work and its translation that are not aligned yet; the one in the older language comes first."""
    sides = {text: side for result in results for side, text in enumerate(result.texts)}
    aligned = {frozenset(result.texts) for result in results}

    def promise(pair: tuple[Text, Text]) -> tuple[int, ...]:
        one, other = pair
        authors = {text.metadata.get("author") for text in pair} - {None}
        return (
            len(authors) < 2,
            frozenset((one.id, other.id)) not in aligned,
            primary_language(one.language) != primary_language(other.language),
            -sum(sides.get(text.id, -1) for text in pair),  # new texts, or else originals
            one.metadata.get("title") == other.metadata.get("title"),
            one.id + other.id,  # within a sitting, ids follow the order of import
        )

    pair = max(combinations(texts, 2), key=promise)
    ranks = {language: rank for rank, language in enumerate(COMMON_LANGUAGES)}
    return sorted(pair, key=lambda text: (ranks.get(primary_language(text.language), len(ranks)), text.id))


def witnesses_with(first: Text, texts: Collection[Text]) -> list[Text]:
    """The others of its very language or, failing those, of a kindred one."""
    kin = [text for text in texts if text != first and same_language(first, text)]
    return [first, *([text for text in kin if text.language == first.language] or kin)]


def corpus_for(query: Text, texts: Collection[Text], results: Collection[Result]) -> list[Text]:
    """The texts in its language, itself included, but not the phrases that were once typed."""
    phrases = {result.texts[0] for result in results if result.parameters.get("typed")}
    return [text for text in texts if same_language(query, text) and text.id not in phrases]


def translation_to_tag(
    texts: Collection[Text], results: Collection[Result], held: Holdings, chosen: int | None
) -> Text:
    tagged = {result.texts[TARGET] for result in results if result.kind is ResultKind.WORDS}
    return max(
        texts,
        key=lambda text: (
            (text.is_bible, not _is_original(text)),
            # A text with numbers is chosen in the library as soon as it is imported, mostly as a reference.
            (text.id == chosen, text.id not in tagged) if text.id not in held.numbered else (False, False),
            (text.id == chosen, text.id not in held.numbered, text.id),
        ),
    )


def original_for(translation: Text, texts: Collection[Text], held: Holdings) -> Text:
    """The tagged Greek or Hebrew whose verses are most nearly the translation's."""

    def merit(text: Text) -> tuple[int, ...]:
        shared = fit(held.verses.get(translation.id, {}), held.verses.get(text.id, {}))
        return text.id != translation.id, text.id in held.numbered, _is_original(text), shared, text.id

    return max(texts, key=merit)


def references_for(
    translation: Text, original: Text, texts: Collection[Text], results: Collection[Result], held: Holdings
) -> Iterator[tuple[Text, bool]]:
    """Those of its testament, and whether to use each: any in the translation's language, unless made from it."""
    own = {translation.name, *(result.name for result in results if translation.id in result.texts)}
    letter = "H" if primary_language(original.language) in _SEMITIC else "G"
    for text in texts:
        helps = is_lexicon(text) or (text.id in held.numbered and not _is_original(text))
        if helps and letter in (held.letters.get(text.id) or letter) and text.id not in (translation.id, original.id):
            fits = primary_language(text.language) == primary_language(translation.language)
            yield text, fits and text.source not in own


def gold_for(result: Result, texts: Collection[Text], results: Collection[Result]) -> Sequence[Result | Text]:
    """What it can be scored against, besides its own confirmed links."""
    own = set(result.texts)
    others = [
        other
        for other in results
        if other.id != result.id
        and (result.kind is not ResultKind.ALIGNMENT or other.kind is result.kind)
        and len(own.intersection(other.texts)) >= min(len(own), 2)
    ]
    bibles = [text for text in texts if text.is_bible and text.id != result.texts[SOURCE]]
    return [*others, *bibles] if result.kind is ResultKind.WORDS else others


def _is_original(text: Text) -> bool:
    return primary_language(text.language) in _ORIGINAL_LANGUAGES
