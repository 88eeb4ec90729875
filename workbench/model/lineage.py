"""Tells which of two wordings of a passage is the correction of the other, by what each project once read there."""

from collections.abc import Sequence, Set
from hashlib import blake2b

from workbench.model.diffing import common_items
from workbench.model.own_words import OwnWords
from workbench.model.records import Document, Segment
from workbench.model.versions import MatchedStretch, skeleton


def wording_digest(segment: Segment) -> int:
    """Project files hold these, so it must never change. A digest, so that deleted words do not travel with a copy."""
    return _digest(f"{segment.id} {_wording(segment)}")


def join_digest(segment: Segment) -> int:
    """Stands among the former wordings of a segment that has taken in another. It must never change either."""
    return _digest(f"{segment.id} joined")


def _digest(state: str) -> int:
    return int.from_bytes(blake2b(state.encode(), digest_size=8).digest(), signed=True)


class Lineage:
    """For stretches that map their version of a text to ours. Each comes with the digests of its former wordings."""

    def __init__(self, theirs: Document, their_former: Set[int], ours: Document, our_former: Set[int]) -> None:
        self._their_former, self._our_former = their_former, our_former
        self._both_gave_up = not their_former.isdisjoint(our_former)
        self.their_words, self.our_words = OwnWords(theirs), OwnWords(ours)

    def we_corrected(self, stretch: MatchedStretch) -> bool:
        return self._correctors(stretch) == (False, True)

    def they_corrected(self, stretch: MatchedStretch) -> bool:
        return self._correctors(stretch) == (True, False)

    def _correctors(self, stretch: MatchedStretch) -> tuple[bool, bool]:
        """Whether their state follows from ours, and ours from theirs. Neither does if it lacks the other's words."""
        theirs, ours = self.their_words.within(stretch.old), self.our_words.within(stretch.new)
        if list(map(_wording, stretch.old)) == list(map(_wording, stretch.new)):
            return theirs >= ours, ours >= theirs
        they = _once_read(self._their_former, stretch.new, stretch.old)
        we = _once_read(self._our_former, stretch.old, stretch.new)
        if self._both_gave_up and (
            _grew_by_joining(self._their_former, stretch.old, stretch.new)
            or _grew_by_joining(self._our_former, stretch.new, stretch.old)
        ):
            return False, False  # the other may have deleted the sentence that was joined on
        return they and not we and theirs >= ours, we and not they and ours >= theirs


def _wording(segment: Segment) -> str:
    return f"{segment.role} {segment.starts_paragraph:d} {segment.content}"


def _once_read(former: Set[int], earlier: Sequence[Segment], now: Sequence[Segment]) -> bool:
    changed = set(map(wording_digest, earlier)) - set(map(wording_digest, now))
    return bool(changed) and changed <= former


def _grew_by_joining(former: Set[int], now: Sequence[Segment], earlier: Sequence[Segment]) -> bool:
    """Whether it was joined with another, and has gained words at its start or its end."""
    if former.isdisjoint(map(join_digest, now)):
        return False
    longer, shorter = (skeleton(" ".join(segment.content for segment in text)) for text in (now, earlier))
    pairs = common_items(longer, shorter)
    return bool(pairs) and (pairs[0][0] > pairs[0][1] or len(longer) - pairs[-1][0] > len(shorter) - pairs[-1][1])
