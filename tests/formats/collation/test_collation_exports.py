import csv
import json
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st
from invented import translation
from lxml import etree, html

from workbench.cli.main import main
from workbench.formats.reading import ReadOptions, read_document
from workbench.model.errors import HexaplaError
from workbench.model.profiles import parse_profile
from workbench.model.records import Document, Role, Segment, Status, Text
from workbench.project.file import Project
from workbench.tasks.collating import collate, collate_again
from workbench.tasks.evaluating import evaluate
from workbench.tasks.exporting import export
from workbench.tasks.profiles import use_profile

PROSE = " ".join(segment.content for segment in translation(12)[1])
WITNESSES = {
    "A": [PROSE, "In principio erat verbum apud Deum, lux vera hominum."],
    "B": [PROSE, "In principio autem erat =sermo apud Deum vera lux hominum."],
    "Codex <C>": ["In principio erat uerbum Deum, lux vera hominum."],
}


def collated(project, witnesses):
    texts = [Text(name, "la") for name in witnesses]
    with project.edit("Import") as editor:
        for text, contents in zip(texts, witnesses.values(), strict=True):
            editor.add_document(Document(text, [Segment(one, f"3:{verse}") for verse, one in enumerate(contents, 1)]))
    return collate(project, [text.id for text in texts], name="Work")


@pytest.fixture
def project(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as opened:
        result = collated(opened, WITNESSES)
        with opened.edit("Pin") as editor:
            word = next(link for link in editor.links(result.id) if link.label == "word")
            editor.update_links([replace(word, status=Status.CONFIRMED, author="Ann", note="<b>Erasmus</b>")])
        yield opened


def exported(project, name, **options):
    export(project, project.queries.results()[0], path := project.path.with_name(name), **options)
    return path


def read_back(path):
    """Each witness's words, as a reader who knows only TEI would take them."""
    tree = etree.parse(path)
    pointers = {f"#{value}" for value in tree.xpath("//@xml:id")}
    assert set(" ".join(tree.xpath("//@wit | //@resp")).split()) <= pointers
    witnesses = {}
    for witness in tree.iterfind(".//{*}witness"):
        pointer, parts, edges = "#" + witness.xpath("@xml:id")[0], [], []
        for paragraph in tree.iterfind(".//{*}ab"):
            parts.append(" " + (paragraph.text or ""))
            for child in paragraph:
                if etree.QName(child).localname == "app":
                    (reading,) = [one for one in child if pointer in one.get("wit", "").split()]
                    parts.append(reading.text or "")
                    edges += [etree.QName(edge).localname for edge in reading]
                parts.append(child.tail or "")
        assert edges == ["lacunaStart", "lacunaEnd"] * (len(edges) // 2)
        witnesses[witness.text] = "".join(parts).split()
    return witnesses


def words_of(witnesses):
    return {name: " ".join(contents).split() for name, contents in witnesses.items()}


WORDS = st.sampled_from(
    ["lux", "Lux", "lux,", "vera", "uera", "res", "publica", "respublica", "<&>", ".", "lux.vera", "res·publica"]
)
SEGMENTS = st.one_of(st.lists(WORDS, min_size=1, max_size=8).map(" ".join), st.just(PROSE))


@given(st.lists(st.lists(SEGMENTS, min_size=1, max_size=3), min_size=2, max_size=4), st.integers(0, 3))
def test_each_witness_can_be_read_back_from_the_tei(contents, base):
    witnesses = dict(zip(["A", "2 b", "Ж", "person1"], contents, strict=False))
    with TemporaryDirectory() as folder, Project(Path(folder, "p.hexapla"), create=True) as project:
        text = project.queries.text(collated(project, witnesses).texts[base % len(contents)])
        found = read_back(exported(project, "out.xml", base=text))
    assert found == words_of(witnesses)
    assert next(iter(found)) == text.name


def test_the_apparatus_has_classes_lacunae_and_notes(project):
    apps = list(etree.parse(exported(project, "out.tei.xml")).iterfind(".//{*}app"))
    assert [(app.get("type"), *(one.text for one in app)) for app in apps] == [
        ("lacuna", PROSE, None),
        ("addition", None, "autem"),
        ("word", "verbum", "=sermo", "uerbum", "<b>Erasmus</b>"),
        ("omission", "apud", None),
        ("accidental", "Deum,", "Deum"),
        ("transposition", "lux vera", "vera lux"),
    ]


@pytest.mark.parametrize("name", ["out.xml", "out.csv", "out.json", "out.html"])
def test_an_export_names_the_profile_that_the_collation_was_made_by(project, name):
    use_profile(project, project.queries.texts()[0].id, parse_profile("Later", ""))
    content = exported(project, name).read_text(encoding="utf-8")
    assert "Latin" in content and "Later" not in content
    assert ("u = v" in content) == name.endswith("ml")


def test_the_apparatus_is_valid_whatever_the_base(project, shared_data):
    schema = etree.RelaxNG(etree.parse(shared_data / "formats/schemas/tei_all.rng"))
    for text in project.queries.texts():
        schema.assertValid(etree.parse(exported(project, "out.xml", base=text)))


def test_importing_the_apparatus_gives_the_base(project):
    for text in project.queries.texts():
        segments = read_document(exported(project, "out.xml", base=text), ReadOptions()).document.segments
        main_text = " ".join(segment.content for segment in segments if segment.role is Role.MAIN)
        assert main_text.split() == words_of(WITNESSES)[text.name]


def test_csv_has_a_row_for_each_column(project):
    rows = list(csv.DictReader(exported(project, "out.csv").read_text("utf-8-sig").splitlines()))
    assert " ".join(row["A_text"] for row in rows).split() == words_of(WITNESSES)["A"]
    assert rows[0]["Codex <C>_citation"] == "lacuna"
    (word,) = [row for row in rows if row["class"] == "word"]
    own = [word[name] for name in ("B_text", "B_citation", "status", "note")]
    assert own == ["'=sermo", "B 3:2", "confirmed", "<b>Erasmus</b>"]


def test_csv_names_a_gap_as_the_base_sees_it(project):
    for base, expected in zip(project.queries.texts(), ["addition", "omission", "addition"], strict=True):
        rows = csv.DictReader(exported(project, "out.csv", base=base).read_text("utf-8-sig").splitlines())
        assert [row["class"] for row in rows if row["B_text"] == "autem"] == [expected]


def test_medieval_punctuation_is_no_ending(tmp_path):
    with Project(tmp_path / "work.hexapla", create=True) as project:
        result = collated(project, {"A": ["dominus sunt\uf1f8 et"], "B": ["dns\uf1f0 sunt et\uf161"]})
        assert {column.label for column in project.queries.links(result.id)} <= {"", "spelling"}


def test_collatex_json_is_by_position_and_then_by_witness(project):
    data = json.loads(exported(project, "out.json").read_text("utf-8"))
    rows = ("".join(token["t"] for cell in row for token in cell).split() for row in zip(*data["table"], strict=True))
    assert dict(zip(data["witnesses"], rows, strict=True)) == words_of(WITNESSES)


def test_the_page_has_the_text_its_apparatus_and_the_table(project):
    page = html.fromstring(exported(project, "out.html").read_bytes())
    printed = [entry.text_content() for entry in page.xpath("//p[@class='apparatus']/span")]
    assert printed[1:5] == [
        "In] rursus Codex <C>",
        "principio] autem add. B",
        "verbum] =sermo B; uerbum Codex <C>",
        "<b>Erasmus</b>",
    ]
    cells = page.xpath("//tr[th='B']/td/text()")
    assert " ".join(cell for cell in cells if cell != "–").split() == words_of(WITNESSES)["B"]


def test_what_would_misreport_a_witness_is_refused(project):
    with pytest.raises(HexaplaError, match="exported whole"):
        exported(project, "out.csv", confirmed_only=True)
    with pytest.raises(HexaplaError, match="cannot be the base"):
        exported(project, "out.csv", base=Text("Other", "la"))
    (result,) = project.queries.results()
    with project.edit("Add") as editor:
        editor.insert_segments(result.texts[1], [Segment("Amen.")])
    with pytest.raises(HexaplaError, match="“B” has changed"):
        exported(project, "out.xml")
    collate_again(project, result.id)
    assert "Amen." in read_back(exported(project, "out.xml"))["B"]


def test_a_collation_is_not_scored(project):
    with pytest.raises(HexaplaError, match="“Work” is a collation"):
        evaluate(project, project.queries.results()[0].id)


def test_the_command_takes_a_base(project, tmp_path):
    with pytest.raises(SystemExit) as stop:
        main(["export", str(project.path), "Work", str(tmp_path / "out"), "--format", "tei", "--base", "b"])
    assert not stop.value.code
    assert next(iter(read_back(tmp_path / "out"))) == "B"
