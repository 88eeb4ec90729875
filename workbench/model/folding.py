"""The form in which text is matched: no case, accents or ligatures. The text itself is never changed."""

import re
import unicodedata
from collections.abc import Iterator

_VARIANTS = str.maketrans({"æ": "ae", "œ": "oe", "ς": "σ", "ϲ": "σ", "’": "'", "ʼ": "'", "᾽": "'", "᾿": "'"})


_SUPERSCRIPT = re.compile(r"COMBINING (CYRILLIC|GLAGOLITIC|LATIN) (?:SMALL )?LETTER (.*)")


def _on_the_line(character: str) -> str:
    """A letter that a scribe wrote above the line is a letter, not an accent."""
    if not (match := _SUPERSCRIPT.fullmatch(unicodedata.name(character, ""))):
        return character
    try:
        return "".join(unicodedata.lookup(f"{match[1]} SMALL LETTER {name}") for name in match[2].split("-"))
    except KeyError:  # a few have no form on the line
        return character


class _FoldedCharacters(dict[int, str]):
    def __missing__(self, code: int) -> str:
        # Decomposing comes before casefold, which would turn an iota subscript into a letter.
        parts = unicodedata.normalize("NFKD", _on_the_line(chr(code)).translate(_VARIANTS))
        bare = "".join(part for part in parts if not unicodedata.combining(part) and unicodedata.category(part) != "Cf")
        folded = self[code] = bare.casefold().translate(_VARIANTS)
        return folded


_CHARACTERS = _FoldedCharacters()


def fold(content: str) -> str:
    return content.translate(_CHARACTERS)


def find_folded(content: str, query: str) -> Iterator[tuple[int, int]]:
    """The ranges of `content` that fold to the same as `query`, with their trailing accents."""
    folded, wanted = fold(content), fold(query)
    at = folded.find(wanted) if wanted else -1
    if at < 0:
        return
    origins = [offset for offset, character in enumerate(content) for _ in _CHARACTERS[ord(character)]]
    origins.append(len(content))
    while at >= 0:
        end = at + len(wanted)
        yield origins[at], max(origins[end], origins[end - 1] + 1)
        at = folded.find(wanted, end)
