"""How aligning a volume grows: python tests/benchmarks/volume_scale.py SOURCE.txt VOLUME.txt

Both files have a sentence a line. Ten times their size is made of ten copies, in each of which the rare words have
their consonants permuted in the same way in both languages, so that the vocabulary grows as a longer work's does.
No model is used.
The copies are too alike to tell anything of accuracy.
Exits non-zero if time or memory grow more than twentyfold.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from workbench.model.words import WORD

CONSONANTS, RARE = "bdfglmnprst", 2


def copies(text, count):
    orders = [CONSONANTS, *("".join(random.Random(n).sample(CONSONANTS, len(CONSONANTS))) for n in range(1, count))]
    counts = Counter(WORD.findall(text))

    def copy(order):
        cipher = str.maketrans(CONSONANTS + CONSONANTS.upper(), order + order.upper())
        return WORD.sub(lambda word: word[0].translate(cipher) if counts[word[0]] <= RARE else word[0], text)

    return "".join(map(copy, orders))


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
