from itertools import accumulate
from unicodedata import normalize

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.model.comparison import Difference, compare
from workbench.model.records import Text
from workbench.tasks.profiles import profile_of

SLAVIC = profile_of(Text("", "cu"))
FORMS = {"same": "{}", "spelling": "({}|{})", "substituted": "[{}|{}]", "added": "[+{1}]", "missing": "[-{}]"}


def shown(a, b, language):
    profile = profile_of(Text("", language))
    return "".join(FORMS[kind].format(a[i:j], b[k:m]) for kind, i, j, k, m in compare(a, b, profile, profile))


@pytest.mark.parametrize(
    ("language", "a", "b", "expected"),
    [
        ("en", "the great house stood", "the great mansion stood", "the great [house|mansion] stood"),
        ("en", "the cat", "the fat cat", "the [+fat ]cat"),
        ("en", "a cat and dog.", "a cat.", "a cat[- and dog]."),
        ("en", "horse and ox", "mule and elephant", "[horse|mule] and [ox|elephant]"),
        ("en", "any one, came", "anyone came", "any( |)one(,|) came"),
        ("la", "dominus dixit", "dominum dixit", "dominu[s|m] dixit"),
        ("la", "amabat te", "amaba te", "amaba[-t] te"),
        ("la", "amabo valde te", "amabis te", "amab[o|is] [-valde ]te"),
        ("la", "et deus erat uerbum", "etdeuseratverbum", "et( |)deus( |)erat( u|v)erbum"),
        ("cu", "въ градъ свои", "въ града свои", "въ град[ъ|а] свои"),
        ("cu", "вѣра єго", "вера его", "в(ѣ|е)ра (є|е)го"),
        ("cu", "ⱄⰾⱁⰲⱁ ⰱⱑ", "слово бѣ", "(ⱄⰾⱁⰲⱁ|слово) (ⰱⱑ|бѣ)"),
        ("cu", "рече бг҃ъ", "рече богъ", "рече б(г҃|ог)ъ"),
        ("grc", "λόγος ἦν", normalize("NFD", "λόγος ἠν"), "λόγος (ἦ|η\u0313)ν"),
        ("hbo", "בָּרָא", "ברא", "(בָּרָ|בר)א"),
        ("got", "𐌰𐍄𐍄𐌰 𐌿𐌽𐍃𐌰𐍂", "𐌰𐍄𐍄𐌰 𐌿𐌽𐍃𐌰𐍂𐌰", "𐌰𐍄𐍄𐌰 𐌿𐌽𐍃𐌰𐍂[+𐌰]"),
        ("en", "", "word", "[+word]"),
    ],
)
def test_differences_read_as_a_person_would_mark_them(language, a, b, expected):
    assert shown(a, b, language) == expected


PARTS = [*"абвгоуъѿѣⰰⰱ𐌰  ,.\n\u0483\u0301\u2de3\u200d\u0600", "бг҃ъ", " слово ", "гла", "шт", "\r\n"]
texts = st.lists(st.sampled_from(PARTS), max_size=20).map("".join)


@settings(max_examples=600)
@given(texts, texts, texts, texts)
def test_pieces_tile_both_texts_on_whole_graphemes(start, ours, theirs, end):
    a, b = start + ours + end, start + theirs + end
    pieces = compare(a, b, SLAVIC, SLAVIC)
    for text, ranges in ((a, [piece[1:3] for piece in pieces]), (b, [piece[3:] for piece in pieces])):
        assert "".join(text[i:j] for i, j in ranges) == text
        assert {edge for pair in ranges for edge in pair} <= {0, *accumulate(map(len, regex.findall(r"\X", text)))}
    for kind, i, j, k, m in pieces:
        assert i <= j and k <= m
        if kind is Difference.SAME:
            assert normalize("NFD", a[i:j]) == normalize("NFD", b[k:m])
        elif kind is not Difference.SPELLING:
            assert (i < j, k < m) == (kind is not Difference.ADDED, kind is not Difference.MISSING)


@given(st.lists(st.sampled_from(["ѣе", "ѧꙗ", "ⰽк", "нн", "ѡо", "  ", " ,"]), max_size=30))
def test_texts_that_fold_alike_differ_only_in_spelling(pairs):
    a, b = ("".join(pair[side] for pair in pairs) for side in (0, 1))
    assert {piece.kind for piece in compare(a, b, SLAVIC, SLAVIC)} <= {Difference.SAME, Difference.SPELLING}


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("придошѧ", "придоша", "придош(ѧ|а)"),
        ("пакꙑ", "паки", "пак(ꙑ|и)"),
        ("ѣко", "ꙗко", "(ѣ|ꙗ)ко"),
        ("нашѧ", "наше", "наш[ѧ|е]"),
        ("волѧ", "вола", "вол[ѧ|а]"),
        ("бꙑти", "бити", "б[ꙑ|и]ти"),
    ],
)
def test_slavonic_vowels_that_are_spelling_only_in_some_places(a, b, expected):
    assert shown(a, b, "cu") == expected
