"""Greek and Hebrew in Latin letters, as a help in reading aloud. Other scripts give nothing."""

import re
from functools import lru_cache
from unicodedata import normalize

import regex

_GREEK = dict(zip("αβγδεζηικλμνξοπρσςϲτυωϝ", "abgdezēiklmnxoprssstyōw", strict=True))
_GREEK |= {"θ": "th", "φ": "ph", "χ": "ch", "ψ": "ps"}
_ROUGH, _DIAERESIS = "\u0314", "\u0308"
_DIPHTHONGS = {"αι", "ει", "οι", "υι", "αυ", "ευ", "ηυ", "ου", "ωυ"}

_CONSONANTS = dict(zip("אבגדהוזחטילמםנןסעפףקרת", "ʾvgdhwzḥṭylmmnnsʿffqrt", strict=True))
_CONSONANTS |= dict.fromkeys("כך", "kh") | dict.fromkeys("צץ", "ts") | {"ש": "sh"}
_STOPS = {"ב": "b", "כ": "k", "ך": "k", "פ": "p", "ף": "p"}
_SHEVA, _HOLAM, _PATAH, _DAGESH, _SIN_DOT = "\u05b0", "\u05b9", "\u05b7", "\u05bc", "\u05c2"
_VOWELS = dict(
    zip("\u05b1\u05b2\u05b3\u05b4\u05b5\u05b6\u05b7\u05b8\u05b9\u05ba\u05bb\u05c7", "ĕăŏiēeaāōōuo", strict=True)
)
_WITH_YOD = {"i": "î", "ē": "ê", "e": "ê"}

_LETTER = regex.compile(r"(\P{M})(\p{M}*)")
_GREEK_WORD, _HEBREW_WORD = (
    regex.compile(r"(?:[\p{Greek}&&\p{L}]\p{M}*)+", regex.V1),
    regex.compile(r"(?:[א-ת]\p{M}*)+"),
)


@lru_cache(maxsize=4096)
def transliterate(content: str) -> str:
    decomposed = normalize("NFD", content)
    latin = _GREEK_WORD.sub(lambda word: _greek(_LETTER.findall(word[0])), decomposed)
    latin = _HEBREW_WORD.sub(lambda word: _hebrew(_LETTER.findall(word[0])), latin)
    return "" if latin == decomposed else normalize("NFC", re.sub("[\u2060\u200d]", "", latin).replace("־", "-"))


def _greek(letters: list[tuple[str, str]]) -> str:
    plain, sounds = "".join(letter for letter, _ in letters).lower(), []
    # Whether each letter ends a diphthong.
    glides = [plain[i - 1 : i + 1] in _DIPHTHONGS and _DIAERESIS not in marks for i, (_, marks) in enumerate(letters)]
    for i, (letter, (_, marks)) in enumerate(zip(plain, letters, strict=False)):
        sound = _GREEK.get(letter, letter)
        if letter == "γ" and plain[i + 1 : i + 2] in tuple("γκξχ"):
            sound = "n"
        elif letter == "υ" and any(glides[i : i + 2]):
            sound = "u"
        sounds.append(sound + _DIAERESIS * (_DIAERESIS in marks))
        if _ROUGH in marks:
            sounds.insert(len(sounds) if letter == "ρ" else 0, "h")
    word = "".join(sounds)
    return word.capitalize() if letters[0][0].isupper() else word


def _hebrew(letters: list[tuple[str, str]]) -> str:
    """Qamets is always ā, and a sheva is sounded only where the spelling shows that it must be."""
    word, open_syllable, after_sheva = "", False, False
    for i, (letter, marks) in enumerate(letters):
        vowel, last = next((_VOWELS[mark] for mark in marks if mark in _VOWELS), ""), i == len(letters) - 1
        bare = not vowel and _SHEVA not in marks
        if letter == "ו" and not (open_syllable or after_sheva) and (_HOLAM in marks or (bare and _DAGESH in marks)):
            word, open_syllable = word + ("ô" if vowel else "û"), True
            continue
        if (
            letter == "י"
            and bare
            and _DAGESH not in marks
            and word[-1:] in _WITH_YOD
            and not _vowel_waw(letters[i + 1 :])
        ):
            word = word[:-1] + _WITH_YOD[word[-1]]
            continue
        sound = "s" if _SIN_DOT in marks else _CONSONANTS[letter]
        if _DAGESH in marks:
            sound = _STOPS.get(letter, sound)
        doubled = _DAGESH in marks and open_syllable and not last
        if _SHEVA in marks and not last and (i == 0 or doubled or after_sheva):
            vowel = "ə"
        furtive = last and letter in "חעה" and _PATAH in marks and open_syllable
        word += vowel + sound if furtive else sound * (2 if doubled and len(sound) == 1 else 1) + vowel
        open_syllable, after_sheva = bool(vowel), _SHEVA in marks and not vowel
    return word


def _vowel_waw(letters: list[tuple[str, str]]) -> bool:
    return any(letter == "ו" and (_HOLAM in marks or _DAGESH in marks) for letter, marks in letters[:1])
