from importlib.resources import files

import pytest
from platformdirs import user_data_path
from PySide6.QtWidgets import QFileDialog

from workbench.ui import settings
from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.finding import FindDialog
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.tagging import TagDialog
from workbench.ui.welcome import Card

SAMPLE = files("workbench.resources") / "sample"


def card(user, title):
    return next(card for card in user.window.centralWidget().findChildren(Card) if card.accessibleName() == title)


@pytest.mark.parametrize(
    ("job", "names", "dialog", "box"),
    [
        ("Find and collate", ("readings.synodal.txt", "john.old.txt"), FindDialog, "query"),
        ("Align a translation", ("anabasis.grc.xml", "anabasis.en.xml"), AlignDialog, "target"),
        ("Tag a Bible", ("john.grc.osis.xml", "john.en.osis.xml"), TagDialog, "translation"),
    ],
)
def test_a_job_leads_through_a_new_project_and_its_imports_to_its_dialog(
    user, tmp_path, monkeypatch, job, names, dialog, box
):
    waiting = [str(SAMPLE / name) for name in names]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: (str(tmp_path / "Mine"), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([waiting.pop(0)], ""))
    user.start()
    user.click(card(user, job))
    guide = user.window.desk.guide
    for buttons in guide.buttons[:2]:
        assert not guide.buttons[2][0].isEnabled()
        user.click(next(button for button in buttons if button.text() == "Import…"))
        user.click(user.dialog(ImportDialog).proceed)
        user.wait()
    assert guide.isVisible()
    assert [number.text() for number in guide.numbers] == ["✓", "✓", "3"]
    user.click(guide.buttons[2][0])
    shown = user.dialog(dialog)
    assert getattr(shown, box).currentData().name in guide.advice[1].text()
    assert getattr(shown, box).isVisible()
    shown.reject()
    assert user.project.path == tmp_path / "Mine.hexapla"


def test_cancelling_the_new_project_leaves_the_welcome_page(user, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, **__: ("", ""))
    user.start()
    user.click(card(user, "Tag a Bible"))
    assert user.window.desk is None


def test_a_recent_project_opens_with_a_click(user, aligned):
    user.start(aligned).close_project()
    user.click(card(user, "aligned"))
    assert user.project.path == aligned


def test_projects_are_kept_beside_the_last_one_but_not_beside_the_sample(user, aligned, sample, tmp_path):
    window = user.start(aligned)
    window.finder.citation.setText("1.3")
    window.open_path(sample.rename(user_data_path("hexapla", ensure_exists=True) / sample.name))
    (tmp_path / "imports").mkdir()
    settings.remember("folder", str(tmp_path / "imports"))
    assert (settings.project_folder(), settings.last_folder()) == (aligned.parent, tmp_path / "imports")
    assert not window.finder.citation.text()
