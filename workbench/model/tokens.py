"""The units that word links join: an original's tokens and a translation's words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from workbench.model.records import Annotation
from workbench.model.words import UNSPACED, WORD

TOKEN = "token"  # an annotation with any of the attributes strong, lemma, morph and pos
OWN_WORD = "word"  # an annotation by which a person has set a word's bounds

# Labels of word links with one side empty.
SUPPLIED, UNTRANSLATED = "supplied", "untranslated"

_NO_TAGS: Mapping[str, str] = {}


class Token(NamedTuple):
    start: int
    end: int
    tags: Mapping[str, str] = _NO_TAGS

    @property
    def numbers(self) -> list[str]:
        """Strong's numbers, such as G3056."""
        return self.tags.get("strong", "").split()


Splitter = Callable[[str, Iterable[Annotation], bool], list[Token]]


def by_segment(annotations: Iterable[Annotation]) -> dict[int, list[Annotation]]:
    grouped: dict[int, list[Annotation]] = {}
    for annotation in annotations:
        grouped.setdefault(annotation.segment, []).append(annotation)
    return grouped


def tokens_of(content: str, annotations: Iterable[Annotation], tokenized: bool = False) -> list[Token]:
    """As the text is tagged, which may be by phrase, and elsewhere word by word."""
    marked = [
        Token(a.start, a.end, a.attributes) for a in annotations if a.kind in (TOKEN, OWN_WORD) and a.end > a.start
    ]
    return _filled(content, marked, tokenized)


def words_of(content: str, annotations: Iterable[Annotation], tokenized: bool = False) -> list[Token]:
    """Word by word, whatever tags the text came with."""
    return _filled(
        content, [Token(a.start, a.end) for a in annotations if a.kind == OWN_WORD and a.end > a.start], tokenized
    )


def _filled(content: str, marked: Sequence[Token], tokenized: bool) -> list[Token]:
    pattern = UNSPACED if tokenized else WORD
    tokens, done = [], 0
    for token in (*sorted(marked, key=lambda token: token.start), None):
        start = token.start if token else len(content)
        if start < done:
            continue
        if start > done and content[done:start] != " ":
            tokens += [Token(*match.span()) for match in pattern.finditer(content, done, start)]
        if token:
            tokens.append(token)
            done = token.end
    return tokens
