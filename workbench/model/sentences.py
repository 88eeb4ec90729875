"""Where sentences end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.model.languages import primary_language

FULL_STOPS = ".!?…։۔؟।॥።׃。！？"
HALF_STOPS = ";:\u037e\u0387\u00b7؛；"
CLOSERS = "\"'”’»›)]⟩〉」』†"

_GREEK_QUESTION_MARKS = "\u037e;"
_GREEK_STOPS = "\u0387\u00b7" + _GREEK_QUESTION_MARKS
_UNSPACED_STOPS = "。！？；"
# French sets its closing guillemet off with a space; German closes with the marks that others open with.
_STOP = re.compile(
    rf"(?P<stop>[{FULL_STOPS}{HALF_STOPS}]+(?: \.(?= |$))*)(?:[{re.escape(CLOSERS)}]|[“‘«‹](?!\w)|\s[»›](?!\w))*"
)
_NEXT_LETTER = re.compile(r"\W{0,8}(\w)")
_LAST_WORD = re.compile(r"[\w.]*$")
_ROMAN = re.compile(r"(?=.)m{0,3}(c[md]|d?c{0,4})(x[cl]|l?x{0,4})(i[xv]|v?i{0,4})", re.IGNORECASE)
_OCR_NUMERALS = str.maketrans("ΧΙ", "XI")  # Greek capitals that OCR puts in Roman numerals
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")  # "e.g", "A.U.C"
_LETTER = re.compile(r"[^\W\d_]")
_LONGEST_ASIDE = 160
_LONGEST_WORD = 24
_SMALL_START_LANGUAGES = frozenset({"grc", "la", "cu", "got", "orv"})  # editors begin sentences with small letters
_ORDINAL_LANGUAGES = frozenset({"de", "cs", "sk", "sl", "hr", "sr", "pl", "hu", "da", "no", "fi", "et", "lv", "tr"})


@dataclass(frozen=True)
class SentenceRules:
    language: str  # without subtags
    abbreviations: frozenset[str]  # without their stops; a small one also covers its capitalised form
    small_starts: bool

    @classmethod
    def for_text(cls, language: str, abbreviations: frozenset[str], content: str) -> "SentenceRules":
        language = primary_language(language)
        starts = re.findall(r"\w{5}\.\s+([^\W\d])", content[:200_000])
        small_starts = language in _SMALL_START_LANGUAGES or sum(map(str.islower, starts)) > len(starts) / 3
        return cls(language, abbreviations, small_starts)

    def ends(self, content: str, half_stops: bool = True) -> Iterator[int]:
        """The offsets at which a sentence ends and another follows. With `half_stops`, ; and : end one too."""
        start, full_stops = 0, FULL_STOPS + _GREEK_QUESTION_MARKS * self._is_greek
        for stop in _STOP.finditer(content):
            following = _NEXT_LETTER.match(content, stop.end())
            if (
                following
                and (half_stops or stop["stop"][-1] in full_stops)
                and self._ends_sentence(content, stop, following[1])
                and _says_something(content, start, stop.start())
                and not _in_aside(content, stop.end())
            ):
                start = stop.end()
                yield start

    @property
    def _is_greek(self) -> bool:
        return self.language in ("grc", "el")

    def _ends_sentence(self, content: str, stop: re.Match[str], following: str) -> bool:
        sign, greek = stop["stop"][-1], self._is_greek
        spaced = content[stop.end()].isspace()
        if sign in _UNSPACED_STOPS:
            return True
        if greek and sign in _GREEK_STOPS:
            return spaced or following.isalpha()
        if sign in "\u0387\u00b7":
            return False
        if sign in HALF_STOPS:
            return spaced and not (following.isdigit() and content[stop.start() - 1].isdigit())
        if following.islower() and not self.small_starts:
            return False
        if stop["stop"] != ".":
            return (spaced or following.isupper()) and not (sign in ".…" and following.islower())
        before = _LAST_WORD.search(content[max(0, stop.start() - _LONGEST_WORD) : stop.start()].rstrip())
        word = before[0] if before else ""
        if not spaced:
            run_on = following.isalpha() if greek else following.isupper() and word[-1:].islower()
            if not (run_on and len(word) > 2 and content[stop.end()] == following):
                return False
        quoted = word.isdigit() and content[stop.end() : stop.end() + 2].strip() in tuple("„“«»‘")
        return quoted or stop.end() > stop.end("stop") or not self._is_shortened(word, following)

    def _is_shortened(self, word: str, following: str) -> bool:
        if word in self.abbreviations or word[:1].lower() + word[1:] in self.abbreviations or _DOTTED.fullmatch(word):
            return True
        if word.isdigit():
            return following.isdigit() or following.islower() or (self.language in _ORDINAL_LANGUAGES and len(word) < 3)
        if len(word) == 1 and word.isupper():
            return (word, self.language) != ("I", "en")
        if following.isdigit():
            return 0 < len(word) <= 4
        return following.islower() and word.isupper() and bool(_ROMAN.fullmatch(word))


def _says_something(content: str, start: int, end: int) -> bool:
    """A paragraph's number, such as "XCV.", is no sentence."""
    words = content[start:end].strip(" ([§").translate(_OCR_NUMERALS)
    return bool(_LETTER.search(words)) and not (words.isupper() and _ROMAN.fullmatch(words))


def _in_aside(content: str, at: int) -> bool:
    opening = content.rfind("(", max(0, at - _LONGEST_ASIDE), at)
    return opening >= 0 and content.find(")", opening, opening + _LONGEST_ASIDE) >= at
