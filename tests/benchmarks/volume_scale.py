"""How aligning a volume grows: python tests/benchmarks/volume_scale.py SOURCE.txt VOLUME.txt

Both files have a sentence a line. Ten times their size is made of ten copies, in each of which the consonants are
permuted in the same way in both languages, so that no copy repeats another. No model is used.
Exits non-zero if time or memory grow more than twentyfold.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

CONSONANTS = "bdfglmnprst"


def copies(text, count):
    orders = [CONSONANTS, *("".join(random.Random(n).sample(CONSONANTS, len(CONSONANTS))) for n in range(1, count))]
    return "".join(text.translate(str.maketrans(CONSONANTS + CONSONANTS.upper(), own + own.upper())) for own in orders)


def measure(files, count):
    with tempfile.TemporaryDirectory() as folder:
        hexapla, project = [sys.executable, "-m", "workbench"], Path(folder) / "volume.hexapla"
        for name, file in zip(("source", "volume"), files, strict=True):
            path = Path(folder) / f"{name}.txt"
            path.write_text(copies(Path(file).read_text(encoding="utf-8"), count), encoding="utf-8")
            subprocess.run([*hexapla, "import", project, path, "--segment", "lines"], check=True, capture_output=True)
        child = subprocess.Popen([*hexapla, "align", project, "source", "volume", "--model", "none"])
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(child.returncode)
    seconds, memory = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20
    print(f"{count:2} times: {seconds:.1f} s of processor time, {memory:.2f} GiB")
    return seconds, memory


if __name__ == "__main__":
    small, large = (measure(sys.argv[1:3], count) for count in (1, 10))
    sys.exit(any(after > 20 * before for before, after in zip(small, large, strict=True)))
