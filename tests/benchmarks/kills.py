"""Kills a process at random moments of its work. The project must open, with every finished edit and no half one.

python tests/benchmarks/kills.py [--kills 200] [--seed 0]
"""

import argparse
import hashlib
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from workbench.model.errors import HexaplaError
from workbench.project.file import Project

KINDS = ("import", "align", "edit", "merge")
TABLES = ("text", "segment", "annotation", "result", "result_text", "link", "span")


def state(queries):
    return hashlib.sha256(repr([queries.rows(f"SELECT * FROM {t} ORDER BY 1, 2") for t in TABLES]).encode()).hexdigest()


class Telling(Project):
    """Says what state each edit is about to commit, and when it has."""

    @contextmanager
    def edit(self, description):
        with super().edit(description) as editor:
            yield editor
            print("committing", state(editor), flush=True)
        print("finished", flush=True)


def add_text(project, chance):
    from workbench.formats.reading import ReadOptions, Segmentation
    from workbench.tasks.importing import import_file

    path = project.path.with_name(f"{chance.getrandbits(48)}.txt")
    lines = (" ".join(f"w{n * 7 + k}" for k in range(3 + n % 7)) + f" {chance.random()}." for n in range(40))
    path.write_text("\n".join(lines), encoding="utf-8")
    return import_file(project, path, ReadOptions(language="la", segmentation=Segmentation.LINES)).document.text


def align(project, chance):
    from workbench.tasks.aligning import align

    source, target = chance.sample(project.queries.texts(), 2)
    align(project, source.id, target.id)


def edit(project, chance):
    from workbench.tasks import rows, text_edits

    result = chance.choice(project.queries.results())
    link = chance.choice(project.queries.links(result.id))
    with suppress(HexaplaError):  # such as the first row, which has none above it
        chance.choice(
            [
                lambda: rows.toggle_confirmed(project, result.id, [link.id]),
                lambda: rows.merge_with_above(project, result.id, link.id),
                lambda: rows.set_note(project, result.id, link.id, str(chance.random())),
                lambda: text_edits.edit_segment(project, link.segments[0], f"Novum {chance.random()}.\n\nAlterum."),
            ]
        )()


def merge(project, chance):
    from workbench.tasks.merging import apply_merge, preview_merge

    other = project.path.with_name(f"{chance.getrandbits(48)}.hexapla")
    shutil.copyfile(project.path.with_name("start.hexapla"), other)
    with Project(other) as colleague:
        add_text(colleague, chance)
        edit(colleague, chance)
    apply_merge(project, preview_merge(project, other), {})


def work_until_killed(path, kind, seed):
    work, chance = {"import": add_text, "align": align, "edit": edit, "merge": merge}[kind], random.Random(seed)
    with Telling(path) as project:
        work(project, chance)  # loads the code, so that the kill meets the work itself
        started = time.perf_counter()
        work(project, chance)
        print("ready", time.perf_counter() - started, flush=True)
        while True:
            work(project, chance)


def kill_once(path, kind, chance):
    """What the kill met, and whether all is well."""
    with Project(path) as project:
        finished = pending = state(project.queries)
    command = [sys.executable, __file__, "--child", path, kind, str(chance.random())]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        said = []
        try:
            for line in child.stdout:
                said.append(line)
                if line.startswith("ready"):
                    time.sleep(chance.uniform(0, 3) * float(line.split()[1]))
                    break
            assert said[-1].startswith("ready") and child.poll() is None, f"the {kind} process failed by itself"
        finally:
            child.kill()
        said += child.stdout
    for words in (line.split() for line in said if line.endswith("\n")):
        if words[0] == "committing":
            pending = words[1]
        elif words[0] == "finished":
            finished = pending
    met = Counter({"kills": 1, "left a journal": int(Path(f"{path}-journal").exists())})
    try:
        with Project(path) as project:
            project.check()
            met["opened"] += not project.read_only and project.queries.rows("PRAGMA integrity_check") == [("ok",)]
            met["complete"] += state(project.queries) in (finished, pending)
    except HexaplaError as error:
        print(error)
    return met


def run(folder, kills, seed):
    chance, start, path = random.Random(seed), folder / "start.hexapla", folder / "work.hexapla"
    with Project(start, create=True) as project:
        for step in (add_text, add_text, align):
            step(project, chance)
    counts = {kind: Counter() for kind in KINDS}
    for number in range(kills):
        if number % 12 == 0:  # else the next process takes over what the last one left
            Path(f"{path}-journal").unlink(missing_ok=True)
            shutil.copyfile(start, path)
        kind = KINDS[number % len(KINDS)]
        counts[kind].update(kill_once(path, kind, chance))
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--child", nargs=3, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.child:
        work_until_killed(Path(options.child[0]), *options.child[1:])
    with tempfile.TemporaryDirectory() as scratch:
        counts = run(Path(scratch), options.kills, options.seed)
    for kind, met in counts.items():
        print(f"{kind:7}", ", ".join(f"{count} {what}" for what, count in met.items()))
    sys.exit(any(not met["kills"] == met["opened"] == met["complete"] for met in counts.values()))
