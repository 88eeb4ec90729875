import io
import zipfile
from dataclasses import replace

import pytest
from lxml import etree
from openpyxl import Workbook

from workbench.formats.reading import ReadOptions, read_document
from workbench.formats.writing import write
from workbench.model.errors import HexaplaError
from workbench.model.records import (
    Annotation,
    Document,
    Level,
    Link,
    LinkedTexts,
    Result,
    ResultKind,
    Role,
    Segment,
    Span,
    Status,
    Text,
)
from workbench.project.file import Project
from workbench.tasks.importing import import_file, witnesses

LATIN = ["Gallia est omnis divisa, ut constat; tres sunt partes.", "Hi omnes lingua inter se differunt."]
FRENCH = ["Toute la Gaule est divisée, on le sait, en trois.", "Ces peuples diffèrent par la langue."]
PAIRS = [[latin, french] for latin, french in zip(LATIN, FRENCH, strict=True)]


def read(path, **options):
    return read_document(path, ReadOptions(**options))


def words(linked):
    contents = {one.id: one.content for document in linked.documents for one in document.segments}
    return [
        [" | ".join(contents[at][start:end] for at, start, end in side) for side in link.sides] for link in linked.links
    ]


def state(linked):
    places = {one.id: at for document in linked.documents for at, one in enumerate(document.segments)}
    texts = [
        (one.text.name, one.text.language, [(s.content, s.citation, s.role) for s in one.segments])
        for one in linked.documents
    ]
    sides = [
        tuple(tuple(span._replace(segment=places[span.segment]) for span in side) for side in link.sides)
        for link in linked.links
    ]
    return texts, [replace(link, sides=own, id=0) for link, own in zip(linked.links, sides, strict=True)]


def whole(*segments):
    return tuple(Span(segment.id) for segment in segments)


@pytest.fixture
def volume():
    """Both texts in one language, with a crossing, paratext, a second translation and awkward words."""
    a, b, c = (Segment(text, f"1.{n}") for n, text in enumerate(["=SUM(A1)", ' <b>x</b> & "y"\n𝔄', "'tis"], 1))
    head, gloss = Segment("Book I", role=Role.HEADING), Segment("+ a gloss")
    w, x, y, z = (Segment(text, "2") for text in ["-one; two", "@three\tfour ", "five", "six"])
    links = [
        Link(((), whole(head)), label="heading"),
        Link((whole(a, b), whole(y)), status=Status.CONFIRMED, author="=Ann", note="a,\n\n<i>b", bookmarked=True),
        Link((whole(c), whole(w, x)), confidence=0.25, status=Status.NEEDS_REVIEW),
        Link(((), whole(gloss)), label="note", confidence=0.9),
        Link((whole(a), whole(z)), rank=1, status=Status.REJECTED),
        Link((whole(b, c), ()), rank=1),
    ]
    documents = [
        Document(Text("=A", "en", "A"), [a, b, c]),
        Document(Text("B <b>", "en", "B tr."), [head, w, x, y, gloss, z]),
    ]
    return LinkedTexts(Result("Rows", ResultKind.ALIGNMENT, tuple(one.text.id for one in documents)), documents, links)


@pytest.mark.parametrize("name", ["a.csv", "a.tmx", "a.tei.xml"])
def test_an_alignment_comes_back_whole(tmp_path, volume, name):
    write(volume, tmp_path / name)
    assert state(read(tmp_path / name).results[0]) == state(volume)


@pytest.mark.parametrize("kind", [ResultKind.RETRIEVAL, ResultKind.WORDS])
def test_hits_and_word_links_come_back_from_tei(tmp_path, volume, kind):
    (a, b, _), (_, w, x, *_) = (document.segments for document in volume.documents)
    marks = [Annotation(a.id, 1, 4, "token", {"strong": "G1"}), Annotation(a.id, 5, 5, "del", {"reading": "x"})]
    documents = [replace(volume.documents[0], annotations=marks), volume.documents[1]]
    links = [
        Link((whole(a, b), whole(w)), Level.PASSAGE, score=0.5),
        Link(
            ((Span(a.id, 1, 4), Span(b.id, 2, None)), (Span(x.id, 0, 6),)), Level.WORD, rank=2, author="Ann", note="?"
        ),
        Link(((), (Span(w.id, 1, 4),)), Level.WORD, "supplied", status=Status.CONFIRMED),
    ]
    linked = LinkedTexts(replace(volume.result, kind=kind, parameters={"top": 3}), documents, links)
    write(linked, tmp_path / "a.xml")
    (again,) = read(tmp_path / "a.xml").results
    assert state(again) == state(linked)
    assert (again.result.kind, again.result.name, again.result.parameters) == (kind, "Rows", {"top": 3})
    assert [replace(one, segment=0, id=0) for one in again.documents[0].annotations] == [
        replace(one, segment=0, id=0) for one in marks
    ]
    write(linked, tmp_path / "a.csv")
    with pytest.raises(HexaplaError, match="Import the TEI export"):
        read(tmp_path / "a.csv")


def test_a_broken_pointer_in_our_tei_is_named(tmp_path, volume):
    path = tmp_path / "a.xml"
    write(volume, path)
    path.write_text(path.read_text("utf-8").replace('xml:id="t2.4"', 'xml:id="gone"'), "utf-8")
    with pytest.raises(HexaplaError, match=r"changed after Hexapla wrote it.*#t2\.4"):
        read(path)


def test_a_cell_edited_in_a_spreadsheet_is_kept(tmp_path, volume):
    path = tmp_path / "a.csv"
    write(volume, path)
    path.write_bytes(path.read_bytes().replace(b"one; two", b"one or two").replace(b"0.2500", b'"0,25"'))
    (linked,) = read(path).results
    assert (words(linked)[2][1], linked.links[2].confidence) == ("-one or two @three\tfour ", 0.25)


def test_an_import_of_several_texts_is_one_undo_step(tmp_path, volume):
    write(volume, tmp_path / "a.tmx")
    with Project(tmp_path / "p.hexapla", create=True) as project:
        import_file(project, tmp_path / "a.tmx", ReadOptions())
        second = import_file(project, tmp_path / "a.tmx", ReadOptions(name="Mine", language="la,de"))
        assert state(project.queries.linked_texts(second.item.id))[1] == state(volume)[1]
        assert (second.item.name, second.document.text.name, second.others[0].text.language) == ("Mine", "=A (2)", "de")
        project.undo()
        assert [len(project.queries.texts()), len(project.queries.results())] == [2, 1]


def test_intertext_puts_the_target_first(tmp_path, volume):
    path = tmp_path / "a.intertext.xml"
    with pytest.raises(HexaplaError, match="several translations"):
        write(volume, path)
    write(replace(volume, links=volume.links[:3]), path)
    assert '<link type="1-2" xtargets="1:4;1:1 1:2" status="man" mark="1"/>' in path.read_text("utf-8")
    (linked,) = read(path).results
    assert [row[1] for row in words(linked)] == ["Book I", "five", "+ a gloss", "six", "-one; two | @three four"]
    assert linked.links[0].label == "heading"
    assert [one.path for one in witnesses(sorted(tmp_path.glob("*.xml")))] == [path]
    assert words(read(tmp_path).results[0]) == words(linked)
    path.unlink()
    with pytest.raises(HexaplaError, match="would replace"):
        write(linked, path)


def test_intertext_reads_only_files_beside_it(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "a.xml").write_text('<text><s id="1">Outside</s></text>')
    (tmp_path / "in" / "l.xml").write_text(
        '<linkGrp fromDoc="../a.xml" toDoc="../a.xml"><link xtargets="1;1"/></linkGrp>'
    )
    with pytest.raises(HexaplaError, match=r"a\.xml, which is not beside it"):
        read(tmp_path / "in" / "l.xml")


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "above",
    [[], [["SOURCE", "Target"]], [["Caesar, book one"], [], ["latin", "FR"], ["", ""]], [["Holmes", "Constans"]]],
)
def test_tables_as_people_save_them(tmp_path, separator, encoding, above):
    lines = [separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in [*above, *PAIRS, []]]
    (tmp_path / "t.CSV").write_bytes("\r\n".join(lines).encode(encoding))
    assert words(read(tmp_path / "t.CSV", language="la,fr").results[0]) == PAIRS


def workbook(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(path)
    return path


def test_a_workbook_with_other_columns(tmp_path):
    rows = [["Caesar"], [], ["No.", "Translation", "Original", "Status", "Comments"]]
    rows += [[1, FRENCH[0], LATIN[0], "Confirmed", "free"], [], [2, None, LATIN[1]]]
    (linked,) = read(workbook(tmp_path / "t.xlsx", rows)).results
    assert words(linked) == [PAIRS[0], [LATIN[1], ""]]
    assert (linked.links[0].status, linked.links[0].note) == (Status.CONFIRMED, "free")
    assert [one.citation for one in linked.documents[0].segments] == ["1", "2"]


def test_three_columns_need_headings(tmp_path):
    rows = [[*pair, pair[1]] for pair in PAIRS]
    with pytest.raises(HexaplaError, match=r"3 columns of text.*“source” and “target”"):
        read(workbook(tmp_path / "t.xlsx", rows))
    reading = read(workbook(tmp_path / "t.xlsx", [["Latin", "French", "Italian"], *rows]))
    assert [[one.text.language for one in linked.documents] for linked in reading.results] == [
        ["la", "fr"],
        ["la", "it"],
    ]


def test_numbered_sentences_are_no_dictionary(tmp_path):
    (tmp_path / "t.csv").write_text(
        "No,Greek,Translation\n1,ἐν ἀρχῇ ἦν ὁ λόγος,In the beginning was the Word\n", "utf-8"
    )
    assert read(tmp_path / "t.csv").format == "table"


def test_a_damaged_workbook_is_named(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook")
    (tmp_path / "t.xlsx").write_bytes(packed.getvalue())
    with pytest.raises(HexaplaError, match=r"t\.xlsx is a damaged"):
        read(tmp_path / "t.xlsx")


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("intertext/Obama-Inauguracni_rec.cs-00.no-00.alignment.xml", ["Moji spoluobčané,", "Mine medborgere,"]),
        ("tmx/ImportTest1L.tmx", ["Text of the segment.", "Texte du segment."]),
        ("tmx/ImportTest2A.tmx", ["The big black cat sleeps.", "Le gros chat noir dors."]),
        (
            "tmx/test-match-stat-en-ca.tmx",
            ["<b>%{target_username}</b> is now an administrator.", "<b>%{target_username}</b> és ara administrador."],
        ),
    ],
)
def test_other_tools_files_go_round(shared_data, tmp_path, name, first):
    linked = read(shared_data / "formats" / name).results[0]
    assert words(linked)[0] == first
    for suffix in (".tmx", ".csv", ".tei.xml"):
        write(linked, tmp_path / f"a{suffix}")
        again = read(tmp_path / f"a{suffix}").results[0]
        assert (words(again), state(again)[1]) == (words(linked), state(linked)[1])
    assert etree.DTD(shared_data / "formats/schemas/tmx14.dtd").validate(etree.parse(tmp_path / "a.tmx"))
    if name.startswith("intertext"):
        write(linked, tmp_path / "a.intertext.xml")
        assert state(read(tmp_path / "a.intertext.xml").results[0]) == state(linked)
        theirs, ours = (
            etree.parse(path).getroot() for path in (shared_data / "formats" / name, tmp_path / "a.intertext.xml")
        )
        assert [dict(link.attrib) for link in ours] == [dict(link.attrib) for link in theirs]
