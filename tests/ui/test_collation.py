import pytest
from lxml import html
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from workbench.model.profiles import parse_profile
from workbench.model.records import Document, Segment, Text
from workbench.model.variants import Variant
from workbench.project.file import Project
from workbench.tasks import text_edits
from workbench.tasks.collating import collate
from workbench.tasks.profiles import use_profile
from workbench.ui.dialogs.collating import CollateDialog
from workbench.ui.dialogs.exporting import ExportDialog
from workbench.ui.views.collation import CollationView

OPENINGS = {
    "Alpha": "in principio erat verbum et verbum erat apud deum",
    "Beta": "in principio erat uerbum et <b>sermo</b> erat deum",
    "Gamma": "in principio erat verbum et verbum erat apud deum",
}


@pytest.fixture
def editor(user, tmp_path):
    """A user who has collated three witnesses of 60 sentences."""
    with Project(tmp_path / "work.hexapla", create=True) as project, project.edit("Import") as writing:
        for name, opening in OPENINGS.items():
            rest = [Segment(" ".join(f"w{n}x{k}" for k in range(8)), f"2.{n}") for n in range(1, 60)]
            writing.add_document(Document(Text(name, "la"), [Segment(opening, "1.1"), *rest]))
    user.start(tmp_path / "work.hexapla")
    user.press("Ctrl+Shift+C")
    dialog = user.dialog(CollateDialog)
    dialog.sigla["Gamma"].setText("A")
    user.click(dialog.proceed)
    assert "siglum “A”" in dialog.problem.text()
    dialog.sigla["Gamma"].setText("C")
    user.click(dialog.proceed)
    user.qtbot.waitUntil(lambda: isinstance(user.view, CollationView), timeout=120_000)
    user.wait()
    assert Variant.SPELLING not in user.view.page.arrangement.shown
    user.press("H")
    return user


def column(user, index=None):
    found = user.view.store.column(user.view.page.index if index is None else index)
    return [reading and reading.written for reading in found.readings], found.link.label


def test_variants_are_visited_by_the_filter_and_the_matrix_honours_it(editor):
    editor.press("N", "G")
    assert column(editor) == (["verbum", "uerbum", "verbum"], "spelling")
    assert editor.view.matrix.item(0, 1).toolTip() == "They agree in 478 of 481 columns."
    editor.press("Home", "H", "N")
    assert column(editor)[1] == "word"
    assert editor.view.matrix.item(1, 0).toolTip() == "They agree in 479 of 481 columns."


def test_a_word_moves_twice_without_waiting_and_undo_brings_it_back(editor):
    editor.press(*["Right"] * 5, "Down")
    editor.press("Ctrl+Right", "Ctrl+Right", wait=False)
    editor.wait()
    assert [column(editor, index)[0][1] for index in (5, 6, 7)] == ["", "<b>sermo</b>", "erat"]
    assert editor.view.page.index == 7
    assert "3 pinned" in editor.view.summary()
    editor.press("F5")
    editor.wait()
    assert column(editor, 7)[0] == ["apud", "erat", "apud"]
    editor.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert column(editor, 7) == (["apud", "", "apud"], "omission")


def test_merge_split_reclass_and_lacuna(editor):
    editor.press("J")
    assert column(editor) == (["in principio"] * 3, "")
    editor.press("Ctrl+Return")
    assert column(editor) == (["principio"] * 3, "")
    editor.press("N", "C")
    editor.qtbot.keyClick(editor.view.menu, Qt.Key.Key_W)
    editor.wait()
    assert column(editor)[1] == "word"
    editor.press("N", "N", "L")
    assert column(editor) == (["apud", None, "apud"], "")
    editor.press("L", "S")
    assert column(editor) == (["apud", "", "apud"], "omission")
    assert not editor.view.store.column(7).link.decided


def test_the_apparatus_follows_the_base_and_the_filter(editor):
    def apparatus():
        editor.wait()
        return " ".join(editor.view.apparatus.toPlainText().replace("\u200e", "").split())

    editor.press("A", "H")
    assert apparatus() == "1.1 verbum] <b>sermo</b> B | apud] om. B"
    editor.press("O")
    assert apparatus() == "1.1 <b>sermo</b>] verbum A C | erat] apud add. A C"


def test_a_gap_is_an_addition_when_the_base_lacks_the_word(editor):
    view = editor.view
    view.classes[Variant.OMISSION].click()
    editor.press("O", "H", "N", "N")
    assert column(editor)[0] == ["apud", "", "apud"]
    assert view.page.arrangement.gravest(view.store.column(view.page.index)) is Variant.ADDITION
    assert ("Class", "addition") in view.details().facts
    editor.press("A")
    editor.qtbot.waitUntil(lambda: "add." in view.apparatus.toPlainText())
    view.classes[Variant.ADDITION].click()
    assert "1 variant shown" in view.summary()
    editor.qtbot.waitUntil(lambda: "add." not in view.apparatus.toPlainText())


def test_undo_takes_back_the_collation_before_its_sigla(editor):
    editor.press("Ctrl+Z")
    assert not editor.project.queries.results()


def test_the_export_follows_the_base_and_the_filter_in_view(editor, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    editor.press("O", "H", "Ctrl+E")
    dialog = editor.dialog(ExportDialog)
    dialog.format.setCurrentIndex(dialog.format.findText(".html", Qt.MatchFlag.MatchContains))
    dialog.accept()
    editor.qtbot.waitUntil((tmp_path / "out.html").exists)
    entries = html.parse(tmp_path / "out.html").xpath("//p[@class='apparatus']/span")
    assert [entry.text_content() for entry in entries] == ["<b>sermo</b>] verbum A C", "erat] apud add. A C"]


def test_search_citation_copy_and_reopening(editor):
    editor.view.search("W40X3 w40")
    editor.wait()
    assert column(editor)[0][0] == "w40x3"
    editor.view.go_to("2.30")
    editor.wait()
    editor.press("Down", "O", "H", "Shift+Left", "Ctrl+C")
    assert QApplication.clipboard().text() == "w29x7 w30x0 (B 2.29–2.30)"
    place, path = editor.view.place(), editor.project.path
    editor.window.close_project()
    editor.start(path)
    assert editor.view.place() == place
    assert editor.view.page.y_of(editor.view.page.index) is not None
    assert (editor.view.page.arrangement.base, editor.view.classes[Variant.SPELLING].isChecked()) == (1, False)


def test_a_click_and_the_page_keys_move_the_cursor(editor):
    page = editor.view.page
    editor.qtbot.mouseClick(page, Qt.MouseButton.LeftButton, pos=page.line(3).box(3, 2).center().toPoint())
    assert (page.index, page.side) == (3, 2)
    editor.press("Down")
    assert (page.line(page.index).first, page.side) == (page.line(0).last + 1, 0)
    for key in ("PgDown", "End", "PgUp", "Home"):
        before = page.index
        editor.press(key)
        assert page.index != before
        assert page.y_of(page.index) is not None


def test_an_edit_to_a_witness_is_shown_and_announced(editor):
    first = editor.project.queries.segments(editor.view.item.texts[2])[0]
    text_edits.edit_segment(editor.project, first.id, f"amen {first.content}")
    editor.press("D")
    assert column(editor) == (["", "", "amen"], "addition")
    assert "edited at 1 column" in editor.view.banner.message.text()


def test_a_hebrew_apparatus_runs_from_right_to_left(user, tmp_path):
    texts = [Text(name, "hbo", direction="rtl") for name in "MQ"]
    with Project(tmp_path / "work.hexapla", create=True) as project:
        with project.edit("Import") as writing:
            for text, content in zip(texts, ["ורוח אלהים מרחפת", "ורוח יהוה מרחפת"], strict=True):
                writing.add_document(Document(text, [Segment(content)]))
        result = collate(project, [text.id for text in texts])
    user.start(tmp_path / "work.hexapla").desk.open_item(result)
    user.wait()
    user.press("A")
    pane = user.view.apparatus
    user.qtbot.waitUntil(lambda: "יהוה" in pane.toPlainText())
    lemma, reading, siglum = (pane.cursorRect(pane.document().find(part)).x() for part in ("להי", "הו", "Q"))
    assert lemma > reading > siglum


def test_a_found_passage_is_collated_and_the_sample_has_a_collation(user, sample):
    desk = user.start(sample).desk
    desk.open_item(user.project.queries.named("John 1, collated"))
    user.wait()
    assert user.view.store.column(len(user.view.store.outline) - 1).readings[1] is None
    desk.open_item(user.project.queries.named("John in the readings"))
    user.wait()
    user.press("C")
    user.qtbot.waitUntil(lambda: isinstance(user.view, CollationView))
    user.wait()
    assert user.view.page.arrangement.sigla == ["Jn", "Syn."]


def test_a_changed_profile_is_noticed_until_the_witnesses_are_collated_by_it(editor):
    use_profile(editor.project, editor.view.texts[1].id, parse_profile("Strict", ""))
    editor.wait()
    assert "profile has changed" in editor.view.banner.message.text()
    editor.press("F5")
    assert editor.view.banner.isHidden()


def test_a_mark_on_the_last_letter_does_not_break_the_word(user, tmp_path):
    texts = [Text("One", "cu"), Text("Other", "cu")]
    with Project(tmp_path / "marks.hexapla", create=True) as project:
        with project.edit("Import") as writing:
            for text in texts:
                writing.add_document(Document(text, [Segment("ⰳⱃⱑⱈⱏ\u0311 ⰲⱑⱍⱐⱀⱏⰺ\u0311")]))
        collate(project, [text.id for text in texts])
    line = user.start(tmp_path / "marks.hexapla").view.page.line(0)
    assert {line._block(index, 0).height for index in (0, 1)} == {line.box(0, 0).height()}
