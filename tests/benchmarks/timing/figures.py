"""What is measured, and how to measure a whole process."""

import json
import os
import subprocess
import sys
import time
from typing import NamedTuple


class Figures(NamedTuple):
    wall: float  # in seconds, like `processor` and `pause`
    processor: float
    memory: float  # the process's peak so far, in MiB
    pause: float | None = None


def mebibytes(usage):
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def of_process(command, folder=None):
    """A child's peak memory starts from its parent's, so a small process, this module, stands between."""
    done = subprocess.run([sys.executable, __file__, *command], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return Figures(*json.loads(done.stdout))


if __name__ == "__main__":
    began = time.perf_counter()
    child = subprocess.Popen(sys.argv[1:], stdout=sys.stderr)
    _, child.returncode, usage = os.wait4(child.pid, 0)
    print(json.dumps([time.perf_counter() - began, usage.ru_utime + usage.ru_stime, mebibytes(usage)]))
    sys.exit(bool(child.returncode))
