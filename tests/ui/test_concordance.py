import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt

from workbench.model.errors import HexaplaError
from workbench.model.records import Annotation, Document, Level, Link, Result, ResultKind, Segment, Span, Status, Text
from workbench.model.words import WORD
from workbench.project.file import Project
from workbench.tasks import models, reviewing, word_fixes, word_links
from workbench.tasks.concordance import Standing, open_concordance
from workbench.tasks.word_fixes import Remedy
from workbench.ui.dialogs.confirming import ConfirmDialog
from workbench.ui.dialogs.fixing import FixDialog
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.sword import SwordDialog
from workbench.ui.dialogs.tagging import TagDialog
from workbench.ui.views.concordance import ConcordanceView
from workbench.ui.views.interlinear import InterlinearView
from workbench.ui.views.lexicon import LexiconView

NUMBERS = {"ὁ": "G3588", "λόγος": "G3056", "θεός": "G2316"}
# A citation, the two texts, and for each token its words and the confidence.
VERSES = [
    ("John.1.1", "ὁ λόγος", "the word", {"ὁ": ("the", 0.9), "λόγος": ("word", 0.99)}),
    ("John.1.2", "ὁ λόγος", "The Word", {"λόγος": ("The Word", 0.9)}),
    ("John.1.3", "ὁ λόγος", "the word stands", {"λόγος": ("the word", 0.6)}),
    ("Acts.1.1", "λόγος θεός", "a word of God", {"λόγος": ("word", 0.85), "θεός": ("God", 0.99)}),
    ("Acts.1.2", "λόγος", "a word", {"λόγος": ("word", 0.95)}),
    ("Acts.1.3", "λόγος θεός", "God speaks", {"λόγος": ("God", 0.5)}),
]


def build(path, numbered=True, verses=VERSES):
    greek, english, tokens, rows, links = [], [], [], [], []
    for citation, original, translation, linked in verses:
        ours, theirs = Segment(original, citation), Segment(translation, citation)
        greek.append(ours)
        english.append(theirs)
        rows.append(Link(((Span(ours.id),), (Span(theirs.id),)), confidence=1))
        for token in WORD.finditer(original):
            tokens.append(Annotation(ours.id, *token.span(), "token", {"strong": NUMBERS[token[0]]}))
            if token[0] in linked:
                words, sure = linked[token[0]]
                start = translation.index(words)
                sides = (Span(ours.id, *token.span()),), (Span(theirs.id, start, start + len(words)),)
                links.append(Link(sides, Level.WORD, confidence=sure))
    texts = Text("Greek", "grc"), Text("English", "en")
    result = Result("Tagged", ResultKind.WORDS, (texts[0].id, texts[1].id), "auto")
    with Project(path, create=True) as project, project.edit("Build") as editor:
        editor.add_document(Document(texts[0], greek, tokens if numbered else []))
        editor.add_document(Document(texts[1], english))
        editor.put_result(result)
        editor.insert_links(result.id, rows + links)
    return path


@pytest.fixture
def opened(user, tmp_path):
    user.start(build(tmp_path / "tagged.hexapla"))
    user.press("Ctrl+K")
    look_up(user, "G3056")
    return user


def look_up(user, query):
    user.view.search(query)
    user.wait()


def settle(user):
    user.wait()
    user.qtbot.waitUntil(lambda: user.view.live.current)


def listed(user):
    return [each.rendering for each in user.view.page.rows]


def chart(user):
    return [(bar.title, bar.figure) for bar in user.view.chart.bars]


def fix(user, remedy, word):
    user.press("F")
    dialog = user.dialog(FixDialog)
    dialog.remedy.setCurrentIndex(list(Remedy).index(remedy))
    dialog.word.setCurrentIndex(dialog.word.findData(word))
    user.wait()
    return dialog


def test_rare_and_doubtful_renderings_come_first(opened):
    assert listed(opened) == ["god", "the word", "the word", "word", "word", "word"]
    assert [each.confidence for each in opened.view.page.rows] == [0.5, 0.6, 0.9, 0.85, 0.95, 0.99]
    assert chart(opened) == [("All", "6"), ("word", "3"), ("the word", "2"), ("God", "1")]
    bars = opened.view.chart
    opened.qtbot.mouseClick(bars.viewport(), Qt.LeftButton, pos=bars.visualRect(bars.model().index(2, 0)).center())
    assert listed(opened) == ["the word"] * 2


def test_a_word_of_the_translation_shows_its_numbers(opened):
    look_up(opened, "god")
    assert sorted(chart(opened)) == [("All", "2"), ("G2316 θεός", "1"), ("G3056 λόγος", "1")]


def test_unlinked_tokens_are_marked_untranslated_together_and_linked_ones_spared(opened):
    look_up(opened, "G3588")
    opened.press("Ctrl+A", "0")
    settle(opened)
    assert sorted(listed(opened)) == ["(nothing)", "(nothing)", "the"]


def test_the_audit_scores_the_tagger_by_the_words_that_were_judged(opened):
    opened.view.ways.setCurrentIndex(2)
    assert (len(opened.view.page.rows), opened.view.figures.text()) == (11, "Judge these to estimate the accuracy")
    for key, rendering in (("S", "word"), ("0", "(not linked)"), ("Del", "god")):
        opened.view.page.move_cursor(listed(opened).index(rendering))
        opened.press(key)
        settle(opened)
    assert opened.view.figures.text().startswith("2 of 3 right  ·  accuracy 20% to 93%")


def test_each_verdict_of_the_audit_goes_on_to_the_next_word(opened):
    opened.view.ways.setCurrentIndex(2)
    page = opened.view.page
    for key in ("Del", "S", "0"):
        at = next(n for n, each in enumerate(page.rows) if each.standing in (Standing.PROPOSED, Standing.DOUBTFUL))
        page.move_cursor(at)
        following = page.rows[at + 1].place
        opened.press(key)
        settle(opened)
        assert page.current.place == following


def test_texts_without_numbers_go_by_their_words(user, tmp_path):
    user.start(build(tmp_path / "plato.hexapla", numbered=False))
    user.press("Ctrl+K")
    look_up(user, "λογος")
    assert user.view.title.text() == "λόγος"
    assert chart(user)[:2] == [("All", "6"), ("word", "3")]


def test_many_are_confirmed_in_one_step_and_counted_by_book(opened):
    opened.press("End", "Shift+A", "S")
    dialog = opened.dialog(ConfirmDialog)
    assert [each.rendering for each in dialog.preview.rows] == ["word"] * 3
    assert "0 confirmed" in opened.view.figures.text()
    opened.click(dialog.proceed)
    settle(opened)
    assert [each.standing for each in opened.view.page.rows[3:]] == [Standing.CONFIRMED] * 3
    opened.view.ways.setCurrentIndex(2)  # the search for a number must not hide the books
    assert [bar[1:3] for bar in opened.view.entries.bars[1:]] == [("John", "16% + 50%"), ("Acts", "40% + 40%")]
    assert len(listed(opened)) == 11  # the random sample of so short a text is all of it
    opened.press("Ctrl+Z")
    settle(opened)
    assert [bar.figure for bar in opened.view.entries.bars[1:]] == ["0% + 66%", "0% + 80%"]


def test_a_word_is_given_to_the_token_beside_its_own(tmp_path):
    verse = ("John.1.1", "ὁ λόγος λόγος λόγος ὁ θεός", "of God is the word, word, word", {"θεός": ("of God", 0.9)})
    with Project(build(tmp_path / "p.hexapla", verses=[verse])) as project:
        concordance = open_concordance(project, project.queries.named("Tagged").id)
        chosen = [each for each in concordance.within(concordance.of_book("John")[0].place.segment) if each.link]
        plan = word_fixes.plan(concordance, chosen, Remedy.GIVE, word="of", key="G3588")
        assert [fix.before.place.start for fix in plan.fixes if fix.vouched] == [verse[1].rindex("ὁ")]


def test_words_go_to_another_number_after_a_preview_and_come_back_with_one_undo(opened):
    before = opened.project.queries.links(opened.view.item.id)
    opened.press("Ctrl+A")
    dialog = fix(opened, Remedy.GIVE, "the")
    assert dialog.key.currentData() == "G3588"
    assert "changes 4 links" in dialog.outcome.text()
    assert "4 occurrences" in dialog.outcome.text()
    assert not dialog.preview.grab().isNull()
    assert opened.project.queries.links(opened.view.item.id) == before
    opened.click(dialog.proceed)
    settle(opened)
    assert listed(opened) == ["god", *["word"] * 5]
    assert opened.view.live.concordance.renderings("G3588") == [("the", 3)]
    opened.press("Ctrl+Z")
    assert opened.project.queries.links(opened.view.item.id) == before


@pytest.mark.parametrize(
    ("remedy", "word", "renderings"),
    [
        (Remedy.ADD, "a", {"a word": 2, "the word": 2, "word": 1, "God": 1}),
        (Remedy.DROP, "the", {"word": 5, "God": 1}),
    ],
)
def test_a_word_joins_or_leaves_the_phrase(opened, remedy, word, renderings):
    opened.press("Ctrl+A")
    opened.click(fix(opened, remedy, word).proceed)
    settle(opened)
    assert dict(opened.view.live.concordance.renderings("G3056")) == renderings


def test_unlinking_keeps_the_row_in_its_place_and_the_link_as_rejected(opened):
    link = opened.view.page.current.link
    opened.press("Del")
    settle(opened)
    assert listed(opened)[:2] == ["(not linked)", "the word"]
    assert opened.project.queries.links_by_id([link])[0].status == Status.REJECTED
    page = opened.view.page
    for row, modifier in ((1, Qt.NoModifier), (3, Qt.ControlModifier)):
        opened.qtbot.mouseClick(page, Qt.LeftButton, modifier, QPoint(200, int(page.y_of(row)) + 5))
    opened.press("Del")
    opened.click(opened.dialog(FixDialog).proceed)
    settle(opened)
    assert [index for index, rendering in enumerate(listed(opened)) if rendering == "(not linked)"] == [0, 1, 3]


def test_the_interlinear_and_the_concordance_lead_to_each_other(opened):
    opened.press("V")
    assert isinstance(opened.view, InterlinearView)
    opened.qtbot.waitUntil(lambda: opened.view.page.index == 5)
    opened.view.page.go_to_word(3, 0, 1)
    opened.press("Ctrl+K")
    assert (opened.view.entry, opened.view.page.current.rendering) == ("G2316", "god")
    path = opened.project.path
    opened.window.close()
    opened.start(path)
    assert [type(view) for view in opened.window.desk.views] == [InterlinearView, ConcordanceView]
    opened.qtbot.waitUntil(lambda: opened.view.title.text() == "G2316 θεός")


def test_a_plan_spares_confirmed_links_and_is_refused_once_it_is_stale(tmp_path):
    with Project(build(tmp_path / "tagged.hexapla")) as project:
        result = project.queries.results()[0].id
        (article,) = [each for each in open_concordance(project, result).of_key("G3588") if each.link]
        reviewing.set_status(project, [article.link], Status.CONFIRMED)
        concordance = open_concordance(project, result)
        assert not word_fixes.plan(concordance, concordance.of_key("G3056"), Remedy.ADD, word="the").fixes
        plan = word_fixes.plan(concordance, concordance.of_key("G3056"), Remedy.DROP, word="the")
        with project.edit("Meanwhile") as editor:
            editor.delete_links([plan.fixes[-1].before.link])
        before = project.queries.links(result)
        with pytest.raises(HexaplaError, match="changed meanwhile"):
            word_fixes.carry_out(project, result, plan.fixes)
        assert project.queries.links(result) == before


@pytest.mark.parametrize("most_listed", [2000, 1])
def test_the_index_stays_equal_to_a_new_one_through_any_edits(opened, monkeypatch, most_listed):
    monkeypatch.setattr("workbench.project.journal.MOST_LISTED", most_listed)
    project, result, live, chance = opened.project, opened.view.item.id, opened.view.live, random.Random(1)

    def contents(concordance):
        by_key = {key: set(concordance.of_key(key)) for key in concordance.key_counts()}
        return by_key, {word: set(concordance.of_word(word)) for word in concordance.word_counts()}

    for step in range(40):
        each = chance.choice(live.concordance.of_book(chance.choice(["John", "Acts"])))
        if step % 5 == 0:
            project.undo()
        elif step % 10 == 3:
            links = [other.link for other in live.concordance.of_key(each.key) if other.link]
            reviewing.set_status(project, links, chance.choice([Status.CONFIRMED, Status.REJECTED]))
        elif step % 5 == 1 and each.token.end - each.token.start > 1:
            word_links.split_token(project, result, 0, each.token, each.token.start + 1)
        elif step % 5 == 2:
            segment = live.concordance.segments[live.concordance.partners(each.token.segment)[0]]
            with project.edit("Type") as editor:
                editor.update_segments([replace(segment, content=f"{segment.content} the")])
        else:
            plan = word_fixes.plan(live.concordance, [each], chance.choice(list(Remedy)), word="the", key="G3588")
            word_fixes.carry_out(project, result, plan.fixes)
        settle(opened)
        fresh = open_concordance(project, result)
        assert contents(live.concordance) == contents(fresh)
        assert live.concordance.coverage() == fresh.coverage()


def test_the_sample_is_tagged_from_the_dialog_and_gives_a_dictionary(user, sample):
    user.start(sample)
    user.press("Ctrl+T")
    dialog = user.dialog(TagDialog)
    chosen = [box.currentData().name for box in (dialog.translation, dialog.original)]
    assert chosen == ["John 1, English (sample)", "John 1, Greek (sample)"]
    assert (dialog.references.count(), dialog.references.item(0).checkState()) == (1, Qt.Checked)
    assert not dialog.method.isVisible()
    dialog.advanced.click()
    dialog.method.setCurrentIndex(dialog.method.findData("paper-2"))
    dialog.threshold.setValue(3)
    dialog.parts.setCurrentText("none")
    user.click(dialog.proceed)
    user.wait()
    assert (user.view.item.method, user.view.item.parameters["options"]["threshold"]) == ("paper-2", 3)
    user.window.named_actions["extract_dictionary"].trigger()
    user.wait()
    user.wait()
    assert isinstance(user.view, LexiconView)
    user.view.go_to("2889")
    assert user.view.page.current.lemma == "κόσμος"
    user.view.search("φως")
    assert user.view.page.current.number == "G5457"
    assert "light" in user.view.page.current.definition


def test_the_dialog_has_a_short_text_read_by_the_installed_model(user, sample, tiny_model, monkeypatch):
    monkeypatch.setattr(models, "find_model", lambda: tiny_model)
    user.start(sample)
    user.press("Ctrl+T")
    user.click(user.dialog(TagDialog).proceed)
    user.wait()
    assert user.view.item.model == "tiny"


def test_a_module_of_the_sword_library_goes_to_the_import_dialog(user, aligned, tmp_path, monkeypatch):
    (tmp_path / "second.txt").write_text("One. Two.")
    modules = []
    monkeypatch.setattr("workbench.tasks.importing.installed_modules", lambda: modules)
    user.start(aligned)
    user.window.named_actions["import_sword"].trigger()
    assert "No SWORD" in user.dialog().text()
    user.dialog().accept()
    modules += [("First", tmp_path / "first.txt"), ("Second", tmp_path / "second.txt")]
    user.window.named_actions["import_sword"].trigger()
    user.dialog(SwordDialog).modules.setCurrentRow(1)
    user.click(user.dialog(SwordDialog).proceed)
    dialog = user.dialog(ImportDialog)
    user.wait()
    assert dialog.table.model().index(0, 2).data() == "One."
    dialog.reject()
