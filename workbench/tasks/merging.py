"""Brings the work in a colleague's project into ours."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from workbench.model.errors import HexaplaError
from workbench.model.lineage import Lineage
from workbench.model.memory import let_go
from workbench.model.own_words import OwnWord
from workbench.model.progress import SILENT, Progress
from workbench.model.recognising import arriving_ids, renumbered, shared_results, shared_texts
from workbench.model.records import Document, Level, Link, Result, ResultKind, Role, Segment, new_id
from workbench.model.rewording import adopting, differing
from workbench.model.transferring import number_of, transfer
from workbench.model.uniting import Dispute, Union
from workbench.model.uniting_columns import ColumnUnion
from workbench.model.versions import MatchedStretch, VersionMap
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.project.rewriting import rewrite_links
from workbench.tasks.copying import scratch_copy
from workbench.tasks.library import counted
from workbench.tasks.new_versions import described, losses_of, new_version, refit_columns, store_version

_LONGEST_CONTEXT = 300


class Conflict(NamedTuple):
    """One sentence that reads differently in the two projects, or decisions that contradict each other."""

    keys: frozenset[int]  # the ids of their links, or of the segments
    name: str  # of our text or result
    citation: str
    ours: str
    theirs: str
    our_links: frozenset[int] = frozenset()
    context: str = ""  # the sentences around disputed words
    is_correction: bool = False  # they have edited what we still read
    dispute: Dispute | None = None  # of decisions
    texts: Sequence[Mapping[int, Segment]] = ()  # in which the dispute's links stand

    @property
    def is_wording(self) -> bool:
        return not self.our_links

    @property
    def question(self) -> tuple[frozenset[int], str, str]:
        """What a choice answers. An edit elsewhere may change the rest."""
        return self.keys, self.ours, self.theirs


class _Holdings(NamedTuple):
    documents: Mapping[int, Document]
    former_wordings: Mapping[int, set[int]]
    results: Sequence[Result]
    links: Mapping[int, Sequence[Link]]


class _SharedText(NamedTuple):
    ours: Document
    theirs: Document
    version: VersionMap
    differences: Sequence[MatchedStretch]


class _SharedResult(NamedTuple):
    id: int
    links: Sequence[Link]
    union: Union | ColumnUnion
    texts: Sequence[Sequence[Segment]]


@dataclass
class MergePlan:
    other: Path
    holdings: _Holdings
    revision: int  # of our project, when the plan was made
    texts: Mapping[int, int]  # our id for each of their texts that we have
    arrivals: list[str] = field(default_factory=list)  # what comes in, a sentence each
    remarks: list[str] = field(default_factory=list)  # what was recognised, and what cannot come in
    conflicts: list[Conflict] = field(default_factory=list)
    shared_texts: list[_SharedText] = field(default_factory=list)
    shared_results: list[_SharedResult] = field(default_factory=list)
    new_results: list[tuple[Result, Sequence[Link]]] = field(default_factory=list)
    carried: list[Link] = field(default_factory=list)  # all their links, as they stand in our wording

    def release(self) -> None:
        """It holds both projects whole. Let go of them in a job, or the window would pause when the plan goes."""
        documents = [*self.holdings.documents.values(), *(shared.ours for shared in self.shared_texts)]
        records: list[object] = [annotation for document in documents for annotation in document.annotations]
        for links in (*self.holdings.links.values(), *(shared.links for shared in self.shared_results), self.carried):
            records += links
        self.holdings = _Holdings({}, {}, [], {})
        let_go(documents, self.shared_texts, self.shared_results, self.new_results, self.carried, records)


def preview_merge(project: Project, other: Path, progress: Progress = SILENT, apart: Collection[str] = ()) -> MergePlan:
    """Changes neither project. Their texts named in `apart` are not taken for ours, however alike they read."""
    if project.is_at(other):
        raise HexaplaError(f"{other.name} is this project itself. Choose a colleague's copy.")
    progress.step(f"Reading {other.name}")
    with scratch_copy(other) as copy, copy.snapshot() as queries:
        documents = {text.id: queries.document(text.id) for text in queries.texts()}
        results = queries.results()
        former = {text: queries.former_wordings(text) for text in documents}
        holdings = _Holdings(documents, former, results, {result.id: queries.links(result.id) for result in results})
    separate = {name.casefold() for name in apart}
    if unknown := separate - {document.text.name.casefold() for document in documents.values()}:
        raise HexaplaError(f"{other.name} has no text named “{min(unknown)}”.")
    progress.step("Comparing the texts", 0.3)
    with project.snapshot() as queries:
        ours = queries.texts()
        known = {text.id for text in ours}
        theirs = [d.text for d in documents.values() if d.text.id in known or d.text.name.casefold() not in separate]
        texts = shared_texts(ours, theirs, queries.segments, lambda text: documents[text].segments)
        return _planned(queries, MergePlan(other, holdings, project.revision, texts), progress.part(0.4, 1))


def apply_merge(
    project: Project, plan: MergePlan, choices: Collection[Conflict] = (), progress: Progress = SILENT
) -> list[str]:
    """One undo step. `choices` are the conflicts that go their way. Returns what the preview could not tell."""
    losses = []
    with project.edit(f"Merge {plan.other.name}") as editor:

        def planned_again() -> MergePlan:
            present = {text.id for text in editor.texts()}
            texts = {key: key for key in present} | {a: b for a, b in plan.texts.items() if b in present}
            return _planned(editor, MergePlan(plan.other, plan.holdings, 0, texts), progress.part(0, 0.5))

        current = plan if project.revision == plan.revision else planned_again()
        shown, chosen = ({conflict.question for conflict in each} for each in (plan.conflicts, choices))
        preferred = {key for conflict in current.conflicts if conflict.question in chosen for key in conflict.keys}
        losses += [_settled(late, theirs=False) for late in current.conflicts if late.question not in shown]
        reworded = False
        for ours, theirs, version, differences in current.shared_texts:
            if adopted := [stretch for stretch in differences if not _keys(stretch).isdisjoint(preferred)]:
                outcome = new_version(editor, ours, adopting(ours, theirs, version, adopted))
                store_version(editor, outcome)
                losses += outcome.losses()
                reworded = True
        if reworded:
            kept = {key for c in current.conflicts if c.keys.isdisjoint(preferred) for key in c.keys | c.our_links}
            current = planned_again()
            # Decisions that clash only once their wording is in go the way that the wording went.
            for late in current.conflicts:
                if (
                    not late.is_wording
                    and late.keys.isdisjoint(preferred)
                    and kept.isdisjoint(late.keys | late.our_links)
                ):
                    preferred |= late.keys
                    losses.append(_settled(late, theirs=True))
        progress.step("Saving", 0.5)
        for key, document in plan.holdings.documents.items():
            if key not in current.texts:
                editor.add_document(
                    replace(document, text=replace(document.text, name=editor.free_name(document.text.name)))
                )
                editor.add_former_wordings(key, plan.holdings.former_wordings[key])
        for result, links in current.new_results:
            editor.put_result(replace(result, name=editor.free_name(result.name)))
            editor.insert_links(result.id, links)
        for shared in current.shared_results:
            rewrite_links(editor, shared.id, shared.links, shared.union.links(shared.texts, preferred))
        collated = {text for r, _ in current.new_results if r.kind is ResultKind.COLLATION for text in r.texts}
        for ours, _, version, _ in current.shared_texts:
            if ours.text.id in collated:
                refit_columns(editor, ours.text.id, version)
        progress.step("Saving", 1)  # the last chance to cancel
    return losses


def _planned(queries: Queries, plan: MergePlan, progress: Progress) -> MergePlan:
    maps = {key: _plan_text(queries, plan, document) for key, document in plan.holdings.documents.items()}
    results = plan.holdings.results

    def same_passage(ours: Result, theirs: Result) -> bool:
        carried = transfer(theirs, plan.holdings.links[theirs.id], [maps[text] for text in theirs.texts])
        here, there = ({key for x in links for key in x.segments} for links in (queries.links(ours.id), carried.links))
        return here == there

    shared = shared_results(queries.results(), results, plan.texts, same_passage)
    ids = {**plan.texts, **arriving_ids(queries.results(), results, plan.texts), **shared}
    in_order = cache(lambda text: list(maps[text].new.values()))
    for done, result in enumerate(results):
        progress.step(f"Comparing {result.name}", done / len(results))
        own = [maps[text] for text in result.texts]
        carried = transfer(result, plan.holdings.links[result.id], own)
        plan.carried += carried.links
        plan.remarks += [f"Not in our wording, so left out of “{result.name}”: {x}" for x in losses_of(carried, own)]
        if result.id not in shared:
            # Under another id it stands beside our result, whose links have the ids of its own.
            arriving = (
                carried.links if ids[result.id] == result.id else [replace(x, id=new_id()) for x in carried.links]
            )
            plan.new_results.append((renumbered(result, ids, own[0]), arriving))
            plan.arrivals.append(f"New result “{result.name}”: {counted(number_of(result, carried.links), 'link')}.")
            continue
        ours, links = queries.result(shared[result.id]), queries.links(shared[result.id])
        is_collation = ours.kind is ResultKind.COLLATION
        union = ColumnUnion(links, carried.links) if is_collation else Union(ours, links, carried.links)
        plan.shared_results.append(_SharedResult(ours.id, links, union, [in_order(text) for text in result.texts]))
        if ours.name != result.name:
            plan.remarks.append(f"Their “{result.name}” is our “{ours.name}”.")
        if news := list(_news(union)):
            plan.arrivals.append(f"“{ours.name}”: {', '.join(news)}.")
        plan.conflicts += [_disputed(ours.name, dispute, own) for dispute in union.disputes]
    return plan


def _disputed(name: str, dispute: Dispute, maps: Sequence[VersionMap]) -> Conflict:
    texts, link = [version.new for version in maps], dispute.ours[0]
    openings = [(version, side[0].segment) for version, side in zip(maps, link.sides, strict=True) if side]
    ours, theirs = ("\n".join(described(each, texts) for each in side) for side in dispute)
    our_links, keys = (frozenset(each.id for each in side) for side in dispute)
    around = [shorten(version.new[key].content, _LONGEST_CONTEXT, placeholder=" …") for version, key in openings[:2]]
    context = "\n".join(around) if link.level is Level.WORD else ""
    return Conflict(keys, name, _cited(*openings[0]), ours, theirs, our_links, context, dispute=dispute, texts=texts)


def _cited(version: VersionMap, segment: int) -> str:
    return version.new[segment].citation or f"segment {version.position[segment] + 1:,}"


def _plan_text(queries: Queries, plan: MergePlan, theirs: Document) -> VersionMap:
    if theirs.text.id not in plan.texts:
        plan.arrivals.append(f"New text “{theirs.text.name}”: {counted(len(theirs.segments), 'segment')}.")
        return VersionMap(theirs.segments, theirs.segments)
    ours = queries.document(plan.texts[theirs.text.id])
    version = VersionMap(theirs.segments, ours.segments)
    lineage = Lineage(
        theirs, plan.holdings.former_wordings[theirs.text.id], ours, queries.former_wordings(ours.text.id)
    )
    differences = [stretch for stretch in differing(theirs, ours, version) if not lineage.we_corrected(stretch)]
    plan.shared_texts.append(_SharedText(ours, theirs, version, differences))
    if ours.text.id != theirs.text.id:
        plan.remarks.append(f"Their “{theirs.text.name}” is taken to be our “{ours.text.name}”, by its content.")
    for stretch in differences:
        citation = _cited(version, stretch.new[0].id) if stretch.new else stretch.old[0].citation
        our_words, their_words = lineage.our_words.within(stretch.new), lineage.their_words.within(stretch.old)
        mine = _worded(stretch.new, stretch.old, our_words - their_words)
        other = _worded(stretch.old, stretch.new, their_words - our_words)
        if mine == other:
            other += " (its words are divided differently)"
        conflict = Conflict(_keys(stretch), ours.text.name, citation, mine, other)
        plan.conflicts.append(conflict._replace(is_correction=lineage.they_corrected(stretch)))
    return version


def _settled(conflict: Conflict, theirs: bool) -> str:
    if theirs:
        return f"With their wording, “{conflict.name}” took their {conflict.theirs} for our {conflict.ours}"
    return f"Changed since the preview, “{conflict.name}” kept our {conflict.ours} against their {conflict.theirs}"


def _keys(stretch: MatchedStretch) -> frozenset[int]:
    return frozenset(segment.id for segment in stretch.old or stretch.new)


def _worded(segments: Sequence[Segment], others: Sequence[Segment], own: Collection[OwnWord]) -> str:
    """A line each, with the role, and with a paragraph sign where that is in question."""
    signed = bool(segments and others) and segments[0].starts_paragraph != others[0].starts_paragraph
    lines = (
        "¶ " * (signed and s.starts_paragraph) + s.content + f" ({s.role})" * (s.role is not Role.MAIN)
        for s in segments
    )
    return "\n".join([*lines, *(f"Set by hand: {word}" for word in sorted(own))]) or "—"


def _news(union: Union | ColumnUnion) -> Iterator[str]:
    for author, number in Counter(link.author for link in union.decisions).most_common():
        yield counted(number, "decision") + (f" by {author}" if author else "")
    if remarks := union.new_remarks():
        yield f"notes or bookmarks on {counted(remarks, 'link')}"
