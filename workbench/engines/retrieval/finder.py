"""Finds where each query stands in a corpus, whatever the spelling, word division and punctuation."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints
from workbench.engines.retrieval.candidates import (
    ACCEPTED,
    AFTER_PREVIOUS,
    BEFORE_NEXT,
    BEGIN,
    END,
    HEAD,
    REGION_BITS,
    RESERVED_SLOTS,
    SAME,
    TAIL,
    UNTRIED,
    Candidates,
    Corpus,
    Queries,
    search,
    try_places,
)
from workbench.engines.retrieval.context import Belief, pooled, weigh
from workbench.engines.retrieval.grams import index_grams, surprisal
from workbench.engines.retrieval.hits import Decision, Hit
from workbench.engines.retrieval.matching import LONGEST_QUERY, costs_from
from workbench.engines.retrieval.stream import ALPHABET, alphabet_of, read_stream
from workbench.engines.threads import in_chunks
from workbench.model.profiles import Profile
from workbench.model.progress import SILENT, Progress


class _Effort(NamedTuple):
    commonest: int  # a run of letters that occurs more often has no vote
    tries: int  # places that are matched for each query


_QUICK, _THOROUGH = _Effort(40, 3), _Effort(2500, 30)
_FEW_QUERIES = 2000  # up to so many are all searched thoroughly; of more, only those that a quick look leaves in doubt
_SPARE_SLOTS = 7
_SURE = 0.9
_LEARNT_FROM = 1500  # sure matches
_CONTEXT_SHARE = 0.75  # of a letter's worth, the part that is its surprisal in context rather than alone
# Chance alone finds partial matches, since a language repeats its words: so a match must explain more than this share.
_CHANCE_SHARE = 0.22
_TEMPER = 0.6  # neighbouring letters are not independent evidence
_DECIDED = 1e12  # multiplies the odds of an accepted place
_LEAST_LOG_ODDS, _MOST_LOG_ODDS = -30, 200  # so that sums of odds stay within floating point
_DEAREST_LETTER = np.float32(5)  # the most that explaining one letter is worth
_NOWHERE = -(1 << 40)  # the own place of a query that is not from the corpus
_LEAST_ORDER = 0.1  # queries that follow on more rarely than this do not place their neighbours
_NEIGHBOUR_REACH = 4  # queries
_SAME_PLACE = 8  # letters


class Finder:
    """Indexes a corpus once, for any number of searches."""

    def __init__(self, segments: Sequence[str], profile: Profile) -> None:
        self._stream = read_stream(segments, profile)
        self._alphabet = alphabet_of(self._stream.letters)
        letters = self._alphabet[self._stream.letters]
        self._corpus = Corpus(letters, self._stream.edges, *index_grams(letters))
        self._frequencies = np.bincount(letters, minlength=ALPHABET) / max(len(letters), 1)

    def find(
        self,
        queries: Sequence[str],
        profile: Profile,
        top: int,
        progress: Progress = SILENT,
        decisions: Sequence[Decision] = (),
        own_segments: Sequence[int] = (),
    ) -> list[Hit]:
        """Queries that are taken from this corpus say in `own_segments` where, so as not to find themselves."""
        stream = read_stream(queries, profile)
        if not (len(stream.letters) and len(self._corpus.letters)):
            return []
        letters = self._alphabet[stream.letters]
        alone, in_context = surprisal(letters, stream.bounds, self._corpus.bounds)
        gains = np.minimum(alone + np.float32(_CONTEXT_SHARE) * (in_context - alone), _DEAREST_LETTER)
        own = self._stream.bounds[list(own_segments)] if own_segments else np.full(len(queries), _NOWHERE)
        decided = [(each, *self._stream.letters_of(each.first, each.start, each.last, each.end)) for each in decisions]
        run = _Run(Queries(letters, stream.bounds, gains, own), self._corpus, self._frequencies, top, decided)
        run.gather(progress)
        return self._hits(run, top)

    def _hits(self, run: "_Run", top: int) -> list[Hit]:
        slots, confidence = run.ranking(top)
        query, rank = np.nonzero(slots >= 0)
        spans = run.found.spans[query, slots[query, rank]]
        similarity = spans[:, SAME] / np.maximum(run.lengths[query], spans[:, END] - spans[:, BEGIN])
        written = self._stream.written(spans[:, BEGIN], spans[:, END])
        columns = (query, rank + 1, *written, similarity.round(3), confidence[query, rank].round(4))
        return list(map(Hit._make, zip(*(column.tolist() for column in columns), strict=True)))


class _Run:
    """One search, which learns the two texts' spelling and order as it goes."""

    def __init__(
        self,
        queries: Queries,
        corpus: Corpus,
        frequencies: Floats,
        top: int,
        decided: Sequence[tuple[Decision, int, int]],
    ) -> None:
        self._queries, self._corpus, self._frequencies, self._decided = queries, corpus, frequencies, decided
        self.lengths = np.minimum(np.diff(queries.bounds), LONGEST_QUERY)
        self.found = Candidates.empty(len(self.lengths), top + _SPARE_SLOTS + RESERVED_SLOTS)
        totals = np.append(0, queries.gains.cumsum(dtype=float))
        self._chance = _CHANCE_SHARE * (totals[queries.bounds[:-1] + self.lengths] - totals[queries.bounds[:-1]])
        self._costs = costs_from(np.zeros((ALPHABET + 1,) * 2), frequencies)
        self._favour: Floats = np.zeros((len(corpus.letters) >> REGION_BITS) + 1)
        self._top = top

    def gather(self, progress: Progress) -> None:
        everyone = np.flatnonzero(self.lengths)
        few = len(everyone) <= _FEW_QUERIES
        sample = everyone[:: 1 + len(everyone) // _FEW_QUERIES]
        self._search(sample, _THOROUGH if few else _QUICK, progress.part(0, 0.1))
        if len(everyone) > 1:
            self._learn_spelling()
            self._search(everyone, _THOROUGH if few else _QUICK, progress.part(0.1, 0.5))
            unsure = self._follow_neighbours(self._weigh())
            self._search(unsure, _THOROUGH, progress.part(0.5, 0.95))
            self._follow_neighbours(self._weigh())
        accepted = [(decision.query, begin) for decision, begin, _ in self._decided if decision.accepted]
        self._try(ACCEPTED, *np.array(accepted, np.int64).reshape(-1, 2).T)

    def ranking(self, top: int) -> tuple[Ints, Floats]:
        """Slots (or -1) and confidences by rank. Each rank is judged without those above it, as a text can recur."""
        odds, rows = self._odds(), np.arange(len(self.lengths))
        slots, confidence = np.full((len(rows), top), -1), np.zeros((len(rows), top))
        for rank in range(top):
            if rank < 2:
                posteriors = weigh(odds, self.found, len(self._corpus.letters)).posteriors
                chances = pooled(posteriors, self.found.spans)
            best = np.where(odds > 0, posteriors, -1).argmax(axis=1)
            slots[:, rank] = np.where(odds[rows, best] > 0, best, -1)
            # Its neighbours can place a query, but only its own letters show that it is there.
            confidence[:, rank] = chances[rows, best] * odds[rows, best] / (odds[rows, best] + 1)
            odds[rows, best] = 0
        return slots, np.minimum.accumulate(confidence, axis=1)

    def _odds(self) -> Floats:
        excess = _TEMPER * (self.found.scores - self._chance[:, None])
        # Scaled down as a whole row, so that the best of a long query's candidates stays the best.
        excess -= np.maximum(excess.max(axis=1, keepdims=True) - _MOST_LOG_ODDS, 0)
        odds = np.exp(np.maximum(excess, _LEAST_LOG_ODDS)) * (self.found.scores > UNTRIED)
        for decision, begin, end in self._decided:
            spans = self.found.spans[decision.query]
            there = 2 * (np.minimum(spans[:, END], end) - np.maximum(spans[:, BEGIN], begin)) >= np.minimum(
                spans[:, END] - spans[:, BEGIN], end - begin
            )
            odds[decision.query, there] *= _DECIDED if decision.accepted else 0
        return odds

    def _weigh(self) -> Belief:
        belief = weigh(self._odds(), self.found, len(self._corpus.letters))
        self._favour = belief.favour
        return belief

    def _search(self, numbers: Ints, effort: _Effort, progress: Progress) -> None:
        tries = max(effort.tries, self._top)
        state = (self._queries, self._corpus, self._costs, self.found, self._favour)
        in_chunks(lambda chunk: search(chunk, *state, effort.commonest, tries), numbers, "Searching", progress)

    def _try(self, slot: int, numbers: Ints, diagonals: Ints, changes: Floats | None = None) -> None:
        changes = np.empty((0, 0)) if changes is None else changes
        numbers, diagonals = (np.ascontiguousarray(values, np.int64) for values in (numbers, diagonals))
        try_places(numbers, diagonals, self._queries, self._corpus, self._costs, self.found, slot, changes)

    def _learn_spelling(self) -> None:
        """From the sure matches, which letters these two witnesses exchange. All candidates are then stale."""
        posteriors = self._weigh().posteriors
        numbers, slots = (each[:_LEARNT_FROM] for each in np.nonzero(posteriors > _SURE))
        changes = np.zeros((ALPHABET + 1,) * 2)
        self._try(ACCEPTED, numbers, self.found.spans[numbers, slots, HEAD], changes)
        self._costs = costs_from(changes, self._frequencies)
        self.found.scores[:] = UNTRIED

    def _follow_neighbours(self, belief: Belief) -> Ints:
        """Try each query just after the one before it, and just before the next. Gives the queries still in doubt."""
        rows, best = np.arange(len(self.lengths)), belief.posteriors.argmax(axis=1)
        chance, spans = belief.posteriors[rows, best], self.found.spans[rows, best]
        (sure,) = np.nonzero(chance > 0.5)
        if belief.order > _LEAST_ORDER and len(sure):
            bounds = self._queries.bounds
            before = sure[np.maximum(np.searchsorted(sure, rows) - 1, 0)]
            after = sure[np.minimum(np.searchsorted(sure, rows, "right"), len(sure) - 1)]
            sides = ((AFTER_PREVIOUS, before, TAIL, bounds[before + 1]), (BEFORE_NEXT, after, HEAD, bounds[after]))
            for slot, neighbour, field, edge in sides:
                expected = spans[neighbour, field] + bounds[:-1] - edge
                wanted = (np.abs(neighbour - rows) <= _NEIGHBOUR_REACH) & (neighbour != rows) & (self.lengths > 0)
                wanted &= (np.abs(expected - spans[:, HEAD]) > _SAME_PLACE) | (chance < 0.5)
                self._try(slot, rows[wanted], expected[wanted])
        return np.flatnonzero((chance < _SURE) & (self.lengths > 0))
