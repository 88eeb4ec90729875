import pytest

from workbench.formats.reading import ReadOptions, read_document


@pytest.mark.parametrize(("name", "siglum"), [("la", "la"), ("de", "de"), ("A", "A"), ("1863", "Text")])
def test_a_short_name_is_the_siglum_though_it_reads_like_an_article(tmp_path, name, siglum):
    (path := tmp_path / f"{name}.txt").write_text("Arma virumque cano.")
    assert read_document(path, ReadOptions(language="la")).document.text.siglum == siglum
