"""What the language model says of the sentences in a band: of each as a whole, and of its words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from workbench.engines.arrays import Floats, Ints, offsets, unit_rows
from workbench.engines.band import Band
from workbench.engines.encoder import Embedding
from workbench.engines.sentences.runs import LONGEST_RUN, word_evidence

_SHARPNESS = 14.0  # how much likelier a word is to be the translation, in log-odds per unit of cosine
_UNTRANSLATED = 0.4
_BACKGROUND_WORDS = 1500
_CENTRING_SAMPLE = 300  # sentences
_CENTRING_SENTENCES = 10  # the mean of fewer than this is more their topic than their language


@dataclass(frozen=True)
class Vectors:
    """Unit vectors, less what all of one text have in common."""

    sentences: Floats
    words: Floats
    bounds: Ints
    masses: Floats  # how much each sentence counts in a run
    run_norms: Floats

    @property
    def background(self) -> Floats:
        return self.words[:: 1 + len(self.words) // _BACKGROUND_WORDS]


@dataclass(frozen=True)
class Meaning:
    """Tables of runs, seen from one text."""

    cosines: Floats
    weighted_cosines: Floats  # summed over a bead and divided by its run's norm, they give the bead's cosine
    words: Floats
    run_norms: Floats


def gather(embeddings: Mapping[int, Embedding], chosen: Ints, lengths: Floats) -> Vectors:
    def centred(part: int) -> Floats:
        def stacked(numbers: Iterable[int]) -> Floats:
            return unit_rows(np.vstack([embeddings[number][part] for number in numbers], dtype=np.float32))

        sample = stacked(islice(embeddings, 0, None, 1 + len(embeddings) // _CENTRING_SAMPLE))
        return unit_rows(stacked(chosen.tolist()) - sample.sum(axis=0) / (len(sample) + _CENTRING_SENTENCES))

    sentences, masses = centred(0), lengths.astype(np.float32) ** 0.6
    weighted = np.pad(sentences * masses[:, None], ((0, LONGEST_RUN), (0, 0)))
    run_norms, total = [], np.zeros_like(sentences)
    for length in range(LONGEST_RUN):
        total += weighted[length : length + len(chosen)]
        run_norms.append(np.linalg.norm(total, axis=1) + 1e-6)
    bounds = offsets([len(embeddings[number].words) for number in chosen.tolist()])
    return Vectors(sentences, centred(1), bounds, masses, np.column_stack(run_norms))


def compare(own: Vectors, other: Vectors, band: Band) -> Meaning:
    # These products are too small to share out, and BLAS's threads crawl when a core is busy.
    with threadpool_limits(1, "blas"):
        return _compare(own, other, band)


def _compare(own: Vectors, other: Vectors, band: Band) -> Meaning:
    cosines = np.zeros((band.bounds[-1], LONGEST_RUN), np.float32)
    sizes = np.diff(other.bounds)
    starts = offsets(np.diff(own.bounds) * band.widths)
    affinities = np.zeros(starts[-1], np.float32)
    background = other.background
    for sentence in np.nonzero(band.widths)[0]:
        low, high = band.low[sentence], band.high[sentence]
        dots = np.append(0, np.cumsum(other.sentences[low:high] @ own.sentences[sentence] * other.masses[low:high]))
        ends = np.minimum(np.arange(high - low)[:, None] + np.arange(1, LONGEST_RUN + 1), high - low)
        cosines[band.bounds[sentence] : band.bounds[sentence + 1]] = (dots[ends] - dots[:-1, None]) / other.run_norms[
            low:high
        ]

        words = own.words[own.bounds[sentence] : own.bounds[sentence + 1]]
        near = np.exp(_SHARPNESS * (words @ other.words[other.bounds[low] : other.bounds[high]].T))
        far = np.exp(_SHARPNESS * (words @ background.T))
        usual = (near.sum(axis=1) + far.sum(axis=1)) / max(near.shape[1] + far.shape[1], 1)
        totals = np.pad(near.cumsum(axis=1, dtype=float), ((0, 0), (1, 0)))[
            :, other.bounds[low : high + 1] - other.bounds[low]
        ]
        affinities[starts[sentence] : starts[sentence + 1]] = (
            np.diff(totals) / np.maximum(usual, 1e-9)[:, None]
        ).ravel()
    untranslated = np.full(len(own.words), _UNTRANSLATED, np.float32)
    words = word_evidence(affinities * (1 - _UNTRANSLATED), untranslated, own.bounds, sizes, band)
    return Meaning(cosines, cosines * np.repeat(own.masses, band.widths)[:, None], words, own.run_norms)
