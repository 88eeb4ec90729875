"""Scores tagging methods on the benchmark's Strong's cases: tagging_methods.py BENCH --methods ... --cases ...

BENCH is the benchmark's folder. A method may carry options: "paper-2 --pos POS0 --threshold 2".
"""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path


def measure(case, methods, folder):
    """The texts are imported once. The first method goes through the benchmark's own case, which checks the export."""
    import cases
    import osis
    from product import Project

    class WithMethod(Project):
        def compute(self, verb, *arguments):
            self.arguments, start = arguments, time.perf_counter()
            self.run(verb, *arguments, "--name", self.name, "--method", *self.method.split())
            self.seconds = time.perf_counter() - start

        def export(self, suffix):
            return super().export(suffix, self.name)

    project = WithMethod(folder)
    gold = osis.verses(cases.bible(cases.DATA, cases.about(cases.DATA / "strongs" / case)["gold"]))
    for number, method in enumerate(methods):
        project.name, project.method = f"result{number}", method
        if number == 0:
            scores = cases.strongs(project, cases.DATA, case)
        else:
            project.compute("tag", *project.arguments)
            found = osis.verses(osis.read(project.export(".osis.xml")))
            scores = cases.score_tags({key: verse.spans for key, verse in found.items()}, gold)
        figures = "  ".join(f"{name} {scores[name]:.3f}" for name in ("precision", "recall", "f1"))
        print(f"{case:28}{figures}  {project.seconds:5.1f} s  {method}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("--methods", "--method", nargs="+", default=["auto", "paper-1", "paper-2"])
    parser.add_argument("--cases", nargs="+", help="by default, those that have a reference")
    options = parser.parse_args()
    sys.path.insert(0, str(options.bench))
    os.environ.setdefault("HEXAPLA", str(Path(sys.executable).with_name("hexapla")))
    import cases

    folders = sorted((cases.DATA / "strongs").glob("*/case.json"))
    for name in options.cases or [path.parent.name for path in folders if cases.about(path.parent)["references"]]:
        with tempfile.TemporaryDirectory() as scratch:
            measure(name, options.methods, Path(scratch))
