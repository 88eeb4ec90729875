"""The citation at each point of a TEI text, from its divisions, milestones and line numbers."""

from dataclasses import dataclass, field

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

    def enter(self, unit: str, number: str) -> None:
        self.divisions.append((unit, number))
        self.milestones, self.line = [], ""

    def leave(self) -> None:
        self.divisions.pop()
        self.milestones, self.line = [], ""

    def pass_milestone(self, unit: str, number: str) -> None:
        rank = _RANKS.get(unit)
        if rank is None:
            return
        refines = bool(self.divisions) and _spells_out(self.divisions[-1], (unit, number))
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

    def citation(self) -> str:
        levels: list[tuple[str, str]] = []
        for level in (*self.divisions, *self.milestones, *([("line", self.line)] if self.line else [])):
            if levels and _spells_out(levels[-1], level):
                levels.pop()
            levels.append(level)
        if levels:
            return ".".join(number for _, number in levels)
        return ".".join(filter(None, (self.page, self.column + self.page_line))) if self.page_line else ""


def _spells_out(outer: tuple[str, str], inner: tuple[str, str]) -> bool:
    """Whether the inner number repeats the outer, as "43a" does "43" and "2.14" does "2"."""
    rest = inner[1].removeprefix(outer[1])
    if rest in ("", inner[1]) or rest[0].isdigit():
        return False
    return outer[0] == inner[0] or rest[-1].isdigit()
