"""Where clauses end: at the marks where a scribe drew breath."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import regex

from workbench.model.sentences import CLOSERS, FULL_STOPS, HALF_STOPS
from workbench.model.words import WORD

FEWEST_WORDS = 3
MOST_WORDS = 24  # a longer stretch without a mark is cut into pieces of about half this
_ENOUGH_CHARACTERS, _MOST_CHARACTERS = 48, 240  # the same bounds for writing without spaces

BREATH_MARKS = FULL_STOPS + HALF_STOPS + ",،，、፣፤჻⁖⁘⁙⁚⁛⁜⁝⁞∴∵∶∷∻⸪⸫⸬⸭⸱⸳⹁⹎꙳•∙⋅"
# The first branch passes over the dots that set off a Slavonic numeral, as in “въ ·г҃· день”.
_BREATH = regex.compile(
    rf"(?<!\S)[.·]҂?[\p{{L}}\p{{M}}]{{2,5}}(?<=҃\p{{L}}{{0,2}})[.·]"
    rf"|(?P<mark>(?:(?<!\d)|(?!.\d))[{BREATH_MARKS}](?:\s?[{BREATH_MARKS}]|[{regex.escape(CLOSERS)}~])*)"
)
_SPACED_WORD = regex.compile(r"(?<=\s)[^\s\p{L}\p{N}]*[\p{L}\p{N}\p{Co}]")
_GRAPHEME = regex.compile(r"\X")


def split_clauses(text: str) -> list[str]:
    """The clauses of a text, each with its white space collapsed."""
    content = " ".join(text.split())
    pieces = (content[start:end].strip() for start, end in pairwise([0, *clause_ends(content), len(content)]))
    return [piece for piece in pieces if piece]


def clause_ends(content: str, line_starts: Sequence[int] = ()) -> list[int]:
    """The offsets at which a clause ends and another follows. A short piece joins the next, or else the last."""
    edges = [0]
    for breath in _BREATH.finditer(content):
        if breath["mark"] and _is_long_enough(content[edges[-1] : breath.end()]):
            edges.append(breath.end())
    if len(edges) > 1 and not _is_long_enough(content[edges[-1] :]):
        edges.pop()
    clauses = pairwise([*edges, len(content)])
    return [at for start, end in clauses for at in (*_even_cuts(content, start, end, line_starts), end)][:-1]


def _is_long_enough(piece: str) -> bool:
    words = WORD.findall(piece)
    return len(words) >= FEWEST_WORDS or sum(map(len, words)) >= _ENOUGH_CHARACTERS


def _even_cuts(content: str, start: int, end: int, line_starts: Sequence[int]) -> list[int]:
    if end - start <= 2 * MOST_WORDS:
        return []
    words = [start, *(word.start() for word in _SPACED_WORD.finditer(content, start + 2, end))]
    edges = [start, *_at_line_ends([start, *_spread(words, MOST_WORDS), end], line_starts), end]
    cuts = []
    for first, last in pairwise(edges):
        cuts.append(first)
        if last - first > _MOST_CHARACTERS and content.count(" ", first, last) * _ENOUGH_CHARACTERS < last - first:
            cuts += _spread([one.start() for one in _GRAPHEME.finditer(content, first, last)], _MOST_CHARACTERS)
    return cuts[1:]


def _at_line_ends(edges: list[int], line_starts: Sequence[int]) -> list[int]:
    """Each inner edge moves to the nearest end of a verse line, if one lies less than halfway to the next edge."""
    moved = []
    for before, at, after in zip(edges, edges[1:], edges[2:], strict=False):
        near = line_starts[bisect_left(line_starts, (before + at) / 2) : bisect_left(line_starts, (at + after) / 2)]
        moved.append(min(near, key=lambda start: abs(start - at), default=at))
    return moved


def _spread(places: list[int], most: int) -> list[int]:
    pieces = ceil(2 * len(places) / most) if len(places) > most else 1
    return [places[len(places) * piece // pieces] for piece in range(1, pieces)]
