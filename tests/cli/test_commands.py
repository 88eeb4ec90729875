import csv
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from workbench.cli.main import main
from workbench.project.file import Project

LATIN = "Gallia est omnis divisa in partes tres.\nApud Helvetios nobilissimus fuit Orgetorix.\n"
ENGLISH = "All Gaul is divided into three parts.\nAmong the Helvetii the noblest was Orgetorix.\n"


@pytest.fixture
def hexapla(tmp_path, monkeypatch, capsys):
    """Runs a command, offline, in a folder with la.txt and en.txt."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    Path("la.txt").write_text(LATIN)
    Path("en.txt").write_text(ENGLISH)

    def run(line):
        with pytest.raises(SystemExit) as ending:
            main(line.split())
        out, err = capsys.readouterr()
        return SimpleNamespace(code=ending.value.code, out=out, err=err)

    return run


@pytest.fixture
def project(hexapla):
    for language in ("la", "en"):
        assert hexapla(f"import p.hexapla {language}.txt --name {language} --lang {language} --segment lines").code == 0
    return Path("p.hexapla")


def test_import_align_list_export(hexapla, project):
    aligned = hexapla("align p.hexapla la en --name [red]pair --method rows")
    assert (aligned.code, aligned.err) == (0, "")
    assert "[red]pair  alignment of “la” and “en”: 2 rows" in hexapla("list p.hexapla").out
    assert hexapla("export p.hexapla [red]pair out.csv").code == hexapla("export p.hexapla la out.txt").code == 0
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as table:
        assert [row["target_text"] for row in csv.DictReader(table)] == ENGLISH.splitlines()
    assert Path("out.txt").read_text() == LATIN


def test_an_import_says_what_it_chose(hexapla):
    assert "language" in hexapla("import p.hexapla en.txt").err


def test_offline_the_alignment_goes_on_without_the_model_and_says_so(hexapla, project):
    ran = hexapla("align p.hexapla la en")
    assert ran.code == 0
    assert "1.9 GB" in ran.err and "could not be reached. Going on without it." in ran.err
    assert "Downloading" not in hexapla("align p.hexapla la en --model none").err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import p.hexapla missing.txt", "missing.txt"),
        ("import p.hexapla la.txt --name LA", "already has a text named “la”"),
        ("import la.txt p.hexapla", "la.txt is not a Hexapla project"),
        ("list missing.hexapla", "no project at missing.hexapla"),
        ("align p.hexapla la greek", "It holds “en”, “la”"),
        ("align p.hexapla la en --method best", "auto, rows"),
        ("align p.hexapla la en --model ./missing", "no model folder"),
        ("align p.hexapla la en --model .", "complete model"),
        ("align p.hexapla la en --model some/model", "some/model was not downloaded"),
        ("export p.hexapla la p.hexapla --format text", "is a project"),
        ("export p.hexapla la out.txt --confirmed", "is a text"),
        ("imprt p.hexapla la.txt", "No such command"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(hexapla, project, line, cause):
    before = project.read_bytes()
    ran = hexapla(line)
    assert ran.code and cause in ran.err and not ran.out
    assert (project.read_bytes(), Path("la.txt").read_text()) == (before, LATIN)


def test_a_failed_first_import_leaves_nothing_behind(hexapla):
    assert hexapla("import new.hexapla missing.txt").code == 1
    assert sorted(file.name for file in Path().iterdir()) == ["en.txt", "la.txt"]


def interrupt(*arguments, **options):
    raise KeyboardInterrupt


def test_ctrl_c_ends_quietly_and_leaves_nothing_behind(hexapla, monkeypatch):
    monkeypatch.setattr("workbench.project.editor.Editor._insert_annotations", interrupt)
    ran = hexapla("import new.hexapla la.txt")
    assert (ran.code, ran.err, Path("new.hexapla").exists()) == (130, "Stopped.\n", False)


def test_ctrl_c_ends_alike_before_any_progress_is_shown(hexapla, project, monkeypatch):
    monkeypatch.setattr("workbench.tasks.library.lookup_text", interrupt)
    ran = hexapla("align p.hexapla la en")
    assert (ran.code, ran.err) == (130, "Stopped.\n")


def test_a_project_that_is_open_elsewhere_can_be_read_but_not_changed(hexapla, project):
    with Project(project):
        assert hexapla("export p.hexapla la out.txt").code == 0
        assert "open in another" in hexapla("align p.hexapla la en").err


@pytest.mark.parametrize(("line", "path"), [("", None), ("p.hexapla", Path("p.hexapla"))])
def test_with_no_command_the_window_opens(hexapla, monkeypatch, line, path):
    opened = []
    monkeypatch.setitem(sys.modules, "workbench.ui.app", SimpleNamespace(run=opened.append))
    assert hexapla(line).code == 0
    assert opened == [path]


def test_an_import_loads_no_heavy_library(hexapla):
    command = [sys.executable, "-X", "importtime", "-m", "workbench", "import", "p.hexapla", "la.txt"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "sqlite3" in loaded and not loaded & {"torch", "numba", "PySide6", "scipy", "huggingface_hub", "rich"}


def test_an_unnamed_alignment_can_be_typed_with_two_bars(hexapla, project):
    hexapla("align p.hexapla la en --method rows")
    with pytest.raises(SystemExit):
        main(["export", "p.hexapla", "la || en", "out.csv"])
    assert "Orgetorix" in Path("out.csv").read_text(encoding="utf-8")


def test_find_evaluate_and_export(hexapla, project):
    Path("copy.txt").write_text("Apud Heluetios nobilissimus fuit Orgetorix\nGalia est omnis diuisa in partes tres\n")
    hexapla("import p.hexapla copy.txt --name copy --lang la --segment lines")
    for method in ("auto", "difflib"):
        assert hexapla(f"find p.hexapla copy la --name {method} --method {method} --top 1").code == 0
    assert hexapla("evaluate p.hexapla auto --gold difflib").out.split()[:2] == ["MRR@1", "1.000"]
    hexapla("export p.hexapla auto hits.csv")
    with Path("hits.csv").open(encoding="utf-8-sig", newline="") as table:
        assert [row["target_segments"] for row in csv.DictReader(table)] == ["2", "1"]
    assert "no links at the level" in hexapla("export p.hexapla auto words.csv --level word").err
    assert "not downloaded" in hexapla("find p.hexapla copy la --method mbert").err
    across = hexapla("find p.hexapla en la")
    assert across.code == 0 and "Going on without it" in across.err


def test_a_collation_warns_of_unrelated_witnesses(hexapla, project):
    ran = hexapla("collate p.hexapla la en")
    assert ran.code == 0 and "Check the choice of witnesses" in ran.err
