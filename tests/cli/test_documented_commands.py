"""Runs the commands that the manual shows, with the sample's passages under the names that it gives its files."""

import re
import shlex
import shutil
import zipfile
from pathlib import Path

import pytest

from workbench.cli.main import COMMANDS, main
from workbench.project.file import Project

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "resources" / "sample"
STAND_INS = {
    "anabasis.grc.xml": ("greek.xml", "greek-corrected.xml"),
    "anabasis.en.xml": ("crawley.xml",),
    "john.old.txt": ("vita.txt", "laurentian.txt"),
    "john.middle.txt": ("april.txt", "hypatian.txt"),
    "readings.synodal.txt": ("march.txt", "radziwill.txt"),
    "john.grc.osis.xml": ("nestle.osis.xml", "greek.osis.xml"),
    "john.literal.osis.xml": ("kjv.osis.xml", "checked.osis.xml"),
}
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md")], key=lambda page: page.name != "command-line.md")


def run(arguments):
    with pytest.raises(SystemExit) as ending:
        main(arguments)
    return ending.value.code


def shown_commands(page):
    blocks = page.read_text(encoding="utf-8").split("```")[1::2]
    return [line for block in blocks for line in block.splitlines() if line.startswith("hexapla ")]


def test_every_command_that_the_manual_shows_succeeds(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("workbench.ui.app.run", lambda path: Project(path).close())  # the window would never return
    for passage, names in STAND_INS.items():
        for name in names:
            shutil.copy(SAMPLE / passage, name)
    with zipfile.ZipFile("kjv.zip", "w") as archive:
        archive.write("kjv.osis.xml")
    assert run(["import", "draft.hexapla", "checked.osis.xml", "--name", "Draft"]) == 0
    assert run(["export", "draft.hexapla", "Draft", "tagged.usfm"]) == 0
    untagged = re.sub(r"\\w ([^|]*)\|.*?\\w\*", r"\1", Path("tagged.usfm").read_text(encoding="utf-8"))
    for name in ("draft.usfm", "romans.usfm"):
        Path(name).write_text(untagged, encoding="utf-8")
    lines = [line for page in PAGES for line in shown_commands(page)]
    assert len(lines) > 20
    for line in lines:
        arguments = shlex.split(line, comments=True)[1:]
        if "from-anna.hexapla" in arguments:
            shutil.copy("for-anna.hexapla", "from-anna.hexapla")
        assert run(arguments) == 0, (line, capsys.readouterr().err)


def test_the_manual_names_every_command():
    assert set(re.findall(r"`hexapla (\w+)", PAGES[0].read_text(encoding="utf-8"))) == set(COMMANDS)
