import os
import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from workbench.model.records import Status
from workbench.project.backups import backups_of
from workbench.project.file import Project
from workbench.ui.dialogs.merging import MergeDialog
from workbench.ui.dialogs.restoring import RestoreDialog


def confirmed(queries):
    (result,) = queries.results()
    return sum(link.status is Status.CONFIRMED for link in queries.links(result.id))


def test_backups_are_made_on_opening_while_working_and_on_closing(user, aligned):
    window = user.start(aligned)
    user.press("S")
    for _ in range(2):
        window.safekeeping.timer.timeout.emit()
        user.wait()
    assert len(backups_of(aligned)) == 2
    user.press("Down", "S", "Ctrl+Shift+W")
    window.named_actions["restore_backup"].trigger()
    dialog = user.dialog(RestoreDialog)
    assert dialog.times.count() == 3
    dialog.times.setCurrentRow(1)
    user.click(dialog.proceed)
    user.wait()
    assert "backup of" in user.project.path.name and confirmed(user.project.queries) == 1


@pytest.mark.parametrize("start", [0, 4096, 20_000])
def test_a_damaged_project_offers_its_latest_backup(user, aligned, start):
    user.start(aligned)
    user.press("S", "Ctrl+Shift+W")
    with aligned.open("rb+") as file:
        file.seek(start)
        file.write(b"\xff" * 30_000)
    user.window.open_path(aligned)
    assert "damaged" in user.dialog().text()
    user.answer("Restore the Latest")
    user.wait()
    assert confirmed(user.project.queries) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced")
@pytest.mark.parametrize("way", ["Reopen", "Save a Copy"])
def test_a_replaced_project_loses_neither_version(user, aligned, tmp_path, monkeypatch, way):
    theirs, mine = shutil.copyfile(aligned, tmp_path / "theirs"), tmp_path / "mine.hexapla"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(mine), ""))
    user.start(aligned)
    user.press("S")
    theirs.replace(aligned)
    user.press("Down", "S")
    assert "was replaced" in user.dialog().text()
    user.answer(way)
    user.wait()
    assert user.project.path == (aligned if way == "Reopen" else mine)
    ours = next(one.path for one in backups_of(aligned) if one.kept) if way == "Reopen" else mine
    for path, count in ((aligned, 0), (ours, 1)):
        with Project(path, read_only=True) as project:
            assert confirmed(project.queries) == count
    if way == "Reopen":
        user.click(user.dialog(MergeDialog).proceed)
        user.wait()
        assert user.project.path == aligned and confirmed(user.project.queries) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced")
def test_a_version_that_was_replaced_unnoticed_is_backed_up_on_closing(user, aligned, tmp_path):
    theirs = shutil.copyfile(aligned, tmp_path / "theirs")
    user.start(aligned)
    user.press("S")
    theirs.replace(aligned)
    user.press("Ctrl+Shift+W")
    with Project(backups_of(aligned)[0].path, read_only=True) as ours:
        assert confirmed(ours.queries) == 1


def test_an_unexpected_error_has_details_to_copy_and_work_goes_on(user, aligned):
    window = user.start(aligned)
    window.jobs.start("Counting", lambda _: {}["<b>key"])
    user.answer("Copy Details")
    assert "KeyError: '<b>key'" in QApplication.clipboard().text()
    user.press("S")
    assert confirmed(user.project.queries) == 1


@pytest.mark.parametrize("action", ["show_properties", "delete_item", "export_item", "align_texts", "evaluate_result"])
def test_no_label_reads_a_name_as_markup(user, aligned, action):
    with Project(aligned) as project, project.edit("Rename") as editor:
        editor.rows("UPDATE result SET name = '<b>Both', notice = '<b>thin', method = '<b>auto'")
    window = user.start(aligned)
    window.named_actions[action].trigger()
    user.wait()
    formats = {label.textFormat() for label in window.findChildren(QLabel) if "<b>" in label.text()}
    assert formats == {Qt.TextFormat.PlainText}
