"""Tabs, texts and jobs that go away while something else still needs them."""

import sqlite3
from contextlib import closing
from threading import Event

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from workbench.model.lexicon import entry
from workbench.model.records import Document, Text
from workbench.project.file import Project
from workbench.tasks import library, words
from workbench.ui.dialogs.profiles import ProfileDialog
from workbench.ui.jobs import Jobs, LatestJob
from workbench.ui.views.parallel import ParallelView


@pytest.fixture
def desk(user, sample):
    return user.start(sample).desk


def free_closed_widgets():
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def test_a_text_is_deleted_from_under_the_tabs_of_its_results(user, desk):
    for result in list(desk.session.results.values()):
        text = desk.session.texts[result.texts[0]]
        for item in (result, text):
            desk.open_item(item)
            user.wait()
        desk.session.edit(lambda _, text=text: library.delete(user.project, text))
        user.wait()
        assert not {result.id, text.id} & {view.item.id for view in desk.views}
        assert user.window.summary.text() == (user.view.summary() if user.view else "")
        user.press("Ctrl+Z")
        assert result.id in desk.session.results


def test_word_links_open_though_their_alignment_was_closed_meanwhile(user, desk, monkeypatch):
    assert isinstance(user.view, ParallelView)
    monkeypatch.setattr(words, "wants_model", lambda *_: False)
    user.view.link_alignment_words()
    desk.close_tab(0)
    free_closed_widgets()
    user.wait()
    assert user.view.item.parameters["alignment"]


def test_a_view_loads_again_after_a_failure(user, desk, monkeypatch):
    view, snapshot = user.view, Project.snapshot
    monkeypatch.setattr(Project, "snapshot", lambda _: 1 / 0)
    view.store._load()
    user.wait()
    user.answer("Close")
    monkeypatch.setattr(Project, "snapshot", snapshot)
    user.press("M")
    assert dict(view.details().facts)["Bookmark"] == "Yes"


def test_only_the_latest_job_is_heard(qtbot):
    jobs, heard, go_on = Jobs(), [], Event()
    latest = LatestJob(jobs)
    latest.start(lambda _: go_on.wait() and "earlier", heard.append)
    latest.start(lambda _: "later", heard.append)
    qtbot.waitUntil(lambda: not latest.running)
    go_on.set()
    qtbot.waitUntil(lambda: not jobs.running)
    assert heard == ["later"]


def test_a_dialog_is_closed_while_it_waits_for_a_commit(user, desk):
    with closing(sqlite3.connect(user.project.path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        user.window.commands.choose_profile()
        user.window.findChild(ProfileDialog).reject()
        free_closed_widgets()
        served = []
        desk.session.read(served.append)
    user.qtbot.waitUntil(lambda: bool(served))


def test_a_dictionary_shows_an_entry_that_is_added(user, desk):
    text = Text("Dictionary", "en", metadata={"lexicon": True})
    (first, about), (second, _) = (entry(number, "a word", "", "", "") for number in ("G1", "G2"))
    with user.project.edit("Import") as editor:
        editor.add_document(Document(text, [first], [about]))
    desk.open_item(text)
    user.wait()
    with user.project.edit("Revise") as editor:
        editor.insert_segments(text.id, [second], after=first.id)
    user.wait()
    assert [row.number for row in user.view.page.rows] == ["G1", "G2"]
