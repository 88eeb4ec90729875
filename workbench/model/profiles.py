"""Folding profiles: which spellings count as the same. The files in `resources/profiles/` explain their own rules."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from workbench.model.alternations import Alternation, Alternations
from workbench.model.errors import HexaplaError
from workbench.model.folding import fold

_SECTIONS = ("letters", "sequences", "abbreviations", "silent", "alternations", "contractions")
_OF_CHARACTERS = ("letters", "silent", "contractions")
_WORD_END, _MORE_LETTERS = "$", "-"
_Rules = Sequence[tuple[str, str]]  # each a form, and what it counts as
_MARK_BEARER = "◌"
_MOST_RULES = 5000
_LONGEST_FORM = 60


class Traced(NamedTuple):
    """Each folded character comes from the original's characters from its start up to its end."""

    folded: str
    starts: list[int]
    ends: list[int]


class _Letters(dict[int, str]):
    def __init__(self, rules: Mapping[str, str]) -> None:
        self._rules = rules

    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isspace():
            folded = character
        elif character.lower() in self._rules:
            folded = self._rules[character.lower()]
        else:
            kept = (part for part in fold(character) if part.isalnum() or unicodedata.category(part) in ("Co", "Mc"))
            folded = "".join(self._rules.get(part, part) for part in kept)
        self[code] = folded
        return folded


class Profile:
    def __init__(self, name: str, source: str, rules: Mapping[str, _Rules]) -> None:
        self.name, self.source = name, source
        self._letters = _Letters(dict(rules["letters"]))
        self._silent = dict.fromkeys(ord(letter) for letter, _ in rules["silent"])
        self._sequences, self._abbreviations = (
            _Rewriting({self._spelled(form): self._spelled(same) for form, same in rules[section]}, start)
            for section, start in (("sequences", ""), ("abbreviations", r"(?<!\S)"))
        )
        self._contraction_signs = {sign for sign, _ in rules["contractions"]}
        self._alternations = Alternations(
            [self._alternation(*rule) for rule in rules["alternations"]], "".join(map(chr, self._silent))
        )

    def fold(self, text: str) -> str:
        """White space stays as it is, so the folded words stand where the original ones do."""
        folded = self._sequences.apply(self._abbreviations.apply(text.translate(self._letters)))
        for code in self._silent:
            folded = folded.replace(chr(code), "")
        return folded

    def letters(self, text: str) -> str:
        """Folded, and without the spaces, on which witnesses do not agree."""
        return "".join(self.fold(text).split())

    def alternate(self, one: str, other: str) -> bool:
        """Whether two words that fold differently are still two spellings of one."""
        ours, theirs = self._forms(one), self._forms(other)
        if any(self._alternations.lead(a, b) for a in ours for b in theirs):
            return True
        return any(
            self._alternations.lead(short[0], full[-1], is_contracted=True)
            for written, short, full in ((one, ours, theirs), (other, theirs, ours))
            if self._contraction_signs.intersection(unicodedata.normalize("NFD", written))
        )

    def trace(self, text: str) -> Traced:
        starts = [offset for offset, character in enumerate(text) for _ in self._letters[ord(character)]]
        traced = Traced(text.translate(self._letters), starts, [start + 1 for start in starts])
        folded, starts, ends = self._sequences.trace(self._abbreviations.trace(traced))
        heard = [place for place, letter in enumerate(folded) if ord(letter) not in self._silent]
        return Traced(folded.translate(self._silent), [starts[i] for i in heard], [ends[i] for i in heard])

    def _forms(self, written: str) -> list[str]:
        """With its silent letters: as it stands and, if that differs, with its abbreviations written out."""
        letters = written.translate(self._letters)
        forms = dict.fromkeys((letters, self._abbreviations.apply(letters)))
        return ["".join(self._sequences.apply(form).split()) for form in forms]

    def _alternation(self, form: str, same: str) -> Alternation:
        one, other = (self._sequences.apply(each.translate(self._letters)) for each in (form, same))
        return Alternation(one, other, form[0] == _MORE_LETTERS, form[-1] == _MORE_LETTERS, form[-1] == _WORD_END)

    def _spelled(self, form: str) -> str:
        return form.translate(self._letters) + _WORD_END * form.endswith(_WORD_END)


class _Rewriting:
    """Replaces the longest form that matches at each place."""

    def __init__(self, rules: Mapping[str, str], start: str) -> None:
        self._anywhere = {form: same for form, same in rules.items() if form and not form.endswith(_WORD_END)}
        self._at_end = {form.rstrip(_WORD_END): same for form, same in rules.items() if form.endswith(_WORD_END)}
        forms = sorted(filter(None, self._anywhere | self._at_end), key=len, reverse=True)
        choices = (re.escape(form) + ("" if form in self._anywhere else r"(?!\S)") for form in forms)
        self._pattern = re.compile(f"{start}(?:{'|'.join(choices)})") if forms else None

    def apply(self, text: str) -> str:
        return self._pattern.sub(self._same, text) if self._pattern else text

    def _same(self, match: re.Match[str]) -> str:
        form = match[0]
        if form in self._at_end and not match.string[match.end() : match.end() + 1].strip():
            return self._at_end[form]
        return self._anywhere[form]

    def trace(self, traced: Traced) -> Traced:
        folded, starts, ends = traced
        for match in reversed(list(self._pattern.finditer(folded))) if self._pattern else ():
            (first, last), same = match.span(), self._same(match)
            if len(same) != last - first:  # else letter stands for letter
                starts[first:last], ends[first:last] = [starts[first]] * len(same), [ends[last - 1]] * len(same)
        return Traced(self.apply(folded), starts, ends)


def parse_profile(name: str, source: str) -> Profile:
    rules: dict[str, list[tuple[str, str]]] = {section: [] for section in _SECTIONS}
    section = ""
    for number, whole_line in enumerate(unicodedata.normalize("NFC", source).splitlines(), 1):
        line = whole_line.partition("#")[0].strip().lower()
        try:
            if line.startswith("["):
                section = _section(line)
            elif line and not section:
                raise ValueError("a rule must stand under a heading such as [letters].")
            elif line:
                rules[section] += _rule(section, line)
        except ValueError as fault:
            raise HexaplaError(f"Line {number}: {fault}") from None
    if sum(map(len, rules.values())) > _MOST_RULES:
        raise HexaplaError(f"A profile can have at most {_MOST_RULES:,} forms.")
    return Profile(name, source, rules)


def _section(line: str) -> str:
    if line.strip("[] ") not in _SECTIONS:
        raise ValueError(f"the headings are {', '.join(f'[{section}]' for section in _SECTIONS)}.")
    return line.strip("[] ")


def _rule(section: str, line: str) -> _Rules:
    same, equals, listed = ("", "=", line) if section in ("silent", "contractions") else line.partition("=")
    forms = listed.replace(_MARK_BEARER, "").split()
    if not (equals and forms) or len(same.split()) > 1:
        raise ValueError("write one form, then =, then the forms that count as it.")
    longest = 1 if section in _OF_CHARACTERS else _LONGEST_FORM
    for form in forms:
        if len(form) > longest:
            raise ValueError(f"“{form}” is too long for [{section}]." + " Put it under [sequences]." * (longest == 1))
    return [(form, same.strip()) for form in forms]
