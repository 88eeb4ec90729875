"""Finds which verses of two Bibles answer to each other."""

from collections.abc import Sequence

from workbench.engines import verses
from workbench.engines.sentences.beads import Bead
from workbench.formats.versification import english_and_original
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Segment, Text


def pair_verses(
    original: Text, ours: Sequence[Segment], translation: Text, theirs: Sequence[Segment], progress: Progress = SILENT
) -> list[Bead]:
    """Every segment stands in exactly one bead. The beads are in the original's order."""
    declared = (original.versification, translation.versification)
    return verses.pair_verses(ours, theirs, declared, english_and_original, progress)
