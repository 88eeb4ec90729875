import pytest

from workbench.model.errors import HexaplaError
from workbench.model.languages import guess_language, language_name, normalise_language, writing_direction


def test_spellings_of_a_language():
    spellings = {"eng": "en", "EN-gb": "en-GB", "Latin": "la", "greek": "grc", "chu_glag": "cu-Glag", "pra": "pra"}
    assert {spelling: normalise_language(spelling) for spelling in spellings} == spellings
    assert language_name("en-GB") == "English (GB)"


@pytest.mark.parametrize("tag", ["", "xx", "nonsense", "e n", "en-", "123", "../"])
def test_nonsense_is_refused(tag):
    with pytest.raises(HexaplaError, match="not a language code"):
        normalise_language(tag)


@pytest.mark.parametrize(
    ("language", "content"),
    [
        ("la", "Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae"),
        ("de", "Im Anfang war das Wort, und das Wort war bei Gott"),
        ("fr", "Au commencement était la Parole, et la Parole était avec Dieu dans le ciel"),
        ("it", "Nel mezzo del cammin di nostra vita mi ritrovai per una selva oscura"),
        ("es", "En el principio era el Verbo, y el Verbo era con Dios"),
        ("grc", "ἐν ἀρχῇ ἦν ὁ λόγος"),
        ("cu", "искони бѣ слово и слово бѣ отъ б҃а"),
        ("he", "בראשית ברא"),
        ("und", "12 34"),
    ],
)
def test_guesses(language, content):
    assert guess_language(content) == language
    assert writing_direction(content) == ("rtl" if language == "he" else "ltr")
