"""Times the window on a long alignment: python tests/benchmarks/window.py [ROWS]

The texts are made up: a word-for-word "translation" with a Zipfian vocabulary, about 16 words a sentence.
A jump or an edit is timed from the key press until the view has been painted with the outcome.
A stall is the longest gap between the ticks of a 5 ms timer, while the view is scrolled to a new place every 100 ms.
Exits non-zero if a limit is missed. Uses the display if there is one.
"""

import itertools
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

OPEN_SECONDS, ACTION_MILLISECONDS, STALL_MILLISECONDS = 2, 50, 100
HEAVY = {"torch", "numba", "scipy", "lxml"}


def build(folder, rows):
    from workbench.model.records import Document, Link, Result, ResultKind, Segment, Span, Text
    from workbench.project.file import Project

    chance = random.Random(1)
    weights = list(itertools.accumulate(1 / rank for rank in range(1, 20_001)))
    sentences = [chance.choices(range(20_000), cum_weights=weights, k=chance.randint(4, 28)) for _ in range(rows)]
    documents = []
    for name, language, letters in (
        ("Original", "grc", "αβγδεήθιῖκλμνόπρστυῶ"),
        ("Translation", "en", "abcdeilmnoprstu"),
    ):
        words = ["".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in weights]
        contents = [" ".join(words[word] for word in sentence).capitalize() + "." for sentence in sentences]
        segments = [Segment(content, f"{n // 1000 + 1}.{n % 1000 + 1}") for n, content in enumerate(contents)]
        documents.append(Document(Text(name, language, name[0]), segments))
        (folder / f"{name}.txt").write_text("\n\n".join(contents), encoding="utf-8")
    result = Result("Alignment", ResultKind.ALIGNMENT, tuple(document.text.id for document in documents), "auto")
    links = [
        Link(((Span(a.id),), (Span(b.id),)), confidence=0.6 if chance.random() < 0.05 else 0.99)
        for a, b in zip(*(document.segments for document in documents), strict=True)
    ]
    with Project(folder / "long.hexapla", create=True, undoable=False) as project, project.edit("Build") as editor:
        for document in documents:
            editor.add_document(document)
        editor.put_result(result)
        editor.insert_links(result.id, links)


def wait_until(condition):
    from PySide6.QtCore import QCoreApplication, QEventLoop

    while not condition():
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def report(name, worst, limit, unit, detail=""):
    print(
        f"{name:34} {worst:7.{2 if unit == 's' else 0}f} {unit:2} {'' if worst < limit else 'MISSED':6} {detail}",
        flush=True,
    )
    return worst < limit


def time_actions(window):
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest

    view, chance = window.view, random.Random(2)
    rows = len(view.store.outline)

    def press(key):
        combination = QKeySequence(key)[0]
        QTest.keyClick(window.focusWidget(), combination.key(), combination.keyboardModifiers())

    def edit_sentence():
        press("E")
        view.editor.insertPlainText(" more")
        press("F2")

    actions = {
        "Jump by the overview": (None, lambda: view.overview.chosen.emit(chance.randrange(rows))),
        "Next doubtful row": (None, lambda: press("D")),
        "Go to citation": (None, lambda: view.go_to(f"{chance.randint(1, rows // 1000)}.{chance.randint(1, 999)}")),
        "Confirm": (None, lambda: press("S")),
        "Merge rows": (None, lambda: press("Ctrl+Backspace")),
        "Move text down": (None, lambda: press("Return")),
        "Move text up": (None, lambda: press("Backspace")),
        "Edit a sentence": (None, edit_sentence),
        "Undo": ("Ctrl+Backspace", lambda: press("Ctrl+Z")),
    }
    for name, (preparation, action) in actions.items():
        times = []
        for _ in range(20):
            view.page.move_cursor(chance.randrange(1, rows), jump=True)
            if preparation:
                press(preparation)
            QTest.qWait(20)
            wait_until(lambda: not window.jobs.running)
            started = time.perf_counter()
            action()
            wait_until(lambda: not window.jobs.running)
            view.page.repaint()
            times.append(1000 * (time.perf_counter() - started))
        yield report(name, max(times), ACTION_MILLISECONDS, "ms", f"worst of 20; median {statistics.median(times):.0f}")


def time_stalls(window, folder):
    from PySide6.QtCore import Qt, QTimer

    from workbench.tasks import aligning, exporting
    from workbench.ui.dialogs.importing import ImportDialog

    view, chance = window.view, random.Random(3)
    project, result = view.session.project, view.item

    def import_text():
        window.commands.import_paths([folder / "Translation.txt"])
        dialog = window.findChild(ImportDialog)
        wait_until(dialog.proceed.isEnabled)
        dialog.proceed.click()

    def export(name):
        window.jobs.start(
            "Exporting", lambda progress: exporting.export(project, result, folder / name, progress=progress)
        )

    jobs = {
        "import": import_text,
        "align": lambda: window.jobs.start("Aligning", lambda p: aligning.align(project, *result.texts, progress=p)),
        "undo of the alignment": window.commands.undo,
        "export as CSV": lambda: export("out.csv"),
        "export as TEI": lambda: export("out.tei.xml"),
        "search": lambda: view.search("αβγδ"),
    }
    ticks, failures = [], []
    window.jobs.stopped.connect(lambda job: failures.append(job.error))
    ticker = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer, timeout=lambda: ticks.append(time.perf_counter()))
    reader = QTimer(interval=100, timeout=lambda: view.page.scroll_to(chance.randrange(len(view.store.outline))))
    ticker.start()
    reader.start()
    for name, start in jobs.items():
        ticks[:] = [time.perf_counter()]
        start()
        wait_until(lambda: not window.jobs.running)
        ticks.append(time.perf_counter())
        if failures:
            raise failures[0]
        stall, at = max((later - earlier, earlier) for earlier, later in itertools.pairwise(ticks))
        detail = f"at {at - ticks[0]:.1f} s of {ticks[-1] - ticks[0]:.1f} s"
        yield report(f"Stall during {name}", 1000 * stall, STALL_MILLISECONDS, "ms", detail)
    ticker.stop()
    reader.stop()


def measure(folder, launched):
    from workbench.ui.app import start

    window = start(folder / "long.hexapla")
    window.resize(1366, 768)
    wait_until(lambda: window.view.page.current_sentence())
    window.view.page.repaint()
    heavy = HEAVY & set(sys.modules)
    met = [report("Open, from process start", time.time() - launched, OPEN_SECONDS, "s", " ".join(heavy)), not heavy]
    window.activateWindow()
    wait_until(window.isActiveWindow)
    met += [*time_actions(window), *time_stalls(window, folder)]
    window.close()
    return all(met)


def main(rows=100_000):
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder), int(rows))
        environment = os.environ | {"XDG_CONFIG_HOME": folder}
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        return subprocess.call([sys.executable, __file__, "--measure", folder, str(time.time())], env=environment)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        sys.exit(not measure(Path(sys.argv[2]), float(sys.argv[3])))
    sys.exit(main(*sys.argv[1:]))
