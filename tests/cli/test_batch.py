import pytest

from workbench.cli.main import main
from workbench.model.errors import HexaplaError
from workbench.tasks.batch import read_manifest


def test_a_batch_reports_bad_pairs_and_resumes(tmp_path, capsys):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text(f"First of {name}.\nSecond of {name}.\n")
    manifest, folder = tmp_path / "list.csv", tmp_path / "list-aligned"
    manifest.write_text("My pairs\n\nSource;TARGET;Name\na.txt;late.txt;\na.txt;b.txt;one\n;;\nb.txt;c.txt;two\n")

    def run():
        with pytest.raises(SystemExit) as stop:
            main(["batch", str(manifest), "--method", "rows"])
        return stop.value.code, *capsys.readouterr()

    status, said, warned = run()
    assert (status, "2 aligned, 1 failed" in said) == (1, True)
    assert "Row 4" in warned and "late.txt" in warned
    assert sorted(path.name for path in folder.glob("*.csv")) == ["one.csv", "two.csv"]
    first = (folder / "one.csv").read_bytes()

    (folder / "one.csv").unlink()
    (tmp_path / "late.txt").write_text("Here at last.\n")
    (tmp_path / "c.txt").write_text("Revised.\n")
    _, said, warned = run()
    assert "1 aligned, 1 done before, 1 failed" in said
    assert "two.hexapla was made from other files" in warned
    assert (folder / "one.csv").read_bytes() == first


def test_faults_of_a_manifest(tmp_path):
    manifest = tmp_path / "list.csv"
    manifest.write_text("source,target,name\na,b,../x\nc,d,../X\ne,,\n")
    first, second, third = read_manifest(manifest)
    assert (first.name, first.fault) == ("-x", "")
    assert "Row 2 has the same name" in second.fault and "both" in third.fault
    manifest.write_text("a.txt,b.txt\n")
    with pytest.raises(HexaplaError, match="row of headings"):
        read_manifest(manifest)
