import pytest

from workbench.formats.reading import ReadOptions, read_document


@pytest.mark.parametrize(("name", "siglum"), [("la", "la"), ("de", "de"), ("A", "A"), ("1863", "Text")])
def test_a_short_name_is_the_siglum_though_it_reads_like_an_article(tmp_path, name, siglum):
    (path := tmp_path / f"{name}.txt").write_text("Arma virumque cano.")
    assert read_document(path, ReadOptions(language="la")).document.text.siglum == siglum


def test_a_siglum_made_from_the_name_follows_a_new_name(tmp_path):
    (path := tmp_path / "queries.txt").write_text("Arma virumque cano.")
    assert read_document(path, ReadOptions(language="la")).named("Mediceus").document.text.siglum == "Mediceus"


def test_a_folder_named_after_its_format_takes_its_parents_name(tmp_path):
    (folder := tmp_path / "Mediceus" / "page").mkdir(parents=True)
    region = "<TextRegion><TextEquiv><Unicode>Arma virumque cano.</Unicode></TextEquiv></TextRegion>"
    (folder / "1r.xml").write_text(f'<PcGts xmlns="urn:page"><Page>{region}</Page></PcGts>')
    assert read_document(folder, ReadOptions(language="la")).document.text.name == "Mediceus"
