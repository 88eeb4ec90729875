"""What a sentence aligner takes and gives. Sentences are numbered from 0 in each text."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from workbench.model.records import Role


class Bead(NamedTuple):
    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float | None = None
    translation: int = 0  # which of the target's; each has beads for the whole source
    role: Role = Role.MAIN  # what a target sentence with no partner is taken for


class Verdict(Enum):
    SOUND = auto()
    THIN = auto()  # the beads rest on little more than the sentences' lengths
    UNRELATED = auto()


class Alignment(NamedTuple):
    beads: Sequence[Bead]
    verdict: Verdict = Verdict.SOUND
