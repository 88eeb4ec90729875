"""For texts that are already parallel line by line."""

from collections.abc import Sequence
from itertools import zip_longest

from workbench.engines.sentences.beads import Alignment, Bead


def pair_in_order(rows: int, columns: int, fixed: Sequence[Bead]) -> Alignment:
    """The first free sentence with the first, the second with the second, and so on."""
    ours = sorted(set(range(rows)).difference(*(bead.source for bead in fixed)))
    theirs = sorted(set(range(columns)).difference(*(bead.target for bead in fixed)))
    return Alignment([Bead(i, j) for i, j in zip_longest(zip(ours), zip(theirs), fillvalue=())])
