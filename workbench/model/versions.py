"""Finds the segments and words of one version of a text in another, however each is divided."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise

import regex

from workbench.model.diffing import common_items, longest_chain, unique_pairs
from workbench.model.offsets import Revision
from workbench.model.records import NOTE_ROLES, Role, Segment, Side, Span
from workbench.model.words import WORD

_MARKS = regex.compile(r"\p{M}+")
_LETTER_APOSTROPHE = "\N{MODIFIER LETTER APOSTROPHE}"
_SHORTEST_MOVED = 20  # characters; a shorter segment may well recur by chance
# Shared words tie two segments if this many follow each other, or if they are this share of the shorter one.
_TELLING_RUN, _TELLING_SHARE = 3, 0.5


def wording(content: str) -> list[str]:
    """Words are the same whatever their capitals, punctuation and Unicode form."""
    return WORD.findall(unicodedata.normalize("NFC", content.casefold().replace(_LETTER_APOSTROPHE, "'")))


def skeleton(content: str) -> list[str]:
    """The words without their accents and points, which editions change wholesale."""
    return wording(_MARKS.sub("", unicodedata.normalize("NFD", content)))


@dataclass(frozen=True)
class MatchedStretch:
    """The fewest segments of each version that hold the same piece of text. One side may be empty."""

    old: Sequence[Segment]
    new: Sequence[Segment]
    is_moved: bool = False

    @cached_property
    def is_same(self) -> bool:
        return [segment.content for segment in self.old] == [segment.content for segment in self.new]

    def places(self, span: Span) -> list[Span]:
        if not self.new:
            return []
        if span.end is None and len(self.old) == 1:
            return [Span(segment.id) for segment in self.new]
        start, length = self._extents[span.segment]
        end = start + (length if span.end is None else span.end)
        start += span.start
        found = self._revision.stretch(start, end) if start < end else [self._revision.point(start)]
        return [Span(self.new[part].id, start, end) for part, start, end in found]

    @cached_property
    def _extents(self) -> dict[int, tuple[int, int]]:
        starts = accumulate((len(segment.content) + 1 for segment in self.old), initial=0)
        return {segment.id: (start, len(segment.content)) for segment, start in zip(self.old, starts, strict=False)}

    @cached_property
    def _revision(self) -> Revision:
        return Revision(" ".join(segment.content for segment in self.old), [segment.content for segment in self.new])


class VersionMap:
    """Carries spans from the old version to the new. Every segment of either stands in one stretch."""

    def __init__(self, old: Sequence[Segment], new: Sequence[Segment]) -> None:
        self.old, self.new = {s.id: s for s in old}, {s.id: s for s in new}
        self.position = {segment.id: number for number, segment in enumerate(new)}
        self._in_order = new
        self.is_identity = len(old) == len(new) and all(
            (a.id, a.content, a.role) == (b.id, b.content, b.role) for a, b in zip(old, new, strict=True)
        )
        changes = () if self.is_identity else self.stretches
        self.added = {segment.id for stretch in changes if not stretch.old for segment in stretch.new}

    @cached_property
    def stretches(self) -> list[MatchedStretch]:
        versions = self.old.values(), self.new.values()
        if self.is_identity:
            return [MatchedStretch([before], [after]) for before, after in zip(*versions, strict=True)]
        # Where a note stands among the sentences depends on how they are divided, so notes are compared apart.
        notes = {s.id for s in (self.new | self.old).values() if s.role in NOTE_ROLES}
        return [
            stretch
            for wanted in (False, True)
            for stretch in _stretches(*([s for s in text if (s.id in notes) == wanted] for text in versions))
        ]

    @cached_property
    def _stretch_of(self) -> dict[int, MatchedStretch]:
        return {segment.id: stretch for stretch in self.stretches for segment in stretch.old}

    @cached_property
    def _twins(self) -> dict[int, int]:
        same = (stretch for stretch in self.stretches if stretch.is_same)
        return {before.id: after.id for each in same for before, after in zip(each.old, each.new, strict=True)}

    def carry(self, side: Side, *, whole: bool = False) -> tuple[Side, bool]:
        """The side in the new version, if need be widened to `whole` segments; and whether its words are others."""
        twins = self._twins
        if all(span.segment in twins for span in side):
            return tuple(Span(twins[segment], start, end) for segment, start, end in side), False
        spans = [
            place for span in side if span.segment in self.old for place in self._stretch_of[span.segment].places(span)
        ]
        carried = tuple(dict.fromkeys(Span(span.segment) if whole else span for span in spans))
        return carried, _words(side, self.old) != _words(carried, self.new)

    @cached_property
    def uprooted(self) -> set[int]:
        """The new segments that have lost their place in the running text, or gained one: by a move or a new role."""
        return {
            segment.id
            for stretch in self.stretches
            for segment in stretch.new
            if stretch.is_moved or (segment.role is Role.MAIN) not in {old.role is Role.MAIN for old in stretch.old}
        }

    def added_among(self, segments: Sequence[int]) -> list[int]:
        """The new sentences that stand between the first and the last of these."""
        if len(segments) < 2:
            return []
        places = [self.position[key] for key in segments]
        between = self._in_order[min(places) : max(places)]
        return [segment.id for segment in between if segment.id in self.added and segment.role is Role.MAIN]


def quoted(side: Side, segments: dict[int, Segment]) -> str:
    return " ".join(segments[key].content[start:end] for key, start, end in side if key in segments)


def _words(side: Side, segments: dict[int, Segment]) -> list[str]:
    return wording(quoted(side, segments))


def _stretches(old: Sequence[Segment], new: Sequence[Segment]) -> Iterator[MatchedStretch]:
    """Segments that are plainly the same come first, so that only what lies between them is compared by words."""
    contents = {s.id: s.content for s in new}
    shared = {s.id for s in old if contents.get(s.id) == s.content}
    pairs = unique_pairs(*([s.id if s.id in shared else s.content for s in text] for text in (old, new)))
    chain = longest_chain(pairs)
    moved = {i: j for i, j in set(pairs) - set(chain) if len(old[i].content) >= _SHORTEST_MOVED}
    arrived = set(moved.values())
    yield from (MatchedStretch([old[i]], [new[j]], is_moved=True) for i, j in sorted(moved.items()))
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *chain, (len(old), len(new))]):
        if next_i > i + 1 or next_j > j + 1:
            yield from _by_words(
                [old[at] for at in range(i + 1, next_i) if at not in moved],
                [new[at] for at in range(j + 1, next_j) if at not in arrived],
            )
        if next_i < len(old):
            yield MatchedStretch([old[next_i]], [new[next_j]])


def _by_words(old: Sequence[Segment], new: Sequence[Segment]) -> Iterator[MatchedStretch]:
    bounds: list[list[int]] = []
    for i, j in _ties(old, new):
        if bounds and (i < bounds[-1][1] or j < bounds[-1][3]):
            bounds[-1][1], bounds[-1][3] = i + 1, j + 1
        else:
            bounds.append([i, i + 1, j, j + 1])
    done_old = done_new = 0
    for i, old_end, j, new_end in [*bounds, [len(old), len(old), len(new), len(new)]]:
        ours, theirs = old[done_old:i], new[done_new:j]
        if len(ours) == len(theirs):  # rewritten beyond recognition, but in the same place
            yield from (MatchedStretch([before], [after]) for before, after in zip(ours, theirs, strict=True))
        else:
            yield from (MatchedStretch(*sides) for sides in ((ours, ()), ((), theirs)) if any(sides))
        if i < old_end:
            yield MatchedStretch(old[i:old_end], new[j:new_end])
        done_old, done_new = old_end, new_end


def _ties(old: Sequence[Segment], new: Sequence[Segment]) -> list[tuple[int, int]]:
    """The pairs of segments that share text, in order."""
    if [segment.content for segment in old] == [segment.content for segment in new]:
        return [(number, number) for number in range(len(old))]
    ours, theirs = ([skeleton(segment.content) for segment in text] for text in (old, new))
    ours_at, theirs_at = ([number for number, words in enumerate(text) for _ in words] for text in (ours, theirs))
    pairs = common_items(*([word for words in text for word in words] for text in (ours, theirs)))
    if len(pairs) == len(ours_at) == len(theirs_at):
        return sorted({(ours_at[a], theirs_at[b]) for a, b in pairs})
    shared = Counter((ours_at[a], theirs_at[b]) for a, b in pairs)
    ties = {(i, j) for (i, j), count in shared.items() if count >= _TELLING_SHARE * min(len(ours[i]), len(theirs[j]))}
    for _, group in groupby(enumerate(pairs), key=lambda item: (item[1][0] - item[0], item[1][1] - item[0])):
        if len(run := list(group)) >= _TELLING_RUN:
            ties.update((ours_at[a], theirs_at[b]) for _, (a, b) in run)
    return sorted(ties)
