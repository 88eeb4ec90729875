"""Times every import, engine, view, edit, export and merge, by command and in the window, with no language model.

Each step runs in a process of its own, on seeded inputs. Needs Linux. Exits non-zero if a step fails.
For each size it prints wall and processor time, peak memory and the longest pause of the event loop.
Growth is the processor time of the last size over that of the one before.
"""

import argparse
import os
import re
import sys
import tempfile
import traceback
from pathlib import Path

from .measuring import measure
from .steps import STEPS

SIZES = {"small": 100, "usual": 1500, "tenfold": 15_000}  # sentences or verses; a whole Bible has 31,000


def cells(figures):
    if not figures:
        return ["FAILED", "", "", ""]
    pause = "" if figures.pause is None else f"{1000 * figures.pause:.0f}"
    return [f"{figures.wall:.3f}", f"{figures.processor:.3f}", f"{figures.memory:.0f}", pause]


def print_row(name, door, rest):
    print(f"| {name:40} | {door:7} |", *(f"{cell:>9} |" for cell in rest), flush=True)


def run(steps, doors, sizes, folder):
    """Prints a Markdown table, and tells whether every step worked."""
    grows = len(sizes) > 1
    headings = [heading for size in sizes for heading in (f"{size:,}: s", "CPU s", "MiB", "pause ms")]
    print_row("Step", "Door", headings + ["Growth"] * grows)
    print_row("---", "---", ["---:"] * (len(headings) + grows))
    worked = True
    for step, door in ((step, door) for step in steps for door in doors if door == "window" or step.command):
        outcomes = []
        for size in sizes:
            try:
                outcomes.append(measure(step, door, folder / str(size), size))
            except Exception:
                traceback.print_exc()
                outcomes.append({})
                worked = False
        for part in max(outcomes, key=len) or [""]:
            row = [outcome.get(part) for outcome in outcomes]
            growth = [f"{row[-1].processor / row[-2].processor:.1f}×" if all(row[-2:]) else ""] if grows else []
            print_row(step.name + f": {part}" * bool(part), door, [cell for one in row for cell in cells(one)] + growth)
    return worked


def main():
    def size(word):
        return SIZES.get(word) or int(word)

    parser = argparse.ArgumentParser("python -m tests.benchmarks.timing", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only steps that match, such as 'import tei' or view")
    parser.add_argument("--size", action="append", type=size, help=f"a number of sentences, or one of {SIZES}")
    parser.add_argument("--door", choices=("command", "window"))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the inputs here, and use those it has")
    options = parser.parse_args()
    steps = [step for step in STEPS if re.search("|".join(options.names), step.name)]
    if not steps:
        parser.error(f"the steps are: {', '.join(step.name for step in STEPS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed Hexapla is compiled
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "HF_HUB_OFFLINE": "1", "PYTHONPATH": str(Path(__file__).parents[3])}
    doors = [options.door] if options.door else ["command", "window"]
    with tempfile.TemporaryDirectory() as scratch:
        return run(steps, doors, options.size or list(SIZES.values()), (options.keep or Path(scratch)).resolve())


if __name__ == "__main__":
    sys.exit(not main())
