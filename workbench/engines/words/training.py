"""Learns from the passages themselves which words translate which, in both directions and by their agreement."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.threads import in_chunks, side_by_side
from workbench.engines.words.markov import LONGEST_JUMP, forward_backward
from workbench.engines.words.tables import Counts, Links, Table, totals
from workbench.engines.words.wording import CLASSES, Grid, Types
from workbench.model.progress import Progress

_PLAIN_ROUNDS, _MARKOV_ROUNDS = 2, 4  # more only entrench the errors
_DIAGONAL_PULL = 4.0
_AGREEMENT = 0.85  # the power of the two directions' product that counts as a link
_UNSEEN = 2.0  # links imagined for each type
_OWN_EVIDENCE = 30.0  # the links that a form needs to count as much as its lemma
_GRAMMAR = 0.4  # how far a word's morphology can account for another word, as an ending does for “shall” or “of”
_UNPAIRED = 0.08  # the odds that a word has no partner
_USUAL_JUMPS = 20.0  # jumps imagined for each class, spread as everyone's are


class Tables(NamedTuple):
    lemma_form: Table
    lemma_lemma: Table
    form_form: Table
    grammar_form: Table

    @classmethod
    def over(cls, grid: Grid) -> "Tables":
        ours, theirs = grid.source, grid.target
        views = (
            (ours.lemmas, theirs.forms),
            (ours.lemmas, theirs.lemmas),
            (ours.forms, theirs.forms),
            (ours.grammar, theirs.forms),
        )
        return cls(*side_by_side(lambda view: Table(grid, *view), views))


class Posteriors(NamedTuple):
    forward: Links  # that the target word picks the source word
    backward: Links
    by_grammar: Links  # the part of `forward` that is owed to morphology
    agreed: Links


def train(grid: Grid, tables: Tables, bias: Floats, progress: Progress) -> Posteriors:
    """`bias` multiplies each cell's odds: it carries whatever else is known."""
    source, target = grid.source, grid.target
    near = np.exp(np.float32(-_DIAGONAL_PULL) * np.abs(source.places[grid.rows] - target.places[grid.columns]))
    nearness = Links(grid, near)
    priors = (nearness.weights / nearness.columns[grid.columns], nearness.weights / nearness.rows[grid.rows])
    start = Links(grid, np.minimum(np.sqrt(priors[0] * priors[1]) * bias, 1))
    known = Posteriors(start, start, Links(grid, start.weights / 10), start)
    usual = np.exp(-0.5 * np.abs(np.arange(-LONGEST_JUMP, LONGEST_JUMP + 1) - 1)) + 0.01
    jumps = [np.tile(usual.astype(np.float32), (2 * CLASSES + 1, 1)) for _ in priors]
    picks: list[Floats]
    rounds = _PLAIN_ROUNDS + _MARKOV_ROUNDS
    for turn in range(rounds):
        share = progress.part(turn / rounds, (turn + 1) / rounds)
        share.step("Learning the words")
        *odds, grammar_share = _odds(grid, tables, known, bias)
        if turn < _PLAIN_ROUNDS:
            forward, backward = (Links(grid, each * prior) for each, prior in zip(odds, priors, strict=True))
            picks = [
                forward.weights / (forward.columns + 1)[grid.columns],
                backward.weights / (backward.rows + 1)[grid.rows],
            ]
        else:
            picks = [
                _pick(grid, side, odds[side], jumps[side], share.part(side / 2, (side + 1) / 2)) for side in (0, 1)
            ]
        by_grammar = picks[0] * grammar_share
        agreed = ((picks[0] - by_grammar) * picks[1]) ** np.float32(_AGREEMENT)
        known = Posteriors(*(Links(grid, weights) for weights in (*picks, by_grammar, agreed)))
    return known


def _pick(grid: Grid, side: int, odds: Floats, jumps: Floats, progress: Progress) -> Floats:
    """The posteriors of one direction. Updates `jumps`."""
    posteriors, classes = np.zeros_like(odds), (grid.source if side else grid.target).classes
    counts = np.sum(
        in_chunks(
            lambda chunk: forward_backward(chunk, grid.bounds, bool(side), odds, classes, jumps, posteriors),
            np.arange(len(grid.source.bounds) - 1),
            "Learning the words",
            progress,
        ),
        axis=0,
    )
    everyone = counts.sum(axis=0) + _USUAL_JUMPS * jumps[-1] / jumps[-1].sum()
    counts += _USUAL_JUMPS * everyone / everyone.sum()
    jumps[:] = counts / counts.sum(axis=1, keepdims=True)
    return posteriors


def _odds(grid: Grid, tables: Tables, known: Posteriors, bias: Floats) -> tuple[Floats, Floats, Floats]:
    source, target = grid.source, grid.target
    counted = zip(tables, (known.agreed, known.agreed, known.agreed, known.by_grammar), strict=True)
    lemma_form, lemma_lemma, form_form, grammar = side_by_side(lambda each: each[0].count(each[1]), counted)
    ours = (source.lemmas.rarity, source.forms.rarity, _unpaired(source.lemmas, known.backward.rows))
    theirs = (target.lemmas.rarity, target.forms.rarity, _unpaired(target.forms, known.forward.columns))
    return _cell_odds(grid.rows, grid.columns, lemma_form, lemma_lemma, form_form, grammar, ours, theirs, bias)


def _unpaired(types: Types, paired: Floats) -> Floats:
    """For each word, the odds of its having no partner, by how often the others of its type had none."""
    alone = np.maximum(1 - paired, 0)
    others = totals(types.ids, alone, len(types.names))[types.ids] - alone
    return (_UNPAIRED * (others + 0.3) / (alone.sum() + 0.3 * len(types.names)) * types.rarity + 0.01).astype(
        np.float32
    )


@kernel
def _cell_odds(
    rows: Ints,
    columns: Ints,
    lemma_form: Counts,
    lemma_lemma: Counts,
    form_form: Counts,
    grammar: Counts,
    ours: tuple[Floats, Floats, Floats],
    theirs: tuple[Floats, Floats, Floats],
    bias: Floats,
) -> tuple[Floats, Floats, Floats]:
    """Each word's odds given the other, against its having no partner; and grammar's share in the first."""
    (our_lemmas, our_forms, our_unpaired), (their_lemmas, their_forms, their_unpaired) = ours, theirs
    forward, backward, shares = np.empty_like(bias), np.empty_like(bias), np.empty_like(bias)
    for cell in range(len(bias)):
        i, j = rows[cell], columns[cell]
        either = lemma_form.pair[cell] * their_forms[j] + lemma_lemma.pair[cell] * their_lemmas[j]
        by_lemma = (either + _UNSEEN) / 2 / (lemma_form.source[i] + _UNSEEN)
        by_form = (form_form.pair[cell] * their_forms[j] + _OWN_EVIDENCE * by_lemma) / (
            form_form.source[i] + _OWN_EVIDENCE
        )
        by_grammar = _GRAMMAR * (grammar.pair[cell] * their_forms[j] + 1) / (grammar.source[i] + _OWN_EVIDENCE / 6)
        forward[cell] = (by_form + by_grammar) / their_unpaired[j] * bias[cell]
        shares[cell] = by_grammar / (by_form + by_grammar)

        seen = lemma_form.target[j] + _OWN_EVIDENCE
        odds = (lemma_lemma.pair[cell] * our_lemmas[i] + _UNSEEN / 2) / (lemma_lemma.target[j] + _UNSEEN)
        odds = (lemma_form.pair[cell] * our_lemmas[i] + _OWN_EVIDENCE * odds) / seen
        odds = (form_form.pair[cell] * our_forms[i] + seen * odds) / (lemma_form.target[j] + seen)
        backward[cell] = odds / our_unpaired[i] * bias[cell]
    return forward, backward, shares
