"""Collation beside CollateX, and at scale: python tests/benchmarks/collation.py LANGUAGE WITNESS.txt WITNESS.txt ...

Needs `pip install collatex levenshtein`, which are GPL and serve this benchmark only. Both tools get the same folded
words, and count as agreeing each pair of witnesses that has the same word in one column. Then ten witnesses of 50,000
words, made from the first file's words with copying errors, are collated by the `hexapla` command.
Exits non-zero if a limit is missed. With `--quick`, only the first 600 words are compared, and nothing is scaled.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

from workbench.engines.collation.collator import collate
from workbench.model.records import Document, Segment, Text
from workbench.project.file import Project
from workbench.tasks.profiles import profile_of

COMPARED_WORDS = 1200  # of each witness; CollateX needs many minutes for a few thousand
SPEEDUP, SECONDS, GIBIBYTES = 20, 60, 2


def agreements(columns):
    return sum((Counter(a) & Counter(b)).total() for column in columns for a, b in combinations(column, 2))


def beside_collatex(witnesses):
    import collatex

    collate([words[:50] for words in witnesses])  # loads the compiled code, as the import above loads CollateX
    started = time.perf_counter()
    fences = collate(witnesses).tolist()
    our_time = time.perf_counter() - started
    ours = agreements([words[a:b] for words, a, b in zip(witnesses, *posts, strict=True)] for posts in pairwise(fences))

    given = [
        {"id": str(number), "tokens": [{"t": word, "n": word} for word in words]}
        for number, words in enumerate(witnesses)
    ]
    started = time.perf_counter()
    table = collatex.collate({"witnesses": given}, segmentation=False)
    their_time = time.perf_counter() - started
    cells = ([[token.token_string for token in cell or ()] for cell in row.cells] for row in table.rows)
    theirs = agreements(zip(*cells, strict=True))
    print(f"{len(witnesses)} witnesses, {sum(map(len, witnesses)):,} words")
    print(f"Hexapla  {our_time:8.2f} s {ours:8,} agreements\nCollateX {their_time:8.2f} s {theirs:8,} agreements")
    return their_time > SPEEDUP * our_time and ours > theirs


def copy_of(words, chance):
    copied = []
    for word in words:
        fate = chance.random()
        if fate > 0.03:
            copied.append(
                chance.choice(words) if fate < 0.06 else word[:-1] + chance.choice(word) if fate < 0.16 else word
            )
        if fate > 0.98:
            copied.append(chance.choice(words))
    lacuna = chance.randrange(len(copied))
    return copied[:lacuna] + copied[lacuna + 300 :]


def at_scale(words, language):
    chance = random.Random(0)
    archetype = chance.choices(words, k=51_000)
    with tempfile.TemporaryDirectory() as folder:
        path, names = Path(folder) / "ten.hexapla", [f"W{number}" for number in range(10)]
        with Project(path, create=True, undoable=False) as project, project.edit("Import") as editor:
            for name in names:
                copied = copy_of(archetype, chance)
                clauses = [Segment(" ".join(copied[at : at + 8])) for at in range(0, len(copied), 8)]
                editor.add_document(Document(Text(name, language), clauses))
        started = time.perf_counter()
        child = subprocess.Popen([sys.executable, "-m", "workbench", "collate", path, *names])
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        seconds, memory = time.perf_counter() - started, usage.ru_maxrss / 2**20
    print(f"Ten witnesses of 50,000 words: {seconds:.0f} s, {memory:.2f} GiB")
    return child.returncode == 0 and seconds < SECONDS and memory < GIBIBYTES


if __name__ == "__main__":
    quick = "--quick" in sys.argv
    language, *files = (argument for argument in sys.argv[1:] if argument != "--quick")
    contents = [Path(file).read_text(encoding="utf-8") for file in files]
    folded = [
        profile_of(Text("", language)).fold(content).split()[: 600 if quick else COMPARED_WORDS] for content in contents
    ]
    met = [quick or at_scale(contents[0].split(), language), beside_collatex(folded)]
    sys.exit(not all(met))
