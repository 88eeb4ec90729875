import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from workbench.cli.main import main
from workbench.model.errors import HexaplaError
from workbench.model.records import Annotation, Document, Link, Result, ResultKind, Segment, Span, Text
from workbench.project import backups, file
from workbench.project.copies import write_copy
from workbench.project.faults import DamagedError, FileFault, ReplacedError
from workbench.project.file import Project


def add(project, name, content="Arma virumque."):
    with project.edit("Import") as editor:
        editor.add_document(Document(Text(name, "la"), [Segment(content)]))


def names(path):
    with Project(path) as project:
        return [text.name for text in project.queries.texts()]


def tamper(path, statements):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(statements)


@pytest.fixture
def path(tmp_path):
    text, segment = Text("A", "la"), Segment("Arma virumque.")
    result = Result("Rows", ResultKind.ALIGNMENT, (text.id, text.id), model="sentence-transformers/LaBSE")
    with Project(tmp_path / "work.hexapla", create=True) as project, project.edit("Build") as editor:
        editor.add_document(Document(text, [segment], [Annotation(segment.id, 0, 4, "hi", {"rend": "bold"})]))
        editor.put_result(result)
        editor.insert_links(result.id, [Link(((Span(segment.id),), (Span(segment.id),)))])
    return project.path


def test_backups_follow_changes_and_are_restored_as_new_files(path):
    with Project(path) as project:
        backups.back_up(project)
        backups.back_up(project)
        add(project, "B")
        backups.back_up(project)
    restored = [backups.restore(backup, path, path.parent) for backup in backups.backups_of(path)]
    assert [names(one) for one in (path, *restored)] == [["A", "B"], ["A", "B"], ["A"]]
    path.unlink()
    assert backups.backed_up_projects() == [path]


def test_backups_thin_out_with_age():
    start, kept = datetime(2020, 1, 1), []
    for step in range(1000):
        made = int((start + timedelta(hours=step * 11)).timestamp() * 1e9)
        kept.insert(0, backups.Backup(made, made, step == 0, Path()))
        surplus = backups.surplus(kept)
        kept = [backup for backup in kept if backup not in surplus]
    ages = [(kept[0].time - backup.time).days for backup in kept]
    assert len(kept) <= 36 and kept[-1].time == start
    assert all(any(low <= age <= high for age in ages) for low, high in ((1, 2), (4, 6), (10, 21), (300, 366)))


def test_a_damaged_project_displaces_no_backup(path):
    tamper(path, "DELETE FROM segment")
    with Project(path) as project, pytest.raises(DamagedError, match=r"work\.hexapla is damaged"):
        backups.back_up(project)
    assert backups.backups_of(path) == []


def test_an_older_format_is_backed_up_and_then_migrated(path, monkeypatch):
    monkeypatch.setattr(file, "FORMAT_VERSION", (current := file.FORMAT_VERSION) + 1)
    monkeypatch.setitem(file.MIGRATIONS, current, "UPDATE text SET name = name || '2'")
    assert names(path) == names(path) == ["A2"]
    monkeypatch.setattr(file, "MIGRATIONS", {})
    ((*_, kept, backup),) = backups.backups_of(path)
    assert kept and names(backup) == ["A"]


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced")
@pytest.mark.parametrize("arrive", [os.replace, shutil.copyfile])
def test_a_file_replaced_by_a_sync_program_is_not_written_to(path, tmp_path, arrive):
    theirs = shutil.copyfile(path, tmp_path / "theirs.hexapla")
    with Project(theirs) as colleague:
        add(colleague, "Theirs")
    with Project(path) as project:
        add(project, "Mine")
        arrive(theirs, path)
        with pytest.raises(ReplacedError):
            add(project, "Late")
        with pytest.raises(ReplacedError):
            project.undo()
        if arrive is os.replace:
            write_copy(project, tmp_path / "mine.hexapla")
            assert names(tmp_path / "mine.hexapla") == ["A", "Mine"]
    assert names(path) == ["A", "Theirs"]


def test_a_copy_is_not_rolled_back_by_the_journal_of_the_file_that_it_replaces(path, tmp_path):
    target = tmp_path / "crashed.hexapla"
    with Project(tmp_path / "old.hexapla", create=True) as old:
        add(old, "Old")
    with closing(sqlite3.connect(old.path)) as connection:
        connection.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM text")
        for ending in ("", "-journal"):
            shutil.copyfile(f"{old.path}{ending}", f"{target}{ending}")
    with Project(path) as project:
        write_copy(project, target)
    assert names(target) == ["A"]


def test_work_goes_on_once_a_full_disk_has_room(path):
    with Project(path) as project:
        with project.snapshot() as queries:
            queries.rows("PRAGMA max_page_count = 1")
        with pytest.raises(FileFault, match="disk is full"):
            add(project, "Long", "verbum " * 10_000)
        add(project, "Short")
    assert names(path) == ["A", "Short"]


def test_a_write_protected_project_can_be_copied(path, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda place, mode: place != path)  # permissions do not bind root
    with Project(path) as project:
        with pytest.raises(HexaplaError, match=r"write-protected\. Save a copy"):
            add(project, "B")
        write_copy(project, tmp_path / "copy.hexapla")
    assert names(tmp_path / "copy.hexapla") == ["A"]


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TRIGGER wipe AFTER INSERT ON text BEGIN DELETE FROM link; END",
        "ALTER TABLE span RENAME TO old; CREATE VIEW span AS SELECT * FROM old",
        "ALTER TABLE link DROP COLUMN note",
        "UPDATE text SET metadata = '[1]'",
        "UPDATE text SET metadata = '{\"folding rules\": 1}'",
        "UPDATE text SET metadata = printf('%.100000c', '[')",
        "UPDATE text SET name = CAST(x'ff' AS TEXT)",
        "UPDATE result SET kind = 'other'",
        "UPDATE result SET parameters = '{\"segments\": [[]]}'",
        "UPDATE result SET model = '../model'",
        "UPDATE result SET model = '/models/mine'",
        "UPDATE result_text SET side = 7 WHERE side = 1",
        "DELETE FROM text",
    ],
)
def test_a_tampered_file_is_refused_and_left_alone(path, change):
    tamper(path, change)
    before = path.read_bytes()
    with pytest.raises(DamagedError, match=r"work\.hexapla is damaged"):
        Project(path)
    assert path.read_bytes() == before


def test_no_edit_writes_what_opening_would_refuse(path):
    with Project(path) as project, pytest.raises(HexaplaError, match="malformed"), project.edit("Import") as editor:
        editor.put_text(Text("B", "la", metadata={"folding rules": 1}))
    assert names(path) == ["A"]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE segment SET role = 'other'",
        "UPDATE link SET status = 'other'",
        "UPDATE span SET side = 5",
        "UPDATE span SET segment = 1",
        "UPDATE annotation SET attributes = '{'",
    ],
)
def test_a_malformed_record_gives_a_clear_error(path, change, capsys):
    tamper(path, change)
    with pytest.raises(SystemExit):
        main(["export", str(path), "Rows", str(path.with_suffix(".csv"))])
    assert "work.hexapla is damaged" in capsys.readouterr().err


def test_a_malformed_file_is_not_merged(path, tmp_path, capsys):
    tamper(theirs := shutil.copyfile(path, tmp_path / "theirs.hexapla"), "UPDATE span SET segment = 1")
    with pytest.raises(SystemExit):
        main(["merge", str(path), str(theirs)])
    assert "theirs.hexapla is damaged" in capsys.readouterr().err


def test_an_export_replaces_a_file_only_if_forced_and_never_a_project(path, capsys):
    target, before = path.with_suffix(".txt"), path.read_bytes()
    target.write_text("Mine")
    for arguments, refusal in (([target], "--force"), ([path, "--force", "--format", "text"], "is a project")):
        with pytest.raises(SystemExit):
            main(["export", str(path), "A", *map(str, arguments)])
        assert refusal in capsys.readouterr().err
    assert (target.read_text(), path.read_bytes()) == ("Mine", before)
    with pytest.raises(SystemExit, match="0"):
        main(["export", str(path), "A", str(target), "--force"])
    assert "Arma" in target.read_text(encoding="utf-8")
