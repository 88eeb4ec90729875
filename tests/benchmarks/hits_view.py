"""Times the view of a retrieval with 174,000 hits: python tests/benchmarks/hits_view.py

The texts are made up: 58,000 clauses of Cyrillic words, and a copy in which most words are spelt or accented otherwise.
Highlighting is comparing, placing and drawing the differences of every row in sight at 1366 by 768, none of them seen
before. Exits non-zero if a limit is missed.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from window import report, wait_until

CLAUSES, OPEN_SECONDS, HIGHLIGHT_MILLISECONDS, ACTION_MILLISECONDS = 58_000, 1, 16, 100


def build(path):
    from workbench.model.records import Document, Level, Link, Result, ResultKind, Segment, Span, Text
    from workbench.project.file import Project

    chance = random.Random(1)
    syllables = [first + second for first in "бвгдзклмнпрст" for second in ("а", "е", "и", "о", "оу", "ъ", "ѣ", "ѧ")]
    words = ["".join(chance.choices(syllables, k=chance.randint(1, 4))) for _ in range(20_000)]

    def copied(word):
        word = chance.choice(words) if chance.random() < 0.1 else word
        return word.replace("оу", "ꙋ").replace("а", "а́", 1).replace("и", "ї", 1).replace("о", "ѡ", 1)

    clauses = [chance.choices(words, k=chance.randint(4, 12)) for _ in range(CLAUSES)]
    old = Document(Text("Old", "cu"), [Segment(" ".join(clause)) for clause in clauses])
    new = Document(Text("New", "cu"), [Segment(" ".join(map(copied, clause))) for clause in clauses])
    whole = tuple(tuple(Span(segment.id) for segment in document.segments) for document in (old, new))
    links = [Link(whole, Level.PASSAGE, confidence=0.99, score=1)] + [
        Link(((Span(query.id),), (Span(hit.id, 0, len(hit.content)),)), confidence=0.9 / rank, rank=rank, score=0.8)
        for query, copy in zip(old.segments, new.segments, strict=True)
        for rank, hit in enumerate([copy, *chance.choices(new.segments, k=2)], 1)
    ]
    result = Result("Hits", ResultKind.RETRIEVAL, (old.text.id, new.text.id), "auto")
    with Project(path, create=True, undoable=False) as project, project.edit("Build") as editor:
        editor.add_document(old)
        editor.add_document(new)
        editor.put_result(result)
        editor.insert_links(result.id, links)


def timed(action):
    started = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - started)


def measure(path):
    from workbench.ui.app import start

    window = start(None)
    window.resize(1366, 768)

    def show(action):
        action()
        wait_until(lambda: not window.view.store.loading)
        window.view.page.repaint()

    def settle():
        wait_until(lambda: not window.jobs.running)

    yield report("Open", timed(lambda: show(lambda: window.open_path(path))) / 1000, OPEN_SECONDS, "s")
    settle()
    view, chance, times = window.view, random.Random(2), []
    for _ in range(40):
        view.page.comparing = False
        view.page.scroll_to(chance.randrange(CLAUSES))
        view.page.repaint()
        plain = timed(view.page.repaint)
        view.page.comparing = True
        times.append(timed(view.page.repaint) - plain)
    rows = len(list(view.page.rows_in_sight()))
    detail = f"median of 40, {rows} rows; worst {max(times):.0f}"
    yield report("Highlight a screenful", statistics.median(times), HIGHLIGHT_MILLISECONDS, "ms", detail)
    view.page.move_cursor(1)  # past the passage
    times = [timed(lambda: (view.accept_hit(), settle(), view.repaint())) for _ in range(20)]
    yield report("Accept a hit", max(times), ACTION_MILLISECONDS, "ms", f"median {statistics.median(times):.0f}")
    yield report("List the weak hits too", timed(lambda: show(view.toggle_weak)) / 1000, OPEN_SECONDS, "s")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = folder
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        build(Path(folder) / "hits.hexapla")
        met = list(measure(Path(folder) / "hits.hexapla"))
    sys.exit(not all(met))
