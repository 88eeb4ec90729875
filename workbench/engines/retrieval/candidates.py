"""For each query, the best few places in the corpus that have been tried so far."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.retrieval.grams import LONGEST, SHORTEST, bucket
from workbench.engines.retrieval.matching import LONGEST_QUERY, Match, match_at, reach, workspace

UNTRIED = -1e9
BEGIN, END, HEAD, TAIL, SAME = range(5)
# Slots for places that the letters alone would not suggest.
AFTER_PREVIOUS, BEFORE_NEXT, ACCEPTED = range(RESERVED_SLOTS := 3)
REGION_BITS = 10  # a region is 1024 letters
_BIN_BITS = 4


class Corpus(NamedTuple):
    letters: Ints
    edges: Ints
    bounds: Ints
    places: Ints


class Queries(NamedTuple):
    letters: Ints
    bounds: Ints
    gains: Floats  # what explaining each letter is worth
    own_places: Ints  # where each stands in the corpus itself, or far before its start


class Candidates(NamedTuple):
    """A row for each query, a column for each place."""

    scores: Floats
    spans: Ints  # the fields of each Match after its score

    @classmethod
    def empty(cls, queries: int, width: int) -> "Candidates":
        return cls(np.full((queries, width), UNTRIED), np.zeros((queries, width, 5), np.int32))


@kernel
def try_places(
    numbers: Ints,
    diagonals: Ints,
    queries: Queries,
    corpus: Corpus,
    costs: Floats,
    found: Candidates,
    slot: int,
    changes: Floats,
) -> None:
    """Match each query at its diagonal, and keep the match in a reserved slot however poor it is."""
    table = workspace(LONGEST_QUERY)
    for at, number in enumerate(numbers):
        match = _try(number, diagonals[at], queries, corpus, costs, table, changes)
        _keep(match, found.scores[number], found.spans[number], slot)


@kernel
def search(
    numbers: Ints,
    queries: Queries,
    corpus: Corpus,
    costs: Floats,
    found: Candidates,
    favour: Floats,
    commonest: int,
    tries: int,
) -> None:
    """Runs of letters that occur at most `commonest` times vote for diagonals, and the best `tries` are matched."""
    table, no_changes = workspace(LONGEST_QUERY), np.empty((0, 0))
    votes = np.zeros((len(corpus.letters) + LONGEST_QUERY >> _BIN_BITS) + 3, np.float32)
    diagonals, voted = np.empty(len(votes), np.int32), np.empty(len(votes), np.int32)
    tallies, chosen = np.empty(tries + 1, np.float32), np.empty(tries + 1, np.int32)
    for number in numbers:
        first = queries.bounds[number]
        length, count = min(queries.bounds[number + 1] - first, LONGEST_QUERY), 0
        for offset in range(length - SHORTEST + 1):
            for size in range(SHORTEST, min(LONGEST, length - offset) + 1):
                key = bucket(queries.letters, first + offset, size, corpus.bounds)
                low, high = corpus.bounds[size, key], corpus.bounds[size, key + 1]
                if high - low > commonest and size < min(LONGEST, length):
                    continue
                if high - low > commonest and offset:
                    break
                weight = np.float32(np.log(len(corpus.letters) / (high - low + 1)) / 3)
                for place in corpus.places[size - SHORTEST, low : min(high, low + commonest)]:
                    where = (place - offset + LONGEST_QUERY >> _BIN_BITS) + 1
                    voted[count] = where
                    count += votes[where] == 0
                    votes[where] += max(weight, np.float32(0.1))
                    diagonals[where] = place - offset
                break
        tallies[:] = -1e9
        for where in voted[:count]:
            if votes[where] > votes[where - 1] and votes[where] >= votes[where + 1]:
                tally = votes[where] + max(votes[where - 1], votes[where + 1])
                tally += favour[max(diagonals[where], 0) >> REGION_BITS]
                rank = tries
                while rank and tallies[rank - 1] < tally:
                    tallies[rank], chosen[rank] = tallies[rank - 1], chosen[rank - 1]
                    rank -= 1
                tallies[rank], chosen[rank] = tally, diagonals[where]
        for where in voted[:count]:
            votes[where] = 0
        for rank in range(tries):
            if tallies[rank] > -1e9 and not _is_known(number, chosen[rank], length, found):
                match = _try(number, chosen[rank], queries, corpus, costs, table, no_changes)
                worst = RESERVED_SLOTS + int(np.argmin(found.scores[number, RESERVED_SLOTS:]))
                _keep(match, found.scores[number], found.spans[number], worst)


@kernel
def _is_known(number: int, diagonal: int, length: int, found: Candidates) -> bool:
    for slot in range(found.scores.shape[1]):
        if (
            found.scores[number, slot] > UNTRIED
            and abs(found.spans[number, slot, HEAD] - diagonal) < reach(length) // 2
        ):
            return True
    return False


@kernel
def _try(
    number: int, diagonal: int, queries: Queries, corpus: Corpus, costs: Floats, table: Floats, changes: Floats
) -> Match:
    first = queries.bounds[number]
    last = min(queries.bounds[number + 1], first + LONGEST_QUERY)
    letters, gains = queries.letters[first:last], queries.gains[first:last]
    match = match_at(letters, gains, diagonal, corpus.letters, corpus.edges, costs, table, changes)
    own = queries.own_places[number]
    if not match.same or match.begin == match.end or (match.begin < own + last - first and own < match.end):
        return Match(UNTRIED, 0, 0, 0, 0, 0)
    return match


@kernel
def _keep(match: Match, scores: Floats, spans: Ints, slot: int) -> None:
    """In place of a worse match at the same place, or else in `slot`."""
    rival = UNTRIED if slot < RESERVED_SLOTS else scores[slot]
    for other in range(len(scores)):
        shared = min(match.end, spans[other, END]) - max(match.begin, spans[other, BEGIN])
        if scores[other] > UNTRIED and 2 * shared > min(
            match.end - match.begin, spans[other, END] - spans[other, BEGIN]
        ):
            slot, rival = other, scores[other]
            break
    if match.score > rival:
        scores[slot] = match.score
        for field, value in enumerate((match.begin, match.end, match.head, match.tail, match.same)):
            spans[slot, field] = value
