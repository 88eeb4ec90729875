"""Tells which of a colleague's texts and results are ours too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import pairwise
from typing import Any

from workbench.model.records import Result, Segment, Span, Text
from workbench.model.versions import VersionMap, wording

# The share of word pairs that two texts must have in common. Two witnesses of one work share many, so without
# the same name or source only a few corrections are allowed for.
_IF_NAMED_ALIKE, _IF_FROM_ONE_SOURCE, _OTHERWISE = 0.8, 0.9, 0.99

Segments = Callable[[int], Sequence[Segment]]


def shared_texts(
    ours: Sequence[Text], theirs: Sequence[Text], our_segments: Segments, their_segments: Segments
) -> dict[int, int]:
    """Our id for each of theirs that we have: by id, else by content. No text stands for two."""
    shared = {text.id: text.id for text in theirs if any(text.id == own.id for own in ours)}

    @cache
    def word_pairs(segments: Segments, text: int) -> set[int]:
        words = wording(" ".join(segment.content for segment in segments(text)))
        return set(map(hash, pairwise(["", *words])))

    likely = []
    for other in (text for text in theirs if text.id not in shared):
        for own in (text for text in ours if text.id not in shared):
            a, b = word_pairs(our_segments, own.id), word_pairs(their_segments, other.id)
            likeness = 2 * len(a & b) / max(len(a) + len(b), 1)
            named_alike = own.name.casefold() == other.name.casefold()
            one_source = bool(own.source) and own.source == other.source
            if likeness >= (_IF_NAMED_ALIKE if named_alike else _IF_FROM_ONE_SOURCE if one_source else _OTHERWISE):
                likely.append((likeness, named_alike, other.id, own.id))
    for *_, their_id, our_id in sorted(likely, reverse=True):
        if their_id not in shared and our_id not in shared.values():
            shared[their_id] = our_id
    return shared


def shared_results(
    ours: Sequence[Result],
    theirs: Sequence[Result],
    texts: Mapping[int, int],
    same_passage: Callable[[Result, Result], bool],
) -> dict[int, int]:
    """By id; else the same work on the same texts, if it is named alike or each of us has done it once."""
    ids = arriving_ids(ours, theirs, texts)

    def work(result: Result, ids: Mapping[int, int]) -> object:
        return result.kind, [ids.get(text, text) for text in result.texts], bool(result.parameters.get("passage"))

    shared = {key: ids[key] for key in ids if any(own.id == ids[key] for own in ours)}
    theirs = [result for result in theirs if result.id not in shared]
    for other in theirs:
        alike = [own for own in ours if work(own, {}) == work(other, texts) and own.id not in shared.values()]
        found = [own for own in alike if own.name.casefold() == other.name.casefold()]
        if other.parameters.get("passage"):
            found = [own for own in found if same_passage(own, other)]
        # Names follow those of the texts, which two people who import apart will have chosen differently.
        imported_apart = any(texts.get(text, text) != text for text in other.texts)
        is_single = len(alike) == sum(work(result, texts) == work(other, texts) for result in theirs) == 1
        is_whole = not other.parameters.keys() & {"passage", "segments"}
        if not found and imported_apart and is_single and is_whole and alike[0].method == other.method:
            found = alike
        if found:
            shared[other.id] = found[0].id
    return shared


def arriving_ids(ours: Sequence[Result], theirs: Sequence[Result], texts: Mapping[int, int]) -> dict[int, int]:
    """Each of their results keeps its id, unless ours of that id is on other texts.

    The id that it then gets follows from its own and its texts', so that a second merge finds it again.
    """
    taken = {own.id: (own.kind, own.texts) for own in ours}
    ids = {}
    for result in theirs:
        work = result.kind, tuple(texts.get(text, text) for text in result.texts)
        is_free = taken.get(result.id, work) == work
        ids[result.id] = (
            result.id if is_free else int.from_bytes(sha256(repr((result.id, work[1])).encode()).digest()[:7])
        )
    return ids


def renumbered(result: Result, ids: Mapping[int, int], queries: VersionMap) -> Result:
    """Naming our texts, results and segments. `queries` is the map of its first text."""
    parameters: dict[str, Any] = dict(result.parameters)
    if "references" in parameters:
        parameters["references"] = [ids.get(text, text) for text in parameters["references"]]
    if "alignment" in parameters:
        parameters["alignment"] = ids.get(parameters["alignment"], parameters["alignment"])
    if "segments" in parameters:
        spans, _ = queries.carry(tuple(map(Span, parameters["segments"])), whole=True)
        # An empty selection would mean the whole text.
        parameters["segments"] = [span.segment for span in spans] or parameters["segments"]
    texts = tuple(ids.get(text, text) for text in result.texts)
    return replace(result, id=ids.get(result.id, result.id), texts=texts, parameters=parameters)
