"""The short name by which a text is cited."""

import re

_LONGEST = 12
_NAME_WORD = re.compile(r"[^\W\d_][^\s_.,;:()-]*")
_ARTICLES = frozenset({"the", "a", "an", "de", "le", "la", "les", "der", "die", "das", "il", "el", "on"})


def is_siglum(name: str) -> bool:
    """It begins with a letter, so that no spreadsheet reads a citation as a number."""
    return len(name) <= _LONGEST and name[:1].isalpha()


def siglum_for(name: str) -> str:
    if is_siglum(name):
        return name
    words: list[str] = [word for word in _NAME_WORD.findall(name) if word.lower() not in _ARTICLES]
    if not words:
        return "Text"
    return words[0] if len(words[0]) <= _LONGEST else words[0][:4] + "."
