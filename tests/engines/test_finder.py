import random

import pytest

from workbench.engines.retrieval.finder import Finder
from workbench.engines.retrieval.hits import Decision
from workbench.model.profiles import parse_profile

PLAIN = parse_profile("Plain", "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("letters", ["a", "ab ", "abcdefgh  .", "абв҃ѹ \n…𐌰"])
def test_hits_stay_within_the_corpus_however_odd_the_texts(letters):
    chance = random.Random(0)

    def segments():
        sizes = chance.choices([0, 1, 2, 3, 5, 20, 60, 200], k=chance.choice([1, 2, 6]))
        return ["".join(chance.choices(letters, k=size)) for size in sizes]

    checked = 0
    for _ in range(60):
        corpus = segments()
        finder, queries = Finder(corpus, PLAIN), segments() + corpus
        hits = finder.find(queries, PLAIN, 3)
        decisions = [Decision(hit.query, *hit[2:6], chance.random() < 0.5) for hit in hits[:4]]
        for hit in hits + finder.find(queries, PLAIN, 3, decisions=decisions):
            assert 0 <= hit.confidence <= 1
            assert (hit.first, hit.start) < (hit.last, hit.end) <= (hit.last, len(corpus[hit.last]))
            checked += 1
    assert checked
