"""Times typed queries: python tests/benchmarks/typed_query.py CORPUS.txt QUERIES.txt LANGUAGE

Both files have a snippet a line. The corpus is searched as it is, and ten times over with 5% of the letters changed
in each copy. A query is timed from the typed string to the ranked links. Exits non-zero if a limit is missed.
"""

import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from workbench.model.records import Document, Segment, Text
from workbench.project.file import Project
from workbench.tasks.finding import open_corpus

LIMITS = {1: 50, 10: 300}  # milliseconds, by the number of copies


def measure(lines, queries, language, copies):
    chance, letters = random.Random(0), "".join(lines[:100])
    segments = [Segment(line) for line in lines] + [
        Segment("".join(chance.choice(letters) if chance.random() < 0.05 else letter for letter in line))
        for line in lines * (copies - 1)
    ]
    text = Text("Corpus", language)
    with tempfile.TemporaryDirectory() as folder, Project(Path(folder) / "p.hexapla", create=True) as project:
        with project.edit("Import") as editor:
            editor.add_document(Document(text, segments))
        started = time.perf_counter()
        searcher = open_corpus(project, [text.id])
        indexing = time.perf_counter() - started
    times = []
    for query in queries[:200]:
        started = time.perf_counter()
        searcher.search(query)
        times.append(1000 * (time.perf_counter() - started))
    print(
        f"{len(segments):7,} snippets: ready in {indexing:.1f} s;"
        f" a query takes {statistics.median(times):.1f} ms, at worst {max(times):.1f} ms"
    )
    return max(times) < LIMITS[copies]


if __name__ == "__main__":
    corpus, asked = (Path(name).read_text(encoding="utf-8").splitlines() for name in sys.argv[1:3])
    met = [measure(corpus, asked, sys.argv[3], copies) for copies in LIMITS]
    sys.exit(not all(met))
