"""Collates witnesses, whole or within a found passage, or collates again around the columns that are pinned."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from workbench.model.columns import with_profiles, words_in
from workbench.model.errors import HexaplaError
from workbench.model.hits import is_held
from workbench.model.matches import reach
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Level, Link, Result, ResultKind, Segment, Side, Span, Text
from workbench.model.variants import FEWEST_WITNESSES, MOST_WITNESSES, Reading, Variant, class_of, is_lacuna, units_of
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks.corpus import load_search_text
from workbench.tasks.profiles import profile_of
from workbench.tasks.runs import result_to_run, stamped

_LEAST_SHARED = 0.05  # of the pairs of neighbouring words in the shorter of two witnesses
_MOST_WORDS = 4_000_000  # of all witnesses together

_Cells = tuple[range, ...]  # for each witness, the numbers of its words in a column
_Extent = tuple[int, int] | None  # a witness's first and last segment; None for all of it


def collate(
    project: Project,
    texts: Sequence[int],
    *,
    name: str = "",
    within: Sequence[_Extent] = (),
    progress: Progress = SILENT,
) -> Result:
    """`within` may give, for each text, the first and last segment to take. A known name is run again."""
    if len(set(texts)) != len(texts) or not FEWEST_WITNESSES <= len(texts) <= MOST_WITNESSES:
        raise HexaplaError(f"Choose from {FEWEST_WITNESSES} to {MOST_WITNESSES} different witnesses.")
    with project.snapshot() as queries:
        name = name or queries.free_name(f"Collation of {queries.text(texts[0]).name}")
        result, is_new = result_to_run(queries, name, ResultKind.COLLATION, tuple(texts))
    if is_new:
        result = replace(result, method="auto", parameters={"passage": True} if any(within) else {})
    return _run(project, result, is_new, within, progress)


def collate_passages(project: Project, passages: Sequence[int], progress: Progress = SILENT) -> Result:
    """The copies that a search found, with the stretch of the query that they share."""
    with project.snapshot() as queries:
        links = queries.links_by_id(passages)
        search = queries.result_of(passages[0])
        within: dict[int, tuple[int, int]] = {}
        for side, text in enumerate(search.texts):
            if own := reach(queries.segments(text), (span for link in links for span in link.sides[side])):
                within.setdefault(text, (own[0].id, own[-1].id))
    return collate(project, list(within), within=list(within.values()), progress=progress)


def collate_again(project: Project, result: int, progress: Progress = SILENT) -> Result:
    with project.snapshot() as queries:
        record = queries.result(result)
    return _run(project, record, False, (), progress)


class _Words:
    """The words of one witness, numbered in reading order."""

    def __init__(self, text: Text, segments: Sequence[Segment]) -> None:
        self.profile = profile = profile_of(text)
        self.spans = [Span(segment.id, *unit) for segment in segments for unit in units_of(segment.content)]
        contents = {segment.id: segment.content for segment in segments}
        self.written = [contents[segment][start:end] for segment, start, end in self.spans]
        folded = {word: profile.letters(word) for word in set(self.written)}
        self.folded = [folded[word] for word in self.written]
        self._order = {segment.id: number for number, segment in enumerate(segments)}

    def before(self, segment: int, offset: int) -> int:
        """How many words begin before this point."""
        point = (self._order[segment], offset)
        return bisect_left(self.spans, point, key=lambda span: (self._order[span.segment], span.start))

    def reading(self, cell: range) -> Reading:
        words = slice(cell.start, cell.stop)
        return Reading(" ".join(self.written[words]), "".join(self.folded[words]), self.profile)

    def side(self, cell: range, is_missing: bool) -> Side:
        """A lacuna is a point after the last word that has gone by, or else before the first."""
        if cell or not (is_missing and self.spans):
            return tuple(self.spans[cell.start : cell.stop])
        segment, start, end = self.spans[max(cell.start - 1, 0)]
        place = end if cell.start and end else start
        return (Span(segment, place, place),)

    def held(self, cell: Side) -> Side:
        return tuple(span for span in words_in(cell) if span.segment in self._order)


def _run(project: Project, result: Result, is_new: bool, within: Sequence[_Extent], progress: Progress) -> Result:
    project.require_writable()
    progress.step("Loading the witnesses")
    with project.snapshot() as queries:
        earlier, revision = queries.links(result.id), project.revision
        if result.parameters.get("passage") and not is_new:
            within = [_extent(queries, text, earlier, side) for side, text in enumerate(result.texts)]
        loaded = _load(queries, result, within)
    if sum(segment.content.count(" ") + 1 for _, segments in loaded for segment in segments) > _MOST_WORDS:
        raise HexaplaError(f"The witnesses have over {_MOST_WORDS:,} words together. Collate them a part at a time.")
    witnesses = [_Words(*each) for each in loaded]
    columns = _columns(witnesses, earlier, progress.part(0.1, 0.8))

    progress.step("Saving the collation", 0.8)
    with project.edit("Collate" if is_new else "Collate again") as editor:
        result = with_profiles(result, [witness.profile for witness in witnesses])
        result = stamped(editor, result, is_new, None, _notice([text for text, _ in loaded], witnesses))
        may_differ = project.revision != revision
        if may_differ and (editor.links(result.id) != earlier or _load(editor, result, within) != loaded):
            raise HexaplaError(
                "A witness or the collation was edited meanwhile, so nothing was changed. Collate again."
            )
        editor.put_result(result)
        editor.delete_links(link.id for link in earlier)
        editor.insert_links(result.id, columns)
        progress.step("Saving the collation", 1)
    return result


def _extent(queries: Queries, text: int, columns: Sequence[Link], side: int) -> _Extent:
    """Of the passage that was collated before."""
    if segments := [span.segment for column in columns for span in words_in(column.sides[side])]:
        return segments[0], segments[-1]
    raise HexaplaError(f"“{queries.text(text).name}” no longer has this passage. Collate the other copies anew.")


def _notice(texts: Sequence[Text], witnesses: Sequence[_Words]) -> str:
    """A witness that shares hardly a phrase with any other would else look like one long lacuna, with no variants."""
    phrases = [set(pairwise(witness.folded)) for witness in witnesses]
    strangers = [
        f"“{text.name}”"
        for text, own in zip(texts, phrases, strict=True)
        if all(len(own & other) < _LEAST_SHARED * min(len(own), len(other)) for other in phrases if other is not own)
    ]
    return f"Hardly any wording is shared by {', '.join(strangers)}. Check the choice of witnesses." * bool(strangers)


def _load(queries: Queries, result: Result, within: Sequence[_Extent]) -> list[tuple[Text, Sequence[Segment]]]:
    loaded: list[tuple[Text, Sequence[Segment]]] = []
    for text, ends in zip(result.texts, within or [None] * len(result.texts), strict=True):
        witness = load_search_text(queries, text)
        first, last = (witness.places.get(end) for end in ends) if ends else (None, None)
        loaded.append((witness.text, witness.segments[first : None if last is None else last + 1]))
    return loaded


def _columns(witnesses: Sequence[_Words], earlier: Sequence[Link], progress: Progress) -> list[Link]:
    from workbench.engines.collation import classing, collator

    pins, folded = _pins(witnesses, earlier), [witness.folded for witness in witnesses]
    fences = collator.collate(folded, list(pins), progress.part(0, 0.6))
    missing, moved = (flags.tolist() for flags in classing.lacunae_and_transpositions(fences, folded))
    columns = []
    for number, (before, after) in enumerate(pairwise(fences.tolist())):
        if number % 2000 == 0:
            progress.step("Classing the variants", 0.6 + 0.4 * number / len(moved))
        cells = tuple(map(range, before, after))
        if cells in pins:
            columns.append(_kept_column(witnesses, cells, pins[cells]))
        else:
            columns.append(_new_column(witnesses, cells, missing[number], moved[number]))
    return columns


def _new_column(witnesses: Sequence[_Words], cells: _Cells, missing: Sequence[bool], is_moved: bool) -> Link:
    sides = tuple(map(_Words.side, witnesses, cells, missing))
    readings = [one.reading(cell) for one, cell, lacks in zip(witnesses, cells, missing, strict=True) if not lacks]
    return Link(sides, Level.WORD, Variant.TRANSPOSITION if is_moved else class_of(readings) or "")


def _kept_column(witnesses: Sequence[_Words], cells: _Cells, pinned: Link) -> Link:
    """Whether an empty cell is a lacuna or an omission is part of what was decided."""
    return replace(pinned, sides=tuple(map(_Words.side, witnesses, cells, map(is_lacuna, pinned.sides))))


def _pins(witnesses: Sequence[_Words], earlier: Sequence[Link]) -> dict[_Cells, Link]:
    """The words of each column that a person decided or annotated. An empty cell lies after the witness's last word."""
    pins: dict[_Cells, Link] = {}
    last: list[Span | None] = [None] * len(witnesses)
    taken = [0] * len(witnesses)
    for link in earlier:
        cells = [witness.held(cell) for witness, cell in zip(witnesses, link.sides, strict=True)]
        last = [cell[-1] if cell else span for cell, span in zip(cells, last, strict=True)]
        if is_held(link):
            pin = []
            for witness, cell, span, floor in zip(witnesses, cells, last, taken, strict=True):
                stop = max(witness.before(span.segment, span.end or 0) if span else 0, floor)
                pin.append(range(max(witness.before(*cell[0][:2]), floor) if cell else stop, stop))
            taken = [cell.stop for cell in pin]
            if any(pin):
                pins[tuple(pin)] = link
    return pins
