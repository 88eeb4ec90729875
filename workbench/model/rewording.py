"""Makes the next version of a document: from a revised file, or with some of a colleague's wordings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from workbench.model.own_words import OwnWords, is_own
from workbench.model.records import Annotation, Document, Role, Segment, Span, new_id
from workbench.model.tokens import OWN_WORD, TOKEN, by_segment
from workbench.model.versions import MatchedStretch, VersionMap


def succeeding(old: Document, new: Document) -> Document:
    """The new version under the old one's name, details and ids, with the roles, bounds and tags that people set."""
    version = VersionMap(old.segments, new.segments)
    pairs = [pair for stretch in version.stretches for pair in zip(stretch.old, stretch.new, strict=False)]
    roles = {a.id: b.role for b, a in pairs if a.role is Role.MAIN and a.content == b.content}
    own = []
    for word in filter(is_own, old.annotations):
        spans, altered = version.carry((Span(word.segment, word.start, word.end),))
        if len(spans) == 1 and not altered:
            own.append(replace(word, segment=spans[0].segment, start=spans[0].start, end=spans[0].end or 0))
    segments, annotations = _with_ids(
        [replace(segment, role=roles.get(segment.id, segment.role)) for segment in new.segments],
        _overruled(new.annotations, own),
        {after.id: before.id for before, after in pairs},
    )
    return Document(replace(old.text, metadata={**old.text.metadata, **new.text.metadata}), segments, annotations)


def differing(theirs: Document, ours: Document, version: VersionMap) -> list[MatchedStretch]:
    """Where one of us has edited the text. Texts that were imported apart may be divided differently all along."""
    if (theirs.segments, theirs.annotations) == (ours.segments, ours.annotations):
        return []
    one_import = theirs.text.id == ours.text.id
    their_bounds, our_bounds = (_bounds(document.annotations if one_import else ()) for document in (theirs, ours))
    their_words, our_words = OwnWords(theirs), OwnWords(ours)

    def state(segments: Sequence[Segment], bounds: Mapping[int, set[tuple[int, int]]], words: OwnWords) -> object:
        if one_import:
            return [(s.content, s.role, s.starts_paragraph, bounds.get(s.id)) for s in segments], words.within(segments)
        letters = "".join(piece for segment in segments for piece in segment.content.split())
        return letters, set(map(str, words.within(segments)))

    return [
        each
        for each in version.stretches
        if state(each.old, their_bounds, their_words) != state(each.new, our_bounds, our_words)
    ]


def adopting(ours: Document, theirs: Document, version: VersionMap, adopted: Sequence[MatchedStretch]) -> Document:
    """Our document, in which these stretches of the map from theirs read as theirs do."""
    ids = {segment.id: new_id() for stretch in adopted for segment in stretch.old}
    arriving = set(ids)
    ids |= {a.id: b.id for stretch in adopted for a, b in zip(stretch.old, stretch.new, strict=False)}
    leaving = {segment.id for stretch in adopted for segment in stretch.new}
    home = {segment.id: stretch for stretch in version.stretches for segment in stretch.old}
    after: dict[int | None, list[Segment]] = defaultdict(list)
    place = None
    for segment in theirs.segments:
        place = home[segment.id].new[-1].id if home[segment.id].new else place
        if segment.id in arriving:
            if segment.anchor is not None and segment.anchor not in arriving:
                spans, _ = version.carry((Span(segment.anchor),), whole=True)
                segment = replace(segment, anchor=spans[-1].segment if spans else None)
            after[place] += _with_ids([segment], (), ids)[0]
    segments = list(after[None])
    for segment in ours.segments:
        segments += [segment] * (segment.id not in leaving) + after.get(segment.id, [])
    lengths = {segment.id: len(segment.content) for segment in segments}
    annotations = [annotation for annotation in ours.annotations if annotation.segment not in leaving]
    annotations += [replace(a, segment=ids[a.segment], id=new_id()) for a in theirs.annotations if a.segment in ids]
    return Document(ours.text, [_anchored(segment, lengths) for segment in segments], annotations)


def _overruled(annotations: Iterable[Annotation], own: Sequence[Annotation]) -> list[Annotation]:
    """A token that a person has corrected takes the place of the file's."""
    corrected = by_segment(word for word in own if word.kind == TOKEN)

    def gives_way(token: Annotation) -> bool:
        return any(word.start < token.end and token.start < word.end for word in corrected[token.segment])

    return [*(a for a in annotations if not (a.segment in corrected and a.kind == TOKEN and gives_way(a))), *own]


def _anchored(note: Segment, lengths: Mapping[int, int]) -> Segment:
    if note.anchor is None:
        return note
    if note.anchor not in lengths:
        return replace(note, anchor=None, anchor_offset=0)
    return replace(note, anchor_offset=min(note.anchor_offset, lengths[note.anchor]))


def _bounds(annotations: Iterable[Annotation]) -> dict[int, set[tuple[int, int]]]:
    bounds = defaultdict(set)
    for annotation in annotations:
        if annotation.kind in (TOKEN, OWN_WORD):
            bounds[annotation.segment].add((annotation.start, annotation.end))
    return bounds


def _with_ids(
    segments: Iterable[Segment], annotations: Iterable[Annotation], ids: Mapping[int, int]
) -> tuple[list[Segment], list[Annotation]]:
    return (
        [replace(s, id=ids.get(s.id, s.id), anchor=s.anchor and ids.get(s.anchor, s.anchor)) for s in segments],
        [Annotation(ids.get(a.segment, a.segment), a.start, a.end, a.kind, a.attributes, a.id) for a in annotations],
    )
