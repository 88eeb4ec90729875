"""Words that sound alike in two languages, whatever their alphabets: names, numbers, loans and cognates."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import Indel

from workbench.engines.arrays import NO_PAIRS, Pairs
from workbench.model.folding import fold

_COMPARED_LETTERS = 7  # endings differ anyway
_SHORTEST = 4
_LEAST_SIMILARITY = 0.72

# Romanisation follows modern Greek; names were borrowed from the ancient pronunciation.
_ANCIENT_GREEK = str.maketrans({"β": "b", "η": "e", "υ": "y"})
_DIGRAPHS = {
    "ph": "f",
    "oy": "u",
    "ou": "u",
    "ai": "e",
    "ae": "e",
    "oi": "e",
    "oe": "e",
    "ei": "i",
    "ay": "au",
    "ey": "eu",
}
_DIGRAPH = re.compile("|".join(_DIGRAPHS))
_ALIKE = str.maketrans({"c": "k", "q": "k", "z": "s", "y": "i", "j": "i", "v": "u", "w": "u", "x": "ks", "h": ""})
_NOISE = re.compile(r"[^a-z]|(.)(?=\1)")
_VOWELS = str.maketrans("", "", "aeiou")


def sound(word: str) -> str:
    roman = anyascii(fold(word).translate(_ANCIENT_GREEK)).lower()
    if roman.isdigit():
        return roman
    plain = _DIGRAPH.sub(lambda match: _DIGRAPHS[match[0]], roman).translate(_ALIKE)
    return _NOISE.sub("", plain)[:_COMPARED_LETTERS]


def cognates(source: Sequence[str], target: Sequence[str]) -> Pairs:
    """Pairs of positions in the two word lists, weighted up to 1 by how alike they sound."""
    found = [NO_PAIRS]
    theirs = _by_onset(target)
    for onset, ours in _by_onset(source).items():
        if others := theirs.get(onset):
            alike = process.cdist(list(ours.values()), list(others.values()), scorer=Indel.normalized_similarity)
            rows, columns = np.nonzero(alike >= _LEAST_SIMILARITY)
            weights = ((alike[rows, columns] - 0.5) / 0.5) ** 2
            found.append(Pairs(np.array(list(ours))[rows], np.array(list(others))[columns], weights))
    return Pairs.joined(found)


def _by_onset(words: Sequence[str]) -> dict[str, dict[int, str]]:
    """Only words that share their first two consonants are compared. Short ones must be the same."""
    groups: dict[str, dict[int, str]] = defaultdict(dict)
    for number, word in enumerate(words):
        heard = sound(word)
        if len(heard) < _SHORTEST or heard.isdigit():
            groups["=" + fold(word)][number] = "="
        else:
            groups[heard.translate(_VOWELS)[:2]][number] = heard
    return groups
