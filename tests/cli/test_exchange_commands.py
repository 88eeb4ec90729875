import pytest

from workbench.cli.main import main
from workbench.project.backups import backups_of
from workbench.project.file import Project


def test_a_revised_copy_is_merged_only_when_asked(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.txt").write_text("Arma virumque cano\nTroiae qui primus ab oris\n")
    (tmp_path / "new.txt").write_text("Arma virumque canto\nTroiae qui primus ab oris\n")
    (tmp_path / "wrong.txt").write_text("Gallia est omnis divisa\n")

    def run(line, code=0):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        assert stop.value.code == code
        return "".join(capsys.readouterr())

    def backed_up(name):
        with Project(backups_of(tmp_path / name)[0].path, read_only=True) as backup:
            return backup.queries.segments(backup.queries.named("Aeneid").id)[0].content

    run("import a.hexapla old.txt --name Aeneid --lang la --segment lines")
    run("copy a.hexapla b.hexapla --text Aeneid")
    assert "exists already" in run("copy a.hexapla b.hexapla", 1)
    assert "lacks most of the words" in run("import b.hexapla wrong.txt --replace Aeneid", 1)
    assert "1 segment unchanged, 1 changed" in run("import b.hexapla new.txt --replace Aeneid")
    assert backed_up("b.hexapla") == "Arma virumque cano"
    assert "merge it" in run("import a.hexapla b.hexapla", 1)
    assert "theirs: Arma virumque canto" in run("merge a.hexapla b.hexapla --preview --theirs")
    assert not backups_of(tmp_path / "a.hexapla")
    assert "Kept ours in 1 conflict" in run("merge a.hexapla b.hexapla")
    assert "Took theirs in 1 conflict" in run("merge a.hexapla b.hexapla --theirs")
    assert backed_up("a.hexapla") == "Arma virumque cano"
    assert "onflict" not in run("merge a.hexapla b.hexapla")
