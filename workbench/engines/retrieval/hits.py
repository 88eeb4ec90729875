"""What every retrieval method gives. Queries and the corpus's segments are numbered from 0."""

from typing import NamedTuple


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
