"""Reads a file as the new version of a text, and puts it in the old one's place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from workbench.formats.reading import Reading, ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Segment
from workbench.model.rewording import succeeding
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.new_versions import NewVersion, new_version, store_version

_SAMPLED = 100  # segments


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
    tokenized = options.tokenized or old.text.tokenized
    options = replace(options, language=options.language or old.text.language, tokenized=tokenized)
    reading = _divided_like(old.segments, path, options, progress.part(0, 0.5))
    progress.step("Comparing the versions", 0.5)
    with project.snapshot() as queries:
        plan = RevisionPlan(reading, _succession(queries, text, reading, progress.part(0.6, 1)), project.revision)
    plan.outcome.objection()  # worked out here, so that the window need not wait for it
    return plan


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


def _succession(queries: Queries, text: int, reading: Reading, progress: Progress) -> NewVersion:
    old = queries.document(text)
    return new_version(queries, old, succeeding(old, reading.document), progress)


def _divided_like(old: Sequence[Segment], path: Path, options: ReadOptions, progress: Progress) -> Reading:
    """A text does not record how it was divided, so the way that gives most of its segments again is taken."""
    contents = {segment.content for segment in old}

    def known(reading: Reading) -> int:
        return len(contents.intersection(segment.content for segment in reading.document.segments))

    def is_divided_otherwise(reading: Reading) -> bool:
        """Some old segment that it lacks still stands in it, letter for letter."""
        found = [segment.content for segment in reading.document.segments]
        running, lacking = "".join("".join(content.split()) for content in found), sorted(contents.difference(found))
        return any("".join(content.split()) in running for content in lacking[:: len(lacking) // _SAMPLED + 1])

    best = read_document(path, options, progress)
    if best.others:
        raise HexaplaError(f"{path.name} holds several texts, so it cannot be the new version of one.")
    if options.segmentation is Segmentation.AUTO and not best.document.text.is_bible:
        for segmentation in Segmentation:
            if segmentation is not Segmentation.AUTO and is_divided_otherwise(best):
                other = read_document(path, replace(options, segmentation=segmentation), progress.part(1, 1))
                best = max(best, other, key=known)
    return best
