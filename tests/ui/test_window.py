import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from workbench.model.records import Document, Role, Segment, Text
from workbench.project.file import Project
from workbench.ui.actions import ACTIONS, Needs
from workbench.ui.commands import Commands
from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.properties import RenameDialog, TextProperties
from workbench.ui.jobs_bar import JobLine
from workbench.ui.menus import is_offered
from workbench.ui.views.parallel import ParallelView
from workbench.ui.views.registry import ASPECTS, RESULT_VIEWS


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    user.wait()


def endless(progress):
    while True:
        progress.step("Waiting", 0.5)
        time.sleep(0.005)


def test_every_action_has_a_method_and_its_own_documented_keys():
    manual = (Path(__file__).parents[2] / "docs" / "keys.md").read_text(encoding="utf-8")
    views = [*RESULT_VIEWS.values(), *ASPECTS.values()]
    for action in ACTIONS.values():
        owners = views if Needs.VIEW in action.needs else [Commands]
        assert any(hasattr(owner, action.method) for owner in owners)
        assert not action.keys or f"`{action.keys[0]}`" in manual
    for view in views:
        offered = [action for name, action in ACTIONS.items() if is_offered(name, view)]
        assert max(Counter(key for action in offered for key in action.keys).values()) == 1


def test_starting_imports_nothing_heavy_and_an_exception_shows_a_dialog(aligned):
    script = """
import pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from workbench.ui.app import start
window = start(pathlib.Path(sys.argv[1]))
def look():
    if box := window.findChild(QMessageBox):
        print(box.detailedText().splitlines()[-1], {"torch", "numba", "scipy", "lxml"} & set(sys.modules))
        QApplication.exit()
timer = QTimer(interval=10, timeout=look)
timer.start()
QTimer.singleShot(0, lambda: 1 / 0)
QApplication.exec()
timer.stop()
window.close()
"""
    done = subprocess.run([sys.executable, "-c", script, aligned], capture_output=True, text=True, timeout=60)
    assert (done.stdout.strip(), done.returncode) == ("ZeroDivisionError: division by zero set()", 0)


def test_a_second_window_is_read_only(user, aligned):
    with Project(aligned):
        user.start(aligned)
        assert "open in another" in user.window.desk.banner.message.text()
        user.press("S", "E", "D")
        assert (user.view.page.index, user.view.editor) == (49, None)
        assert "0 confirmed" in user.window.summary.text()


def test_a_foreign_file_is_refused_and_the_project_stays_open(user, aligned, tmp_path):
    (tmp_path / "other.hexapla").write_text("not a database, but long enough to be taken for one")
    user.start(aligned)
    drop(user, tmp_path / "other.hexapla")
    assert "other.hexapla is not a Hexapla project" in user.dialog().text()
    assert user.project.path == aligned


def test_a_dropped_file_is_previewed_and_can_be_divided_otherwise(user, aligned, tmp_path):
    (tmp_path / "poem.txt").write_text("One. Two. Three.\nFour. Five.\n")
    user.start(aligned)
    drop(user, tmp_path / "poem.txt")
    dialog = user.dialog(ImportDialog)
    for segmentation, count in (("sentences", 5), ("lines", 2)):
        dialog.segmentation.setCurrentIndex(dialog.segmentation.findData(segmentation))
        user.wait()
        assert dialog.table.model().rowCount() == count
    dialog.language.setEditText("Latin")
    user.click(dialog.proceed)
    user.wait()
    assert user.project.queries.named("poem").language == "la"


def test_a_dropped_folder_of_pages_takes_its_first_folio(qtbot, user, aligned, tmp_path):
    (tmp_path / "codex").mkdir()
    (tmp_path / "codex" / "47.xml").write_text(
        '<alto><Page><TextBlock><TextLine><String CONTENT="in principio"/></TextLine></TextBlock></Page></alto>'
    )
    user.start(aligned)
    drop(user, tmp_path / "codex")
    dialog = user.dialog(ImportDialog)
    assert dialog.table.model().index(0, 0).data() == "47 1"
    assert dialog.first_folio.isVisible()
    dialog.first_folio.setText("23r")
    qtbot.waitUntil(dialog.proceed.isEnabled)
    assert dialog.table.model().index(0, 0).data() == "23r 1"


def test_pages_dropped_together_are_one_witness(user, aligned, tmp_path):
    page = '<alto><Page><TextBlock><TextLine><String CONTENT="{}"/></TextLine></TextBlock></Page></alto>'
    for name, words in (("9v", "in princi-"), ("10r", "pio erat"), ("10v", "not chosen")):
        (tmp_path / f"{name}.xml").write_text(page.format(words))
    (tmp_path / "poem.txt").write_text("One. Two.")
    user.start(aligned)
    drop(user, tmp_path / "10r.xml", tmp_path / "poem.txt", tmp_path / "9v.xml")
    for citation, content in (("9v 1", "in principio erat"), ("1", "One.")):
        dialog = user.dialog(ImportDialog)
        user.wait()
        assert [dialog.table.model().index(0, column).data() for column in (0, 2)] == [citation, content]
        dialog.reject()


def test_ill_formed_xml_cannot_be_imported(user, aligned, tmp_path):
    (tmp_path / "bad.xml").write_text("<TEI>\n<text>\n<p></text></TEI>")
    user.start(aligned)
    drop(user, tmp_path / "bad.xml")
    dialog = user.dialog(ImportDialog)
    assert "line 3" in dialog.problem.text()
    assert not dialog.proceed.isEnabled()


def test_a_cancelled_job_says_so(user):
    window = user.start()
    window.jobs.start("Aligning", endless)
    user.click(window.findChild(JobLine).cancel)
    user.wait()
    assert user.message == "Aligning was cancelled. Nothing has changed."


def test_a_failed_job_shows_its_cause(user):
    user.start().jobs.start("Aligning", lambda progress: 1 / 0)
    assert "Nothing has changed" in user.dialog().text()
    assert "ZeroDivisionError" in user.dialog().detailedText()


def test_closing_asks_before_it_stops_a_job(user, aligned):
    window = user.start(aligned)
    job = window.jobs.start("Aligning", endless)
    assert not window.close()
    user.answer("Stop")
    assert job.isFinished()
    assert not window.isVisible()


def test_a_taken_name_is_refused_in_the_dialog(user, aligned):
    user.start(aligned)
    user.press("Shift+F2")
    dialog = user.dialog(RenameDialog)
    for name in ("greek", "Iliad & more"):
        dialog.name.setText(name)
        user.click(dialog.proceed)
        user.wait()
        assert name != "greek" or "already has" in dialog.problem.text()
    assert user.window.desk.tabs.tabText(0) == "Iliad && more"


def test_a_text_opens_in_the_reader_and_can_be_turned_right_to_left(user, aligned):
    user.start(aligned)
    user.press("F6", "Home", "Return")
    assert user.row(1) == [["Word 1."]]
    assert not user.window.named_actions["unlink"].isEnabled()
    user.press("Alt+Return")
    dialog = user.dialog(TextProperties)
    dialog.right_to_left.setChecked(True)
    user.click(dialog.proceed)
    user.wait()
    assert user.view.page.current_sentence().right_to_left


def test_deleting_a_text_closes_its_alignment_and_can_be_undone(user, aligned):
    user.start(aligned)
    user.press("F6", "Home")
    user.window.named_actions["delete_item"].trigger()
    assert "“Both”" in user.dialog().text()
    user.answer("Delete")
    user.wait()
    assert user.view is None
    user.press("Ctrl+Z")
    assert len(user.window.desk.session.results) == 1


def test_zoom_theme_and_panes_are_remembered(user, aligned):
    user.start(aligned)
    height = user.view.page.y_of(3)
    library_width = user.window.desk.library.width()
    assert library_width < user.window.width() / 4
    user.press("Ctrl+=", "Ctrl+=", "Ctrl+Shift+D", "F10")
    user.window.close()
    user.start(aligned)
    assert user.view.page.y_of(3) > height
    assert (user.window.desk.library.width(), user.window.desk.inspector.isVisible()) == (library_width, False)
    assert user.view.page.grab().toImage().pixelColor(2, 200).lightness() < 64


def test_the_sample_opens(user):
    user.start().named_actions["open_sample"].trigger()
    user.wait()
    assert isinstance(user.view, ParallelView)
    assert any(user.row())
    assert {type(view) for view in user.window.desk.views} == set(RESULT_VIEWS.values())


def test_the_first_window_fits_the_screen(user):
    window = user.start()
    room = window.screen().availableSize()
    assert window.width() < room.width() and window.height() < room.height()


def test_the_project_left_open_is_resumed_but_not_one_that_was_closed(user, aligned):
    user.start(aligned).close()
    user.start().resume()
    user.wait()
    assert user.view.item.name == "Both"
    user.window.close_project()
    user.window.close()
    user.start().resume()
    assert user.window.desk is None


def test_align_offers_one_authors_texts_and_asks_again_after_a_wrong_folder(user, tmp_path, monkeypatch):
    path = tmp_path / "shelf.hexapla"
    shelf = [("Wars", "en", "Caesar"), ("Bella", "la", "Caesar"), ("Odes", "en", "Horace"), ("Nomoi", "grc", "Plato")]
    with Project(path, create=True) as project, project.edit("Build") as editor:
        for name, language, author in shelf:
            editor.add_document(Document(Text(name, language, metadata={"author": author}), [Segment(name)]))
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: str(tmp_path))
    user.start(path)
    user.press("Ctrl+L")
    dialog = user.dialog(AlignDialog)
    assert [box.currentData().name for box in (dialog.source, dialog.target)] == ["Bella", "Wars"]
    dialog.accept()
    user.answer("Use a Folder")
    assert "does not hold a complete model" in user.dialog().text()
    assert any(button.text() == "Go On Without" for button in user.dialog().buttons())


def test_a_view_first_opens_past_long_front_matter_and_then_where_it_was_left(user, tmp_path):
    path, text = tmp_path / "book.hexapla", Text("Book", "en")
    segments = [Segment("Preface.", role=Role.FRONT) for _ in range(40)] + [Segment("Word.") for _ in range(40)]
    with Project(path, create=True) as project, project.edit("Build") as editor:
        editor.add_document(Document(text, segments))
    window = user.start(path)
    window.desk.open_item(text)
    user.wait()
    assert user.view.page.top == user.view.page.index == 40
    user.press("Home", "Ctrl+W")
    window.desk.open_item(text)
    user.wait()
    assert user.view.page.top == user.view.page.index == 0


def test_the_menus_and_hints_are_those_of_the_view_in_front(user, aligned):
    def menus():
        return [menu.text().replace("&", "") for menu in window.menuBar().actions() if menu.isVisible()]

    window = user.start(aligned)
    assert menus() == ["File", "Edit", "Tools", "Rows", "Go", "View", "Help"]
    hint = window.desk.inspector.hints.buttons["next_doubtful"]
    user.click(hint)
    assert (hint.key.text(), user.view.page.index) == ("D", 49)
    window.desk.open_item(user.view.texts[0])
    user.wait()
    assert "Rows" not in menus()
    assert "next_doubtful" not in window.desk.inspector.hints.buttons


def test_a_name_can_be_typed_at_once_and_undoing_the_import_leaves_the_open_tab_chosen(user, aligned, tmp_path):
    (tmp_path / "scan.txt").write_text("One sentence. And another.", encoding="utf-8")
    desk = user.start(aligned).desk
    drop(user, tmp_path / "scan.txt")
    dialog = user.dialog(ImportDialog)
    user.qtbot.keyClicks(dialog.focusWidget(), "Second volume")
    user.click(dialog.proceed)
    user.wait()
    assert desk.item.name == "Second volume"
    user.press("Ctrl+Z")
    assert desk.item.name == "Both"
