import random
from itertools import pairwise

import pytest

from workbench.model.diffing import common_items


@pytest.mark.parametrize("vocabulary", [3, 30_000])
def test_long_sequences_are_matched_in_order_with_or_without_rare_items(vocabulary):
    chance = random.Random(1)
    old = [chance.randrange(vocabulary) for _ in range(20_000)]
    new = [item for item in old if chance.random() > 0.01]
    pairs = common_items(old, new)
    assert all(old[i] == new[j] for i, j in pairs)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(pairs))
    assert len(pairs) > 0.99 * len(new)
