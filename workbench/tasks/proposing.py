"""Asks a sentence aligner for the rows of an alignment that are still open."""

from collections.abc import Sequence

from workbench.engines.model_files import Model
from workbench.engines.sentences.beads import Bead, Verdict
from workbench.engines.sentences.in_rows import pair_in_order
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.reconciling import Texts
from workbench.model.records import TARGET, Link, Role, Segment, Span, Status
from workbench.model.rows import awaits_partner, is_paratext
from workbench.tasks.runs import encoder_for


def propose(
    texts: Texts,
    rows: Sequence[Link],
    around: int | None,
    method: str,
    model: Model | None,
    progress: Progress,
    *,
    keep_division: bool = False,
) -> tuple[list[Link], Verdict]:
    """With `keep_division` or `around`, each sentence stays in the translation or the paratext that `rows` give it."""
    source, target = ([segment for segment in segments if segment.role is Role.MAIN] for segments in texts)
    if around is None and not keep_division:
        return _run(source, target, None, 0, method, model, progress)
    here = next((row for row in rows if row.id == around), None)
    if around is not None and not here:
        raise HexaplaError("That row is no longer in the alignment.")
    ranks = [here.rank] if here else sorted({0, *(row.rank for row in rows)})
    links, verdicts = [], []
    for done, rank in enumerate(ranks):
        own = [row for row in rows if row.rank == rank]
        scope = {row.id for row in _stretch(own, here) if not row.decided or awaits_partner(row)}
        kept = [
            row for row in own if row.id not in scope and row.status is not Status.REJECTED and not is_paratext(row)
        ]
        others = {span.segment for row in rows if row.rank != rank or is_paratext(row) for span in row.sides[TARGET]}
        translation = [segment for segment in target if segment.id not in others]
        share = progress.part(done / len(ranks), (done + 1) / len(ranks))
        found, verdict = _run(source, translation, kept, rank, method, model, share)
        links += found
        verdicts.append(verdict)
    return links, verdicts[0]


def _run(
    source: Sequence[Segment],
    target: Sequence[Segment],
    kept: Sequence[Link] | None,
    rank: int,
    method: str,
    model: Model | None,
    progress: Progress,
) -> tuple[list[Link], Verdict]:
    """With `kept` None the target is open to being divided."""
    fixed = _as_beads(kept or (), source, target)
    if method == "rows":
        beads, verdict = pair_in_order(len(source), len(target), fixed)
    elif method == "runs":
        from workbench.engines.sentences.published import align_runs

        if not (encoder := encoder_for(model)):
            raise HexaplaError("The method “runs” cannot work without a language model.")
        beads, verdict = align_runs(source, target, fixed, encoder, progress)
    else:
        from workbench.engines.sentences.aligner import align_sentences

        beads, verdict = align_sentences(source, target, fixed, encoder_for(model), progress, may_divide=kept is None)
    links = [
        Link(
            (tuple(Span(source[i].id) for i in bead.source), tuple(Span(target[j].id) for j in bead.target)),
            label="" if bead.role is Role.MAIN else bead.role.value,
            confidence=bead.confidence,
            rank=rank + bead.translation,
        )
        for bead in beads
    ]
    return links, verdict


def _stretch(rows: Sequence[Link], around: Link | None) -> Sequence[Link]:
    """From a confirmed row, that is the stretch after it."""
    if around is None:
        return rows
    here = rows.index(around)
    confirmed = [number for number, row in enumerate(rows) if row.status is Status.CONFIRMED and all(row.sides)]
    first = max((number for number in confirmed if number <= here), default=0)
    return rows[first : min((number for number in confirmed if number > here), default=None)]


def _as_beads(rows: Sequence[Link], source: Sequence[Segment], target: Sequence[Segment]) -> list[Bead]:
    numbers = [{segment.id: number for number, segment in enumerate(text) if rows} for text in (source, target)]
    beads = []
    for row in rows:
        ours, theirs = (
            tuple(known[span.segment] for span in side if span.segment in known)
            for known, side in zip(numbers, row.sides, strict=True)
        )
        beads.append(Bead(ours, theirs, None if row.decided else row.confidence or 0.0))
    return beads
