import pytest

from workbench.model.transliteration import transliterate


@pytest.mark.parametrize(
    ("word", "latin"),
    [
        ("ὁ λόγος", "ho logos"),
        ("Οὗτος", "Houtos"),
        ("εὐαγγέλιον", "euangelion"),
        ("υἱός ψυχῇ ῥῆμα", "huios psychē rhēma"),
        ("בְּרֵאשִׁ֖ית", "bərēʾshît"),
        ("אֱלֹהִ֑ים", "ʾĕlōhîm"),
        ("הַשָּׁמַ֖יִם", "hashāmayim"),
        ("וְר֣וּחַ", "wərûaḥ"),
        ("י֔וֹם", "yôm"),
        ("verbum", ""),
    ],
)
def test_greek_and_hebrew_are_transliterated(word, latin):
    assert transliterate(word) == latin
