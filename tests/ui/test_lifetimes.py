"""Tabs, texts and jobs that go away while something else still needs them."""

import shutil
from threading import Event

import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from workbench.project.file import Project
from workbench.tasks import library, words
from workbench.tasks.sample import build_sample
from workbench.ui.jobs import Jobs, LatestJob
from workbench.ui.views.parallel import ParallelView


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.hexapla"
    build_sample(path)
    return path


@pytest.fixture
def desk(user, built, tmp_path):
    return user.start(shutil.copy(built, tmp_path / built.name)).desk


def free_closed_tabs():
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
    free_closed_tabs()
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
