import csv
from dataclasses import replace

import pytest
from invented import volume
from lxml import etree

from workbench.model.errors import HexaplaError
from workbench.model.records import Document, Link, Result, ResultKind, Role, Segment, Span, Status, Text
from workbench.project.file import Project
from workbench.tasks.aligning import align
from workbench.tasks.evaluating import evaluate
from workbench.tasks.exporting import export


def scores(project, result, gold=None):
    return {score.name: round(score.value, 2) for score in evaluate(project, result.id, gold and gold.id)}


@pytest.mark.parametrize("order", [1, -1])
def test_strict_and_lax_scores_against_another_alignment(aligned, order):
    table = aligned("a|w b|x c| |# d|yz")
    gold = Result("Gold", ResultKind.ALIGNMENT, table.result.texts[::order])
    rows = [[tuple(Span(table.id(one)) for one in cell) for cell in row.split("|")] for row in ("a|w", "bc|xy", "d|z")]
    with table.project.edit("Prepare") as editor:
        editor.put_result(gold)
        editor.insert_links(gold.id, [Link(tuple(sides[::order])) for sides in rows])
    assert list(scores(table.project, table.result, gold).values()) == [0.25, 0.33, 0.29, 0.75, 1.0, 0.86]


def test_confirmed_rows_score_the_method_and_not_themselves(aligned):
    table = aligned("a|w b|xy c|z d|v")
    with table.project.edit("Prepare") as editor:
        editor.put_result(replace(table.result, method="rows"))
    with pytest.raises(HexaplaError, match="is confirmed yet"):
        scores(table.project, table.result)
    for row in (0, 1):
        table.change(row, status=Status.CONFIRMED)
    assert list(scores(table.project, table.result).values())[:2] == [0.33, 0.5]


@pytest.mark.parametrize(
    ("cited", "share"),
    [
        (("1.1 1.2 2.1 3.1 3.2", "1 1 2 2 3"), 0.33),
        (("1.1 1.4 1.9 2.1 2.3 2.8", "1.1 1.1 1.1 2.1 2.1 2.1"), None),  # one cites each line, the other only a few
        (("1.1 1.2 2.1 2.2 3.1 3.2", "1.1 1.2"), 1),
    ],
)
def test_sections_are_rebuilt_from_shared_citations(tmp_path, cited, share):
    texts = [Document(Text(f"T{n}", "la"), [Segment("a", one) for one in own.split()]) for n, own in enumerate(cited)]
    with Project(tmp_path / "work.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            for text in texts:
                editor.add_document(text)
        result = align(project, *(one.text.id for one in texts), method="rows")
        if share:
            assert scores(project, result) == {"Rebuilt sections": share}
        else:
            with pytest.raises(HexaplaError, match="share no sections"):
                scores(project, result)


def test_the_published_method_takes_any_model_but_needs_one(aligned, tiny_model):
    table = aligned("a|a b|b c|c")
    with pytest.raises(HexaplaError, match="without a language model"):
        align(table.project, *table.result.texts, method="runs")
    result = align(table.project, *table.result.texts, method="runs", model=tiny_model)
    assert (result.method, result.model) == ("runs", "tiny")
    assert all(len(row.sides[0]) == len(row.sides[1]) for row in table.project.queries.links(result.id))


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("volume")
    source, target, _ = volume(300, second=True)
    target.insert(100, Segment("On the facing page.", role=Role.FACING))
    texts = Document(Text("Source", "ka"), source), Document(Text("Volume", "en"), target)
    with Project(folder / "work.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            for text in texts:
                editor.add_document(text)
        result = align(project, *(one.text.id for one in texts))
        for name in ("out.csv", "out.xml"):
            export(project, result, folder / name)
    return folder, len(source), len(target)


def test_a_volumes_table_tells_its_translations_and_paratext_apart(exported):
    folder, sources, targets = exported
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    for translation in "12":
        own = " ".join(row["source_segments"] for row in rows if row["translation"] == translation)
        assert sorted(map(int, own.split())) == list(range(1, sources + 1))
    assert sorted(map(int, " ".join(row["target_segments"] for row in rows).split())) == list(range(1, targets + 1))
    paratext = {(row["label"], row["proposed_role"]) for row in rows if not row["translation"]}
    assert paratext >= {("note", "note"), ("facing", "")}


def test_a_volumes_tei_has_each_segment_once_and_its_pointers_resolve(exported):
    folder, sources, targets = exported
    tree = etree.parse(folder / "out.xml")
    assert len(tree.findall(".//{*}seg")) == sources + targets
    pointers = " ".join(tree.xpath("//@target|//@corresp|//@ana")).split()
    assert {pointer[1:] for pointer in pointers} <= set(tree.xpath("//@xml:id"))
    assert {link.get("n") for link in tree.iterfind(".//{*}link")} == {"1", "2"}
    assert tree.findtext(".//{*}div[@type='facing']//{*}seg") == "On the facing page."


def test_a_volumes_tei_is_valid(exported, shared_data):
    schema = etree.RelaxNG(etree.parse(shared_data / "formats" / "schemas" / "tei_all.rng"))
    schema.assertValid(etree.parse(exported[0] / "out.xml"))
