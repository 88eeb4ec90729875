import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from workbench.formats.reading import ReadOptions, read_document
from workbench.formats.tei.markup import Features, mark_up
from workbench.formats.writing import write, writers_for
from workbench.model.errors import HexaplaError
from workbench.model.flow import Mark
from workbench.model.progress import Cancelled, Progress
from workbench.model.records import (
    Annotation,
    Document,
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


@pytest.fixture
def linked():
    latin = [Segment("arma cano.", "1.9"), Segment("=SUM(A1) <b>\x0b", "1.10")]
    english = [Segment("Book I", role=Role.HEADING), Segment("I sing of arms.", "1.9")]
    english.append(Segment("A note.", role=Role.NOTE, anchor=english[1].id, anchor_offset=6))
    annotations = [
        Annotation(latin[0].id, 0, 4, "sic", {"reading": "amra"}),
        Annotation(latin[0].id, 2, 7, "unheard of", {"type": "two words"}),
        Annotation(latin[0].id, 0, 0, "line", {"n": "9"}),
    ]
    documents = [
        Document(Text("Aeneid", "la", "Verg.", rights="Public domain"), latin, annotations),
        Document(Text("English", "en"), english),
    ]
    both = (Span(latin[0].id), Span(latin[1].id))
    links = [
        Link(((), (Span(english[0].id),)), label="heading", status=Status.NEEDS_REVIEW, author="Ann", note="Title"),
        Link((both, (Span(english[1].id),)), confidence=0.5, status=Status.CONFIRMED, author="Ann", note="-1\nfree"),
        Link(((Span(latin[0].id, 0, 4),), (Span(english[1].id, 10, 14),)), status=Status.REJECTED),
    ]
    texts = tuple(document.text.id for document in documents)
    return LinkedTexts(Result("Aeneid & English", ResultKind.ALIGNMENT, texts, method="rows"), documents, links)


def test_csv_has_a_row_for_each_link(linked, tmp_path):
    write(linked, tmp_path / "out.CSV")
    assert (tmp_path / "out.CSV").read_bytes().startswith(b"\xef\xbb\xbf")
    with (tmp_path / "out.CSV").open(encoding="utf-8-sig", newline="") as stream:
        heading, pair, words = csv.DictReader(stream)
    assert (heading["source_segments"], heading["confidence"], heading["label"]) == ("", "", "heading")
    assert (pair["source_segments"], pair["target_segments"]) == ("1 2", "2")
    assert (pair["source_citation"], pair["target_citation"]) == ("Verg. 1.9–1.10", "English 1.9")
    assert (float(pair["confidence"]), pair["status"], pair["note"]) == (0.5, "confirmed", "'-1\nfree")
    assert (words["source_text"], words["target_text"]) == ("arma", "arms")


def test_tei_carries_every_link_and_its_pointers_resolve(linked, tmp_path):
    write(linked, tmp_path / "out.xml")
    tree = etree.parse(tmp_path / "out.xml")
    by_id = {f"#{value}": value.getparent() for value in tree.xpath("//@xml:id")}
    pointers = " ".join(tree.xpath("//@target|//@corresp|//@ana|//@resp|//@from|//@to|//@source|//@domains"))
    assert set(pointers.split()) <= set(by_id)
    heading, pair, words = tree.find(".//{*}linkGrp")
    assert [one.get("type") for one in (heading, pair, words)] == ["needs-review", "confirmed", "rejected"]
    assert float(pair.get("cert")) == 0.5
    assert by_id[pair.get("target").split()[0]].get("target") == "#t1.1 #t1.2"
    assert by_id[heading.get("resp")].findtext("{*}name") == "Ann"
    notes = {by_id[note.get("target")]: note.text for note in tree.iterfind(".//{*}back//{*}note")}
    assert notes == {heading: "Title", pair: "-1\nfree"}
    assert by_id["#t1.1"].findtext("{*}choice/{*}sic") == "amra"


def test_tei_is_valid(linked, tmp_path, shared_data):
    formats = shared_data / "formats"
    schema = etree.RelaxNG(etree.parse(formats / "schemas" / "tei_all.rng"))
    real = [formats / "classics" / "tlg0059.tlg003.perseus-grc2.xml", *sorted((formats / "tei-manuscript").iterdir())]
    for subject in [linked, *(read_document(path, ReadOptions()).document for path in real)]:
        write(subject, tmp_path / "out.tei.xml")
        schema.assertValid(etree.parse(tmp_path / "out.tei.xml"))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9), st.sampled_from(["hi", "w", "q", "line", "odd"]))))
def test_markup_keeps_the_words_however_marks_overlap(ranges):
    marks = [Mark(min(one, other), max(one, other), kind, {}) for one, other, kind in ranges]
    assert "".join(etree.fromstring(f"<seg>{mark_up('a <b> & c', marks, Features())}</seg>").itertext()) == "a <b> & c"


def test_plain_text_is_the_main_segments(linked, tmp_path):
    write(linked.documents[1], tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == b"I sing of arms.\n"


def test_an_unfit_format_is_refused_with_the_choices(linked, tmp_path):
    assert [writer.suffix for writer in writers_for(None)] == [".tei.xml", ".html", ".osis.xml", ".usfm", ".txt"]
    with pytest.raises(HexaplaError, match=r"Use \.csv or \.tei\.xml"):
        write(linked, tmp_path / "out.txt")
    with pytest.raises(HexaplaError, match="folder does not exist"):
        write(linked, tmp_path / "absent" / "out.csv")


def test_a_cancelled_export_leaves_the_old_file(linked, tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(Cancelled):
        write(linked, path, progress=Progress(is_cancelled=iter([False, True]).__next__))
    assert [(one.name, one.read_text()) for one in tmp_path.iterdir()] == [("out.csv", "old")]


def test_csv_cites_a_sentence_to_its_last_line_and_reads_back_where_it_began(linked, tmp_path):
    latin, english = linked.documents
    last = latin.segments[1]
    lines = [Annotation(last.id, 2, 2, "line", {"n": "11"}), Annotation(last.id, 4, 4, "line", {"n": "12"})]
    longer = replace(linked, documents=[replace(latin, annotations=lines), english], links=linked.links[:2])
    write(longer, tmp_path / "out.csv")
    assert "Verg. 1.9–1.12" in (tmp_path / "out.csv").read_text(encoding="utf-8-sig")
    read_back = read_document(tmp_path / "out.csv", ReadOptions()).document
    assert [segment.citation for segment in read_back.segments] == ["1.9", "1.10"]
