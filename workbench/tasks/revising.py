"""Replaces a text by a new version of it, and keeps the work that was done on the old one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from workbench.formats.reading import Reading, ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError
from workbench.model.hits import is_held
from workbench.model.progress import SILENT, Progress
from workbench.model.recognising import renumbered
from workbench.model.records import Document, Link, Result, ResultKind, Role, Segment
from workbench.model.rewording import succeeding
from workbench.model.transferring import Transfer, transfer
from workbench.model.versions import VersionMap, quoted, skeleton
from workbench.project.editor import Editor
from workbench.project.file import Project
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

    def report(self) -> list[str]:
        changes = [stretch for stretch in self.version.stretches if not stretch.is_same]
        changed = sum(len(stretch.old) for stretch in changes if stretch.new)
        removed = sum(len(stretch.old) for stretch in changes if not stretch.new)
        lines = [
            f"“{self.old.text.name}”: {counted(len(self.old.segments) - changed - removed, 'segment')} unchanged, "
            f"{changed:,} changed, {len(self.version.added):,} added, {removed:,} removed."
        ]
        for result, before, after, _ in self.results:
            kept = counted(len(before) - after.flagged - len(after.lost), "link")
            gone = f", {len(after.lost):,} gone with their words" if after.lost else ""
            lines.append(f"“{result.name}”: {kept} kept, {after.flagged:,} flagged for review{gone}.")
        return lines

    def objection(self) -> str:
        """Why this looks like the wrong file, which would cost most of the work on the text."""
        old, new = (Counter(skeleton(" ".join(s.content for s in each.segments))) for each in (self.old, self.new))
        if (old & new).total() >= _LEAST_KEPT * old.total():
            return ""
        return f"lacks most of the words of “{self.old.text.name}”, so it does not seem to be a version of it."

    def losses(self) -> list[str]:
        return [f"Gone from “{each.result.name}”: {loss}" for each in self.results for loss in each.losses]


class RevisionPlan(NamedTuple):
    reading: Reading
    outcome: NewVersion
    revision: int  # of the project, when the outcome was worked out


def preview_revision(
    project: Project, text: int, path: Path, options: ReadOptions, progress: Progress = SILENT
) -> RevisionPlan:
    """What the options leave open is as in the old version."""
    with project.snapshot() as queries:
        old = queries.document(text)
    tokenized = options.tokenized or bool(old.text.metadata.get("tokenized"))
    options = replace(options, language=options.language or old.text.language, tokenized=tokenized)
    reading = _divided_like(old.segments, path, options, progress.part(0, 0.5))
    progress.step("Comparing the versions", 0.5)
    with project.snapshot() as queries:
        return RevisionPlan(reading, _succession(queries, text, reading, progress.part(0.6, 1)), project.revision)


def apply_revision(project: Project, plan: RevisionPlan, progress: Progress = SILENT) -> NewVersion:
    """One undo step."""
    outcome = plan.outcome
    with project.edit(f"Replace “{outcome.old.text.name}” by a new version") as editor:
        if project.revision != plan.revision:
            outcome = _succession(editor, outcome.old.text.id, plan.reading, progress)
        progress.step("Saving the new version")
        store_version(editor, outcome)
        progress.step("Saving the new version", 1)
    return outcome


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
    return NewVersion(old, new, version, carried)


def store_version(editor: Editor, outcome: NewVersion) -> None:
    rewrite_document(editor, outcome.old, outcome.new)
    for result, before, after, _ in outcome.results:
        if result != editor.result(result.id):
            editor.put_result(result)
        rewrite_links(editor, result.id, before, after.links)
    if any(each.result.kind is ResultKind.COLLATION for each in outcome.results):
        refit_columns(editor, outcome.new.text.id, outcome.version)


def refit_columns(editor: Editor, text: int, version: VersionMap) -> None:
    """The words that only the new version has get their places in the text's collations."""
    changed = {s.id for stretch in version.stretches if not stretch.is_same for s in stretch.new}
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
    verdict = "made" if link.author and link.status == "proposed" else link.status
    about = [link.label, f"{verdict} by {link.author}" if link.author else verdict, link.note and f"note: {link.note}"]
    return f"{words} ({', '.join(filter(None, about)).replace('needs review by', 'needs review, decided by')})"


def _succession(queries: Queries, text: int, reading: Reading, progress: Progress) -> NewVersion:
    old = queries.document(text)
    return new_version(queries, old, succeeding(old, reading.document), progress)


def _divided_like(old: Sequence[Segment], path: Path, options: ReadOptions, progress: Progress) -> Reading:
    """A text does not record how it was divided, so the way that gives most of its segments again is taken."""
    contents = {segment.content for segment in old}

    def known(reading: Reading) -> int:
        return len(contents.intersection(segment.content for segment in reading.document.segments))

    best = read_document(path, options, progress)
    if best.others:
        raise HexaplaError(f"{path.name} holds several texts, so it cannot be the new version of one.")
    if options.segmentation is Segmentation.AUTO and not best.document.text.metadata.get("bible"):
        for segmentation in Segmentation:
            if segmentation is not Segmentation.AUTO and known(best) < len(contents):
                other = read_document(path, replace(options, segmentation=segmentation), progress.part(1, 1))
                best = max(best, other, key=known)
    return best
