"""Times the concordance of a tagging: python tests/benchmarks/concordance_view.py ORIGINAL TRANSLATION

The two files are Bibles, such as a tagged Greek New Testament and a translation, which are imported and tagged first.
Opening an entry includes drawing it at 1366 by 768. Exits non-zero if a limit is missed.
"""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from hits_view import timed
from window import report, wait_until

ENTRY_MILLISECONDS, STALL_MILLISECONDS, INDEX_SECONDS = 100, 250, 15


def build(path, files):
    from workbench.formats.reading import ReadOptions
    from workbench.project.file import Project
    from workbench.tasks import importing, tagging

    with Project(path, create=True, undoable=False) as project:
        original, translation = (importing.import_file(project, file, ReadOptions()).document.text for file in files)
        tagging.tag(project, translation.id, original.id)


def longest_stall(action, finished):
    """Seconds until it has finished, and the most milliseconds for which the window did not answer."""
    from PySide6.QtCore import QTimer

    beats, timer = [time.perf_counter()], QTimer(interval=5)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    action()
    wait_until(finished)
    timer.stop()
    beats.append(time.perf_counter())
    return beats[-1] - beats[0], 1000 * max(beats[n + 1] - beats[n] for n in range(len(beats) - 1))


def measure(path):
    from workbench.ui.app import start
    from workbench.ui.dialogs.confirming import ConfirmDialog

    window = start(None)
    window.resize(1366, 768)
    seconds, stall = longest_stall(
        lambda: (window.open_path(path), window.commands.show_concordance()), lambda: window.view.page.rows
    )
    yield report("Open the project and index it", seconds, INDEX_SECONDS, "s", f"longest stall {stall:.0f} ms")
    view = window.view
    for way in range(view.ways.count()):
        name = view.ways.tabText(way)
        turning = timed(lambda way=way: (view.ways.setCurrentIndex(way), view.repaint()))
        yield report(f"Turn to {name}", turning, STALL_MILLISECONDS, "ms")
        entries = [bar.name for bar in view.entries.bars[:30]]
        times = [timed(lambda entry=entry: (view.open_entry(entry), view.repaint())) for entry in entries]
        largest = max(len(view.shelf.occurrences(entry)) for entry in entries)
        detail = f"worst of the first {len(times)}, up to {largest:,} rows; median {statistics.median(times):.0f}"
        yield report(f"Open an entry of {name}", max(times), ENTRY_MILLISECONDS, "ms", detail)
    view.ways.setCurrentIndex(0)
    linked = [index for index, each in enumerate(view.page.rows) if each.link]

    def confirm():
        view.toggle_confirmed()
        for preview in window.findChildren(ConfirmDialog):
            if preview.isVisible():
                preview.accept()

    for chosen in (linked[:1], linked[1:1001], linked[1001:]):
        view.page.select(set(chosen))
        count = len(chosen)
        seconds, stall = longest_stall(confirm, lambda: not window.jobs.queued and view.live.current)
        yield report(f"Stall in confirming {count:,}", stall, STALL_MILLISECONDS, "ms", f"done in {seconds:.2f} s")
    assert all(view.page.rows[index].standing == "Confirmed" for index in linked)
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        build(Path(folder) / "tagged.hexapla", [Path(name) for name in sys.argv[1:3]])
        met = list(measure(Path(folder) / "tagged.hexapla"))
    sys.exit(not all(met))
