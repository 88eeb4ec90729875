import zipfile

import pytest

from workbench.formats.reading import ReadOptions, read_document
from workbench.model.errors import HexaplaError

CONLLU = """# text = Vengo del mar.
1	Vengo	venir	VERB	_	Person=1	0	root	_	Ref=MARK_1.2
2-3	del	_	_	_	_	_	_	_	_
2	de	de	ADP	_	_	4	case	_	_
3	el	el	DET	_	_	4	det	_	_
4	mar	mar	NOUN	_	_	1	obl	_	SpaceAfter=No
4.1	voy	ir	VERB	_	_	_	_	_	_
5	.	.	PUNCT	_	_	1	punct	_	_
"""
PROIEL = """<proiel><source language="chu"><title>Mark</title><div><sentence>
<token form="рече" lemma="рещи" part-of-speech="V-" morphology="3saia" citation-part="MARK 1.2" presentation-after=" "/>
<token empty-token-sort="V"/><token form="имъ" lemma="и" presentation-after="·"/></sentence></div></source></proiel>"""
FOLIA = """<FoLiA xmlns="http://ilk.uvt.nl/folia"><text><s><t>Het word.</t><w><t>Het</t></w>
<w space="no"><correction><new><t>wordt</t></new><original><t>word</t></original></correction>
<lemma class="worden"/><pos class="WW"><feat subset="tijd" class="tgw"/></pos></w><w><t>.</t></w></s></text></FoLiA>"""


def read(tmp_path, content):
    (tmp_path / "text").write_text(content, encoding="utf-8")
    return read_document(tmp_path / "text", ReadOptions()).document


@pytest.mark.parametrize(
    ("content", "sentence", "citation", "token"),
    [
        (CONLLU, "Vengo del mar.", "Mark.1.2", ("Vengo", "venir", "VERB", "Person=1")),
        (CONLLU, "Vengo del mar.", "Mark.1.2", ("del", "el", "DET", None)),
        (PROIEL, "рече имъ·", "Mark.1.2", ("рече", "рещи", "V-", "3saia")),
        (FOLIA, "Het wordt.", "1", ("wordt", "worden", "WW", "tijd=tgw")),
    ],
)
def test_tokens_keep_their_lemma_and_morphology(tmp_path, content, sentence, citation, token):
    document = read(tmp_path, content)
    assert [(one.content, one.citation) for one in document.segments] == [(sentence, citation)]
    assert token in [
        (sentence[one.start : one.end], *map(one.attributes.get, ("lemma", "pos", "morph")))
        for one in document.annotations
        if one.kind == "token"
    ]


def test_a_bad_conll_row_is_named(tmp_path):
    with pytest.raises(HexaplaError, match="line 9"):
        read(tmp_path, CONLLU + "6 spaces for tabs\n")


def test_word_keeps_headings_and_anchors_notes(tmp_path):
    parts = {
        "document": """<w:p><w:pPr><w:pStyle w:val="Mine"/></w:pPr><w:r><w:t>Vita</w:t></w:r></w:p>
            <w:p><w:r><w:t>He came</w:t><w:footnoteReference w:id="2"/></w:r><w:del><w:r><w:t> not</w:t></w:r></w:del>
            <w:ins><w:r><w:t> home.</w:t><w:endnoteReference w:id="2"/></w:r></w:ins></w:p>""",
        "styles": """<w:style w:styleId="Mine"><w:basedOn w:val="Titre1"/></w:style>
            <w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>""",
        "footnotes": '<w:footnote w:id="2"><w:p><w:r><w:t>Or went.</w:t></w:r></w:p></w:footnote>',
        "endnotes": '<w:endnote w:id="2"><w:p><w:r><w:t>To Rome.</w:t></w:r></w:p></w:endnote>',
    }
    with zipfile.ZipFile(tmp_path / "vita.docx", "w") as archive:
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f'<w:{name} xmlns:w="urn:word">{content}</w:{name}>')
    segments = read_document(tmp_path / "vita.docx", ReadOptions()).document.segments
    assert [(one.role, one.content, one.anchor_offset) for one in segments] == [
        ("heading", "Vita", 0),
        ("main", "He came home.", 0),
        ("note", "Or went.", 7),
        ("note", "To Rome.", 13),
    ]


def test_a_tei_manuscript_is_cited_by_folio_and_counted_lines(tmp_path):
    document = read(
        tmp_path,
        """<TEI><teiHeader><msDesc/></teiHeader><text><body><p><pb n="23r"/><cb n="b"/>
        <lb/>in principio erat uerbum\uf1f8, <lb/>et uerbum erat apud deum</p></body></text></TEI>""",
    )
    assert [(one.citation, one.content) for one in document.segments] == [
        ("23r b1", "in principio erat uerbum\uf1f8,"),
        ("23r b2", "et uerbum erat apud deum"),
    ]
