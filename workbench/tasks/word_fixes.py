"""Corrects many word links at once. A plan is made first, so that it can be shown before it is carried out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from workbench.model.errors import HexaplaError
from workbench.model.interlinear import in_force, overlap
from workbench.model.progress import SILENT, Progress
from workbench.model.records import SOURCE, TARGET, Level, Link, Segment, Side, Span, Status
from workbench.model.word_corrections import phrases, reworded
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.project.word_rows import replace_links
from workbench.tasks.author import current_author
from workbench.tasks.concordance import SETTLED, Concordance, Occurrence, standing_of
from workbench.tasks.library import counted


class Remedy(Enum):
    GIVE = auto()  # the words, or one of them, go to the nearest token with a certain key
    ADD = auto()  # the nearest instance of a word joins the rendering
    DROP = auto()
    UNLINK = auto()


class Fix(NamedTuple):
    before: Occurrence
    words: Side  # none unlinks
    lost: Side
    vouched: bool  # else the link has only lost words to another, and keeps its status
    seen: Sequence[Segment]  # the verses as they read when it was planned


@dataclass(frozen=True)
class Plan:
    fixes: Sequence[Fix]
    skipped: int  # occurrences to which the remedy does not apply


def plan(
    concordance: Concordance,
    occurrences: Sequence[Occurrence],
    remedy: Remedy,
    *,
    word: str = "",
    key: str = "",
    progress: Progress = SILENT,
) -> Plan:
    """Confirmed links change only if they are among `occurrences`, or gain the words given to them."""
    planner, skipped = _Planner(concordance, occurrences), 0
    for done, each in enumerate(occurrences):
        progress.step("Planning", done / len(occurrences))
        words = planner.words_of(each)
        named = {span for span in words if concordance.content(span).lower() == word.lower()}
        if remedy is Remedy.GIVE:
            applied = planner.give(each, named if word else words, key)
        elif remedy is Remedy.ADD:
            applied = not named and planner.add(each, word.lower())
        elif applied := bool(each.link and (named or remedy is Remedy.UNLINK)):
            planner.set_words(each, words - named if remedy is Remedy.DROP else set(), vouched=True)
        skipped += not applied
    return Plan(planner.fixes(), skipped)


def carry_out(project: Project, result: int, fixes: Sequence[Fix]) -> None:
    """One undo step. Refused if a link or its verse has changed since the plan was made."""
    author = current_author()
    with project.edit(f"Fix {counted(len(fixes), 'link')}") as editor:
        links = {link.id: link for link in editor.links_by_id(fix.before.link for fix in fixes if fix.before.link)}
        if _outdated(editor, result, fixes, links):
            raise HexaplaError("Some of these links have changed meanwhile, so nothing was fixed. Try again.")
        after: list[Link] = []
        for before, words, lost, vouched, _ in fixes:
            link = links[before.link] if before.link else Link(((before.place,), ()), Level.WORD)
            heirs = reworded(link, words, lost, author)
            if words and vouched:
                label = "" if before.token else link.label
                heirs[0] = replace(heirs[0], label=label, confidence=None, status=Status.CONFIRMED, author=author)
            after += heirs
        replace_links(editor, result, links.values(), after)


def _outdated(queries: Queries, result: int, fixes: Sequence[Fix], links: Mapping[int, Link]) -> bool:
    seen = {segment.id: segment for fix in fixes for segment in fix.seen}
    if queries.segments_by_id(seen) != seen:
        return True
    for before in (fix.before for fix in fixes):
        if not before.link:
            rivals = filter(in_force, queries.links_on([before.place.segment], result))
            if any(overlap(token, before.place) for rival in rivals for token in rival.sides[SOURCE]):
                return True
        elif not (link := links.get(before.link)) or not _is_as_listed(link, before):
            return True
    return False


def _is_as_listed(link: Link, listed: Occurrence) -> bool:
    now = (next(iter(link.sides[SOURCE]), None), link.sides[TARGET], standing_of(link.status, link.confidence))
    return in_force(link) and now == (listed.token, listed.words, listed.standing)


class _Planner:
    """Each step sees the earlier ones, since several occurrences may share a verse."""

    def __init__(self, concordance: Concordance, chosen: Iterable[Occurrence]) -> None:
        self._concordance, self._chosen = concordance, set(chosen)
        self._words: dict[Occurrence, set[Span]] = {}
        self._vouched: set[Occurrence] = set()

    def words_of(self, each: Occurrence) -> set[Span]:
        return self._words[each] if each in self._words else set(self._concordance.units_in(each.words))

    def set_words(self, each: Occurrence, words: set[Span], *, vouched: bool) -> None:
        self._words[each] = words
        if vouched:
            self._vouched.add(each)

    def give(self, each: Occurrence, words: set[Span], key: str) -> bool:
        concordance = self._concordance
        verses = concordance.partners(min(words).segment) if words else []
        rivals = [
            other
            for verse in verses
            for other in concordance.within(verse)
            if other.token and other.token != each.token and key in concordance.keys_at(other.token)
        ]
        if not rivals:
            return False
        here = self._share(min(words))

        def remoteness(other: Occurrence) -> tuple[bool, float, Span]:
            """A token's neighbour is nearest wherever its words stand: “of” goes to the τοῦ of τοῦ θεοῦ."""
            adjoins = each.token and self._adjoin(each.token, other.place)
            return other.standing in SETTLED, 0 if adjoins else 1 + self._distance(other, here), other.place

        target = min(rivals, key=remoteness)
        self.set_words(each, self.words_of(each) - words, vouched=False)
        self.set_words(target, self.words_of(target) | words, vouched=True)
        return True

    def add(self, each: Occurrence, word: str) -> bool:
        """A rendering takes a word that stands beside it; a token without one, the nearest in the verse."""
        concordance, words = self._concordance, self.words_of(each)
        verses = concordance.partners(each.token.segment) if each.token else []
        found = [span for span in concordance.units_in(map(Span, verses)) if concordance.content(span).lower() == word]
        here = self._share(min(words, default=each.place))
        for span in sorted(found, key=lambda span: abs(self._share(span) - here)):
            holders = [other for other in concordance.within(span.segment) if span in self.words_of(other)]
            # A chosen rendering is to have the word as well, so it keeps the one that it has.
            taken = any(other.token if other in self._chosen else other.standing in SETTLED for other in holders)
            if taken or any(span in self._words[other] for other in self._vouched_in(each)):
                continue
            if not words or any(self._adjoin(span, other) for other in words):
                for other in holders:
                    self.set_words(other, self.words_of(other) - {span}, vouched=False)
                self.set_words(each, words | {span}, vouched=True)
                return True
        return False

    def fixes(self) -> list[Fix]:
        return [
            Fix(
                each,
                self._phrases(words),
                self._phrases({*self._concordance.units_in(each.words)} - words),
                each in self._vouched,
                [self._concordance.segments[key] for key in {span.segment for span in (each.place, *words)}],
            )
            for each, words in self._words.items()
            if each.link or (each.token and words)
        ]

    def _vouched_in(self, each: Occurrence) -> list[Occurrence]:
        return [other for other in self._concordance.within(each.place.segment) if other in self._vouched]

    def _distance(self, other: Occurrence, here: float) -> float:
        return abs(self._share(min(self.words_of(other), default=other.place)) - here)

    def _share(self, span: Span) -> float:
        """How far through its verse."""
        return span.start / max(len(self._concordance.segments[span.segment].content), 1)

    def _adjoin(self, one: Span, other: Span) -> bool:
        """No word stands between them."""
        first, second = sorted((one, other))
        if first.segment != second.segment or first.end is None or first.end > second.start:
            return False
        return not any(self._concordance.units_in([Span(first.segment, first.end, second.start)]))

    def _phrases(self, words: Iterable[Span]) -> Side:
        order = self._concordance.order
        return phrases(sorted(words, key=lambda span: (order[span.segment], span.start)), self._concordance.segments)
