import gc
import shutil

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMessageBox

from workbench.model.records import Document, Link, Result, ResultKind, Segment, Span, Text
from workbench.project.file import Project
from workbench.tasks.sample import build_sample
from workbench.ui.window import Window


class User:
    """Works the real window by its keys and buttons."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.windows = []

    def start(self, path=None):
        self.window = Window()
        self.windows.append(self.window)
        self.window.show()
        if path:
            self.window.open_path(path)
        self.wait()
        return self.window

    @property
    def view(self):
        return self.window.view

    @property
    def project(self):
        return self.window.desk.session.project

    @property
    def message(self):
        return self.window.statusBar().currentMessage()

    def wait(self):
        self.qtbot.waitUntil(lambda: not self.window.jobs.running, timeout=180_000)
        QApplication.processEvents()

    def focus(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            self.qtbot.waitUntil(self.window.isActiveWindow)
        return QApplication.focusWidget() or self.window

    def press(self, *keys, wait=True):
        for key in keys:
            combination = QKeySequence(key)[0]
            self.qtbot.keyClick(self.focus(), combination.key(), combination.keyboardModifiers())
        if wait:
            self.wait()

    def type(self, content):
        self.qtbot.keyClicks(self.focus(), content)

    def dialog(self, kind=QMessageBox):
        self.qtbot.waitUntil(lambda: any(dialog.isVisible() for dialog in self.window.findChildren(kind)))
        return next(dialog for dialog in self.window.findChildren(kind) if dialog.isVisible())

    def click(self, button):
        self.qtbot.waitUntil(button.isEnabled, timeout=30_000)
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def answer(self, title):
        self.click(next(button for button in self.dialog().buttons() if button.text().startswith(title)))

    def row(self, index=None):
        """What the view shows in a row: the sentences of each cell."""
        page = self.view.page
        cells = (page.cell(page.index if index is None else index, side) for side in range(len(self.view.texts)))
        return [[sentence.segment.content for sentence in cell] for cell in cells]


@pytest.fixture
def user(qtbot):
    gc.disable()  # as the application does: a collection in a job's thread could free a widget there
    user = User(qtbot)
    yield user
    for window in user.windows:
        window.jobs.finish()
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # or their timers would run into the next test
    gc.collect(1)
    gc.enable()


@pytest.fixture
def aligned(tmp_path):
    """A project of 300 rows, 1:1, in which every fiftieth is doubtful, each less sure than the one before."""
    path = tmp_path / "aligned.hexapla"
    greek = [Segment(f"λόγος {n}.", f"{n // 100 + 1}.{n % 100 * 2 + 1}") for n in range(300)]
    greek[120] = Segment("Μῆνιν ἄειδε.", greek[120].citation)
    english = [Segment(f"Word {n}.") for n in range(300)]
    texts = Text("Greek", "grc", "Gr"), Text("English <b>&</b>", "en", "En")
    links = [
        Link(((Span(a.id),), (Span(b.id),)), confidence=0.7 - n / 1000 if n % 50 == 49 else 0.85)
        for n, (a, b) in enumerate(zip(greek, english, strict=True))
    ]
    result = Result("Both", ResultKind.ALIGNMENT, (texts[0].id, texts[1].id), "auto", notice="The evidence is thin.")
    with Project(path, create=True) as project, project.edit("Build") as editor:
        editor.add_document(Document(texts[0], greek))
        editor.add_document(Document(texts[1], english))
        editor.put_result(result)
        editor.insert_links(result.id, links)
    return path


@pytest.fixture(scope="session")
def built_sample(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.hexapla"
    build_sample(path)
    return path


@pytest.fixture
def sample(built_sample, tmp_path):
    return shutil.copy(built_sample, tmp_path / built_sample.name)
