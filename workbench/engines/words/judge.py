"""A small neural network that turns a cell's features into the probability of a link."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from threadpoolctl import threadpool_limits

from workbench.engines.arrays import Floats
from workbench.engines.threads import side_by_side
from workbench.engines.words.features import features_given, fixed_features
from workbench.engines.words.shortlist import Shortlist
from workbench.engines.words.tables import Links

STAGES = 2  # the second sees what the first made of the neighbouring cells
LAYERS = 3
WEIGHTS_FILE = "word-judge.npz"  # written by tests/benchmarks/fit_word_judge.py
_CELLS_AT_ONCE = 4096

Network = Sequence[tuple[Floats, Floats]]


@cache
def shipped_networks() -> list[Network]:
    with (files("workbench.resources") / WEIGHTS_FILE).open("rb") as file, np.load(file) as stored:
        return [
            [(stored[f"w{stage}{layer}"], stored[f"b{stage}{layer}"]) for layer in range(LAYERS)]
            for stage in range(STAGES)
        ]


def log_odds(network: Network, features: Sequence[Floats]) -> Floats:
    def of_cells(first: int) -> Floats:
        values = np.array([feature[first : first + _CELLS_AT_ONCE] for feature in features]).T
        for weights, biases in network[:-1]:
            values = np.maximum(values @ weights + biases, 0)
        return (values @ network[-1][0] + network[-1][1])[:, 0]

    with threadpool_limits(1, "blas"):  # its own threads would wait busily for each other, on matrices this small
        return np.concatenate(side_by_side(of_cells, range(0, len(features[0]), _CELLS_AT_ONCE)))


def chance(odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(odds, -30, 30)))


def judge(shortlist: Shortlist, believed: Links) -> Floats:
    """The log-odds of each shortlisted cell."""
    fixed = fixed_features(shortlist)
    for network in shipped_networks():
        odds = log_odds(network, fixed + features_given(shortlist, believed))
        believed = shortlist.spread(chance(odds))
    return odds
