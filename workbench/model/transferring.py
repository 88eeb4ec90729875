"""Takes the links of a result from one version of its texts to another."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from workbench.model.carrying import flagged
from workbench.model.columns import has_words, words_in
from workbench.model.hits import is_held, with_decisions
from workbench.model.matches import reach
from workbench.model.reconciling import reconcile
from workbench.model.records import SOURCE, Level, Link, Result, ResultKind, Role, Segment, Span, Status
from workbench.model.rows import Claim, claims, is_paratext, merged, one_sided, with_cell, with_marks
from workbench.model.versions import VersionMap

_SOMEONE = "unknown"  # keeps a decision that came without an author from passing for a proposal once it is flagged


class Transfer(NamedTuple):
    links: Sequence[Link]
    flagged: int = 0
    lost: Sequence[Link] = ()  # as they were: the words of a side are gone


def is_row(result: Result, link: Link) -> bool:
    return result.kind is not ResultKind.RETRIEVAL and link.level is not Level.WORD


def number_of(result: Result, links: Iterable[Link]) -> int:
    """As a user counts them: the pairs of verses that hold a tagging's links are not among those."""
    return sum(result.kind is not ResultKind.WORDS or link.level is Level.WORD for link in links)


def survives(result: Result, old: Link, new: Link) -> bool:
    """A word link or a hit goes when it loses a side, and a row when nothing is left of it."""
    if old.level is Level.WORD:
        return list(map(bool, new.sides)) == list(map(bool, old.sides))
    return bool(new.sides[SOURCE]) and any(new.sides[1:]) if result.kind is ResultKind.RETRIEVAL else any(new.sides)


def unclaimed(row: Link, taken: set[Claim]) -> Link:
    """What is left of the row beside rows that have taken these claims. It needs review if that is not all."""
    if taken.isdisjoint(claims(row)):
        return row
    free = iter([claim not in taken for claim in claims(row)])
    return _doubted(replace(row, sides=tuple(tuple(span for span in cell if next(free)) for cell in row.sides)))


def connected(keys: Sequence[Iterable[Hashable]]) -> list[list[int]]:
    """The numbers of the items, grouped wherever they share a key."""
    leader = list(range(len(keys)))

    def top(number: int) -> int:
        while leader[number] != number:
            leader[number] = leader[leader[number]]
            number = leader[number]
        return number

    first: dict[Hashable, int] = {}
    for number, own in enumerate(keys):
        for key in own:
            if (other := first.setdefault(key, number)) != number:
                low, high = sorted((top(number), top(other)))
                leader[high] = low
    groups = defaultdict(list)
    for number in range(len(keys)):
        groups[top(number)].append(number)
    return list(groups.values())


def transfer(result: Result, links: Sequence[Link], maps: Sequence[VersionMap]) -> Transfer:
    """A link on unchanged words stays as it is. A neighbour inherits the note of one whose words are gone."""
    if all(version.is_identity for version in maps):
        return Transfer(links)
    rows = [link for link in links if is_row(result, link)]
    carried = [*_rows(rows, maps), *((link, _link(result, link, maps)) for link in links if not is_row(result, link))]
    kept: list[Link] = []
    lost, orphans, doubted = [], [], []
    for old, new in carried:
        if new:
            kept.append(new)
            if new.status is Status.NEEDS_REVIEW and old.status is not Status.NEEDS_REVIEW:
                doubted.append(new)
        else:
            lost.append(old)
            if old.marked:
                orphans.append((max(len(kept) - 1, 0), old))
    for heir, old in orphans if kept else ():
        kept[heir] = with_marks(kept[heir], [kept[heir], old])
    if result.kind is ResultKind.WORDS:
        kept = _with_rows_for_added(kept, maps)
    texts = [list(version.new.values()) for version in maps]
    return Transfer(completed(result, kept, texts), number_of(result, doubted), lost)


def completed(result: Result, links: Sequence[Link], texts: Sequence[Sequence[Segment]]) -> Sequence[Link]:
    """In the order that its kind keeps; an alignment with a row for every segment, and hits ranked from 1."""
    if result.kind is ResultKind.ALIGNMENT:
        if result.parameters.get("passage"):
            texts = [
                reach(text, (span for row in links for span in row.sides[side])) for side, text in enumerate(texts)
            ]
        return reconcile((), links, texts, texts)
    if result.kind is ResultKind.RETRIEVAL:
        ranked = with_decisions([link for link in links if not is_held(link)], links, [s.id for s in texts[SOURCE]])
        return _reranked(ranked, texts[SOURCE])
    return sorted(links, key=lambda link: link.level is Level.WORD)


def _reranked(links: Sequence[Link], queries: Sequence[Segment]) -> list[Link]:
    hits: dict[int, list[Link]] = {query.id: [] for query in queries}
    for link in links:
        if link.level is not Level.PASSAGE:
            hits[link.sides[SOURCE][0].segment].append(link)
    return [link for link in links if link.level is Level.PASSAGE] + [
        hit if hit.rank == rank else replace(hit, rank=rank)
        for rivals in hits.values()
        for rank, hit in enumerate(rivals, 1)
    ]


def _doubted(link: Link) -> Link:
    return flagged(replace(link, author=link.author or _SOMEONE) if link.decided else link)


def _moved(link: Link, maps: Sequence[VersionMap], whole: bool) -> Link:
    carried = [version.carry(side, whole=whole) for version, side in zip(maps, link.sides, strict=True)]
    sides = tuple(side for side, _ in carried)
    moved = link if sides == link.sides else replace(link, sides=sides)
    return _doubted(moved) if any(altered for _, altered in carried) else moved


def _link(result: Result, link: Link, maps: Sequence[VersionMap]) -> Link | None:
    moved = _moved(link, maps, whole=False)
    if result.kind is ResultKind.COLLATION:
        return _in_order(moved, maps)
    return moved if survives(result, link, moved) else None


def _in_order(column: Link, maps: Sequence[VersionMap]) -> Link | None:
    """A collation keeps each witness's order, so words that have left their place leave their column."""
    for side, version in enumerate(maps):
        words = words_in(column.sides[side])
        if (staying := tuple(span for span in words if span.segment not in version.uprooted)) != words:
            column = with_cell(_doubted(column), side, staying)
    return column if has_words(column) else None


def _rows(rows: Sequence[Link], maps: Sequence[VersionMap]) -> Iterator[tuple[Link, Link | None]]:
    """Rows that now share a segment become one; across translations and paratext, the first keeps it."""
    moved = [_moved(row, maps, whole=True) for row in rows]
    taken: set[Claim] = set()
    for group in connected([[(claim, row.rank, is_paratext(row)) for claim in claims(row)] for row in moved]):
        old, new = rows[group[0]], moved[group[0]]
        if len(group) > 1:
            parts = [rows[number] for number in group]
            old = replace(merged(parts), author=max(part.author for part in parts))
            new = _moved(old, maps, whole=True)
            if len({(part.status, part.decided) for part in parts}) > 1:
                decided = any(part.decided for part in parts)
                new = flagged(replace(new, status=Status.PROPOSED, author=new.author or _SOMEONE * decided))
        new = unclaimed(_fitted(new, maps), taken)
        taken.update(claims(new))
        yield old, new if any(new.sides) else None


def _fitted(row: Link, maps: Sequence[VersionMap]) -> Link:
    """In reading order, with the sentences inserted among its own, and without those that became paratext."""
    for side, (version, cell) in enumerate(zip(maps, row.sides, strict=True)):
        keys = [span.segment for span in cell]
        if not is_paratext(row):
            keys = [key for key in keys if version.new[key].role is Role.MAIN or _was_paratext(version, key)]
            keys += version.added_among(keys)
        fitted = tuple(map(Span, sorted(keys, key=version.position.__getitem__)))
        if fitted != cell:
            row = with_cell(row if set(fitted) == set(cell) else _doubted(row), side, fitted)
    return row


def _was_paratext(version: VersionMap, key: int) -> bool:
    return key in version.old and version.old[key].role is not Role.MAIN


def _with_rows_for_added(links: Sequence[Link], maps: Sequence[VersionMap]) -> list[Link]:
    """A new verse gets a row after that of the verse before it, so that its words can be seen and linked."""
    following = defaultdict(list)
    for side, version in enumerate(maps):
        rows = {span.segment: row.id for row in links if row.level is not Level.WORD for span in row.sides[side]}
        previous = None
        for key, segment in version.new.items():
            previous = rows.get(key, previous)
            if key in version.added and key not in rows and segment.role is Role.MAIN:
                following[previous].append(flagged(one_sided(len(maps), side, (Span(key),))))
    return [*following[None], *(each for link in links for each in (link, *following.get(link.id, ())))]
