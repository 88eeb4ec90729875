"""Spellings that stand for one another without folding to one form: о for a jer, a vowel letter, a contraction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_LONGEST_WORD = 80


class Alternation(NamedTuple):
    one: str
    other: str
    after_letter: bool
    before_letter: bool
    at_end: bool


class Alternations:
    def __init__(self, rules: Iterable[Alternation], silent: str) -> None:
        self._by_initial: dict[str, list[Alternation]] = defaultdict(list)
        for rule in (*rules, *(Alternation(letter, "", False, False, False) for letter in silent)):
            self._by_initial[rule.one[:1]].append(rule)
            self._by_initial[rule.other[:1]].append(rule._replace(one=rule.other, other=rule.one))
        self._silent = silent

    def lead(self, one: str, other: str, *, is_contracted: bool = False) -> bool:
        """From one word to the other. A contraction may also lack any letters between its first and its last."""
        if max(len(one), len(other)) > _LONGEST_WORD:
            return False
        reached, waiting = {(0, 0)}, [(0, 0)]
        while waiting:
            i, j = waiting.pop()
            steps = set(self._steps(one, other, i, j))
            if is_contracted and 0 < i < len(one) and 0 < j < len(other) - 1:
                steps.add((i, j + 1))
            waiting += steps - reached
            reached |= steps
        return (len(one), len(other)) in reached

    def _steps(self, one: str, other: str, i: int, j: int) -> Iterator[tuple[int, int]]:
        if one[i : i + 1] == other[j : j + 1] != "":
            yield i + 1, j + 1
        for initial in {one[i : i + 1], ""}:
            for rule in self._by_initial.get(initial, ()):
                if one.startswith(rule.one, i) and other.startswith(rule.other, j):
                    ends = i + len(rule.one), j + len(rule.other)
                    rests = one[ends[0] :], other[ends[1] :]
                    if not (
                        (rule.after_letter and not (i and j))
                        or (rule.before_letter and not all(rest.strip(self._silent) for rest in rests))
                        or (rule.at_end and any(rests))
                    ):
                        yield ends
