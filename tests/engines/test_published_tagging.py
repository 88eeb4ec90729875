import sys

import pytest

from workbench.engines.words.parts_of_speech import part_of
from workbench.engines.words.published import PaperOptions, PaperVerse, run
from workbench.model.errors import HexaplaError


def tagged(words, reference, method="paper-2", language="en", **options):
    """The reference is written word/number; the original has a token for each number, in that order."""
    model = [(word, [number] * bool(number)) for word, _, number in (one.partition("/") for one in reference.split())]
    numbers = [found for _, found in model if found]
    verse = PaperVerse(numbers, [""] * len(numbers), words.split(), [model])
    links = run(method, PaperOptions(**options), language, [verse], [])
    return [(word, numbers[token][0]) for _, token, word, _ in links]


def test_only_the_second_algorithm_has_a_threshold():
    texts = "darkness shines", "light/G1 shineth/G2"
    assert tagged(*texts, pos="none", threshold=2) == [(1, "G2")]
    assert tagged("lamp", "light/G1", "paper-1", pos="none", threshold=2) == [(0, "G1")]


def test_the_position_bonus_tells_repeated_words_apart():
    texts = "and a b c d e and f", "and/G1 a b c d e and/G2 f"
    assert tagged(*texts, pos="none") == [(0, "G1"), (6, "G2")]
    assert tagged(*texts, pos="none", position_bonus=0) == [(0, "G1")]


def test_lemmas_are_compared_and_pos0_leaves_adjectives_out():
    texts = "the good men went", "the/G1 good/G2 man/G3 goes/G4"
    assert tagged(*texts, threshold=0.5, position_bonus=0) == [(0, "G1"), (1, "G2"), (2, "G3"), (3, "G4")]
    assert tagged(*texts, pos="POS0") == [(2, "G3"), (3, "G4")]


@pytest.mark.parametrize(("categories", "found"), [("all", []), ("cpp", [(2, "G1")]), ("none", [(2, "G1")])])
def test_categories_decide_whether_a_conjunction_meets_a_preposition(categories, found):
    assert tagged("men wept for joy", "men wept or/G1 sang", categories=categories) == found


def test_a_dictionary_stands_in_for_a_bible():
    verse = PaperVerse([["G3056"], ["G1510"]], ["robinson:N-NSM", "robinson:V-IAI-3S"], ["Words", "were"], [])
    links = run("paper-2", PaperOptions(), "en", [verse], [("G3056", "speech"), ("G3056", "word"), ("G1510", "is")])
    assert [link[1:3] for link in links] == [(0, 0), (1, 1)]


@pytest.mark.parametrize(
    ("morph", "part"),
    [("robinson:PREP", "preposition"), ("P-GSM", "pronoun"), ("oshm:HC/Vqw3ms/Sp3ms", "verb"), ("", "")],
)
def test_the_part_of_speech_of_a_token(morph, part):
    assert part_of(morph) == part


def test_what_is_missing_is_named(monkeypatch):
    with pytest.raises(HexaplaError, match="not in French"):
        tagged("mot", "mot/G1", language="fr")
    with pytest.raises(HexaplaError, match="need a reference"):
        tagged("word", "")
    monkeypatch.setitem(sys.modules, "HanTa", None)
    with pytest.raises(HexaplaError, match="pip install HanTa"):
        tagged("word", "word/G1")
