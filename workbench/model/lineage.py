"""Tells which of two wordings of a passage is the correction of the other, by what each project once read there."""

from collections.abc import Sequence, Set
from hashlib import blake2b

from workbench.model.records import Document, Segment
from workbench.model.tokens import OWN_WORD
from workbench.model.versions import Stretch


def wording_digest(segment: Segment) -> int:
    """Project files hold these, so it must never change. A digest, so that deleted words do not travel with a copy."""
    state = f"{segment.id} {segment.role} {segment.starts_paragraph:d} {segment.content}"
    return int.from_bytes(blake2b(state.encode(), digest_size=8).digest(), signed=True)


class Lineage:
    """For stretches that map their version of a text to ours. Each comes with the digests of its former wordings."""

    def __init__(self, theirs: Document, their_former: Set[int], ours: Document, our_former: Set[int]) -> None:
        self._their_former, self._our_former = their_former, our_former
        # Dividing words by hand leaves no trace in the wordings.
        self._divided = {a.segment for each in (theirs, ours) for a in each.annotations if a.kind == OWN_WORD}

    def we_corrected(self, stretch: Stretch) -> bool:
        return self._correctors(stretch) == (False, True)

    def they_corrected(self, stretch: Stretch) -> bool:
        return self._correctors(stretch) == (True, False)

    def _correctors(self, stretch: Stretch) -> tuple[bool, bool]:
        if not self._divided.isdisjoint(segment.id for segment in (*stretch.old, *stretch.new)):
            return False, False
        return _once_read(self._their_former, stretch.new, stretch.old), _once_read(
            self._our_former, stretch.old, stretch.new
        )


def _once_read(former: Set[int], earlier: Sequence[Segment], now: Sequence[Segment]) -> bool:
    changed = set(map(wording_digest, earlier)) - set(map(wording_digest, now))
    return bool(changed) and changed <= former
