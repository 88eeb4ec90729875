import pytest

from workbench.formats.reading import ReadOptions, read_document
from workbench.formats.writing import write
from workbench.model.errors import HexaplaError

WORD = ("G3056", "a saying", {"lemma": "λόγος", "glosses": "word; speech"})


def read(tmp_path, content, name="lexicon.csv", encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return read_document(tmp_path / name, ReadOptions(language="en"))


def entries(reading):
    about = {note.segment: note.attributes for note in reading.document.annotations}
    return [(one.citation, one.content, about[one.id]) for one in reading.document.segments]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "content",
    [
        'number,lemma,glosses,definition\nG3056,λόγος,"word, speech",a saying\n',
        'My words;;;\r\n\r\nMEANING;Strong\'s No.;Greek;Gloss\r\na saying;3056;λόγος;"word; speech"\r\n;;;\r\n',
        "id\tstrongs\tlemma\tgloss\tdefinition\r1\tg03056\tλόγος\tword;speech\t a saying\r",
    ],
)
def test_a_table_as_spreadsheets_save_it(tmp_path, content, encoding):
    assert entries(read(tmp_path, content, encoding=encoding)) == [WORD]


def test_two_columns_need_no_headings(tmp_path):
    assert entries(read(tmp_path, "H1,father\nH2,sire\n"))[0] == ("H1", "father", {"glosses": "father"})


def test_a_number_of_unknown_language_is_refused(tmp_path):
    with pytest.raises(HexaplaError, match="3056, in row 2, is a Greek or a Hebrew"):
        read(tmp_path, "strongs,gloss\n3056,word\n")


def test_rows_left_out_are_reported(tmp_path):
    assert read(tmp_path, "strongs,gloss\nG1,alpha\nsee above,beta\n").notices[0].endswith("left out: 3.")


def test_prose_is_no_lexicon(tmp_path):
    assert read(tmp_path, "No, word\nof it was said.\n", "poem.txt").format == "text"


def test_an_export_keeps_formulas_as_text_and_reads_back(tmp_path):
    reading = read(tmp_path, "number,gloss,definition\nG1,alpha,=1+1\n")
    write(reading.document, tmp_path / "out.csv")
    exported = (tmp_path / "out.csv").read_text("utf-8")
    assert "'=1+1" in exported
    assert entries(read(tmp_path, exported)) == entries(reading)


def test_the_greek_xml_edition(tmp_path):
    content = """<strongsdictionary><entries><entry strongs="02717"><strongs>2717</strongs> Not Used</entry>
    <entry strongs="03056"><strongs>3056</strongs> <greek unicode="λόγος" translit="lógos"/>
    <pronunciation strongs="l"/>
    <strongs_derivation>from <strongsref language="GREEK" strongs="03004"/>;</strongs_derivation>
    <strongs_def>a saying</strongs_def><kjv_def>:--word(-s), X speech.</kjv_def></entry>
    </entries></strongsdictionary>"""
    assert entries(read(tmp_path, content, "greek.xml")) == [
        ("G3056", "from G3004; a saying: word(-s), X speech.", WORD[2] | {"transliteration": "lógos"})
    ]


def test_the_hebrew_xml_edition(tmp_path):
    content = """<lexicon xmlns="http://openscriptures.github.com/morphhb/namespace"><entry id="H2"><w xlit="ab">אב</w>
    <source>as <w src="H1">1</w></source><usage>father.</usage></entry></lexicon>"""
    assert entries(read(tmp_path, content, "hebrew.xml")) == [
        ("H2", "as H1: father.", {"lemma": "אב", "transliteration": "ab", "glosses": "father"})
    ]
