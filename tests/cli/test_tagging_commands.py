import re

import pytest

from workbench.cli.main import main
from workbench.model.records import Level, Status
from workbench.project.file import Project
from workbench.tasks import lexicons
from workbench.tasks.evaluating import evaluate
from workbench.tasks.reviewing import set_status

BIBLES = {
    "Greek": ("grc", "ὁ/G3588 λόγος/G3056 καὶ/G2532 φῶς/G5457"),
    "Old": ("en", "Words/G3056 and/G2532 lights/G5457"),
    "New": ("en", "The word and the lamp"),
    "Gold": ("en", "The_word/G3588+G3056 and,/G2532 the_lamp/G5457"),
    "Other": ("en", "Speech/G3056 with/G2532 brightness/G5457"),
}


@pytest.fixture
def hexapla(tmp_path, capsys):
    def run(verb, *arguments):
        try:
            main([verb, str(tmp_path / "p.hexapla"), *map(str, arguments)])
        except SystemExit as stop:
            printed = capsys.readouterr()
            return f"error: {printed.err}" if stop.code else printed.out + printed.err

    for name, (language, words) in BIBLES.items():
        verse = re.sub(r"(\S+)/(\S+)", r'<w lemma="strong:\2">\1</w>', words).replace("_", " ").replace("+", " strong:")
        path = tmp_path / f"{name}.xml"
        path.write_text(f'<osis><osisText><verse osisID="John.1.1">{verse}</verse></osisText></osis>', "utf-8")
        run("import", path, "--name", name, "--lang", language)
    return run


def tag(hexapla, reference="Old"):
    options = ["--method", "paper-2", "--pos", "pos1", "--threshold", "1", "--name", "T"]
    return hexapla("tag", "New", "--original", "Greek", "--reference", reference, *options)


def test_a_tagging_is_scored_against_a_tagged_copy(hexapla):
    assert "2 word links, 0% confirmed" in tag(hexapla)
    scores = hexapla("evaluate", "T", "--gold", "Gold")
    assert re.findall(r"\d\.\d{3}", scores) == ["1.000", "0.667", "0.800"]
    assert "compared as written" in scores
    assert "worded differently" in hexapla("evaluate", "T", "--gold", "Other")
    assert "no Strong's numbers" in hexapla("evaluate", "T", "--gold", "New")


def test_a_tagging_is_scored_against_confirmed_links(hexapla, tmp_path):
    tag(hexapla)
    assert "is confirmed yet" in hexapla("evaluate", "T")
    hexapla("tag", "New", "--original", "Greek", "--reference", "Old", "--method", "paper-1", "--name", "U")
    assert "over 3 unconfirmed spans" in hexapla("evaluate", "T", "--gold", "U")
    with Project(tmp_path / "p.hexapla") as project:
        result = project.queries.named("T").id
        link = next(link for link in project.queries.links(result) if link.level is Level.WORD)
        set_status(project, [link.id], Status.CONFIRMED)
        assert evaluate(project, result)[-1] == ("F1", 1.0, "over 1 confirmed span")


def test_confirmed_words_without_their_rows_make_no_empty_pharaoh_file(hexapla, tmp_path):
    tag(hexapla)
    with Project(tmp_path / "p.hexapla") as project:
        links = project.queries.links(project.queries.named("T").id)
        set_status(project, [next(link.id for link in links if link.level is Level.WORD)], Status.CONFIRMED)
    assert "has no rows" in hexapla("export", "T", tmp_path / "t.pharaoh", "--confirmed")
    assert not (tmp_path / "t.pharaoh").exists()


def test_an_extracted_dictionary_is_looked_up_and_used(hexapla, tmp_path):
    assert "3 headwords" in hexapla("dictionary", "Old", "--name", "D")
    assert "2 word links" in tag(hexapla, "D")
    assert "2 headwords" in hexapla("dictionary", "T")
    assert "no Strong's numbers" in hexapla("dictionary", "New")
    with Project(tmp_path / "p.hexapla") as project:
        ((text, segment, about),) = lexicons.entries(project.queries, "G05457")
        assert (text.name, segment.content, about) == ("D", "light (1)", {"glosses": "light"})
        assert ("G5457", "light") in lexicons.glosses(project.queries, text.id)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--method best --model some/model", "There is no method"),
        ("--pos none", "belongs to the paper's methods"),
        ("--method paper-1 --threshold 2", "has no threshold"),
        ("--method paper-2 --categories some", "all, none, cpp"),
        ("--method paper-2 --threshold nan", "0 or more"),
    ],
)
def test_options_that_do_not_fit_are_refused(hexapla, options, message):
    assert message in hexapla("tag", "New", "--original", "Greek", "--reference", "Old", *options.split())


def test_a_method_without_a_model_fetches_none(hexapla):
    assert hexapla("tag", "Old", "--original", "Greek", "--method", "OWN", "--model", "some/model").startswith("Tagged")
