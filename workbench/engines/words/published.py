"""Algorithms 1 and 2 of Dörpinghaus: a word gets the number of the tagged word with the most similar lemma."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf, isfinite
from typing import NamedTuple

from workbench.engines.words.parts_of_speech import FUNCTION_WORDS, MAJOR_PARTS, Analyser, Word, part_of
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress

METHODS = {
    "paper-1": "Dörpinghaus 1: the nearest lemma",
    "paper-2": "Dörpinghaus 2: with threshold and position bonus",
}
POS_SETS = ("none", "POS0", "POS1")
CATEGORIES = ("all", "none", "cpp")

_SAME_POSITION = 2  # words apart, once both verses are stretched to one length; the paper says only "similar"


@dataclass(frozen=True)
class PaperOptions:
    threshold: float = 6.0  # ε, which an edit distance less the bonus must stay below
    position_bonus: float = 1.0
    pos: str = "POS1"
    categories: str = "all"

    def __post_init__(self) -> None:
        for value, name, choices in (
            (self.pos, "parts of speech", POS_SETS),
            (self.categories, "categories", CATEGORIES),
        ):
            if value not in choices:
                raise HexaplaError(f"“{value}” is no choice of {name}. Choose from: {', '.join(choices)}.")
        if not all(isfinite(value) and value >= 0 for value in (self.threshold, self.position_bonus)):
            raise HexaplaError("The threshold and the position bonus must be numbers of 0 or more.")


class PaperVerse(NamedTuple):
    numbers: Sequence[Sequence[str]]  # of each token of the original
    morph: Sequence[str]
    words: Sequence[str]  # of the translation
    references: Sequence[Sequence[tuple[str, Sequence[str]]]]  # each reference Bible's words, with their numbers


class _Model(NamedTuple):
    """A word whose numbers are known, for which the most similar word of the translation is sought."""

    lemmas: Sequence[str]
    part: str  # empty if unknown
    place: float  # in its verse, from 0 to 1
    tokens: Sequence[int]


def run(
    method: str,
    options: PaperOptions,
    language: str,
    verses: Sequence[PaperVerse],
    dictionary: Sequence[tuple[str, str]],
    progress: Progress = SILENT,
) -> list[tuple[int, int, int, float]]:
    """The verse, token, word and confidence of each link. The dictionary is pairs of a number and a rendering."""
    if not dictionary and not any(words for verse in verses for words in verse.references):
        raise HexaplaError(
            "The paper's methods need a reference: a tagged Bible with these verses, or a dictionary, "
            "in the translation's language."
        )
    analyser = Analyser(language, tagging=options.pos != "none")
    renderings = defaultdict(set)
    for number, gloss in dictionary:
        renderings[number].update(analyser.lemmas(gloss))
    lemmas = {number: sorted(found) for number, found in renderings.items()}
    threshold, bonus = (inf, 0.0) if method == "paper-1" else (options.threshold, options.position_bonus)
    links = []
    for index, verse in enumerate(verses):
        progress.step("Comparing lemmas", index / len(verses))
        models = [*_from_bibles(verse, analyser), *_from_dictionary(verse, lemmas)]
        words = analyser.analyse(verse.words) if models else []
        for word, (distance, model) in sorted(_matches(models, words, options, threshold, bonus).items()):
            # The paper has no confidence. This is the share of the lemma's letters that agree.
            likeness = max(0.0, 1 - distance / max(len(words[word].lemma), 1))
            links += [(index, token, word, round(likeness, 4)) for token in model.tokens]
    return links


def _from_bibles(verse: PaperVerse, analyser: Analyser) -> Iterator[_Model]:
    holders = defaultdict(list)
    for token, numbers in enumerate(verse.numbers):
        for number in numbers:
            holders[number].append(token)
    for reference in verse.references:
        analysed = analyser.analyse([word for word, _ in reference])
        for position, (word, (_, numbers)) in enumerate(zip(analysed, reference, strict=True)):
            place = (position + 0.5) / len(reference)
            # The paper assigns numbers, not tokens: of several tokens with the number, take the nearest.
            at = place * len(verse.numbers) - 0.5
            tokens = {min((abs(token - at), token) for token in holders[n])[1] for n in numbers if n in holders}
            if tokens:
                yield _Model([word.lemma], word.part, place, sorted(tokens))


def _from_dictionary(verse: PaperVerse, lemmas: Mapping[str, Sequence[str]]) -> Iterator[_Model]:
    for token, (numbers, morph) in enumerate(zip(verse.numbers, verse.morph, strict=True)):
        if known := [lemma for number in numbers for lemma in lemmas.get(number, ())]:
            yield _Model(known, part_of(morph), (token + 0.5) / len(verse.numbers), [token])


def _matches(
    models: Sequence[_Model], words: Sequence[Word], options: PaperOptions, threshold: float, bonus: float
) -> dict[int, tuple[int, _Model]]:
    """Each model chooses its cheapest word, and a word that several have chosen keeps the cheapest of them."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    by_category = defaultdict(list)
    for position, word in enumerate(words):
        if _is_considered(word.part, options):
            by_category[_category(word.part, options)].append(position)
    anywhere = sorted(position for positions in by_category.values() for position in positions)
    claims = []
    for number, model in enumerate(models):
        rivals = by_category[_category(model.part, options)] if model.part else anywhere
        if not rivals or (model.part and not _is_considered(model.part, options)):
            continue
        distances = cdist(model.lemmas, [words[rival].lemma for rival in rivals], scorer=Levenshtein.distance)
        at = model.place * len(words) - 0.5
        cost, rival, distance = min(
            (distance - bonus * (abs(rival - at) <= _SAME_POSITION), rival, distance)
            for rival, distance in zip(rivals, distances.min(axis=0).tolist(), strict=True)
        )
        if cost < threshold:
            claims.append((cost, number, rival, distance))
    return {rival: (distance, models[number]) for _, number, rival, distance in sorted(claims, reverse=True)}


def _is_considered(part: str, options: PaperOptions) -> bool:
    return options.pos != "POS0" or part in MAJOR_PARTS


def _category(part: str, options: PaperOptions) -> str:
    if options.categories == "none":
        return ""
    return "function word" if options.categories == "cpp" and part in FUNCTION_WORDS else part
