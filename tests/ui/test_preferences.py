import subprocess
import sys

import pytest
from platformdirs import user_config_path
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFileDialog

from workbench.engines.model_files import GLOTLID, LABSE
from workbench.model.progress import SILENT
from workbench.tasks import models
from workbench.ui import keymap, rebinding, settings
from workbench.ui.actions import ACTIONS
from workbench.ui.dialogs.models import choose_model
from workbench.ui.dialogs.preferences import PreferencesDialog


@pytest.fixture
def preferences(user, aligned):
    user.start(aligned)
    user.press("Ctrl+,")
    return user.dialog(PreferencesDialog)


def press_new_key(user, page, action, key):
    page.tree.setCurrentItem(page.entries[action])
    combination = QKeySequence(key)[0]
    user.qtbot.keyClick(page.key, combination.key(), combination.keyboardModifiers())


def test_the_name_signs_decisions_and_is_known_outside_the_window(user, preferences):
    user.qtbot.keyClicks(preferences.general.author, " Anna  Comnena ")
    preferences.reject()
    user.press("S")
    assert user.view.store.row(0).link.author == "Anna Comnena"
    asking = "from workbench.tasks.author import current_author; print(current_author())"
    assert subprocess.check_output([sys.executable, "-c", asking], text=True).strip() == "Anna Comnena"


def test_a_text_has_its_own_font_or_that_of_all_and_the_choices_are_remembered(user, preferences, aligned):
    def choose(scope, family):
        page.scope.setCurrentText(scope)
        page.family.setCurrentIndex(page.family.findData(family))
        page.family.activated.emit(page.family.currentIndex())

    def shown():
        return [user.view.page.cell(0, side)[0].font.families()[0] for side in (0, 1)]

    page = preferences.general
    assert shown() == ["Noto Serif", "Noto Serif"]
    choose("All texts", "Noto Sans Gothic")
    choose("Greek", "Noto Serif Hebrew")
    page.theme.setCurrentText("Dark")
    assert shown() == ["Noto Serif Hebrew", "Noto Sans Gothic"]
    preferences.reject()
    user.window.close()
    assert user.start(aligned).look.dark
    assert shown() == ["Noto Serif Hebrew", "Noto Sans Gothic"]
    user.window.look.choose_family("")
    assert shown() == ["Noto Serif Hebrew", "Noto Serif"]


def test_a_key_in_use_is_reassigned_only_after_asking(user, preferences):
    preferences.show_keys()
    press_new_key(user, preferences.keys, "toggle_confirmed", "M")
    assert "M belongs to “Bookmark”" in user.dialog().text()
    assert keymap.bindings()["toggle_confirmed"] == ("S",)
    user.answer("Reassign")
    assert not keymap.bindings()["toggle_bookmark"]
    press_new_key(user, preferences.keys, "toggle_confirmed", "Down")
    assert "moves through the text" in preferences.keys.problem.text()
    preferences.reject()
    user.press("M")
    assert user.view.store.row(0).link.decided
    assert user.start().named_actions["toggle_confirmed"].shortcut() == QKeySequence("M")


def test_the_usual_keys_have_no_rivals_though_views_share_them():
    assert not [name for name, action in ACTIONS.items() if rebinding.rivals(name, action.keys)]
    assert {"toggle_confirmed", "toggle_pinned"} <= set(rebinding.rivals("quit", ["S"]))


def test_a_model_is_adopted_from_a_folder_and_copied_to_another(user, preferences, tmp_path, monkeypatch):
    carried, stick = tmp_path / "carried", tmp_path / "stick"
    carried.mkdir()
    stick.mkdir()
    chosen = [carried, carried, stick]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(chosen.pop(0)))
    preferences.tabs.setCurrentWidget(preferences.models)
    line = preferences.models.lines[LABSE]
    user.click(line.adopt)
    assert "does not hold a complete model" in line.remark.text()
    assert line.state.text() == "Not on this computer."
    for name in ("config.json", "vocab.txt", "model.safetensors"):
        (carried / name).write_text("{}")
    user.click(line.adopt)
    assert models.find_model().folder == carried
    assert not line.download.isEnabled()
    user.click(line.copy)
    user.wait()
    assert models.find_model(str(stick / "carried"))


def test_a_download_that_fails_says_why(user, preferences, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    preferences.tabs.setCurrentWidget(preferences.models)
    user.click(preferences.models.lines[LABSE].download)
    user.wait()
    assert "was not downloaded" in user.dialog().text()


def test_a_job_that_needs_glotlid_takes_its_file(user, tmp_path, monkeypatch):
    file, started = tmp_path / "model.bin", []
    file.touch()
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(file), ""))
    choose_model(user.start(), started.append, GLOTLID, "This method works")
    user.answer("Use a File")
    assert [source(SILENT).folder for source in started] == [file]


def test_damaged_settings_do_not_keep_the_window_from_opening(user):
    (user_config_path("hexapla", ensure_exists=True) / "window.ini").write_text('[General]\nrecent="[\\"/cut')
    assert user.start().isVisible()
    assert settings.recent_projects() == []
