"""Times the interlinear on a tagged project: python tests/benchmarks/interlinear_view.py PROJECT RESULT

Meant for a whole New Testament. It works on a copy, at 1366 by 768. Opening a verse is going to a citation that has not
been seen, until the page and the inspector are drawn. Exits non-zero if a limit is missed.
"""

import os
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from hits_view import timed
from window import report, wait_until

OPEN_SECONDS, ACTION_MILLISECONDS = 2, 100


def measure(path, name):
    from workbench.ui.app import start

    window = start(None)
    window.resize(1366, 768)

    def settled(action):
        action()
        wait_until(lambda: not window.jobs.running)
        window.repaint()

    def worst(title, actions):
        times = [timed(lambda action=action: settled(action)) for action in actions]
        return report(
            title,
            max(times),
            ACTION_MILLISECONDS,
            "ms",
            f"worst of {len(times)}; median {statistics.median(times):.0f}",
        )

    def show():
        window.desk.open_item(window.desk.session.project.queries.named(name))
        wait_until(lambda: not window.view.store.loading)
        window.repaint()

    settled(lambda: window.open_path(path))
    while window.view:
        window.commands.close_tab()
    yield report("Open the view", timed(show) / 1000, OPEN_SECONDS, "s")
    wait_until(lambda: not window.jobs.running)
    view, chance = window.view, random.Random(1)
    verses = [verse.citation for verse in view.session.project.queries.segments(view.item.texts[0]) if verse.citation]

    def jumps():
        return [lambda cited=cited: view.go_to(cited) for cited in chance.sample(verses, 100)]

    yield worst("Open a verse", jumps())
    yield worst("Next doubtful word", [view.next_doubtful] * 50)
    yield worst("Link a candidate", [lambda: (view.page.step_word(1), view.bar.candidates[1].click())] * 30)
    view.head.menu.aboutToShow.emit()
    for action in view.head.menu.actions():
        if action.isCheckable() and not action.isChecked():
            action.trigger()
    yield worst("Open a verse, all rows and translations", jumps())
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        met = list(measure(Path(shutil.copy(sys.argv[1], folder)), sys.argv[2]))
    sys.exit(not all(met))
