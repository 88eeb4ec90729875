"""Times the import of a whole tagged Bible: python tests/benchmarks/bible_import.py [BIBLE]

Without a path it takes the first installed SWORD module. The Bible is imported as it is, and then from its exports
as OSIS and USFM, each by a command of its own. Exits non-zero if a limit is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workbench.tasks.importing import installed_modules

MOST_SECONDS, MOST_GIB = 30, 1.5


def run(*arguments):
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, "-m", "workbench", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"hexapla {arguments[0]} failed")
    seconds, memory = time.perf_counter() - start, usage.ru_maxrss / 2**20
    processor = usage.ru_utime + usage.ru_stime
    print(f"{arguments[0]} {Path(arguments[-1]).name}: {seconds:.1f} s ({processor:.1f} s of CPU), {memory:.2f} GiB")
    return seconds < MOST_SECONDS and memory < MOST_GIB


def main():
    paths = sys.argv[1:] or [path for _, path in installed_modules()]
    if not paths:
        sys.exit("Name a Bible, or install a SWORD module such as Debian's sword-text-kjv.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [run("import", "--name", "Bible", folder / "first.hexapla", paths[0])]
        for export in (folder / "bible.osis.xml", folder / "bible.usfm"):
            run("export", folder / "first.hexapla", "Bible", export)
            met.append(run("import", export.with_suffix(".hexapla"), export))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
