import csv
import struct
import zipfile
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from workbench.formats.bible.sword_library import installed_modules
from workbench.formats.reading import ReadOptions, read_document
from workbench.formats.writing import write
from workbench.model.errors import HexaplaError
from workbench.model.records import Level, Link, LinkedTexts, Result, ResultKind, Role, Span, Status

USFM = r"""\id JHN A draft
\h John
\mt1 The Gospel
\ip Before it begins.
\c 1
\s1 The Word
\p
\v 1 \w In|strong="G1722"\w* the \add very \+w beginning|strong="G0746" lemma="ἀρχή"\+w*\add*\f + \fr 1:1 \ft Or \fq first\f* was
\q1 the~Word.
\v 2-3 \wj He was
\s2 An interruption
\p with God.
\v 4a Life \v 4b and light.
\v 6 \va 7\va* A man.
\v 6 Again.
\v 7
"""  # noqa: E501
VERSES = {"John.1.1": "In the beginning", "John.1.2": "He was"}
TWINS = {
    "containers.xml": """<osis><osisText><verse osisID="John.1.1">In the <w lemma="strong:G0746">beginning</w><note>No
        </note></verse><title>Head</title><verse osisID="John.1.2">He was</verse></osisText></osis>""",
    "milestones.xml": """<osis><osisText><p><verse sID="a" osisID="John.1.1"/>In</p><l>the <w lemma="strong:G746"
        >beginning</w><verse eID="a"/></l><title>Head</title><verse sID="b" osisID="John.1.2"/>He was<verse eID="b"/>
        </osisText></osis>""",
    "a.usx": """<usx><book code="JHN"/><chapter number="1"/><para style="p"><verse number="1"/>In the <char style="w"
        strong="G746">beginning</char></para><para style="s">Head</para><para style="p"><verse number="2"/>He was</para>
        </usx>""",
    "zefania.xml": """<XMLBIBLE><BIBLEBOOK bnumber="43"><CHAPTER cnumber="1"><CAPTION>Head</CAPTION><VERS vnumber="1">In
        the <gr str="746">beginning </gr></VERS><VERS vnumber="2">He was</VERS></CHAPTER></BIBLEBOOK></XMLBIBLE>""",
    "aligned.usfm": '\\id JHN\n\\c 1\n\\p\n\\v 1 In the \\zaln-s |x-strong="G07460"\\*\\w beginning|x-occurrence="1"'
    "\\w*\\zaln-e\\*\n\\v 2 He was",
    "lines.txt": "My Bible\r\nJoh 1:1 In the beginning<G746>\r\n\r\nJohn\t1\t2\tHe was\r\n",
}


def read(path, content=None):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return read_document(path, ReadOptions(language="en"))


def verses(document):
    return {segment.citation: segment.content for segment in document.segments if segment.role is Role.MAIN}


def tags(document, name="strong"):
    contents = {segment.id: segment.content for segment in document.segments}
    tokens = [one for one in document.annotations if one.kind == "token"]
    return [(contents[one.segment][one.start : one.end], one.attributes.get(name)) for one in tokens]


def everything(document):
    return [(one.role, one.citation, one.content, one.anchor_offset) for one in document.segments], tags(document)


@pytest.fixture(scope="module")
def osis_schema(shared_data):
    schema = etree.parse(shared_data / "formats/schemas/osisCore.2.1.1.xsd")
    schema.find("{*}import").set("schemaLocation", "xml.xsd")
    return etree.XMLSchema(schema)


@pytest.mark.parametrize("name", TWINS)
def test_every_format_gives_the_same_verses_and_tags(name, tmp_path):
    document = read(tmp_path / name, TWINS[name]).document
    assert (verses(document), tags(document)) == (VERSES, [("beginning", "G746")])
    assert document.text.metadata["bible"]


def test_notes_and_headings_are_no_verse_text(tmp_path):
    reading = read(tmp_path / "john.usfm", USFM)
    assert [(one.role, one.content) for one in reading.document.segments][:8] == [
        (Role.HEADING, "The Gospel"),
        (Role.FRONT, "Before it begins."),
        (Role.HEADING, "The Word"),
        (Role.MAIN, "In the very beginning was the\u00a0Word."),
        (Role.NOTE, "1:1 Or first"),
        (Role.MAIN, "He was with God."),
        (Role.HEADING, "An interruption"),
        (Role.MAIN, "Life and light."),
    ]
    assert reading.notices == [
        "Missing verses: John.1.5.",
        "Duplicate verses, all kept: John.1.6.",
        "Empty verses: John.1.7.",
    ]


def test_usfm_survives_a_trip_through_osis(tmp_path):
    document = read(tmp_path / "john.usfm", USFM).document
    write(document, tmp_path / "direct.usfm")
    write(document, tmp_path / "out.osis.xml")
    write(read(tmp_path / "out.osis.xml").document, tmp_path / "again.usfm")
    written = (tmp_path / "again.usfm").read_text(encoding="utf-8")
    assert written == (tmp_path / "direct.usfm").read_text(encoding="utf-8")
    assert written.startswith("\\id JHN A draft\n\\h John\n\\mt1 The Gospel\n\\ip Before it begins.\n\\c 1\n")
    assert "\\f + \\fr 1:1 \\ft Or \\fq first\\f* was" in written
    assert everything(read(tmp_path / "again.usfm").document) == everything(document)


@given(st.lists(st.text('aé \\|~/*<&"+:', min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_any_characters_survive_export(tmp_path_factory, words):
    folder, root = tmp_path_factory.mktemp("bible"), etree.Element("osis")
    verse = etree.SubElement(etree.SubElement(root, "osisText"), "verse", osisID="Gen.1.1")
    for word in words:
        tagged = etree.SubElement(verse, "w", lemma="strong:H1")
        tagged.text = tagged.tail = word
    document = read(folder / "in.xml", etree.tostring(root, encoding="unicode")).document
    for name in ("out.usfm", "out.osis.xml"):
        write(document, folder / name)
        assert everything(read(folder / name).document) == everything(document)


def test_real_bibles_come_back_as_they_came_in(shared_data, osis_schema, tmp_path):
    folder = shared_data / "formats/bible"
    for path in [*folder.glob("*.us*"), *folder.glob("*.osis.xml")]:
        document = read(path).document
        for name in ("out.usfm", "out.osis.xml"):
            write(document, tmp_path / name)
            assert everything(read(tmp_path / name).document) == everything(document)
        osis_schema.assertValid(etree.parse(tmp_path / "out.osis.xml"))


def test_a_folder_is_one_bible_in_the_order_of_its_books(tmp_path):
    for code in ("ACT", "MAT"):
        (tmp_path / f"{code}.SFM").write_text(f"\\id {code}\n\\c 1\n\\v 1 Words")
    (tmp_path / "copyright.txt").write_text("Free")
    assert list(verses(read(tmp_path).document)) == ["Matt.1.1", "Acts.1.1"]


def test_one_number_with_an_extra_digit_decides_for_the_file(tmp_path):
    usfm = r'\id MAT \c 1 \v 1 \w brother|strong="G00800"\w* \w all|strong="G39560"\w*'
    assert tags(read(tmp_path / "a.usfm", usfm).document) == [("brother", "G80"), ("all", "G3956")]


@pytest.mark.parametrize(
    ("usfm", "cause"),
    [("\\id JHN\n\\c 1\n\\v In", "numbered “In” in John.1"), ("\\v 1 In", "names the book"), ("\\id JHN", "no verses")],
)
def test_faults_are_named(usfm, cause, tmp_path):
    with pytest.raises(HexaplaError, match=f"bad.usfm .*{cause}"):
        read(tmp_path / "bad.usfm", usfm)


def sword_files(markup, first):
    entries = [first.encode(), b"Bridged"]
    block = zlib.compress(b"".join(entries))
    records = [(0, 0, 0)] * 4 + [(0, 0, len(entries[0]))] + [(0, len(entries[0]), len(entries[1]))] * 2
    conf = "[My]\nDataPath=./modules/my/\nModDrv=zText\nBlockType=BOOK\nCompressType=ZIP\nDescription=My Bible\n"
    return {
        "mods.d/my.conf": f"{conf}SourceType={markup}\n".encode(),
        "modules/my/nt.bzv": b"".join(struct.pack("<IIH", *record) for record in records),
        "modules/my/nt.bzs": struct.pack("<III", 0, len(block), 0),
        "modules/my/nt.bzz": block,
    }


@pytest.mark.parametrize(
    ("markup", "first"),
    [
        ("OSIS", '<title>Head</title><q who="Jesus">The <w lemma="strong:G976">book</w><note>No</note>'),
        ("OSIS", '<note><hi>Left open</note>The <w lemma="strong:G976">book</w></hi>'),
        ("GBF", "<TS>Head<Ts>The book<WG976><RF>No<Rf>"),
        ("ThML", '<div class="sechead">Head</div>The book<sync type="Strongs" value="G976"/><note>No</note>'),
    ],
)
def test_sword_modules_from_a_zip(markup, first, tmp_path):
    with zipfile.ZipFile(tmp_path / "my.zip", "w") as archive:
        for name, data in sword_files(markup, first).items():
            archive.writestr(name, data)
    document = read(tmp_path / "my.zip").document
    assert verses(document) == {"Matt.1.1": "The book", "Matt.1.2-3": "Bridged"}
    assert tags(document) == [("book", "G976")]


def test_an_installed_module_is_listed_and_damage_is_reported(tmp_path, monkeypatch):
    for name, data in sword_files("OSIS", "The book").items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    monkeypatch.setenv("SWORD_PATH", str(tmp_path))
    path = dict(installed_modules())["My Bible"]
    assert verses(read(path).document)["Matt.1.1"] == "The book"
    (tmp_path / "modules/my/nt.bzz").write_bytes(b"damaged")
    with pytest.raises(HexaplaError, match="damaged"):
        read(path)


@pytest.fixture
def tagging(tmp_path):
    greek = r'\id JHN \c 1 \v 1 \w ὁ|strong="G3588"\w* \w λόγος|strong="G3056" lemma="λόγος" x-morph="N-NSM"\w*'
    original = read(tmp_path / "greek.usfm", greek).document
    translation = read(tmp_path / "ours.usfm", r'\id JHN \c 1 \v 1 \w So|strong="G1"\w* the Word itself').document
    ours, theirs = original.segments[0].id, translation.segments[0].id
    links = [
        Link(((Span(ours),), (Span(theirs),))),
        Link(((Span(ours, 2, 7),), (Span(theirs, 3, 11),)), Level.WORD, status=Status.CONFIRMED),
        Link(((Span(ours, 0, 1),), (Span(theirs, 3, 6),)), Level.WORD, confidence=0.5),
        Link(((Span(ours, 0, 1),), (Span(theirs, 0, 2),)), Level.WORD, status=Status.REJECTED),
        Link(((), (Span(theirs, 12, 18),)), Level.WORD, "supplied", status=Status.CONFIRMED),
    ]
    original = replace(original, text=replace(original.text, rights="CC BY 4.0"))
    result = Result("Tags", ResultKind.WORDS, (original.text.id, translation.text.id))
    return LinkedTexts(result, [original, translation], links)


@pytest.mark.parametrize("name", ["out.osis.xml", "out.usfm"])
def test_a_tagging_is_exported_with_the_numbers_of_its_tokens(name, tagging, tmp_path):
    write(tagging, tmp_path / name)
    document = read(tmp_path / name).document
    assert verses(document) == {"John.1.1": "So the Word itself"}
    assert tags(document) == [("the", "G3588 G3056"), ("Word", "G3056")]
    assert (tmp_path / name).read_text(encoding="utf-8").count("Tags from greek: CC BY 4.0") == 1
    assert tags(document, "src") == [("the", "1 2"), ("Word", "2")]
    assert tags(document, "status") == [("the", "proposed"), ("Word", None)]
    assert [(one.start, one.end) for one in document.annotations if one.kind == "supplied"] == [(12, 18)]


def test_a_tagging_as_a_table(tagging, tmp_path):
    write(tagging, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [[row[name] for name in ("target_text", "number", "lemma", "morphology", "status")] for row in rows] == [
        ["the", "G3588", "", "", "proposed"],
        ["So", "G3588", "", "", "rejected"],
        ["the Word", "G3056", "λόγος", "N-NSM", "confirmed"],
        ["itself", "", "", "", "confirmed"],
    ]


def test_the_table_tells_the_tokens_of_a_verse_apart(tagging, tmp_path):
    write(tagging, tmp_path / "out.csv")
    rows = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row["token"] for row in rows] == ["1", "1", "2", ""]


def test_a_tagging_is_valid_osis_and_tei(tagging, osis_schema, shared_data, tmp_path):
    write(tagging, tmp_path / "out.osis.xml")
    osis_schema.assertValid(etree.parse(tmp_path / "out.osis.xml"))
    write(tagging, tmp_path / "out.tei.xml")
    tei = etree.parse(tmp_path / "out.tei.xml")
    etree.RelaxNG(etree.parse(shared_data / "formats/schemas/tei_all.rng")).assertValid(tei)
    pointers = " ".join(tei.xpath("//@target | //@from | //@to | //@ana | //@corresp")).split()
    assert {pointer[1:] for pointer in pointers} <= set(tei.xpath("//@xml:id"))
