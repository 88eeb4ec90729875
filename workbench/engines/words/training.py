"""Learns from the passages themselves which words translate which, in both directions and by their agreement."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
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
_UNSEEN, _UNSEEN_GRAMMAR = np.float32(2), np.float32(5)  # links imagined for each type
_OWN_EVIDENCE = np.float32(30)  # the links that a form needs to count as much as its lemma
_GRAMMAR = np.float32(0.4)  # how far morphology can account for a word, as an ending does for “shall” or “of”
_UNPAIRED = 0.08  # the odds that a word has no partner
_USUAL_JUMPS = 20.0  # jumps imagined for each class, spread as everyone's are
_NEXT_TO_NOTHING = np.float32(1e-20)  # the power of zero takes a slow path
_STAGE = "Learning the words"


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


class _Lexicon(NamedTuple):
    """What one round's links say of the words."""

    counts: tuple[Counts, ...]  # of each table
    ours: tuple[Floats, Floats, Floats]  # by word: the rarity of its lemma and of its form, and its odds of no partner
    theirs: tuple[Floats, Floats, Floats]


def train(grid: Grid, tables: Tables, bias: Floats, progress: Progress) -> Posteriors:
    """`bias` multiplies each cell's odds: it carries whatever else is known."""
    student = _Student(grid, tables, bias)
    passages, rounds = np.arange(len(grid.widths)), _PLAIN_ROUNDS + _MARKOV_ROUNDS
    in_chunks(student.guess, passages, _STAGE, progress.part(0, 0))
    for turn in range(rounds):
        share = progress.part(turn / rounds, (turn + 1) / rounds)
        if turn < _PLAIN_ROUNDS:
            in_chunks(partial(student.link_by_place, student.lexicon()), passages, _STAGE, share)
        else:
            taken = in_chunks(partial(student.link_by_jumps, student.lexicon()), passages, _STAGE, share)
            student.learn_jumps(np.sum(taken, axis=0))
    return student.known


class _Student:
    """Revises its links in place, a chunk of passages at a time: a Bible has millions of cells."""

    def __init__(self, grid: Grid, tables: Tables, bias: Floats) -> None:
        self._grid, self._tables, self._bias = grid, tables, bias
        self.known = Posteriors(*(Links(grid) for _ in Posteriors._fields))
        self._priors = np.empty_like(bias), np.empty_like(bias)  # of each direction, by the words' places alone
        usual = np.exp(-0.5 * np.abs(np.arange(-LONGEST_JUMP, LONGEST_JUMP + 1) - 1)) + 0.01
        self._jumps = np.tile(usual.astype(np.float32), (2, 2 * CLASSES + 1, 1))

    def guess(self, passages: Ints) -> None:
        grid, known, cells = self._grid, self.known, self._grid.cells_of(passages)
        distances = np.abs(grid.source.places.take(grid.rows[cells]) - grid.target.places.take(grid.columns[cells]))
        near = np.exp(np.float32(-_DIAGONAL_PULL) * distances)
        for prior, pickers in zip(self._priors, (grid.columns, grid.rows), strict=True):
            prior[cells] = near
            _share_out(prior[cells], pickers[cells], 0)
        start = np.minimum(np.sqrt(self._priors[0][cells] * self._priors[1][cells]) * self._bias[cells], 1)
        for links in known:
            links.weights[cells] = start / 10 if links is known.by_grammar else start
            links.sum_up(passages)

    def lexicon(self) -> _Lexicon:
        source, target, known = self._grid.source, self._grid.target, self.known
        counted = zip(self._tables, (known.agreed, known.agreed, known.agreed, known.by_grammar), strict=True)
        return _Lexicon(
            tuple(side_by_side(lambda each: each[0].count(each[1]), counted)),
            (source.lemmas.rarity, source.forms.rarity, _unpaired(source.lemmas, known.backward.rows)),
            (target.lemmas.rarity, target.forms.rarity, _unpaired(target.forms, known.forward.columns)),
        )

    def link_by_place(self, lexicon: _Lexicon, passages: Ints) -> None:
        grid, cells = self._grid, self._grid.cells_of(passages)
        with self._revising(lexicon, passages) as directions:
            for odds, prior, pickers in zip(directions, self._priors, (grid.columns, grid.rows), strict=True):
                odds[cells] *= prior[cells]
                _share_out(odds[cells], pickers[cells], 1)

    def link_by_jumps(self, lexicon: _Lexicon, passages: Ints) -> list[Floats]:
        """Gives each direction's expected count of each jump."""
        grid = self._grid
        with self._revising(lexicon, passages) as directions:
            return [
                forward_backward(passages, grid.bounds, bool(side), directions[side], text.classes, self._jumps[side])
                for side, text in enumerate((grid.target, grid.source))
            ]

    def learn_jumps(self, taken: Floats) -> None:
        for jumps, counts in zip(self._jumps, taken, strict=True):
            everyone = counts.sum(axis=0) + _USUAL_JUMPS * jumps[-1] / jumps[-1].sum()
            smoothed = counts + _USUAL_JUMPS * everyone / everyone.sum()
            jumps[:] = smoothed / smoothed.sum(axis=1, keepdims=True)

    @contextmanager
    def _revising(self, lexicon: _Lexicon, passages: Ints) -> Iterator[tuple[Floats, Floats]]:
        """Lends each direction's odds, to be turned into posteriors, and then finds where those agree."""
        grid, cells = self._grid, self._grid.cells_of(passages)
        forward, backward, by_grammar, agreed = weights = tuple(links.weights[cells] for links in self.known)
        slots = tuple(table.slots[cells] for table in self._tables)
        _cell_odds(grid.rows[cells], grid.columns[cells], slots, *lexicon, self._bias[cells], weights)
        yield self.known.forward.weights, self.known.backward.weights
        by_grammar *= forward
        np.power((forward - by_grammar) * backward + _NEXT_TO_NOTHING, np.float32(_AGREEMENT), out=agreed)
        for links in self.known:
            links.sum_up(passages)


def _unpaired(types: Types, paired: Floats) -> Floats:
    """For each word, the odds of its having no partner, by how often the others of its type had none."""
    alone = np.maximum(1 - paired, 0)
    others = totals(types.ids, alone, len(types.names))[types.ids] - alone
    return (_UNPAIRED * (others + 0.3) / (alone.sum() + 0.3 * len(types.names)) * types.rarity + 0.01).astype(
        np.float32
    )


@kernel
def _share_out(weights: Floats, pickers: Ints, rival: float) -> None:
    """Divide each weight by the sum of its picking word's, and the rival's."""
    if len(weights):
        first = pickers[0]
        sums = np.full(pickers[-1] + 1 - first, rival, np.float32)
        for cell in range(len(weights)):
            sums[pickers[cell] - first] += weights[cell]
        for cell in range(len(weights)):
            weights[cell] /= sums[pickers[cell] - first]


@kernel
def _cell_odds(
    rows: Ints,
    columns: Ints,
    slots: tuple[Ints, ...],
    counts: tuple[Counts, ...],
    ours: tuple[Floats, Floats, Floats],
    theirs: tuple[Floats, Floats, Floats],
    bias: Floats,
    weights: tuple[Floats, ...],
) -> None:
    """Over the posteriors, write each word's odds given the other against no partner, and grammar's share in them."""
    (our_lemmas, our_forms, our_unpaired), (their_lemmas, their_forms, their_unpaired) = ours, theirs
    (lemma_form, lemma_lemma, form_form, grammar), (forward, backward, shares, agreed) = counts, weights
    zero, half, one = np.float32(0), np.float32(0.5), np.float32(1)  # plain numbers would widen all to 64 bits
    for cell in range(len(bias)):
        i, j = np.uint32(rows[cell]), np.uint32(columns[cell])
        # No link vouches for itself.
        as_form = max(lemma_form.pairs[slots[0][cell]] - agreed[cell], zero)
        as_lemma = max(lemma_lemma.pairs[slots[1][cell]] - agreed[cell], zero)
        as_written = max(form_form.pairs[slots[2][cell]] - agreed[cell], zero)
        as_grammar = max(grammar.pairs[slots[3][cell]] - shares[cell], zero)

        either = as_form * their_forms[j] + as_lemma * their_lemmas[j]
        by_lemma = (either + _UNSEEN) * half / (lemma_form.source[i] + _UNSEEN)
        by_form = (as_written * their_forms[j] + _OWN_EVIDENCE * by_lemma) / (form_form.source[i] + _OWN_EVIDENCE)
        by_grammar = _GRAMMAR * (as_grammar * their_forms[j] + one) / (grammar.source[i] + _UNSEEN_GRAMMAR)
        forward[cell] = (by_form + by_grammar) / their_unpaired[j] * bias[cell]
        shares[cell] = by_grammar / (by_form + by_grammar)

        seen = lemma_form.target[j] + _OWN_EVIDENCE
        odds = (as_lemma * our_lemmas[i] + _UNSEEN * half) / (lemma_lemma.target[j] + _UNSEEN)
        odds = (as_form * our_lemmas[i] + _OWN_EVIDENCE * odds) / seen
        odds = (as_written * our_forms[i] + seen * odds) / (lemma_form.target[j] + seen)
        backward[cell] = odds / our_unpaired[i] * bias[cell]
