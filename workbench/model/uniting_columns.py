"""Brings a colleague's pins into our collation.

Both tables are cut wherever they have used up the same words of every witness. Between two cuts one table's columns
can take the place of the other's, and no word is lost, doubled or put out of order.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from workbench.model.carrying import flagged
from workbench.model.columns import words_in
from workbench.model.hits import is_held
from workbench.model.interlinear import overlap
from workbench.model.records import Link, Segment, Side, Span, new_id
from workbench.model.rows import with_cell
from workbench.model.uniting import Dispute, also_marked


class _Stretch(NamedTuple):
    ours: Sequence[Link]
    theirs: Sequence[Link]
    own: Sequence[Link]  # the decisions that only we have made
    news: Sequence[Link]  # and that only they have


class ColumnUnion:
    """As a `Union` is for other results."""

    def __init__(self, ours: Sequence[Link], theirs: Sequence[Link]) -> None:
        self._stretches = list(_stretches(ours, theirs))
        self.disputes = [Dispute(one.own, one.news) for one in self._stretches if one.own and one.news]
        self.decisions = [link for one in self._stretches if not one.own for link in one.news]

    def new_remarks(self) -> int:
        return sum(
            all(also_marked(own, link) != own for own in stretch.ours)
            for stretch in self._stretches
            for link in stretch.theirs
            if link.marked
        )

    def links(self, texts: Sequence[Sequence[Segment]], preferred: Collection[int] = ()) -> Sequence[Link]:
        united = []
        for ours, theirs, own, news in self._stretches:
            if (news and not own) or any(link.id in preferred for link in news):
                united += _with_remarks([replace(link, id=new_id()) for link in _refitted(theirs, ours)], ours)
            else:
                united += _with_remarks(list(ours), theirs)
        return united


def _cuts(columns: Sequence[Link]) -> dict[tuple[Span | None, ...], int]:
    """How many columns it takes to reach these words, one of each witness."""
    cuts = {}
    last: tuple[Span | None, ...] = (None,) * len(columns[0].sides)
    for number, column in enumerate(columns[:-1], 1):
        last = tuple(cell[-1] if words_in(cell) else span for cell, span in zip(column.sides, last, strict=True))
        cuts[last] = number
    return cuts


def _stretches(ours: Sequence[Link], theirs: Sequence[Link]) -> Iterator[_Stretch]:
    shared = []
    if ours and any(map(is_held, theirs)):
        others = _cuts(theirs)
        shared = [(number, others[words]) for words, number in _cuts(ours).items() if words in others]
    for (a, b), (c, d) in pairwise([(0, 0), *shared, (len(ours), len(theirs))]):
        here, there = ours[a:c], theirs[b:d]
        own, news = _decided_apart(here, there), _decided_apart(there, here)
        if own and news:  # ours may be theirs, as an earlier merge fitted it to our words
            fitted = _refitted(there, here)
            lacking = {column.id for column in _decided_apart(fitted, here)}
            own, news = _decided_apart(own, fitted), [column for column in news if column.id in lacking]
        yield _Stretch(here, there, own, news)


def _decided_apart(columns: Sequence[Link], others: Sequence[Link]) -> list[Link]:
    shared = {(other.sides, other.label) for other in others if other.decided}
    return [column for column in columns if column.decided and (column.sides, column.label) not in shared]


def _refitted(theirs: Sequence[Link], ours: Sequence[Link]) -> list[Link]:
    """A word that only our wording has joins the cell of the word before it."""
    columns = list(theirs)
    for side in range(len(theirs[0].sides)):
        places = {span: place for place, column in enumerate(theirs) for span in words_in(column.sides[side])}
        spans = [span for column in ours for span in words_in(column.sides[side])]
        if places.keys() >= set(spans):
            continue
        cells: list[Side] = [() if words_in(column.sides[side]) else column.sides[side] for column in theirs]
        place = 0
        for span in spans:
            place = places[span] if span in places else next((places[s] for s in places if overlap(s, span)), place)
            cells[place] = (*words_in(cells[place]), span)
        for place, (column, cell) in enumerate(zip(columns, cells, strict=True)):
            if cell != column.sides[side]:
                columns[place] = flagged(with_cell(column, side, cell))
    return columns


def _with_remarks(columns: list[Link], others: Sequence[Link]) -> list[Link]:
    """A note goes to the column that has most of its column's words."""
    for other in others if columns else ():
        if other.marked and all(also_marked(column, other) != column for column in columns):
            words = {span for cell in other.sides for span in words_in(cell)}
            shares = [sum(span in words for cell in column.sides for span in cell) for column in columns]
            heir = shares.index(max(shares))
            columns[heir] = also_marked(columns[heir], other)
    return columns
