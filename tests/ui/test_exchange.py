import shutil
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from workbench.project.file import Project
from workbench.ui.dialogs.copying import CopyDialog
from workbench.ui.dialogs.merging import MergeDialog
from workbench.ui.dialogs.revising import RevisionDialog


@pytest.fixture
def choosing(monkeypatch):
    def choose(path):
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    return choose


def greek(project):
    return project.queries.segments(project.queries.named("Greek").id)


def test_conflicts_are_settled_side_by_side_and_undone_at_once(user, aligned, tmp_path, choosing):
    with Project(shutil.copy(aligned, tmp_path / "ben.hexapla")) as theirs, theirs.edit("Edit") as editor:
        editor.update_segments(replace(s, content=f"<b>{s.content}") for s in greek(theirs)[:6:3])
    choosing(theirs.path)
    user.start(aligned).commands.merge_project()
    dialog = user.dialog(MergeDialog)
    assert [pane.toPlainText() for pane in dialog.panes] == ["λόγος 0.", "<b>λόγος 0."]
    assert dialog.choose[1].isChecked()  # only they have changed it
    user.click(dialog.choose[1])
    assert dialog.panes[0].toPlainText() == "λόγος 3."
    user.click(dialog.choose[0])
    user.click(dialog.proceed)
    user.wait()
    assert [segment.content for segment in greek(user.project)[:6:3]] == ["<b>λόγος 0.", "λόγος 3."]
    user.press("Ctrl+Z")
    assert greek(user.project)[0].content == "λόγος 0."


def test_a_copy_of_chosen_texts(user, aligned, tmp_path, choosing):
    choosing(tmp_path / "part")
    user.start(aligned).commands.save_copy()
    dialog = user.dialog(CopyDialog)
    dialog.texts.item(0).setCheckState(Qt.CheckState.Unchecked)
    assert dialog.along.text().endswith("Left out: “Both”.")
    user.click(dialog.proceed)
    user.wait()
    with Project(tmp_path / "part.hexapla") as copy:
        assert [text.name for text in copy.queries.texts()] == ["Greek"]


def test_a_new_version_is_reported_before_it_replaces_the_text(user, aligned, tmp_path, choosing):
    window = user.start(aligned)
    lines = [segment.content for segment in greek(user.project)]
    (path := tmp_path / "new.txt").write_text("\n".join(["μῦθος 0.", *lines[1:]]), encoding="utf-8")
    choosing(path)
    window.desk.open_item(user.project.queries.named("Greek"))
    window.commands.import_version()
    dialog = user.dialog(RevisionDialog)
    assert "“Both”: 299 links kept, 1 flagged for review." in dialog.report.toPlainText()
    user.click(dialog.proceed)
    user.wait()
    assert greek(user.project)[0].content == "μῦθος 0."
