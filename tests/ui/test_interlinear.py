from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QInputDialog
from tagged import build_tagged, word_links

from workbench.model.comparison import Difference
from workbench.model.records import Annotation, Document, Segment, Text
from workbench.ui.dialogs.exporting import ExportDialog
from workbench.ui.dialogs.pairing import PairDialog
from workbench.ui.dialogs.retagging import RetagDialog


@pytest.fixture
def path(user, tmp_path):
    user.start(build_tagged(tmp_path / "tagged.hexapla"))
    return tmp_path / "tagged.hexapla"


def shown(user, row=0):
    return [cell.content for cell in user.view.page.setting(row).cells]


def point(user, layer, word, row=0):
    page = user.view.page
    box = next(handle.box for handle in page.setting(row).handles(layer) if handle.word == word)
    return (box.center() + QPointF(0, page.y_of(row))).toPoint()


def toggle(user, title):
    menu = user.view.head.menu
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == title).trigger()


def current(user):
    return user.view.page.current_word().form


def test_the_stacks_follow_either_order_and_have_the_chosen_rows(user, path):
    assert shown(user)[:8] == ["Ἐν", "En", "In", "G1722", "ἀρχῇ", "archē", "the beginning", "G746"]
    toggle(user, "Transliteration")
    toggle(user, "Morphology")
    user.press("O")
    assert shown(user, 1)[:4] == ["And", "καὶ", "G2532", "noun, nominative"]
    assert shown(user, 1).index("ἐγένετο") < shown(user, 1).index("σὰρξ")


def test_a_pair_without_numbers_or_citations_reads_and_is_corrected_alike(user, tmp_path):
    user.start(build_tagged(tmp_path / "plain.hexapla", numbers=False))
    assert shown(user)[:4] == ["Ἐν", "En", "In", "ἀρχῇ"]
    user.press("Shift+Right", "Right", "Right", "1")
    assert ("λόγος", "Word", "confirmed") in word_links(user.project)


def test_a_verse_is_corrected_from_the_keyboard(user, path):
    before = word_links(user.project)
    user.press("D")
    assert current(user) == "ἦν"
    user.press("S", "Right", "0", "Right", "Return", "Tab", "Return", "Left", "Space")
    user.press("Left", "Left", "Left", "0")
    assert word_links(user.project) - before == {
        ("ἦν", "was", "confirmed"),
        ("ὁ", "", "untranslated"),
        ("λόγος", "the Word", "confirmed"),
        ("", "the", "supplied"),
        ("ἀρχῇ", "beginning", "proposed"),
        ("ἀρχῇ", "the", "rejected"),
    }
    assert "1 with doubtful" in user.view.summary()
    user.press("C", "D")
    assert (current(user), "1 of 2 rows confirmed" in user.view.summary()) == ("became", True)
    user.press("Backspace")
    assert "became" not in shown(user, 1)
    user.press("Ctrl+Z")
    assert "became" in shown(user, 1)


def test_the_cursor_cuts_through_no_word_under_a_phrase(user, path):
    user.press("O")
    setting = user.view.page.setting(0)
    for frame in (handle.outline for handle in setting.stacks):
        touched = [cell.box for cell in setting.cells if frame.intersects(cell.box)]
        assert touched
        assert all(frame.adjusted(-1, -1, 1, 1).contains(box) for box in touched)


def test_doubtful_words_are_visited_least_sure_first(user, path):
    visited = []
    for _ in range(3):
        user.press("L")
        user.wait()
        visited.append(current(user))
    assert visited == ["ἦν", "ἐγένετο", "ἦν"]


def test_only_a_bible_is_offered_as_osis_or_usfm(user, path):
    def offered(item):
        box = (dialog := ExportDialog(None, user.view.session, item)).format
        user.qtbot.addWidget(dialog)
        return [box.itemData(index).name for index in range(box.count())]

    assert not {"osis", "usfm"} & {*offered(user.view.item), *offered(Text("Plato", "grc"))}
    assert offered(Text("Draft", "en", metadata={"bible": True}))[:2] == ["osis", "usfm"]


def test_words_are_linked_by_dragging_and_by_picking(user, path):
    page, mouse = user.view.page, user.qtbot
    mouse.mousePress(page, Qt.LeftButton, pos=point(user, 1, 4))
    mouse.mouseRelease(page, Qt.LeftButton, pos=point(user, 0, 3))
    mouse.mouseClick(page, Qt.LeftButton, pos=point(user, 0, 2, row=1))
    mouse.mouseClick(page, Qt.LeftButton, Qt.ControlModifier, point(user, 1, 2, row=1))
    user.click(user.view.bar.buttons["Link"])
    user.wait()
    assert {("ὁ", "the", "confirmed"), ("λόγος", "Word", "confirmed")} <= word_links(user.project)


def test_another_translation_is_lit_and_compared(user, path):
    toggle(user, "Two")
    page = user.view.page
    user.qtbot.mouseMove(page, point(user, 1, 5))
    user.qtbot.waitUntil(lambda: page.pointed is not None)
    setting, handle = page.setting(0), page.pointed[1]
    lit = setting.partners(handle.layer, handle.word)
    assert [setting.words(layer)[word].form for layer in range(3) for word in lit[layer]] == ["λόγος", "Word", "Logos"]
    ((differences, _),) = page.comparisons(0)
    assert Difference.SUBSTITUTED in {piece.kind for piece in differences.pieces}
    user.press("H")
    assert not page.comparisons(0)


def test_words_are_split_and_merged(user, path):
    user.press("Tab", "Right", "Right", "Ctrl+Return")
    dialog = user.dialog(QInputDialog)
    dialog.setTextValue("begin|ning")
    dialog.accept()
    user.wait()
    assert current(user) == "begin"
    user.press("J")
    assert current(user) == "beginning"


def test_numbers_and_references_are_found_and_the_place_is_kept(user, path):
    user.press("Ctrl+F")
    user.type("g04561")
    user.press("Return")
    assert (user.view.page.index, current(user)) == (1, "σὰρξ")
    for typed, row in (("Jn 1", 0), ("John 1:14", 1)):
        user.press("Ctrl+J")
        user.type(typed)
        user.press("Return")
        assert user.view.page.index == row
    user.press("Right", "Tab")
    user.window.close()
    user.start(path)
    assert (user.view.page.index, current(user)) == (1, "the")


def test_the_inspector_gives_renderings_and_the_dictionary_entry(user, path):
    entry = Segment("a <b>saying</b>", "G3056")
    about = Annotation(entry.id, 0, 0, "entry", {"lemma": "λόγος"})
    with user.project.edit("Import") as editor:
        editor.add_document(Document(Text("Strong", "en", metadata={"lexicon": True}), [entry], [about]))
    user.press(*["Right"] * 4)
    sections = {title.text(): body.text() for title, body in user.window.desk.inspector.sections}
    assert sections.pop("Form") == "noun, nominative singular masculine"
    assert sections == {"Renderings": "\u200e1 × Word", "Strong, G3056": "λόγος\na <b>saying</b>"}


def test_tagging_again_keeps_what_was_decided(user, path):
    user.press("Right", "0", "F5")
    user.wait()
    assert user.message.startswith("Tagged again")
    assert ("ἀρχῇ", "", "untranslated") in word_links(user.project)
    assert (current(user), shown(user)[6]) == ("ἀρχῇ", "—")


def test_a_text_shows_its_own_tags(user, path):
    user.window.desk.library.choose(user.project.queries.named("Greek").id)
    user.press("Ctrl+Shift+T")
    assert shown(user)[:4] == ["Ἐν", "En", "G1722", "noun, nominative"]
    toggle(user, "Morphology")
    user.view.search("G4561")
    user.wait()
    assert (current(user), user.view.summary(), shown(user)[3]) == ("σὰρξ", "John 1:14", "ἀρχῇ")


def test_verses_are_paired_in_a_dialog_that_shows_them(user, path):
    with user.project.edit("Prepare") as editor:
        for text in editor.texts():
            editor.put_text(replace(text, metadata={"bible": True}))
    user.wait()
    user.press("P")
    dialog = user.dialog(PairDialog)
    assert [field.text() for field in dialog.references] == ["John 1:1"] * 2
    dialog.references[1].setText("John 1:2")
    assert (dialog.problem.text(), dialog.proceed.isEnabled()) == ("“English One” has no John 1:2.", False)
    dialog.references[1].setText("John 1:14")
    assert dialog.preview.item(0, 1).text().endswith("became flesh.")
    dialog.again.click()
    user.click(dialog.proceed)
    user.wait()
    captions = [[cell.content for cell in user.view.page.setting(row).captions][-1:] for row in range(3)]
    assert captions == [[], ["Not in the original"], ["Not in the translation"]]


def test_a_wrong_number_in_the_original_is_corrected_with_a_record_of_it(user, path):
    user.press("Tab")
    user.press("E")
    dialog = user.dialog(RetagDialog)
    dialog.fields[0].setText("logos")
    user.click(dialog.proceed)
    user.wait()
    assert "not a Strong's number" in dialog.problem.text()
    dialog.fields[0].setText("01519")
    user.click(dialog.proceed)
    user.wait()
    assert shown(user)[:4] == ["Ἐν", "En", "In", "G1519"]
    assert dict(user.view.details().facts)["Formerly"] == "G1722 robinson:N-NSM"
    user.press("Ctrl+Z")
    assert shown(user)[3] == "G1722"


def test_candidates_keep_their_digits_while_the_cursor_stays(user, path):
    def offered():
        return [button.text() for button in user.view.bar.candidates]

    user.press("Right")
    before = offered()
    for digit in "534":
        user.press(digit)
        user.qtbot.waitUntil(lambda: user.view._index.current)
        assert offered() == before
    user.press("Right")
    assert offered() != before


def test_the_page_is_painted_again_when_its_digits_change(user, path):
    page, painted = user.view.page, []
    page.paintEvent = lambda event: painted.append(page.candidates)
    user.wait()
    page.number_candidates([2, 1])
    user.qtbot.waitUntil(lambda: [2, 1] in painted)


def test_a_link_has_the_same_status_as_in_the_concordance(user, path):
    user.press("Right", "Right", "Right", "1")
    status = dict(user.view.details().facts)["Status"]
    user.press("Ctrl+K")
    user.qtbot.waitUntil(lambda: user.view.details() is not None)
    assert dict(user.view.details().facts)["Status"] == status == "Made by hand"
