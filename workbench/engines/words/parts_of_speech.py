"""Lemmas and parts of speech, for the published tagging methods only."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from workbench.model.errors import HexaplaError
from workbench.model.folding import fold
from workbench.model.languages import language_name, primary_language
from workbench.model.words import WORD

FUNCTION_WORDS = frozenset({"conjunction", "preposition", "pronoun"})
MAJOR_PARTS = FUNCTION_WORDS | {"noun", "verb"}  # the paper's POS0

_PARTS = ("noun", "verb", "conjunction", "preposition", "pronoun", "adjective", "adverb", "article")


def _tags(*patterns: str) -> Mapping[str, re.Pattern[str]]:
    return {part: re.compile(pattern) for part, pattern in zip(_PARTS, patterns, strict=True)}


# HanTa's models, with how each part begins in their tag sets: CLAWS 5, STTS and CGN.
_MODELS = {
    "en": ("morphmodel_en.pgz", _tags("N", "V", "CJ", "PR", "PN|DPS|DT", "AJ|[CO]RD", "AV|XX", "AT")),
    "de": ("morphmodel_ger.pgz", _tags("N", "V", "KO", "AP", "P[DIPRW]", "ADJ|CARD", "ADV|PTKNEG", "ART")),
    "nl": ("morphmodel_dutch.pgz", _tags(r"N\(|SPEC", "WW", "VG", "VZ", "VNW", "ADJ|TW", "BW", "LID")),
}
_ROBINSON = _tags("N-", "V-", "CON[DJ]", "PREP", "[PRCDKIXQFS]-", "A-", "ADV", "T-")
_OSHM = _tags("N", "V", "C", "R", "P", "A", "D", "Td")


class Word(NamedTuple):
    lemma: str  # folded
    part: str = ""


class Analyser:
    """Without tagging, a word's folded form stands for its lemma."""

    def __init__(self, language: str, *, tagging: bool) -> None:
        self._tagger = _tagger(language) if tagging else None
        self._part = cache(lambda tag: _part(tag, _MODELS[primary_language(language)][1]) or "other")
        self.lemma = cache(self._lemma)

    def analyse(self, words: Sequence[str]) -> list[Word]:
        if not (self._tagger and words):
            return [Word(fold(word)) for word in words]
        return [Word(fold(lemma), self._part(tag)) for _, lemma, tag in self._tagger.tag_sent(list(words))]

    def lemmas(self, phrase: str) -> list[str]:
        return [fold(self.lemma(word)) for word in WORD.findall(phrase)]

    def _lemma(self, word: str) -> str:
        return str(self._tagger.analyze(word)[0]) if self._tagger else word


def can_tag(language: str) -> bool:
    return primary_language(language) in _MODELS and find_spec("HanTa") is not None


@cache
def part_of(morph: str) -> str:
    """Of a Greek or Hebrew token; empty if its code does not tell."""
    scheme, _, code = morph.partition(" ")[0].rpartition(":")
    if not (scheme.lower() == "oshm" or re.match(r"[HA][A-Z][a-z/]", code)):
        return _part(code, _ROBINSON)
    stems = [piece for piece in code[1:].split("/") if not piece.startswith("S")]  # prefixes come first
    return _part(stems[-1], _OSHM) if stems else ""


def _part(tag: str, tags: Mapping[str, re.Pattern[str]]) -> str:
    return next((part for part, pattern in tags.items() if pattern.match(tag)), "")


def _tagger(language: str) -> Any:
    if primary_language(language) not in _MODELS:
        raise HexaplaError(
            f"Parts of speech can be found in English, German and Dutch, but not in {language_name(language)}. "
            "Set the parts of speech to “none” (--pos none)."
        )
    try:
        from HanTa import HanoverTagger
    except ImportError as error:
        raise HexaplaError(
            "POS0 and POS1 need a part-of-speech tagger. Install it with pip install HanTa, "
            "or set the parts of speech to “none” (--pos none)."
        ) from error
    # The whole path, since HanTa would unpickle a file of that name in the working folder first.
    return HanoverTagger.HanoverTagger(
        str(Path(HanoverTagger.__file__).with_name(_MODELS[primary_language(language)][0]))
    )
