"""Carries offsets from one wording of a sentence to the next."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

import regex
from rapidfuzz.distance import Indel, Levenshtein

from workbench.model.words import WORD

_TOKEN = regex.compile(f"{WORD.pattern}|.", regex.VERSION1 | regex.DOTALL)


class Place(NamedTuple):
    part: int
    start: int
    end: int


class _Block(NamedTuple):
    old_start: int
    old_end: int
    new_start: int
    new_end: int

    def carry(self, offset: int) -> int:
        return min(self.new_start + offset - self.old_start, self.new_end)


class Revision:
    """A sentence rewritten as one or more parts.

    Words are compared first, so that the "c" of "cat" is not found in a new "cow" before it; then the characters of
    the words that changed. What is typed onto a word belongs to it.
    """

    def __init__(self, old: str, parts: Sequence[str]) -> None:
        self._old, self._parts, self._new = old, parts, " ".join(parts)
        self._part_starts = [0, *accumulate(len(part) + 1 for part in parts[:-1])]
        self._blocks: list[_Block] = []
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        for block, is_same in _word_blocks(old, self._new):
            if block.old_start < block.old_end:
                self._starts[block.old_start], self._ends[block.old_end] = block.new_start, block.new_end
                self._blocks += [block] if is_same else _character_blocks(old, self._new, block)

    def point(self, offset: int) -> Place:
        """A point stays with the text before it."""
        moved = self._end(offset)
        part = bisect_right(self._part_starts, moved) - 1
        return Place(part, moved - self._part_starts[part], moved - self._part_starts[part])

    def stretch(self, start: int, end: int) -> list[Place]:
        """One place in each part that it reaches; none if its text is gone."""
        start, end = self._start(start), self._end(end)
        places = (
            Place(index, max(start - first, 0), min(end - first, len(part)))
            for index, (first, part) in enumerate(zip(self._part_starts, self._parts, strict=True))
        )
        return [place for place in places if place.start < place.end]

    def alters(self, start: int, end: int) -> bool:
        return self._old[start:end] != self._new[self._start(start) : self._end(end)]

    def _start(self, offset: int) -> int:
        if offset >= len(self._old):
            return len(self._new)
        block = self._blocks[bisect_right(self._blocks, offset, key=lambda block: block.old_start) - 1]
        return self._starts.get(offset, block.carry(offset))

    def _end(self, offset: int) -> int:
        offset = min(offset, len(self._old))
        if not offset:
            return 0
        block = self._blocks[bisect_left(self._blocks, offset, key=lambda block: block.old_end)]
        return self._ends.get(offset, block.carry(offset))


def _word_blocks(old: str, new: str) -> Iterator[tuple[_Block, bool]]:
    old_tokens, new_tokens = _TOKEN.findall(old), _TOKEN.findall(new)
    old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (old_tokens, new_tokens))
    for is_same, group in groupby(Indel.opcodes(old_tokens, new_tokens), key=lambda opcode: opcode.tag == "equal"):
        opcodes = list(group)
        first, last = opcodes[0], opcodes[-1]
        edges = old_at[first.src_start], old_at[last.src_end], new_at[first.dest_start], new_at[last.dest_end]
        yield _Block(*edges), is_same


def _character_blocks(old: str, new: str, block: _Block) -> list[_Block]:
    old_at, new_at = block.old_start, block.new_start
    return [
        _Block(old_at + opcode.src_start, old_at + opcode.src_end, new_at + opcode.dest_start, new_at + opcode.dest_end)
        for opcode in Levenshtein.opcodes(old[old_at : block.old_end], new[new_at : block.new_end])
        if opcode.tag != "insert"
    ]
