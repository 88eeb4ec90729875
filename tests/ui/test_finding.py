import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication

from workbench.model.comparison import Difference
from workbench.model.records import Document, Level, Segment, Status, Text
from workbench.tasks import finding, sigla
from workbench.tasks.profiles import profile_of
from workbench.ui.dialogs.collating import CollateDialog
from workbench.ui.dialogs.evaluating import EvaluateDialog
from workbench.ui.dialogs.finding import FindDialog
from workbench.ui.dialogs.passage_bounds import BoundsDialog
from workbench.ui.dialogs.profiles import ProfileDialog
from workbench.ui.views.parallel import ParallelView

OLD, SYNODAL, SEARCH = "John 1, old spelling (sample)", "Readings, Synodal (sample)", "John in the readings"


@pytest.fixture
def reader(user, sample):
    """A user with the sample's hits in front of them."""
    user.start(sample).resize(1366, 768)
    show(user, SEARCH)
    return user


def show(user, name):
    user.window.desk.open_item(user.project.queries.named(name))
    user.wait()


def link(user, index):
    return user.view.store.row(index).link


def click(user, widget, point):
    user.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point.toPoint())
    user.wait()


def tick_only(dialog, name):
    for entry in map(dialog.corpus.item, range(dialog.corpus.count())):
        entry.setCheckState(Qt.CheckState.Checked if entry.text() == name else Qt.CheckState.Unchecked)


def test_the_passage_comes_first_and_then_the_hits_in_their_context(reader):
    assert link(reader, 0).level == Level.PASSAGE
    assert reader.row(0)[0][0].startswith("Искони")
    reader.press("Down", "Right", "Ctrl+C")
    (hit,) = reader.view.page.cell(1, 1)
    assert "бг҃ъ бѣ̀ сло́во" in hit.focused
    assert "Се́й бѣ̀" in hit.segment.content[hit.focus[1] :]
    assert QGuiApplication.clipboard().text().startswith(f"{hit.focused} (Syn.")
    reader.press("V")
    assert "бг҃ъ бѣ̀ сло́во" in reader.row()[0][0]
    assert reader.view.item.name == SYNODAL


def test_weak_hits_are_listed_on_request(reader):
    convincing = len(reader.view.store.outline)
    reader.press("W")
    assert len(reader.view.store.outline) == len(reader.project.queries.links(reader.view.item.id)) > convincing
    reader.press("End", "A", "W")
    assert len(reader.view.store.outline) == convincing + 1


def test_decisions_by_key_and_mouse_survive_running_again_and_can_be_scored(reader):
    page = reader.view.page
    reader.press("Down", "A", "X", "A", "Up", "Z")
    click(reader, page, page.button(4, Status.CONFIRMED).center() + QPointF(0, page.y_of(4)))
    decided = [Status.CONFIRMED, Status.REJECTED, Status.PROPOSED, Status.CONFIRMED]
    assert [link(reader, index).status for index in (1, 2, 3, 4)] == decided
    reader.press("F5")
    assert reader.message.startswith("Searched again")
    assert "2 accepted  ·  1 rejected" in reader.window.summary.text()
    reader.press("Ctrl+Shift+E")
    reader.click(reader.dialog(EvaluateDialog).proceed)
    assert "MRR@3\t1.000" in QGuiApplication.clipboard().text()


def test_a_click_on_a_dot_goes_to_its_hit(reader):
    plot = reader.view.plot
    assert plot.point_of(2).x() < plot.point_of(6).x()
    assert plot.point_of(2).y() < plot.point_of(6).y()
    click(reader, plot, plot.point_of(6))
    assert reader.view.page.index == 6


def test_a_plot_of_several_texts_is_captioned_with_their_names(reader):
    plot = reader.view.plot
    assert plot.captions()[::2] == (plot.dots.citations[0], plot.dots.citations[-1])
    plot.dots = plot.dots._replace(text_starts=[3], text_names=["A", "B"])
    assert plot.captions()[::2] == ("A", "B")


def test_the_close_up_stays_within_the_text_of_its_passage(reader):
    plot = reader.view.close_up
    first, last = plot.dots.across[0], plot.dots.passage_ends[0]
    plot.set_dots(plot.dots._replace(text_starts=[first, last + 1], text_names="ABC"), reader.view.store.outline)
    assert plot.captions() == (plot.dots.citations[first], "close-up of B", plot.dots.citations[last])


def test_a_foreign_text_in_the_corpus_leaves_the_others_differences_marked(reader):
    with reader.project.edit("Import") as editor:
        editor.add_document(Document(Text("Czech", "und"), [Segment("Искони бѣ слово, a to slovo bylo u Boha.")]))
    query, *corpus = (reader.project.queries.named(name).id for name in (OLD, SYNODAL, "Czech"))
    show(reader, finding.find(reader.project, query, corpus, name="Both").name)
    view = reader.view
    view.toggle_weak()
    reader.wait()
    hits = [index for index in range(len(view.store.outline)) if link(reader, index).level is not Level.PASSAGE]
    marked = {(view.store.row(index).texts[1].name, bool(view.page.differences(index))) for index in hits}
    assert marked == {(SYNODAL, True), ("Czech", False)}


def test_collating_passages_asks_for_sigla_that_are_lacking(reader):
    sigla.assign(reader.project, {reader.project.queries.named(SYNODAL).id: ""})
    reader.press("C")
    dialog = reader.dialog(CollateDialog)
    assert {name: box.text() for name, box in dialog.sigla.items()} == {OLD: "Jn", SYNODAL: "R"}
    reader.click(dialog.proceed)
    reader.wait()
    assert reader.view.page.arrangement.sigla == ["Jn", "R"]
    assert next(filter(None, (column.cells[1] for column in reader.view.store.columns(range(3)))))[0].citation == "5"


def test_a_passage_opens_as_an_alignment_whose_letters_light_their_counterparts(reader):
    reader.press("Down", "P")
    page = reader.view.page
    assert isinstance(reader.view, ParallelView)
    index = next(index for index in range(5) if "животъ" in str(reader.row(index)))
    differences = page.differences(index)
    piece = next(
        p for p in differences.pieces if p.kind == Difference.SPELLING and p.a_start < p.a_end and p.b_start < p.b_end
    )
    spot = differences.boxes(piece, 1)[0].translated(0, page.y_of(index)).topLeft().toPoint()
    before = page.grab().toImage().pixelColor(spot)
    reader.qtbot.mouseMove(page, (differences.boxes(piece, 0)[0].center() + QPointF(0, page.y_of(index))).toPoint())
    reader.qtbot.waitUntil(lambda: page.lit == piece)
    assert page.grab().toImage().pixelColor(spot) != before
    reader.press("H")
    assert page.differences(index) is None


def test_differences_are_off_between_languages(reader):
    show(reader, "Gallic War")
    assert reader.view.page.differences(0) is None
    assert not reader.view.legend.isVisible()


def test_typed_words_find_hits_at_once_which_can_be_kept(reader):
    reader.press("Ctrl+Shift+F")
    dialog = reader.dialog(FindDialog)
    tick_only(dialog, SYNODAL)
    for typed in ("блажени кротции", "хлебъ нашъ насущныи"):
        dialog.typed.setText(typed)
    reader.wait()
    assert "насꙋ́щный" in dialog.live.hits[0].sentence.focused
    assert len(reader.project.queries.results()) == 5
    reader.click(dialog.proceed)
    reader.wait()
    assert "насꙋ́щный" in reader.row(0)[1][0]


def test_a_selection_is_all_that_is_looked_for(reader):
    show(reader, OLD)
    reader.press("Down", "Shift+Down", "Ctrl+Shift+F")
    reader.click(reader.dialog(FindDialog).proceed)
    reader.wait()
    hits = [index for index in range(len(reader.view.store.outline)) if link(reader, index).level == Level.SEGMENT]
    assert {reader.row(index)[0][0].split()[0] for index in hits} == {"Се", "Вьсѣ"}


def test_another_language_asks_before_downloading_and_an_absent_text_says_so(reader):
    show(reader, "Gallic War, Latin (sample)")
    reader.press("Ctrl+Shift+F")
    dialog = reader.dialog(FindDialog)
    dialog.by_text.click()
    reader.click(dialog.proceed)
    assert dialog.problem.text().startswith("Tick")
    tick_only(dialog, SYNODAL)
    reader.click(dialog.proceed)
    assert "downloaded once" in reader.dialog().text()
    reader.answer("Go On Without")
    reader.wait()
    assert not reader.view.store.outline
    assert reader.view.page.nothing.startswith("Nothing convincing")
    reader.press("A", "P", "V", "U", "Down")
    assert reader.project.undo_description == "Find parallels"


def test_a_profile_is_copied_and_edited_with_a_preview_and_errors_by_line(reader):
    reader.press("Ctrl+Shift+P")
    dialog = reader.dialog(ProfileDialog)
    assert dialog.rules.isReadOnly()
    reader.click(dialog.copy)
    dialog.rules.setPlainText("[letters]\nno rule")
    reader.qtbot.waitUntil(lambda: dialog.problem.text().startswith("Line 2"))
    assert dialog.rules.extraSelections()[0].cursor.blockNumber() == 1
    assert not dialog.proceed.isEnabled()
    dialog.rules.setPlainText("[letters]\nq = к")
    reader.qtbot.waitUntil(dialog.proceed.isEnabled)
    assert [dialog.preview.topLevelItem(0).text(column) for column in (0, 1)] == ["Искони", "исqони"]
    reader.click(dialog.proceed)
    reader.wait()
    assert profile_of(reader.project.queries.named(OLD)).fold("к") == "q"


def test_hits_in_several_texts_name_theirs(reader):
    with reader.project.edit("Copy") as editor:
        segments = [Segment(segment.content) for segment in editor.segments(editor.named(SYNODAL).id)]
        editor.add_document(Document(Text("Another", "cu"), segments))
    show(reader, OLD)
    reader.press("Ctrl+Shift+F")
    dialog = reader.dialog(FindDialog)
    dialog.by_text.click()
    reader.click(dialog.proceed)
    reader.wait()
    reader.view.page.repaint()
    assert {reader.view.store.row(index).texts[1].name for index in (0, 1)} == {"Another", SYNODAL}


def test_a_passage_keeps_its_new_bounds_through_a_new_run_until_they_are_undone(reader):
    before = reader.project.queries.links_by_id([link(reader, 0).id])[0]
    reader.view.adjust_passage()
    dialog = reader.dialog(BoundsDialog)
    for table in dialog.lists[2:]:
        table.setCurrentIndex(table.currentIndex().siblingAtRow(dialog.lists[2].currentIndex().row() + 1))
    dialog.lists[3].setCurrentIndex(dialog.lists[3].currentIndex().siblingAtRow(0))
    reader.click(dialog.proceed)
    reader.wait()
    assert "end before it begins" in dialog.problem.text()
    dialog.lists[3].setCurrentIndex(
        dialog.lists[2].currentIndex().siblingAtRow(dialog.lists[2].currentIndex().row() + 2)
    )
    reader.click(dialog.proceed)
    reader.wait()
    reader.press("F5")
    (after,) = reader.project.queries.links_by_id([before.id])
    assert (after.sides, after.status) == ((before.sides[0], before.sides[1][1:4]), Status.CONFIRMED)
    assert 0 < after.score < before.score / 2
    reader.press("Ctrl+Z", "Ctrl+Z")
    assert reader.project.queries.links_by_id([before.id]) == [before]


def test_a_citation_leads_to_its_hit_rather_than_to_the_passage(user, sample):
    user.start(sample).desk.open_item(user.project.queries.named("John in the readings"))
    user.view.go_to("3")
    user.wait()
    row = user.view.store.row(user.view.page.index)
    assert row.link.level is not Level.PASSAGE
    assert row.cells[0][0].citation == "3"
