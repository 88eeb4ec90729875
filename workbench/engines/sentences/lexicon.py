"""The pair's own dictionary, learnt from its current alignment.

No sentence is judged by a dictionary that was learnt from it, or errors would confirm themselves.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Floats, Ints, Pairs, kernel, offsets
from workbench.engines.band import Band
from workbench.engines.sentences.matching import Matching
from workbench.engines.sentences.model_one import FOLDS, count_links
from workbench.engines.sentences.runs import word_evidence
from workbench.engines.stems import Stems

_BEADS_PER_BLOCK = 3  # neighbours share a fold, since a wrong bead holds parts of its neighbours
_UNSEEN = 1.5  # occurrences imagined for each stem, in which it had no translation
_SUREST = 0.95
_LEAST_TOGETHER, _LEAST_DICE = 0.6, 0.1


@dataclass(frozen=True)
class Lexicon:
    """Seen from one text: for each of its stems, the other's stems that translate it."""

    own: Stems
    other: Stems
    bounds: Ints
    partners: Ints
    probabilities: Floats  # a column for each fold
    folds: Ints  # by sentence

    def evidence(self, rows: Ints, columns: Ints, band: Band) -> Floats:
        """A table of runs for a band whose rows and columns are these sentences."""
        ours, theirs = self.own.select(rows), self.other.select(columns)
        sentences = ours.sentence_of_word
        kinds = ours.ids * FOLDS + self.folds[rows][sentences]
        affinities, untranslated = _affinities(
            (self.bounds, self.partners, self.probabilities),
            (np.argsort(kinds, kind="stable"), kinds, sentences, ours.bounds),
            (theirs.ids, theirs.bounds, (len(self.other.ids) / self.other.frequencies).astype(np.float32)),
            (band.low, band.high, offsets(ours.sizes * band.widths)),
        )
        return word_evidence(affinities, untranslated, ours.bounds, theirs.sizes, band)


def learn(
    source: Stems, target: Stems, cognates: Pairs, matchings: Sequence[Matching]
) -> tuple[tuple[Lexicon, Lexicon], Pairs]:
    """The lexicon seen from each text, and the stems that are equivalent enough to anchor on.

    A cognate counts as one more occurrence, in which the two words translated each other.
    """
    folds, weights = _folds(matchings)
    numbers = offsets([len(each.confidence) for each in matchings])
    members = [
        np.hstack(
            [
                (np.flatnonzero(beads >= 0), beads[beads >= 0] + first)
                for beads, first in zip(side, numbers, strict=False)
            ]
        )
        for side in zip(*(each.of_pairs for each in matchings), strict=True)
    ]
    counts = count_links(source, target, (members[0], members[1]), weights, cognates)

    related = (cognates.source, cognates.target)

    def view(side: int, own: Stems, other: Stems) -> Lexicon:
        alike = np.bincount(related[side], cognates.weight, len(own.examples))
        shares = cognates.weight / np.maximum(alike, 1)[related[side]]
        stems, partners = (np.append(counts.stems[each], related[each]) for each in (side, 1 - side))
        links = np.vstack([counts.links, np.repeat(shares[:, None], FOLDS, axis=1)])
        linked = np.column_stack([np.bincount(stems, fold, len(own.examples)) for fold in links.T])
        seen = np.maximum(counts.seen[side] + np.minimum(alike, 1)[:, None] + _UNSEEN, linked / _SUREST)
        order = np.argsort(stems, kind="stable")
        bounds = offsets(np.bincount(stems, minlength=len(own.examples)))
        probabilities = (links / seen[stems])[order].astype(np.float32)
        return Lexicon(own, other, bounds, partners[order], probabilities, folds[side])

    # The least over the folds, so that no single bead vouches for a pair.
    together = counts.links.min(axis=1)
    dice = 2 * together / (source.frequencies[counts.stems[0]] + target.frequencies[counts.stems[1]])
    sure = (together > _LEAST_TOGETHER) & (dice > _LEAST_DICE)
    learnt = Pairs(counts.stems[0][sure], counts.stems[1][sure], np.minimum(2 * dice[sure], 1))
    return (view(0, source, target), view(1, target, source)), Pairs.joined([cognates, learnt])


def _folds(matchings: Sequence[Matching]) -> tuple[tuple[Ints, Ints], Floats]:
    """Each sentence's fold, and each bead's weight in every fold: none in those of its own sentences."""
    first = matchings[0]
    ours, theirs = (np.maximum(beads, 0) // _BEADS_PER_BLOCK % FOLDS for beads in first.beads)
    weights = []
    for matching in matchings:
        (left, right), own = matching.of_pairs, np.sqrt(matching.confidence)[:, None].repeat(FOLDS, axis=1)
        own[left[left >= 0], ours[left >= 0]] = 0
        theirs[right >= 0] = own[right[right >= 0]].argmin(axis=1)
        weights.append(own)
    return (ours, theirs), np.vstack(weights)


@kernel
def _affinities(
    entries: tuple[Ints, Ints, Floats],
    own: tuple[Ints, Ints, Ints, Ints],
    other: tuple[Ints, Ints, Floats],
    band: tuple[Ints, Ints, Ints],
) -> tuple[Floats, Floats]:
    """For each word, how strongly each sentence of the band holds its translation; and how often it has none."""
    entry_bounds, partners, probabilities = entries
    words, kinds, sentences, sentence_bounds = own
    other_ids, other_bounds, rarity = other
    low, high, starts = band
    affinities, untranslated = np.zeros(starts[-1], np.float32), np.ones(len(words), np.float32)
    pull = np.zeros(len(rarity), np.float32)
    kind, first, last, translated = -1, 0, 0, 0.0
    for word in words:
        if kinds[word] != kind:
            for entry in range(first, last):
                pull[partners[entry]] = 0
            kind, translated = kinds[word], 0.0
            first, last = entry_bounds[kind // FOLDS], entry_bounds[kind // FOLDS + 1]
            for entry in range(first, last):
                translated += probabilities[entry, kind % FOLDS]
                pull[partners[entry]] += probabilities[entry, kind % FOLDS] * rarity[partners[entry]]
        if translated:
            untranslated[word] = 1 - translated
            sentence = sentences[word]
            row = (
                starts[sentence] + (word - sentence_bounds[sentence]) * (high[sentence] - low[sentence]) - low[sentence]
            )
            for column in range(low[sentence], high[sentence]):
                total = np.float32(0)
                for place in range(other_bounds[column], other_bounds[column + 1]):
                    total += pull[other_ids[place]]
                affinities[row + column] = total
    return affinities, untranslated
