"""What counts as a word."""

from collections.abc import Iterator

import regex


class _WordPattern:
    """Keeps the GIL. By default `regex` drops it and snatches it back at each match, which starves the window."""

    def __init__(self, pattern: str) -> None:
        self.pattern, self._compiled = pattern, regex.compile(pattern, regex.VERSION1)

    def findall(self, content: str) -> list[str]:
        return self._compiled.findall(content, concurrent=False)

    def finditer(self, content: str, start: int = 0, end: int | None = None) -> Iterator[regex.Match[str]]:
        return self._compiled.finditer(content, start, end, concurrent=False)

    def search(self, content: str, start: int = 0, end: int | None = None) -> regex.Match[str] | None:
        return self._compiled.search(content, start, end, concurrent=False)


# Marks belong to their word: `\w+` would cut one at a titlo or a Hebrew point. Han is written without spaces.
WORD = _WordPattern(r"\p{Han}|[[\p{L}\p{M}\p{N}\p{Co}]--\p{Han}]+")
UNSPACED = _WordPattern(r"\S+")  # a word of a text that was tokenized beforehand
