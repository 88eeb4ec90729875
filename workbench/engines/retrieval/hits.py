"""What every retrieval method gives. Queries and the corpus's segments are numbered from 0."""

from typing import NamedTuple

CONVINCING = 0.5  # the least confidence of a hit that counts towards a passage


class Decision(NamedTuple):
    """A person's verdict on a query at a place in the corpus, which is given as a hit's is."""

    query: int
    first: int
    start: int
    last: int
    end: int
    accepted: bool


class Hit(NamedTuple):
    """The match runs from `start` in segment `first` to `end` in segment `last`."""

    query: int
    rank: int  # from 1
    first: int
    start: int
    last: int
    end: int
    similarity: float  # from 0 to 1
    confidence: float
