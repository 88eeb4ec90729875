"""The citation at each point of a TEI text, from its divisions, milestones and line numbers."""

import re
from dataclasses import dataclass, field

from workbench.model.flow import line_citation

# A milestone is cited only below the divisions around it: chapter milestones across section divs are a second scheme.
_RANKS = {"book": 1, "act": 1, "poem": 2, "letter": 2, "chapter": 3, "scene": 3, "section": 4, "verse": 5}
_RANKS |= {"subsection": 5, "line": 6}


@dataclass
class Citer:
    divisions: list[tuple[str, str]] = field(default_factory=list)  # unit and number, outermost first
    milestones: list[tuple[str, str]] = field(default_factory=list)
    line: str = ""
    page: str = ""
    column: str = ""
    page_line: str = ""
    lettered: str = ""  # the last section with a letter, such as "49e"
    overhang: str = ""  # a neighbouring page's section, cited instead of the innermost division

    def enter(self, unit: str, number: str, opens_early: bool = False) -> None:
        """Stephanus pages turn in mid-speech, so a division may open before its section "a", or after it."""
        self.divisions.append((unit, number))
        self.milestones, self.line = [], ""
        runs_on = _next_page(self.lettered[:-1]) == number if opens_early else self.lettered == f"{number}a"
        self.overhang = self.lettered if runs_on else ""

    def leave(self) -> None:
        self.divisions.pop()
        self.milestones, self.line, self.overhang = [], "", ""

    def pass_milestone(self, unit: str, number: str) -> None:
        rank = _RANKS.get(unit)
        if rank is None:
            return
        following = _next_page(self.divisions[-1][1]) if self.lettered and self.divisions else ""
        if following and number == f"{following}a":
            self.milestones, self.lettered, self.overhang = [], number, number
            return
        refines = bool(self.divisions) and _spells_out(self.divisions[-1], (unit, number))
        if refines:
            self.lettered, self.overhang = number if number[-1].isalpha() else "", ""
        if refines or all(_RANKS.get(outer, 0) < rank for outer, _ in self.divisions):
            self.milestones = [*(one for one in self.milestones if _RANKS[one[0]] < rank), (unit, number)]

    def pass_line(self, number: str, continued: bool) -> str:
        """Editions number every fifth line, so the others are counted. A card is named for a line of the original."""
        if number:
            self.line = number
        elif not continued and not (self.divisions and self.divisions[-1][0] == "card"):
            digits = "".join(filter(str.isdecimal, self.line.rpartition(".")[2]))[:9]
            self.line = self.line[: self.line.rfind(".") + 1] + str(int(digits or 0) + 1)
        return self.line

    def pass_page_line(self, number: str) -> None:
        """A line without a number is counted. Transkribus writes line 1 as "N001"."""
        counted = str(int(self.page_line[:9]) + 1) if self.page_line.isdecimal() else "1"
        self.page_line = re.sub(r"^N0*(?=\d+$)", "", number) or counted

    def citation(self) -> str:
        levels: list[tuple[str, str]] = []
        divisions = [*self.divisions[:-1], ("section", self.overhang)] if self.overhang else self.divisions
        for level in (*divisions, *self.milestones, *([("line", self.line)] if self.line else [])):
            if levels and _spells_out(levels[-1], level):
                levels.pop()
            levels.append(level)
        if levels:
            return ".".join(number for _, number in levels)
        return line_citation(self.page, self.column, self.page_line) if self.page_line else ""


def _spells_out(outer: tuple[str, str], inner: tuple[str, str]) -> bool:
    """Whether the inner number repeats the outer, as "43a" does "43" and "2.14" does "2"."""
    rest = inner[1].removeprefix(outer[1])
    if rest in ("", inner[1]) or rest[0].isdigit():
        return False
    return outer[0] == inner[0] or rest[-1].isdigit()


def _next_page(number: str) -> str:
    return str(int(number[:9]) + 1) if number.isdecimal() else ""
