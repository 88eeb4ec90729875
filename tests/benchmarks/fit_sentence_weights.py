"""Fits the tables of `workbench/engines/sentences/weights.py`, and prints them.

    python tests/benchmarks/fit_sentence_weights.py EVALUATION_DATA_FOLDER

The aligner is a conditional random field. Where the gold gives only citations, every path that keeps within them
counts as right. `training_pairs` lists the texts; docs/benchmarks.md says how they relate to the measured ones.
"""

import ast
import gzip
import random
import re
import sys
from pathlib import Path
from pprint import pprint

import numpy as np
from lxml import etree
from scipy.optimize import minimize

from workbench.engines import band
from workbench.engines.encoder import Encoder
from workbench.engines.sentences import course, solver, weights
from workbench.engines.sentences.matching import Matching
from workbench.engines.sentences.pair import Pair
from workbench.model.progress import SILENT
from workbench.model.records import Segment
from workbench.project.embedding_cache import EmbeddingCache
from workbench.tasks.models import download_model, find_model

UNPAIRED = "-"
ERROR_COST = 5  # finite, since some gold beads cross and no path can hold them
OPENING = "opening a gap"
PRIOR = {
    "bead": 1,
    "usual shape": 1,
    "length misfit": -2.5,
    "lexicon": 0.3,
    "gap": -1.5,
    OPENING: -3,
    "usual endings": 0.5,
}


def lines(path):
    return path.read_text(encoding="utf-8").splitlines()


def cited(folder, wanted):
    """Each text as (unit, sentence) pairs. A second translation's units begin with `B|`."""
    source, target = (
        zip(lines(folder / f"{side}.labels"), lines(folder / f"{side}.txt"), strict=True)
        for side in ("source", "target")
    )
    target = [(unit.removeprefix("B|"), text) for unit, text in target if re.fullmatch(wanted, unit)]
    units = {unit for unit, _ in target}
    return [(unit, text) for unit, text in source if unit in units], target


def beaded(folder):
    texts = [[(UNPAIRED, line) for line in lines(folder / f"{side}.txt")] for side in ("source", "target")]
    for unit, line in enumerate(lines(folder / "gold.txt")):
        bead = [ast.literal_eval(side) for side in line.split(":")]
        for text, numbers in zip(texts, bead, strict=True):
            for number in numbers if all(bead) else ():
                text[number] = (unit, text[number][1])
    return texts


def scripture(folder, names, book, count):
    """Verses are joined until both texts end a sentence."""
    source, target = (
        {
            verse.get("osisID"): " ".join("".join(verse.itertext()).split())
            for verse in etree.fromstring(gzip.decompress((folder / f"{name}.osis.xml.gz").read_bytes())).iter(
                "{*}verse"
            )
        }
        for name in names
    )
    texts, held = ([], []), ["", ""]
    for verse in [verse for verse in source if verse.startswith(f"{book}.") and verse in target][:count]:
        held = [f"{before} {bible[verse]}".strip() for before, bible in zip(held, (source, target), strict=True)]
        if all(re.search('[.;:?!\u00b7\u0387\u037e][”’"»]*$', passage) for passage in held):
            for text, passage in zip(texts, held, strict=True):
                text += [(verse, sentence) for sentence in re.split("(?<=[.;:?!\u00b7\u0387\u037e]) ", passage)]
            held = ["", ""]
    return texts


def with_holes(texts):
    """A few units are cut from one text or the other, to teach what an omission looks like."""
    chance = random.Random(0)
    cut = {unit: chance.randrange(2) for unit in dict(texts[0]) if chance.random() < 0.03}
    return [
        [(UNPAIRED if unit in cut else unit, sentence) for unit, sentence in text if cut.get(unit) != side]
        for side, text in enumerate(texts)
    ]


def training_pairs(data):
    """With whether the units are the exact beads."""
    cases, bibles = data / "sentences", data / "bibles"
    yield beaded(cases / "textberg-dev"), True
    for chapters in (r"3\.[1-6]?\d\..*", r"4\.[1-4]?\d\..*"):
        yield with_holes(cited(cases / "thucydides-crawley", chapters)), False
    for chapters in (r"2\.(3[5-9]|4[0-6])\..*", r"6\.\d\..*", r"7\.6\d\..*"):
        yield cited(cases / "thucydides-crawley", chapters), False
    yield cited(cases / "sallust-catiline-watson", r"[^-].*"), False
    for volume in ("livy1-foster-spillan", "catullus-burton-smithers"):
        for translation in (r"(?!B\||-).*", r"B\|.*"):
            yield cited(cases / volume, translation), False
    yield with_holes(scripture(bibles, ("grc-nestle1904", "en-bsb"), "Acts", 300)), False
    yield scripture(bibles, ("grc-nestle1904", "de-elberfelder1905"), "1Cor", 150), False
    yield scripture(bibles, ("grc-nestle1904", "en-ust"), "Heb", 100), False


def wrong_steps(texts, exact, steps):
    numbers = {UNPAIRED: 0}
    units = [np.array([numbers.setdefault(unit, len(numbers)) for unit, _ in text] + [0]) for text in texts]
    wrong = units[0][steps.row] != units[1][steps.column]
    for own, side in zip(units, (steps, steps.transposed), strict=True):
        runs = np.append(0, np.diff(own) != 0).cumsum()
        wrong |= (own[side.row] == 0) | (runs[side.row] != runs[side.row + side.rows - 1])
        if exact:
            wrong |= side.rows != np.bincount(own)[own[side.row]]
    wrong = np.where(steps.columns == 0, units[0][steps.row] != 0, wrong)
    return np.where(steps.rows == 0, units[1][steps.column] != 0, wrong)


def lattices(texts, exact, encoder):
    """As the last pass sees the pair, and as the first does, before any words are learnt."""
    chosen = tuple(np.arange(len(text)) for text in texts)
    settled, fresh = (Pair(*([Segment(sentence) for _, sentence in text] for text in texts)) for _ in range(2))
    for pair in (settled, fresh) if encoder else ():
        pair.read(encoder, chosen, SILENT)
    path = course.settle(settled, chosen, np.empty((0, 2), int), Matching.empty(*map(len, texts)), SILENT)
    fresh.expect_ratio(fresh.anchors(chosen).ratio)
    for pair, importance in ((settled, 1.0), (fresh, 0.5)):
        evidence = pair.evidence(chosen, band.along_path(path.points, course.PATH_RADIUS))
        graph, columns = solver.lattice_of(evidence), {}
        for group, features in solver.step_features(evidence, graph.steps):
            for name, values in features:
                if name not in weights.MARKUP:
                    columns.setdefault(name, np.zeros(len(graph.start), np.float32))[group] = values
        costs = ERROR_COST * wrong_steps(texts, exact, graph.steps).astype(np.float32)
        yield list(columns), graph, np.column_stack(list(columns.values())), costs, importance * (2 if exact else 1)


def fit(data, encoder, current):
    examples = [example for texts, exact in training_pairs(data) for example in lattices(texts, exact, encoder)]
    names = [*examples[0][0], OPENING]
    prior = np.array([PRIOR.get(name, 0) for name in names])
    scale = np.append(np.sqrt(np.mean([(example[2] ** 2).mean(axis=0) for example in examples], axis=0)).clip(1), 1)

    def loss(scaled):
        values = scaled / scale
        total, gradient = ((values - prior) ** 2).sum() / 2, values - prior
        for _, graph, features, costs, importance in examples:
            scores, opening = features @ values[:-1].astype(np.float32), np.full(3, values[-1])
            for sign, shifted in ((importance, scores), (-importance, scores - costs)):
                taken, opened, log_total = graph.posteriors(shifted, opening)
                total += sign * log_total
                gradient += sign * np.append(taken @ features, opened[1:].sum())
        return total, gradient / scale

    start = np.array([current.get(name, 0) for name in names]) * scale
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 70, "maxcor": 40})
    return dict(zip(names, (best.x / scale).round(3).tolist(), strict=True))


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    pprint(fit(folder, None, weights.PLAIN), sort_dicts=False)
    labse = Encoder(find_model() or download_model(), EmbeddingCache())
    pprint(fit(folder, labse, weights.WITH_MODEL), sort_dicts=False)
