import random
import sqlite3
from unittest.mock import Mock

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from workbench.model.errors import HexaplaError
from workbench.model.records import Link, Role
from workbench.project.navigation import RowFlag


@pytest.fixture(autouse=True)
def opened(user, aligned):
    user.start(aligned)


def go_to(user, citation):
    user.press("Ctrl+J")
    user.type(citation)
    user.press("Return")


def test_the_notice_is_shown(user):
    assert user.view.banner.isVisible()
    assert user.view.banner.message.text() == "The evidence is thin."


def test_doubtful_rows_in_order_and_least_sure_first(user):
    user.press("D", "D")
    assert user.view.page.index == 99
    user.press("S")
    user.press("Alt+D", "D")
    assert user.view.page.index == 149
    user.press("L", "L")
    assert user.view.page.index == 249


def test_return_and_backspace_undo_each_other(user):
    user.press("Down", "Right", "Return")
    assert user.row(1) == [["λόγος 1."], []]
    assert user.row() == [["λόγος 2."], ["Word 1."]]
    user.press("Backspace")
    assert user.row(1) == [["λόγος 1."], ["Word 1."]]


def test_keys_pressed_while_the_project_is_busy_apply_in_order_to_the_rows_they_were_pressed_on(user):
    with user.project.snapshot():
        user.press("S", "Down", "Down", "Down", "Down", "Ctrl+Backspace", "Ctrl+Backspace", wait=False)
    user.wait()
    assert user.row()[1] == ["Word 2.", "Word 3.", "Word 4."]
    assert user.view.store.outline.flags(0) == RowFlag.CONFIRMED


def test_closing_saves_queued_edits(user, aligned):
    user.press("S", "Down", "S", "Down", "S", wait=False)
    user.window.close()
    user.start(aligned)
    assert "3 confirmed" in user.window.summary.text()


def test_an_impossible_move_is_explained(user):
    user.press("Ctrl+Backspace")
    assert user.message == "There is no row above this one."


def test_the_text_stays_put_when_rows_above_change(user):
    user.press("Down", "Ctrl+Backspace")
    user.press("D", "D")
    page = user.view.page
    before = user.row(), page.y_of(page.index)
    user.press("Ctrl+Z")
    assert (user.row(), page.y_of(page.index)) == before
    assert page.index == 99


def test_realigning_keeps_corrections_and_the_cursor(user):
    user.press("Down", "Down", "Ctrl+Backspace")
    user.press("D")
    user.press("Ctrl+R")
    assert user.message.startswith("Re-aligned")
    assert user.row(1)[1] == ["Word 1.", "Word 2."]
    assert "λόγος 49." in user.row()[0]


def test_a_selection_is_confirmed_in_one_step(user):
    user.press("Shift+Down", "Shift+Down", "S")
    assert "3 confirmed" in user.window.summary.text()
    user.press("Ctrl+Z")
    assert "0 confirmed" in user.window.summary.text()


def test_a_blank_line_splits_a_sentence_and_escape_discards(user):
    user.press("Right", "E", "Return", "Return")
    user.type("Second")
    user.press("Tab")
    assert user.row(0)[1] == ["Word 0.", "Second"]
    user.type("never saved")
    user.press("Escape")
    assert user.view.editor is None
    assert user.project.undo_description == "Split a sentence"


def test_a_role_takes_a_sentence_out_of_its_row(user):
    user.press("Right")
    user.view.set_role(Role.HEADING)
    user.wait()
    assert [[], ["Word 0."]] in (user.row(0), user.row(1))


def test_search_ignores_accents_and_its_letters_are_not_commands(user):
    user.press("Ctrl+F")
    user.type("sm")
    user.press("Backspace", "Return")
    assert user.window.finder.report.text() == "Not found"
    assert user.project.undo_description is None
    user.window.finder.query.selectAll()
    user.window.finder.query.insert("μηνιν")
    user.press("Return")
    assert user.row()[0] == ["Μῆνιν ἄειδε."]
    assert user.window.finder.report.text() == "1 of 1 row"


@pytest.mark.parametrize(("typed", "index"), [("2.11", 105), ("gr 2:11", 105), ("3", 200), ("2.12", 105)])
def test_go_to_citation(user, typed, index):
    go_to(user, typed)
    assert user.view.page.index == index
    assert user.view.page.y_of(index) > 0


def test_a_missing_citation_moves_nothing(user):
    go_to(user, "2.900")
    assert (user.view.page.index, user.message) == (0, "There is no citation “2.900” here.")


def test_the_overview_and_the_page_take_clicks(user, qtbot):
    overview, page = user.view.overview, user.view.page
    qtbot.mouseClick(overview, Qt.MouseButton.LeftButton, pos=QPoint(5, overview.height() // 2))
    assert page.index in (149, 150)
    below = page.index + 2
    qtbot.mouseClick(page, Qt.MouseButton.LeftButton, pos=QPoint(page.width() - 90, int(page.y_of(below)) + 9))
    assert (page.index, page.side) == (below, 1)


def test_copy_adds_the_citation(user):
    user.press("Shift+Down", "Ctrl+C")
    assert QApplication.clipboard().text() == "λόγος 0. λόγος 1. (Gr 1.1–1.3)"


def test_rows_appear_once_a_commit_is_over(user, aligned, qtbot):
    writer = sqlite3.connect(aligned)
    writer.execute("BEGIN EXCLUSIVE")
    user.press("End", wait=False)
    assert user.row() == [[], []]
    writer.close()
    qtbot.waitUntil(lambda: user.window.desk.inspector.title.text() == "Row 300")
    assert user.row() == [["λόγος 299."], ["Word 299."]]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_keys_the_view_shows_what_the_project_holds(user, seed):
    keys = "Down Down Up Left Right Tab D S M Return Backspace Ctrl+Up Ctrl+Down Ctrl+X Ctrl+Backspace Ctrl+Return Del"
    keys += " Alt+Backspace Ctrl+Shift+Del Ctrl+B Ctrl+Z Ctrl+Z Ctrl+Shift+Z"
    chance = random.Random(seed)
    for _ in range(15):
        user.press(*chance.choices(keys.split(), k=8))  # faster than they can be saved
        linked = user.project.queries.linked_texts(user.view.item.id)
        contents = {segment.id: segment.content for document in linked.documents for segment in document.segments}
        assert user.view.store.outline.ids == [link.id for link in linked.links]
        for index, _y in user.view.page.rows_in_sight():
            assert user.row(index) == [[contents[span.segment] for span in side] for side in linked.links[index].sides]
    assert not user.window.findChild(QMessageBox)


def test_a_note_being_typed_goes_to_the_row_that_replaces_its_own(user):
    user.press("T")
    user.type("Compare the scholia")
    old = user.view.store.row(0).link
    with user.project.edit("Re-align") as editor:
        editor.delete_links([old.id])
        editor.insert_links(user.view.item.id, [Link(old.sides)])
    user.wait()
    user.press("Esc")
    assert user.view.store.row(0).link.note == "Compare the scholia"


def test_a_sentence_that_could_not_be_saved_returns_to_the_editor(user, monkeypatch):
    user.press("Down", "E")
    user.type(" more")
    with monkeypatch.context() as patch:
        patch.setattr(user.project, "require_writable", Mock(side_effect=HexaplaError("The disk is full.")))
        user.press("Tab")
    assert user.view.editor.toPlainText() == "λόγος 1. more"
    user.press("F2")
    assert user.row(1)[0] == ["λόγος 1. more"]


def test_a_released_row_is_the_engines_again(user):
    user.press("Down", "Ctrl+Backspace")
    assert user.view.store.row(0).link.decided
    user.press("Shift+R")
    assert not user.view.store.row(0).link.decided
