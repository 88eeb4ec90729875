"""Trains the word engine's judge, and writes `resources/word-judge.npz`.

    python tests/benchmarks/fit_word_judge.py EVALUATION_DATA_FOLDER [TRANSLATION_TO_LEAVE_OUT ...]

The engine runs on whole Bibles and on single books; only the verses of `TRAINING_BOOKS` lend their tags as labels.
"""

import gzip
import json
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import torch

from workbench.engines.words import judge
from workbench.engines.words.aligner import Guidance, examine
from workbench.engines.words.features import features_given, fixed_features
from workbench.engines.words.shortlist import Shortlist
from workbench.engines.words.wording import read_wording
from workbench.formats.reading import ReadOptions, read_document
from workbench.model.progress import SILENT
from workbench.tasks.bible_pair import BiblePair
from workbench.tasks.models import download_model, find_model
from workbench.tasks.runs import encoder_for
from workbench.tasks.wording import as_reference, word_vectors

TRAINING_BOOKS = ("Mark.", "Rom.", "Heb.", "1Pet.", "Rev.", "Gen.1", "Gen.2", "Ruth.", "Ps.7")
# The translation, its original, its reference, and the one book to run on.
RUNS = [
    ("en-ult", "grc-nestle1904", None, ""),
    ("en-ult", "grc-nestle1904", "en-kjv", ""),
    ("en-ult", "grc-nestle1904", "en-kjv", "1Pet."),
    ("en-kjv", "grc-tr", None, ""),
    ("en-bsb", "grc-nestle1904", "en-kjv", ""),
    ("en-bsb", "grc-nestle1904", "en-kjv", "Rom."),
    ("en-bsb", "grc-nestle1904", None, "1Pet."),
    ("en-ust", "grc-nestle1904", None, ""),
    ("de-elberfelder1905", "grc-tr-classic", None, ""),
    ("de-elberfelder1905", "grc-tr-classic", None, "Mark."),
    ("de-elberfelder1905", "grc-tr-classic", "de-luther1545", ""),
    ("en-bsb-ot", "hbo-wlc", None, ""),
    ("en-bsb-ot", "hbo-wlc", None, "Ruth."),
]
# Runs with an encoder, on the first so many verses of a book, and with the original's lemmas and morphology hidden.
PLAIN_RUNS = [
    ("en-ult", "grc-nestle1904", None, "Mark.", 300),
    ("en-kjv", "grc-nestle1904", None, "Heb.", 150),
    ("en-bsb", "grc-nestle1904", None, "Rom.", 200),
    ("en-ult", "grc-nestle1904", None, "1Pet.", 60),
    ("de-elberfelder1905", "grc-nestle1904", None, "Rev.", 150),
    ("en-bsb-ot", "hbo-wlc", None, "Ruth.", 85),
    ("en-ust", "grc-nestle1904", None, "Heb.", 200),
    ("en-ust", "grc-nestle1904", None, "1Pet.", 105),
    ("en-bsb-ot", "hbo-wlc", None, "Ps.7", 150),
    ("en-bsb", "grc-nestle1904", None, "Heb.", 100),
]
# Runs with an encoder, on a tagged original.
SHORT_RUNS = [
    ("en-bsb", "grc-nestle1904", None, "Rom.", 200),
    ("en-kjv", "grc-tr", None, "Heb.", 150),
    ("en-bsb-ot", "hbo-wlc", None, "Ruth.", 85),
    ("en-ult", "grc-nestle1904", "en-kjv", "1Pet.", 60),
]
# A few verses, with and without each help: users try a single paragraph first.
TINY_RUNS = [
    (name, "grc-nestle1904", None, f"{book}.{chapter}.", (1, 3, 8, 20)[chapter % 4], plain, encoded)
    for name, book in (("en-ult", "Mark"), ("en-bsb", "Rom"), ("de-elberfelder1905", "Rev"))
    for chapter in range(1, 17)
    for plain in (False, True)
    for encoded in (False, True)
]
# The same with a reference: a whole Bible, or only that chapter of one.
TINY_RUNS += [
    (
        name,
        "grc-nestle1904",
        reference + f" {book}.{chapter}." * (chapter % 3 > 0),
        f"{book}.{chapter}.",
        verses,
        False,
        False,
    )
    for name, reference, book in (
        ("en-ult", "en-kjv", "Mark"),
        ("en-bsb", "en-kjv", "Rom"),
        ("de-elberfelder1905", "de-luther1545", "Rev"),
    )
    for chapter, verses in enumerate((3, 8, 20, 40) * 4, 1)
]
MARKS_SUPPLIED_WORDS = {"en-kjv"}  # elsewhere a word with no tag says nothing
OPTIONAL = {"G3588", "H853"}  # the article and the object marker, which some editions add to their noun's tag
HIDDEN, EPOCHS, BATCH = 96, 16, 1024
NOISE = 0.15  # standard deviations added to each feature, so that the judge does not learn these translations by heart

data = Path(sys.argv[1])
LEMMA = json.loads((data / "strongs" / "equivalents.json").read_text())


@cache
def bible(name):
    """After a space, the name may give a chapter."""
    if " " in name:
        whole, chapter = bible(name.split()[0]), name.split()[1]
        return replace(whole, segments=[verse for verse in whole.segments if verse.citation.startswith(chapter)])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{name}.osis.xml"
        path.write_bytes(gzip.decompress((data / "bibles" / f"{name}.osis.xml.gz").read_bytes()))
        return read_document(path, ReadOptions()).document


class Example:
    def __init__(self, name, original, reference, book, verses=None, plain=False, encoded=True):
        gold = bible(name)
        gold = replace(gold, segments=[verse for verse in gold.segments if verse.citation.startswith(book)][:verses])
        pair = BiblePair(bible(original), gold, [bible(reference)] if reference else [], SILENT)
        source, guidance = pair.source.wording, Guidance(pair.references)
        if plain:
            source = read_wording(pair.source.sizes, pair.source.words, source.pauses)
        if verses and encoded:
            labse = encoder_for(find_model() or download_model())
            guidance = replace(guidance, vectors=word_vectors(pair.source, pair.target, labse, SILENT)[0])
        findings = examine(source, pair.target.wording, guidance, SILENT)
        self.shortlist, self.believed = Shortlist(findings), findings.posteriors.agreed
        self.fixed = fixed_features(self.shortlist)
        rows, columns = self.shortlist.rows, self.shortlist.columns

        tags, wanted = as_reference(pair.target, gold.annotations), [set() for _ in pair.target.tokens]
        for word, number in zip(tags.words, tags.lemmas, strict=True):
            wanted[word].add(LEMMA.get(number, number))
        numbers = [{LEMMA.get(number, number) for number in token.numbers} for token in pair.source.tokens]
        cells = list(zip(rows.tolist(), columns.tolist(), strict=True))
        right = np.array([bool(numbers[i] & wanted[j]) for i, j in cells])
        optional = np.array([len(wanted[j]) > 1 and bool(numbers[i] & OPTIONAL) for i, j in cells])
        forward, backward, _, agreed = (links.weights[self.shortlist.cells] for links in findings.posteriors)
        belief = agreed + 0.3 * (forward + backward)
        # The gold names a number, not a token: of a verse's several, the one that the phrase leans to is meant.
        phrases = tags.phrases[columns] << 24
        leaning = np.bincount(groups := np.unique(phrases + rows, return_inverse=True)[1], belief)[groups]
        kin = np.unique(phrases + pair.source.wording.lemmas.ids[rows], return_inverse=True)[1]
        np.maximum.at(most := np.zeros(len(kin)), kin, leaning)
        self.labels = right & (leaning >= most[kin]) & ~(optional & (belief < 0.3))

        lent = {verse.id for verse in gold.segments if verse.citation.startswith(TRAINING_BOOKS)}
        untagged = 3.0 * (name in MARKS_SUPPLIED_WORDS)
        weights = [
            (pair.target.segments[j] in lent) * bool(numbers[i]) * (bool(wanted[j]) or untagged) for i, j in cells
        ]
        self.weights = np.array(weights, np.float32)


def fit(features, labels, weights):
    torch.manual_seed(0)
    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    inputs, labels, weights = map(torch.tensor, ((features - mean) / spread, labels.astype(np.float32), weights))
    nn = torch.nn
    network = nn.Sequential(
        nn.Linear(len(mean), HIDDEN), nn.ReLU(), nn.Linear(HIDDEN, HIDDEN // 2), nn.ReLU(), nn.Linear(HIDDEN // 2, 1)
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=EPOCHS * (len(inputs) // BATCH + 1))
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(inputs)).split(BATCH):
            optimiser.zero_grad()
            odds = network(inputs[batch] + NOISE * torch.randn(len(batch), len(mean)))[:, 0]
            nn.functional.binary_cross_entropy_with_logits(odds, labels[batch], weights[batch]).backward()
            optimiser.step()
            schedule.step()
    (first, biases), *rest = ((layer.weight.detach().numpy().T, layer.bias.detach().numpy()) for layer in network[::2])
    return [(first / spread[:, None], biases - (mean / spread) @ first), *rest]


def main():
    torch.set_num_threads(1)
    runs = RUNS + SHORT_RUNS + [(*run, True) for run in PLAIN_RUNS] + TINY_RUNS
    examples = [Example(*run) for run in runs if run[0] not in sys.argv[2:]]
    labels = np.concatenate([each.labels[each.weights > 0] for each in examples])
    weights = np.concatenate([each.weights[each.weights > 0] for each in examples])
    stored = {}
    for stage in range(judge.STAGES):
        features = [each.fixed + features_given(each.shortlist, each.believed) for each in examples]
        lent = [
            np.array([values[each.weights > 0] for values in own]).T
            for each, own in zip(examples, features, strict=True)
        ]
        network = fit(np.vstack(lent), labels, weights)
        for layer, (matrix, biases) in enumerate(network):
            stored |= {f"w{stage}{layer}": matrix, f"b{stage}{layer}": biases}
        for each, own in zip(examples, features, strict=True):
            each.believed = each.shortlist.spread(judge.chance(judge.log_odds(network, own)))
    np.savez(Path(__file__).parents[2] / "resources" / judge.WEIGHTS_FILE, **stored)


if __name__ == "__main__":
    main()
