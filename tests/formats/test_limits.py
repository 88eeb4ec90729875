import runpy
import zipfile
from pathlib import Path

import pytest

from workbench.formats import bundles, source
from workbench.formats.reading import ReadOptions, read_document
from workbench.model.errors import HexaplaError

fuzzing = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "fuzz_readers.py"))


def tei(body, start=""):
    return f'{start}<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body><p>{body}</p></body></text></TEI>'


def test_damaged_files_end_in_a_text_or_a_clear_error(tmp_path):
    (samples := tmp_path / "samples").mkdir()
    (samples / "a.xml").write_text(tei('Arma <pb n="2"/>virumque<note n="1">Or not.</note> cano.'))
    (samples / "a.usfm").write_text("\\id MRK\n\\c 1\n\\p\n\\v 1 The \\w start|G746\\w*.\n\\v 2-3 As written.")
    outcomes, faults = fuzzing["fuzz"](samples, tmp_path, rounds=30, seed=0)
    assert not faults
    assert {"tei", "usfm", "docx", "sword", "lexicon", "verses"} <= outcomes.keys()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tei("<hi>" * 120 + "a" + "</hi>" * 120), "depth of more than 100"),
        ("\\id MRK\n\\c 1\n\\v 1 " + "word " * 21_000, "more than 100,000 characters"),
        (f'<osis><osisText><chapter osisID="Gen.{"9" * 5000}">In</chapter></osisText></osis>', "no verses"),
    ],
    ids=["nesting", "segment", "number"],
)
def test_content_past_a_limit_is_refused(tmp_path, content, cause):
    (tmp_path / "a.xml").write_text(content)
    with pytest.raises(HexaplaError, match=cause):
        read_document(tmp_path / "a.xml", ReadOptions())


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(source.LARGEST_FILE + 1)
    with pytest.raises(HexaplaError, match="larger than 256 MB"):
        read_document(tmp_path / "a.txt", ReadOptions())


def test_a_zip_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundles, "LARGEST_UNPACKED", 1500)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for book in ("MAT", "MRK"):
            archive.writestr(f"{book}.usfm", f"\\id {book}\n\\c 1\n\\v 1 {'word ' * 200}")
    with pytest.raises(HexaplaError, match="unpacks to more"):
        read_document(tmp_path / "a.zip", ReadOptions())


def test_no_entity_reads_another_file(tmp_path):
    (tmp_path / "private.txt").write_text("Secretum")
    start = f'<!DOCTYPE TEI [<!ENTITY other SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    (tmp_path / "a.xml").write_text(tei("Arma &other;", start))
    assert read_document(tmp_path / "a.xml", ReadOptions()).document.segments[0].content == "Arma [other]"


def test_a_sword_module_stays_in_its_library(tmp_path):
    (conf := tmp_path / "library" / "mods.d" / "my.conf").parent.mkdir(parents=True)
    conf.write_text("[My]\nDataPath=../private/\nModDrv=RawText\n")
    with pytest.raises(HexaplaError, match="outside its library"):
        read_document(conf, ReadOptions())
