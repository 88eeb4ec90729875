"""What a sentence aligner takes and gives. Sentences are numbered from 0 in each text."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple


class Bead(NamedTuple):
    source: tuple[int, ...]
    target: tuple[int, ...]
    confidence: float | None = None


class Verdict(Enum):
    SOUND = auto()
    THIN = auto()  # the beads rest on little more than the sentences' lengths
    UNRELATED = auto()


class Alignment(NamedTuple):
    beads: Sequence[Bead]
    verdict: Verdict = Verdict.SOUND
