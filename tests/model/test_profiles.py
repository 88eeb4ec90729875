import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.model.errors import HexaplaError
from workbench.model.profiles import parse_profile
from workbench.model.records import Text
from workbench.model.variants import difference, reading_of
from workbench.tasks.profiles import profile_of


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("cu", "Ѿпꙋща́ютсѧ", "отъпоуштаѭтъсѧ"),
        ("cu", "ⰿⱘⱍⰵⱀⰹⰽⰰ", "мꙋ́ченика"),
        ("cu", "бг҃ъ гдⷭ҇ь", "богъ господь"),
        ("orv", "быⷭ҇", "бꙑс"),
        ("grc", "ΘΣ ἐποίησεν", "θεὸς επιισεν"),
        ("la", "Cælum & uita,", "celum et vita"),
        ("hbo", "הַשָּׁמַ֖יִם׃", "השמימ"),
        ("de", "Straße, ſo", "STRASSE so"),
    ],
)
def test_spellings_that_count_as_one(language, one, other):
    profile = profile_of(Text("", language))
    assert profile.fold(one) == profile.fold(other) != ""


@pytest.mark.parametrize(
    ("language", "one", "other", "variant"),
    [
        ("cu", "дьнь", "день", "spelling"),
        ("cu", "мрътвъ", "мертвъ", "spelling"),
        ("cu", "своꙗ", "своа", "spelling"),
        ("cu", "кн҃зь", "кнѧзь", "spelling"),
        ("cu", "ч҃къ", "человѣкъ", "spelling"),
        ("cu", "кн҃зѧ", "кнѧзь", "word"),
        ("cu", "кнзю", "кнѧзю", "word"),
        ("cu", "градъ", "градо", "ending"),
        ("cu", "своꙗ", "свое", "ending"),
        ("hbo", "דָּוִד", "דָּוִיד", "spelling"),
        ("hbo", "דבר", "ודבר", "word"),
        ("hbo", "דבר", "דברו", "ending"),
        ("hbo", "מלך", "הלך", "word"),
        ("grc", "λέγουσι", "λέγουσιν", "spelling"),
        ("la", "gr̃a", "gratia", "spelling"),
    ],
)
def test_alternations_and_contractions_are_spelling_but_other_endings_are_not(language, one, other, variant):
    one, other = (reading_of(word, profile_of(Text("", language))) for word in (one, other))
    assert difference(one, other) == difference(other, one) == variant


def test_a_trace_leads_back_to_the_original():
    assert profile_of(Text("", "cu")).trace("Ѿ, оу́хъ") == ("от ух", [0, 0, 2, 3, 6], [1, 1, 3, 5, 7])


@given(st.text("оушътбгиⰰ\U0001e000ⷭ҃́ѿ, \n", max_size=30))
def test_tracing_and_folding_agree(text):
    profile = profile_of(Text("", "cu"))
    folded, starts, ends = profile.trace(text)
    assert folded == profile.fold(text)
    assert len(starts) == len(folded) and starts == sorted(starts)
    assert all(0 <= start < end <= len(text) for start, end in zip(starts, ends, strict=True))
    assert [c for c in folded if c.isspace()] == [c for c in text if c.isspace()]


@pytest.mark.parametrize("source", ["[letters]\nu v", "[letters]\nu = vv", "\n[vowels]", "\nu = v"])
def test_a_faulty_rule_gets_its_line(source):
    with pytest.raises(HexaplaError, match="Line 2"):
        parse_profile("Mine", source)


def test_a_form_can_have_another_rule_at_the_end_of_a_word():
    profile = parse_profile("Own", "[sequences]\ne = ae\nx = ae$")
    assert profile.fold("caelae aes") == profile.trace("caelae aes").folded == "celx es"
