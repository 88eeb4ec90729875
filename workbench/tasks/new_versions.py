"""Carries every result over to the next version of a text, whether that comes from a file or from a merge."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from workbench.model.hits import is_held
from workbench.model.own_words import OwnWords
from workbench.model.progress import SILENT, Progress
from workbench.model.recognising import renumbered
from workbench.model.records import Document, Link, Result, ResultKind, Role, Segment, Status
from workbench.model.transferring import Transfer, number_of, transfer
from workbench.model.versions import VersionMap, quoted, skeleton
from workbench.project.editor import Editor
from workbench.project.queries import Queries
from workbench.project.rewriting import rewrite_document, rewrite_links
from workbench.tasks import column_upkeep
from workbench.tasks.library import counted

_LONGEST_QUOTE = 200
_LEAST_KEPT = 0.5  # of the old words


class Carried(NamedTuple):
    result: Result
    before: Sequence[Link]
    after: Transfer
    losses: list[str]  # the decisions and notes whose words are gone


@dataclass(frozen=True)
class NewVersion:
    old: Document
    new: Document
    version: VersionMap
    results: Sequence[Carried]
    lost_words: Sequence[str]  # whose bounds or tags a person had set

    def report(self) -> list[str]:
        changes = [stretch for stretch in self.version.stretches if not stretch.is_same]
        changed = sum(len(stretch.old) for stretch in changes if stretch.new)
        removed = sum(len(stretch.old) for stretch in changes if not stretch.new)
        lines = [
            f"“{self.old.text.name}”: {counted(len(self.old.segments) - changed - removed, 'segment')} unchanged, "
            f"{changed:,} changed, {len(self.version.added):,} added, {removed:,} removed."
        ]
        for result, before, after, _ in self.results:
            lost = number_of(result, after.lost)
            kept = counted(number_of(result, before) - after.flagged - lost, "link")
            gone = f", {lost:,} gone with their words" if lost else ""
            lines.append(f"“{result.name}”: {kept} kept, {after.flagged:,} flagged for review{gone}.")
        return lines

    def objection(self) -> str:
        """Why this looks like the wrong file, which would cost most of the work on the text."""
        if self._keeps_most_words:
            return ""
        return f"lacks most of the words of “{self.old.text.name}”, so it does not seem to be a version of it."

    @cached_property
    def _keeps_most_words(self) -> bool:
        old, new = (Counter(w for s in each.segments for w in skeleton(s.content)) for each in (self.old, self.new))
        return (old & new).total() >= _LEAST_KEPT * old.total()

    def losses(self) -> list[str]:
        words = [f"Gone from “{self.old.text.name}”: {word} (set by hand)" for word in self.lost_words]
        return words + [f"Gone from “{each.result.name}”: {loss}" for each in self.results for loss in each.losses]


def new_version(queries: Queries, old: Document, new: Document, progress: Progress = SILENT) -> NewVersion:
    version = VersionMap(old.segments, new.segments)
    results = [result for result in queries.results() if old.text.id in result.texts]
    maps = {old.text.id: version}
    for text in {text for result in results for text in result.texts} - maps.keys():
        maps[text] = VersionMap(segments := queries.segments(text), segments)
    carried = []
    for done, result in enumerate(results):
        progress.step(f"Carrying over {result.name}", done / len(results))
        own, links = [maps[text] for text in result.texts], queries.links(result.id)
        after = transfer(result, links, own)
        carried.append(Carried(renumbered(result, {}, own[0]), links, after, losses_of(after, own)))
    had, has = (set(map(str, OwnWords(each).within(each.segments))) for each in (old, new))
    return NewVersion(old, new, version, carried, sorted(had - has))


def store_version(editor: Editor, outcome: NewVersion) -> None:
    rewrite_document(editor, outcome.old, outcome.new)
    for result, before, after, _ in outcome.results:
        if result != editor.result(result.id):
            editor.put_result(result)
        rewrite_links(editor, result.id, before, after.links)
    if any(each.result.kind is ResultKind.COLLATION for each in outcome.results):
        refit_columns(editor, outcome.new.text.id, outcome.version)


def refit_columns(editor: Editor, text: int, version: VersionMap) -> None:
    """The words that are new, or newly placed, get their columns in the text's collations."""
    changed = version.uprooted | {s.id for stretch in version.stretches if not stretch.is_same for s in stretch.new}
    main = (segment for segment in version.new.values() if segment.role is Role.MAIN)
    for is_changed, group in groupby(main, key=lambda segment: segment.id in changed):
        if is_changed:
            run = list(group)
            column_upkeep.follow(editor, text, [segment.id for segment in run], run)


def losses_of(after: Transfer, maps: Sequence[VersionMap]) -> list[str]:
    return [described(link, [version.old for version in maps]) for link in after.lost if is_held(link)]


def described(link: Link, texts: Sequence[dict[int, Segment]]) -> str:
    """Its words on each side, and who decided what."""
    sides = [quoted(side, text) for side, text in zip(link.sides, texts, strict=True) if side or len(texts) == 2]
    words = " ‖ ".join(shorten(side, _LONGEST_QUOTE, placeholder=" …") or "—" for side in sides)
    return f"{words} ({verdict_on(link)})"


def verdict_on(link: Link) -> str:
    verdict = "made" if link.author and link.status is Status.PROPOSED else link.status.value
    if link.author:
        verdict += f"{', decided' * (link.status is Status.NEEDS_REVIEW)} by {link.author}"
    about = [link.label, verdict, link.note and f"note: {link.note}"]
    return ", ".join(filter(None, about))
