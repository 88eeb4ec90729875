"""Brings a colleague's decisions, notes and bookmarks into our links. Both are on the same version of the texts."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.model.hits import are_twins, is_held
from workbench.model.interlinear import overlap
from workbench.model.records import Link, Result, ResultKind, Segment, Side, Status, new_id
from workbench.model.rows import claims
from workbench.model.transferring import completed, connected, is_row, unclaimed

_FIRMNESS = {Status.NEEDS_REVIEW: 0, Status.PROPOSED: 1, Status.CONFIRMED: 2, Status.REJECTED: 2}


class Dispute(NamedTuple):
    """Decisions that cannot all stand."""

    ours: Sequence[Link]
    theirs: Sequence[Link]


class _Index:
    def __init__(self, result: Result, links: Iterable[Link]) -> None:
        self._result = result
        self._on: dict[int, list[Link]] = defaultdict(list)
        for link in links:
            self.add(link)

    def add(self, link: Link) -> None:
        for segment in set(link.segments):
            self._on[segment].append(link)

    def near(self, link: Link) -> list[Link]:
        return list({other.id: other for key in link.segments for other in self._on.get(key, ())}.values())

    def rivals(self, link: Link) -> list[Link]:
        return [other for other in self.near(link) if other.level is link.level and self._compete(link, other)]

    def _compete(self, one: Link, other: Link) -> bool:
        if self._result.kind is ResultKind.RETRIEVAL:
            return are_twins(one, other)
        if is_row(self._result, one):
            return not set(claims(one)).isdisjoint(claims(other))
        shared = map(_touch, one.sides, other.sides)
        rejected = (one.status, other.status).count(Status.REJECTED)
        # A rejection denies a pair, and leaves each of its words free.
        return sum(shared) > 1 if rejected == 1 else not rejected and any(shared)


class Union:
    """A person's decision beats an engine's proposal. Two people's differing decisions are a dispute."""

    def __init__(self, result: Result, ours: Sequence[Link], theirs: Sequence[Link]) -> None:
        self._result, self._ours, self._theirs = result, ours, theirs
        self._firmer: dict[int, Link] = {}  # by our link's id: it says the same, but they have decided it
        self._arriving: list[Link] = []
        self.disputes: list[Dispute] = []
        self._held = list(filter(is_held, theirs))
        self._index = _Index(result, ours if self._held else ())
        self._sayings = {self._saying(link) for link in theirs} if self._held else set()
        twins = {self._saying(link): link for link in ours} if self._held else {}
        agreed, open_ = set(), []
        for link in (link for link in self._held if link.decided):
            if twin := twins.get(self._saying(link)) or self._like_hit(link):
                agreed.add(twin.id)
                if not twin.decided or _FIRMNESS[link.status] > _FIRMNESS[twin.status]:
                    self._firmer[twin.id] = replace(twin, status=link.status, author=link.author)
            else:
                open_.append(link)
        against = [[r for r in self._index.rivals(link) if r.decided and r.id not in agreed] for link in open_]
        for group in connected([[rival.id for rival in rivals] for rivals in against]):
            if rivals := {rival.id: rival for number in group for rival in against[number]}:
                self.disputes.append(Dispute(list(rivals.values()), [open_[number] for number in group]))
            else:
                self._arriving.append(open_[group[0]])
        self._agreed = agreed

    @property
    def decisions(self) -> list[Link]:
        """Those that come in undisputed."""
        return [*self._firmer.values(), *self._arriving]

    def new_remarks(self) -> int:
        """How many of their notes and bookmarks we lack."""
        return sum(
            all(also_marked(near, link) != near for near in self._index.near(link))
            for link in self._held
            if link.marked
        )

    def links(self, texts: Sequence[Sequence[Segment]], preferred: Collection[int] = ()) -> Sequence[Link]:
        """A dispute goes our way, unless the id of one of their links in it is `preferred`."""
        if not self._held:
            return self._ours
        won = [dispute for dispute in self.disputes if any(link.id in preferred for link in dispute.theirs)]
        arriving = [*self._arriving, *(link for dispute in won for link in dispute.theirs)]
        links, displaced = self._with(arriving)
        if arriving or self._firmer:
            links = list(completed(self._result, links, texts))
        marked = [link for link in (*displaced, *self._held) if link.marked]
        return self._with_remarks(links, marked, texts) if marked else links

    def _saying(self, link: Link) -> Hashable:
        rank = link.rank if is_row(self._result, link) else 0
        return link.sides, link.level, link.label, rank, link.status is Status.REJECTED

    def _like_hit(self, link: Link) -> Link | None:
        """Two runs of a search may bound the same hit a little differently."""
        rivals = self._index.rivals(link) if self._result.kind is ResultKind.RETRIEVAL else ()
        is_rejected = link.status is Status.REJECTED
        return next((r for r in rivals if r.decided and (r.status is Status.REJECTED) == is_rejected), None)

    def _with(self, arriving: Sequence[Link]) -> tuple[list[Link], list[Link]]:
        """Each takes the place of our links that it beats. Their proposals fill what those leave open."""
        displaced: dict[int, Link] = {}
        before: dict[int | None, list[Link]] = defaultdict(list)
        for link in arriving:
            # A proposal that stands beside the decision in their project may do so here.
            beaten = [
                rival
                for rival in self._index.rivals(link)
                if rival.id not in self._agreed and (rival.decided or self._saying(rival) not in self._sayings)
            ]
            displaced |= {rival.id: rival for rival in beaten}
            before[beaten[0].id if beaten else None].append(replace(link, id=new_id()))
        if displaced:
            gaps, placed = _Index(self._result, displaced.values()), _Index(self._result, arriving)
            taken = {claim for link in arriving if is_row(self._result, link) for claim in claims(link)}
            for link in self._theirs:
                if link.decided or not (gap := gaps.rivals(link)) or placed.rivals(link):
                    continue
                if all(rival.id in displaced for rival in self._index.rivals(link)):
                    before[gap[0].id].append(replace(link, id=new_id()))
                    taken.update(claims(link) if is_row(self._result, link) else ())
            for row in displaced.values():
                if is_row(self._result, row) and any((rest := unclaimed(row, taken)).sides):
                    before[row.id].append(replace(rest, author="", status=Status.NEEDS_REVIEW))
        links: list[Link] = []
        for link in self._ours:
            links += before.get(link.id, ())
            if link.id not in displaced:
                links.append(self._firmer.get(link.id, link))
        return [*links, *before[None]], list(displaced.values())

    def _with_remarks(
        self, links: list[Link], marked: Sequence[Link], texts: Sequence[Sequence[Segment]]
    ) -> list[Link]:
        """Each goes to the link that says the same, or stands in its place. Where there is none, its link comes too."""
        index, now = _Index(self._result, links), {link.id: link for link in links}
        for link in marked:
            same = [near for near in index.near(link) if self._saying(near) == self._saying(link)]
            if heirs := [now[heir.id] for heir in same or index.rivals(link)]:
                if all(also_marked(heir, link) != heir for heir in heirs):
                    now[heirs[0].id] = also_marked(heirs[0], link)
            elif link.decided:  # it lost, and so did whatever it was disputed with
                for heir in index.near(link)[:1]:
                    now[heir.id] = also_marked(now[heir.id], link)
            else:
                index.add(added := replace(link, id=new_id()))
                now[added.id] = added
        united = list(now.values())
        return list(completed(self._result, united, texts)) if len(united) > len(links) else united


def _touch(ours: Side, theirs: Side) -> bool:
    return any(overlap(one, other) for one in ours for other in theirs)


def also_marked(link: Link, other: Link) -> Link:
    """With the other's bookmark, and the paragraphs of its note that this one lacks."""
    own = link.note.split("\n\n")
    lacking = [paragraph for paragraph in other.note.split("\n\n") if paragraph not in own]
    note = "\n\n".join(filter(None, [link.note, *lacking]))
    return replace(link, note=note, bookmarked=link.bookmarked or other.bookmarked)
