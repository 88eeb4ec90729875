"""Finds which verses of two Bibles answer to each other."""

from collections.abc import Iterable, Sequence

from workbench.engines import verses
from workbench.engines.sentences.beads import Bead
from workbench.formats.versification import english_and_original
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Level, Link, Segment, Status, Text


def pair_verses(
    original: Text,
    ours: Sequence[Segment],
    translation: Text,
    theirs: Sequence[Segment],
    progress: Progress = SILENT,
    *,
    earlier: Iterable[Link] = (),
) -> list[Bead]:
    """Every segment stands in exactly one bead. The beads are in the original's order.

    Among the `earlier` links, the rows that a person has made or confirmed stay.
    """
    declared = (original.versification, translation.versification)
    beads = verses.pair_verses(ours, theirs, declared, english_and_original, progress)
    places = [{segment.id: at for at, segment in enumerate(segments)} for segments in (ours, theirs)]
    decided = []
    for row in earlier:
        if row.level is Level.SEGMENT and row.decided and row.status is not Status.REJECTED:
            source, target = (
                tuple(place[span.segment] for span in side if span.segment in place)
                for side, place in zip(row.sides, places, strict=True)
            )
            decided.append(Bead(source, target, row.confidence))
    return verses.with_decisions(beads, decided, (ours, theirs))
