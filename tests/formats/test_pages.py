import zipfile

import pytest

from workbench.formats import bundles
from workbench.formats.reading import ReadOptions, Segmentation, read_document
from workbench.model.errors import HexaplaError


def region(name, lines, kind="", left=100, top=100):
    rows = "".join(
        f'<TextLine><Baseline points="{left},{top + 50 * at} {left + 400},{top + 50 * at}"/>'
        f"<TextEquiv><Unicode>{line}</Unicode></TextEquiv></TextLine>"
        for at, line in enumerate(lines)
    )
    return f'<TextRegion id="{name}" type="{kind}">{rows}</TextRegion>'


def page(*regions, order=""):
    references = "".join(f'<RegionRefIndexed index="{at}" regionRef="{name}"/>' for at, name in enumerate(order))
    order = f"<ReadingOrder><OrderedGroup>{references}</OrderedGroup></ReadingOrder>"
    return f'<PcGts xmlns="urn:page"><Page>{order}{"".join(regions)}</Page></PcGts>'


CODEX = {
    "9v.xml": page(
        region("b", ["ша въ градъ · и обрѣ¬", "тоша ꙗкоже рече имъ · и оуго¬"], left=600),
        region("a", ["и посла два оученика ·", "и изидоста и придо¬"]),
        region("m", ["зачало"], "marginalia", left=-320, top=150),
        region("c", ["товаша"], "catch-word", left=600, top=300),
        order="ab",
    ),
    "10r.xml": page(region("a", ["товаша пасхѫ · вечероу же бывъшоу"])),
    "10V.xml": page(),
    "11r.xml": '<PcGts xmlns="urn:page"><Page>',
    "metadata.xml": "<trpDocMetadata/>",
}


def saved(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(f"export/page/{name}", content)
    else:
        path.mkdir()
        for name, content in files.items():
            (path / name).write_text(content, encoding="utf-8")
    return path


def rows(reading):
    return [(one.citation, one.role, one.content) for one in reading.document.segments]


@pytest.mark.parametrize("name", ["codex", "codex.zip"])
def test_a_folder_or_zip_is_one_witness(tmp_path, name):
    reading = read_document(saved(tmp_path / name, CODEX), ReadOptions())
    assert rows(reading) == [
        ("9v a1", "main", "и посла два оученика ·"),
        ("9v a2", "main", "и изидоста и придоша въ градъ ·"),
        ("9v a2", "margin", "зачало"),
        ("9v b1", "main", "и обрѣтоша ꙗкоже рече имъ ·"),
        ("9v b2", "main", "и оуготоваша пасхѫ ·"),
        ("10r 1", "main", "вечероу же бывъшоу"),
    ]
    marks = reading.document.annotations
    assert [one.attributes["n"] for one in marks if one.kind == "page"] == ["9v", "10r", "10v"]
    assert [one.attributes["reading"] for one in marks if one.kind == "fw"] == ["товаша"]
    assert reading.document.text.language == "cu"
    assert "without text: 10V.xml" in reading.notices[0]
    assert "11r.xml is not well-formed" in reading.notices[1]


def test_mets_gives_the_order_and_the_folios(tmp_path):
    mets = """<mets xmlns="urn:mets" xmlns:x="http://www.w3.org/1999/xlink">
        <file ID="a"><FLocat x:href="page/1.xml"/></file><file ID="b"><FLocat x:href="page/2.xml"/></file>
        <structMap><div ORDER="2" ORDERLABEL="23v"><fptr FILEID="a"/></div>
        <div ORDER="1" ORDERLABEL="23r"><fptr><area FILEID="b"/></fptr></div></structMap></mets>"""
    files = {"mets.xml": mets, "1.xml": page(region("a", ["two"])), "2.xml": page(region("a", ["one"]))}
    reading = read_document(saved(tmp_path / "codex", files), ReadOptions(segmentation=Segmentation.LINES))
    assert rows(reading) == [("23r 1", "main", "one"), ("23v 1", "main", "two")]


def test_folios_count_on_from_the_first_past_an_empty_page(tmp_path):
    files = {"47.xml": page(region("a", ["one"])), "48.xml": page(), "49.xml": page(region("a", ["two"]))}
    codex = saved(tmp_path / "codex", files)
    reading = read_document(codex, ReadOptions(segmentation=Segmentation.LINES, first_folio="23V"))
    assert rows(reading) == [("23v 1", "main", "one"), ("24v 1", "main", "two")]
    with pytest.raises(HexaplaError, match="neither a folio"):
        read_document(codex, ReadOptions(first_folio="front"))


def test_a_recurring_title_leaves_the_main_text(tmp_path):
    files = {
        "1.xml": page(region("a", ["Liber I", "in principio creauit deus", "caelum et terram terra au¬"])),
        "2.xml": page(region("a", ["Liber I", "tem erat inanis et uacua", "et tenebrae super faciem"])),
    }
    reading = read_document(saved(tmp_path / "codex", files), ReadOptions())
    assert rows(reading)[0][2].startswith("in principio creauit deus caelum et terram terra autem erat")


def test_an_initial_begins_its_line_and_a_bare_number_is_no_text(tmp_path):
    initial = '<TextRegion type="drop-capital"><TextLine><Baseline points="20,200 95,200"/>'
    initial += "<TextEquiv><Unicode>I</Unicode></TextEquiv></TextLine></TextRegion>"
    lines = region("a", ["n principio erat", "uerbum et uerbum"], top=150)
    (tmp_path / "1r.xml").write_text(page(region("n", ["14"], top=20), lines, initial))
    reading = read_document(tmp_path / "1r.xml", ReadOptions())
    assert rows(reading) == [("1r 1", "main", "In principio erat uerbum et uerbum")]


def test_alto_rejoins_its_marked_halves(tmp_path):
    (tmp_path / "f3r.xml").write_text(
        """<alto xmlns="urn:alto"><Page><TopMargin><TextBlock><TextLine><String CONTENT="7"/></TextLine></TextBlock>
        </TopMargin><TextBlock><TextLine><String CONTENT="es"/><SP/>
        <String CONTENT="reg" SUBS_TYPE="HypPart1" SUBS_CONTENT="regnet"/><HYP CONTENT="-"/></TextLine>
        <TextLine><String CONTENT="net" SUBS_TYPE="HypPart2"/></TextLine></TextBlock></Page></alto>"""
    )
    assert rows(read_document(tmp_path / "f3r.xml", ReadOptions())) == [("3r 1", "main", "es regnet")]


def test_a_zip_that_unpacks_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(bundles, "LARGEST_UNPACKED", 1000)
    with pytest.raises(HexaplaError, match="unpacks to more"):
        read_document(saved(tmp_path / "codex.zip", CODEX), ReadOptions())


def test_a_folder_without_pages_is_refused(tmp_path):
    with pytest.raises(HexaplaError, match=r"no files that are read as one text \(PAGE XML, ALTO"):
        read_document(saved(tmp_path / "letters", {"a.txt": "Dear Sir"}), ReadOptions())


def test_an_initial_does_not_displace_the_marks_of_its_line(tmp_path):
    initial = '<TextRegion type="drop-capital"><TextEquiv><Unicode>I</Unicode></TextEquiv></TextRegion>'
    line = region("a", ["n principio erat"]).replace("<TextLine>", '<TextLine custom="unclear {offset:2; length:9;}">')
    (tmp_path / "1r.xml").write_text(page(initial, line))
    document = read_document(tmp_path / "1r.xml", ReadOptions()).document
    (mark,) = (one for one in document.annotations if one.kind == "unclear")
    assert document.segments[0].content[mark.start : mark.end] == "principio"
