import random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from workbench.model.records import Document, Level, Link, Result, ResultKind, Role, Segment, Span, Text
from workbench.project.file import Project
from workbench.ui.dialogs.volumes import MakeTextDialog
from workbench.ui.views.sentences import Sentence


@pytest.fixture(autouse=True)
def opened(user, tmp_path):
    """A preface, prose with three notes after its second sentence, and verse that takes the source two at a time."""
    latin = [Segment(f"Arma virumque {n}.", str(n + 1)) for n in range(8)]
    preface, notes = [Segment("To the reader.")], [Segment(f"Scholium {n}.") for n in range(3)]
    prose = [Segment(f"Arms and the man {n}.") for n in range(8)]
    verse = [Segment(f"Arms and the hero {n}.", f"p. {n // 2}") for n in range(4)]
    german = [Segment(f"Waffen {n}.") for n in range(8)]
    texts = Text("Latin", "la"), Text("Volume", "en"), Text("German", "de")

    def row(source, target, **fields):
        return Link(tuple(tuple(Span(s.id) for s in cell) for cell in (source, target)), confidence=0.9, **fields)

    links = [row([], preface, label="front")]
    for n in range(8):
        links += [row([latin[n]], [prose[n]])]
        links += [row(latin[n : n + 2], [verse[n // 2]], rank=1)] * (n % 2 == 0)
        links += [row([], [note], label="note") for note in notes if n == 1]
    word = Link(((Span(latin[0].id, 0, 4),), (Span(prose[0].id, 0, 4),)), Level.WORD)
    with Project(tmp_path / "volume.hexapla", create=True) as project, project.edit("Build") as editor:
        for text, segments in zip(texts, (latin, preface + prose[:2] + notes + prose[2:] + verse, german), strict=True):
            editor.add_document(Document(text, segments))
        for name, kind, target, own in (
            ("A", ResultKind.ALIGNMENT, texts[1], links),
            ("B", ResultKind.ALIGNMENT, texts[2], [row([a], [b]) for a, b in zip(latin, german, strict=True)]),
            ("C", ResultKind.WORDS, texts[1], [word]),
        ):
            editor.put_result(result := Result(name, kind, (texts[0].id, target.id), "auto"))
            editor.insert_links(result.id, own)
    user.start(tmp_path / "volume.hexapla")
    user.press("Home")


def beside(user, index):
    return [[sentence.segment.content for sentence in cell] for cell in user.view.page.beside(index)]


def roles(user, name="Volume"):
    return [segment.role for segment in user.project.queries.segments(user.project.queries.named(name).id)]


def test_paratext_is_folded_and_opens_by_key_click_or_search(user, qtbot):
    page = user.view.page
    assert [page.fold_title(0), page.fold_title(3)] == ["front matter (1)", "3 notes"]
    assert list(user.view.strip.key.entries.values()) == ["I 8", "II 4", "notes 3", "front 1"]
    qtbot.mouseClick(page, Qt.MouseButton.LeftButton, pos=QPoint(300, int(page.y_of(3)) + 9))
    assert user.row(5) == [[], ["Scholium 2."]]
    user.press("Down", "Space")
    assert (page.index, len(user.view.store.outline)) == (3, 10)
    user.view.search("scholium 1")
    user.wait()
    assert user.row() == [[], ["Scholium 1."]]


def test_the_inspector_shows_what_a_fold_hides(user):
    user.view.page.move_cursor(3)
    shown = [label.text() for label in user.window.desk.inspector.sections[0]]
    assert shown == ["3 notes", "Scholium 0.\n\nScholium 1.\n\nScholium 2."]


def test_a_fold_is_accepted_or_refused_in_one_step(user):
    user.press("Down", "Down", "Down", "A")
    assert roles(user).count(Role.NOTE) == 3
    user.press("Ctrl+Z", "X")
    assert [user.row(index)[1] for index in (3, 5)] == [["Scholium 0."], ["Scholium 2."]]
    assert "notes 3" not in user.view.strip.key.entries.values()
    user.press("Ctrl+Z")
    assert user.view.page.fold_title(3) == "3 notes"


@pytest.mark.parametrize("keys", [[], ["Shift+V"]])
def test_rows_merge_where_the_groupings_differ_and_either_translation_is_corrected(user, keys):
    user.press(*keys)
    assert beside(user, 2) == [["Arms and the hero 0."]]
    user.press("End", "Right", "Right")
    assert user.row() == [["Arma virumque 6.", "Arma virumque 7."], ["Arms and the hero 3."]]
    user.press("Ctrl+Backspace")
    user.press("Left")
    assert user.row()[1] == ["Arms and the man 4."]
    assert beside(user, 9) == [["Arms and the hero 2.", "Arms and the hero 3."]]


def test_the_other_translation_is_cited_where_its_citation_changes(user, monkeypatch):
    openings = {}
    monkeypatch.setattr(Sentence, "draw", lambda self, *given: openings.update({self.segment.content: given[-1]}))
    user.view.page.grab()
    assert [openings[f"Arms and the hero {n}."] for n in range(3)] == ["p. 0", "", "p. 1"]


def test_the_status_bar_names_the_translation_that_it_counts(user):
    assert user.view.summary().startswith("Translation I ")
    user.press("Down", "Right", "Right")
    assert user.view.summary().startswith("Translation II ")


def test_the_cursor_stays_in_sight_when_a_fold_above_it_becomes_text(user):
    page = user.view.page
    user.press("Down", "Down", "Down", "Right", "Shift+Down")
    page.setFixedHeight(int(page.y_of(5) - page.y_of(3)))
    page.scroll_to(3, 0)
    user.view.set_role(Role.MAIN)
    user.wait()
    assert user.row()[1] == ["Arms and the man 2."]
    assert page.y_of(page.index) is not None


def test_another_alignment_is_added_from_the_menu_and_stays(user, tmp_path):
    user.press("V")
    menu = user.view.findChild(QMenu)
    next(action for action in menu.actions() if action.text() == "B").trigger()
    menu.close()
    user.window.close()
    user.start(tmp_path / "volume.hexapla")
    assert beside(user, 2) == [["Arms and the hero 0."], ["Waffen 0.", "Waffen 1."]]


def test_two_translations_are_compared_word_by_word(user):
    user.press("H")
    differences, _ = user.view.page.comparison(1)
    prose = "Arms and the man 0. Arms and the man 1."
    assert [prose[piece.a_start : piece.a_end] for piece in differences.pieces] == ["man", "Arms and the man 1"]


def test_pointing_at_a_word_lights_its_partners(user, qtbot):
    page = user.view.page
    (latin,), (english,) = page.cell(1, 0), page.cell(1, 1)
    for start, lit in ((1, [latin.segment.id, english.segment.id]), (7, [])):
        point = latin.block.boxes(start, start + 1)[0].center() + latin.box.topLeft()
        qtbot.mouseMove(page, point.toPoint() + QPoint(0, int(page.y_of(1))))
        qtbot.waitUntil(lambda lit=lit: [span.segment for span in page.partners] == lit)


def test_a_range_becomes_a_text_and_roles_change_in_bulk_in_the_reader(user):
    user.press("Down", "Right", "Shift+End")
    user.window.named_actions["make_text"].trigger()
    dialog = user.dialog(MakeTextDialog)
    dialog.name.setText("Prose")
    user.click(dialog.proceed)
    user.wait()
    assert roles(user, "Prose") == [Role.MAIN] * 2 + [Role.NOTE] * 3 + [Role.MAIN] * 6
    user.window.desk.open_item(user.project.queries.named("Prose"))
    user.wait()
    user.press("Shift+End")
    user.view.set_role(Role.BACK)
    user.wait()
    assert set(roles(user, "Prose")) == {Role.BACK}


def test_link_words_asks_about_the_model_and_opens_the_interlinear(user):
    user.press("Ctrl+Shift+L")
    user.answer("Go On Without")
    user.wait()
    assert (user.view.item.kind, user.view.item.parameters["alignment"]) == (
        ResultKind.WORDS,
        user.project.queries.named("A").id,
    )
    user.press("F5")
    user.wait()
    assert user.message.startswith("Linked again")


@pytest.mark.parametrize("seed", range(3))
def test_after_any_keys_the_whole_of_both_translations_is_shown(user, seed):
    keys = "Down Down Down Up Left Right Right S A X Shift+X Space P Shift+V H Return Backspace Ctrl+Up Ctrl+Down"
    keys += " Ctrl+Backspace Ctrl+Return Del Alt+Backspace Ctrl+Shift+Del Ctrl+Z"
    chance = random.Random(seed)
    for _ in range(12):
        user.press(*chance.choices(keys.split(), k=6))
        user.view.page.repaint()
        page, links = user.view.page, user.project.queries.links(user.view.item.id)
        cells = (cell for n in range(len(user.view.store.outline)) for cell in (page.cell(n, 1), *page.beside(n)))
        shown = {sentence.segment.id for cell in cells for sentence in cell}
        assert shown >= {span.segment for link in links if not link.label for span in link.sides[1]}
    assert not any(isinstance(widget, QMessageBox) for widget in QApplication.topLevelWidgets() if widget.isVisible())


def test_the_key_counts_again_after_a_sentence_is_deleted_and_restored(user, qtbot):
    key = user.view.strip.key
    user.press("Down", "Right", "Ctrl+Shift+Del")
    qtbot.waitUntil(lambda: key.entries[0] == "I 7")
    user.press("Ctrl+Z")
    qtbot.waitUntil(lambda: key.entries[0] == "I 8")
