"""Collation beside CollateX: python tests/benchmarks/collation.py LANGUAGE WITNESS.txt WITNESS.txt ...

Needs `pip install collatex levenshtein`, which are GPL and serve this benchmark only. Both tools get the same folded
words, and count as agreeing each pair of witnesses that has the same word in one column.
Exits non-zero unless Hexapla is far quicker and finds more agreements.
"""

import sys
import time
from collections import Counter
from itertools import combinations, pairwise
from pathlib import Path

from workbench.engines.collation.collator import collate
from workbench.model.records import Text
from workbench.tasks.profiles import profile_of

COMPARED_WORDS = 1200  # of each witness; CollateX needs many minutes for a few thousand
SPEEDUP = 20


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


if __name__ == "__main__":
    language, *files = sys.argv[1:]
    profile = profile_of(Text("", language))
    folded = [profile.fold(Path(file).read_text(encoding="utf-8")).split()[:COMPARED_WORDS] for file in files]
    sys.exit(not beside_collatex(folded))
