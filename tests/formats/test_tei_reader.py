import pytest

from workbench.formats.reading import ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError
from workbench.model.records import Role

HEADER = """<teiHeader><fileDesc><titleStmt><title>Historiae</title><author>Thucydides</author>
<editor role="translator">Jane Doe, M.A.</editor></titleStmt>
<publicationStmt><availability><p>Public domain</p></availability></publicationStmt></fileDesc></teiHeader>"""


@pytest.fixture
def read(tmp_path):
    def read(body, language="en", prologue="", **options):
        path = tmp_path / "edition.xml"
        text = f'<text xml:lang="{language}"><body>{body}</body></text>'
        path.write_text(f'{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}{text}</TEI>', encoding="utf-8")
        return read_document(path, ReadOptions(**options))

    return read


def cited(reading):
    return [(segment.citation, segment.content) for segment in reading.document.segments]


def annotated(reading):
    contents = {segment.id: segment.content for segment in reading.document.segments}
    return [(a.kind, contents[a.segment][a.start : a.end], a.attributes) for a in reading.document.annotations]


def test_the_header_names_the_text(read):
    text = read("<p>One.</p>", "eng").document.text
    assert (text.name, text.siglum, text.language) == ("Historiae (Doe)", "Thuc.", "en")
    assert (text.source, text.rights) == ("edition.xml", "Public domain")


def test_divisions_and_milestones_give_the_citation_where_a_segment_begins(read):
    reading = read("""<div type="book" n="2"><p><milestone unit="chapter" n="3"/><milestone unit="section" n="1"/>
        He came, <milestone unit="section" n="2"/>he saw. He won. <milestone unit="chapter" n="4"/>Then.</p></div>""")
    assert cited(reading) == [("2.3.1", "He came, he saw."), ("2.3.2", "He won."), ("2.4", "Then.")]
    assert ("citation", "", {"n": "2.3.2"}) in annotated(reading)


def test_a_milestone_may_spell_out_its_division_but_not_cut_across_it(read):
    body = """<div subtype="section" n="43"><p><milestone unit="chapter" n="1"/>One.
        <milestone unit="section" n="43b"/>Two.</p></div>"""
    assert cited(read(body)) == [("43", "One."), ("43b", "Two.")]


def test_verse_is_cited_by_counted_lines(read):
    body = '<div n="1"><l n="5">arma cano, qui</l><l>venit. ille</l><l>abiit.</l></div>'
    reading = read(body, "la")
    assert cited(reading) == [("1.5", "arma cano, qui venit."), ("1.6", "ille abiit.")]
    assert [(a.start, a.attributes["n"]) for a in reading.document.annotations] == [(0, "5"), (15, "6"), (5, "7")]
    assert [one[0] for one in cited(read(body, "la", segmentation=Segmentation.LINES))] == ["1.5", "1.6", "1.7"]


def test_a_note_follows_the_sentence_that_it_interrupts(read):
    sentence, note, last = read('<p>They de-\n<note>A note.</note><pb n="2"/>parted early. Yes.</p>').document.segments
    assert (sentence.content, last.content) == ("They departed early.", "Yes.")
    assert (note.role, note.content, note.anchor, note.anchor_offset) == (Role.NOTE, "A note.", sentence.id, 7)


def test_a_sentence_crosses_a_paragraph_only_where_it_plainly_goes_on(read):
    reading = read("<p>It began. It went on and</p><pb/><p>on. No stop here</p><p>Another one.</p>")
    assert [content for _, content in cited(reading)] == [
        "It began.", "It went on and on.", "No stop here", "Another one."
    ]  # fmt: skip


def test_paratext_has_its_role(read):
    reading = read("""<div type="commentary"><p>Life.</p></div><div n="1"><head>One</head>
        <p>Text.<note place="margin">Gloss</note></p></div><div type="index"><p>Athens.</p></div>""")
    assert [segment.role for segment in reading.document.segments] == ["front", "heading", "main", "margin", "back"]


def test_what_the_running_text_leaves_out_is_an_annotation(read):
    reading = read("""<sp><speaker>Crito.</speaker><p>A <choice><sic>wrod</sic><corr>word</corr></choice>
        <del>here</del><hi rend="superscript">2</hi> <gap reason="lost"/>.</p></sp>""")
    assert cited(reading) == [("1", "A word here .")]
    assert annotated(reading) == [
        ("speaker", "", {"name": "Crito."}),
        ("sic", "word", {"reading": "wrod"}),
        ("del", "here", {}),
        ("hi", "", {"rend": "superscript", "reading": "2"}),
        ("gap", "", {"reason": "lost"}),
    ]


def test_line_breaks_part_words_unless_they_say_otherwise(read):
    assert cited(read('<p>a<lb/>b ieiuni\n <lb break="no"/> um <w>c<lb/>d</w></p>')) == [("1", "a b ieiunium cd")]


def test_entities_are_resolved_without_the_dtd(read, tmp_path):
    (tmp_path / "outside.dtd").write_text('<!ENTITY odd "leaked"> not a DTD')
    outside = (tmp_path / "outside.dtd").as_uri()
    prologue = f"""<!DOCTYPE TEI SYSTEM "{outside}" [<!ENTITY % more SYSTEM "{outside}"> %more;
        <!ENTITY own "mine"> <!ENTITY file SYSTEM "{outside}">]>"""
    reading = read("<p>C&aelig;sar &agr; &own; &odd; &file; <![CDATA[&raw;]]></p>", prologue=prologue)
    assert cited(reading) == [("1", "Cæsar α mine [odd] [file] &raw;")]
    assert "&odd;" in reading.notices[0]


def test_ill_formed_xml_gets_its_line(read):
    with pytest.raises(HexaplaError, match=r"edition\.xml is not well-formed XML at line 5"):
        read("<p>\n\n</q>")


def test_nesting_is_read_up_to_the_limit_and_refused_past_it(read):
    assert cited(read("<quote>" * 95 + "Deep." + "</quote>" * 95))[0][1] == "Deep."
    assert cited(read('<div n="1">' * 95 + "Deep." + "</div>" * 95))[0][1] == "Deep."
    with pytest.raises(HexaplaError, match="depth"):
        read("<hi>" * 120 + "Deep." + "</hi>" * 120)


def test_a_whole_edition(shared_data):
    path = shared_data / "formats" / "classics" / "tlg0003.tlg001.perseus-grc2.xml"
    document = read_document(path, ReadOptions()).document
    assert document.text.language == "grc"
    assert (document.segments[0].citation, document.segments[-1].citation) == ("1.1.1", "8.109.2")


def test_lettered_sections_run_across_the_divisions_of_their_pages(read):
    body = """<div subtype="section" n="7"><p><milestone unit="section" n="7e"/>One.</p></div>
        <div subtype="section" n="8"><p>Two. <milestone unit="section" n="8a"/>Three.
        <milestone unit="section" n="9a"/>Four.</p></div>
        <div subtype="section" n="9"><p>Five. <milestone unit="section" n="9b"/>Six.</p></div>
        <div subtype="section" n="10"><p>Seven.</p></div>"""
    assert [citation for citation, _ in cited(read(body))] == ["7e", "7e", "8a", "9a", "9a", "9b", "10"]


def test_a_facing_division_is_not_main_text(read):
    reading = read('<div type="facing"><p>Arma virumque cano.</p></div><div><p>Arms and the man I sing.</p></div>')
    assert [segment.role for segment in reading.document.segments] == [Role.FACING, Role.MAIN]
