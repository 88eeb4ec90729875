"""Compares retrieval methods through the `hexapla` command: retrieval_methods.py DATA --methods ... --cases ...

DATA/retrieval/CASE holds queries.txt, pool.txt, case.json and gold.tsv (a query's line, and its right lines, from 0).
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workbench.engines.hit_scores import mean_reciprocal_rank

CASES = ["mark-small", "mark-small-htr", "mark-large", "mark-large-htr", "chronicle-lav-xle"]


def hexapla(folder, verb, *arguments):
    environment = os.environ | {"HEXAPLA_EMBEDDING_CACHE": str(folder / "embeddings")}
    command = [sys.executable, "-m", "workbench", verb, folder / "cases.hexapla", *arguments]
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)


def ranks(table, gold):
    """For each query, the rank of its first right hit."""
    found = dict.fromkeys(gold)
    with table.open(encoding="utf-8-sig", newline="") as stream:
        for row in csv.DictReader(stream):
            query, segment = int(row["source_segments"]) - 1, int(row["target_segments"]) - 1
            if segment in gold.get(query, ()) and not found[query]:
                found[query] = int(row["rank"])
    return list(found.values())


def measure(case, methods, folder):
    about = json.loads((case / "case.json").read_text(encoding="utf-8"))
    for name, language in (("queries", about["query_lang"]), ("pool", about["pool_lang"])):
        hexapla(folder, "import", case / f"{name}.txt", "--name", name, "--lang", language, "--segment", "lines")
    rows = (line.split("\t") for line in (case / "gold.tsv").read_text(encoding="utf-8").splitlines())
    gold = {int(query): set(map(int, right.split(","))) for query, right in rows}
    for method in methods:
        start = time.perf_counter()
        hexapla(folder, "find", "queries", "pool", "--method", method, "--name", method)
        seconds = time.perf_counter() - start
        hexapla(folder, "export", method, folder / "hits.csv", "--force")
        found = ranks(folder / "hits.csv", gold)
        scores = "  ".join(f"MRR@{k} {mean_reciprocal_rank(found, k):.3f}" for k in (1, 3))
        print(f"{case.name:20}{method:10}{scores}  {seconds:6.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--methods", nargs="+", default=["auto", "tfidf", "difflib"])
    parser.add_argument("--cases", nargs="+", default=CASES)
    options = parser.parse_args()
    for name in options.cases:
        with tempfile.TemporaryDirectory() as scratch:
            measure(options.data / "retrieval" / name, options.methods, Path(scratch))
