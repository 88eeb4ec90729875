"""What the judge is told about each likely cell. Nothing here knows a word or a language: only counts and places.

The shipped weights fit these features in this order: after any change, train the judge again.
"""

from collections.abc import Iterator

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints
from workbench.engines.threads import side_by_side
from workbench.engines.words.shortlist import Shortlist
from workbench.engines.words.tables import Links, greatest, totals
from workbench.engines.words.wording import Types, Wording

Features = Iterator[Floats | Ints | Flags]

# Weights for the three words on either side of a word.
_AROUND, _BEFORE, _AFTER = (0.3, 0.6, 1, 0, 1, 0.6, 0.3), (0, 0, 0, 0, 1, 0.3, 0), (0, 0.3, 1, 0, 0, 0, 0)
# Steps in the source and in the target. Each is also taken backwards.
_ADJOINING, _FARTHER = ((0, 1), (1, 1), (1, -1)), ((0, 2), (0, 3), (1, 0), (1, 2), (1, -2), (2, 1))


def fixed_features(shortlist: Shortlist) -> list[Floats]:
    source, target = shortlist.grid.source, shortlist.grid.target
    return _gathered(
        *(_standing(shortlist, links) for links in shortlist.findings.posteriors[:3]),
        _of_the_pair(shortlist),
        _of_a_word(source, source.lemmas, shortlist.rows),
        _of_a_word(target, target.forms, shortlist.columns),
        _of_the_encoder(shortlist),
        _of_the_references(shortlist),
    )


def features_given(shortlist: Shortlist, links: Links) -> list[Floats]:
    """What follows from believing these links."""
    groups = (_counts, _neighbours, _rivals, _distances, _standing)
    return _gathered(*(group(shortlist, links) for group in groups))


def _gathered(*groups: Features) -> list[Floats]:
    computed = side_by_side(lambda group: [values.astype(np.float32, copy=False) for values in group], groups)
    return [values for group in computed for values in group]


def _of_the_pair(shortlist: Shortlist) -> Features:
    findings, rows, columns, cells = shortlist.findings, shortlist.rows, shortlist.columns, shortlist.cells
    source, target, known = shortlist.grid.source, shortlist.grid.target, findings.posteriors
    grammar = findings.tables.grammar_form
    yield np.log1p(grammar.others(grammar.count(known.by_grammar), known.by_grammar, cells))
    yield findings.sounds[findings.tables.lemma_form.slots[cells]]
    yield np.abs(source.places[rows] - target.places[columns])
    yield np.log((np.diff(target.bounds) + 1) / (np.diff(source.bounds) + 1))[source.passages[rows]]
    for before, after in shortlist.room:
        yield np.minimum(before, 4)
        yield np.minimum(after, 4)
    # How long the text is, and how literal.
    for value in (np.log(len(target.passages) + 1) / 4, known.agreed.rows.mean(), known.agreed.columns.mean()):
        yield np.full(len(rows), value, np.float32)


def _of_a_word(text: Wording, types: Types, words: Ints) -> Features:
    rarity, frequency = np.log(types.rarity), types.frequencies[types.ids]
    yield np.log([len(name) + 1 for name in text.forms.names])[text.forms.ids[words]]
    yield np.array([name[:1].isupper() for name in text.written.names])[text.written.ids[words]]
    yield rarity[words]
    yield np.log(frequency)[words]
    yield np.log(_occurrences(text.passages, types))[words]
    for beside in (np.roll(rarity, 1), np.roll(rarity, -1), text.pauses, np.roll(text.pauses, -1)):
        yield beside[words]
        yield _usually(types, beside)[words]
    # How firmly it keeps to the next word and to the one before, and they to it.
    together = _occurrences(np.roll(types.ids, -1), types) - 1
    for bond in (np.sqrt(together / (frequency + 1)), np.sqrt(together / (np.roll(frequency, -1) + 1))):
        yield bond[words]
        yield np.roll(bond, 1)[words]


def _of_the_encoder(shortlist: Shortlist) -> Features:
    cosines, of_row, of_column, mutual = shortlist.findings.likeness
    yield of_row[shortlist.cells] > 0
    for values in (cosines, of_row, of_column):
        yield values[shortlist.cells]
    for place in ((0, -1), (0, 1), (-1, -1), (1, 1)):
        yield shortlist.beside(mutual, *place)


def _of_the_references(shortlist: Shortlist) -> Features:
    findings, rows, columns, cells = shortlist.findings, shortlist.rows, shortlist.columns, shortlist.cells
    transfer, listed = findings.transfer, findings.listed[findings.tables.lemma_form.slots[cells]]
    given = transfer.cells[cells]
    sure = (findings.posteriors.agreed.weights[cells] > 0.5) & (transfer.tagged[columns] > 0)
    yield np.full(len(rows), (given[sure] > 0).sum() / (sure.sum() + 1))  # how far they can be trusted
    yield np.log1p(given)
    yield given > 0
    yield np.log1p(transfer.words)[columns]
    yield transfer.tagged[columns]
    yield np.log1p(totals(rows, np.sign(given), 0))[rows]
    yield np.log1p(listed)
    yield listed / (totals(columns, listed, 0)[columns] + 1)


def _sides(shortlist: Shortlist, links: Links) -> tuple[tuple[Types, Ints, Floats], ...]:
    """For the source and the target: the words' types, each cell's word, and the sum of each word's links."""
    grid = shortlist.grid
    return (grid.source.lemmas, shortlist.rows, links.rows), (grid.target.forms, shortlist.columns, links.columns)


def _standing(shortlist: Shortlist, links: Links) -> Features:
    own = links.weights[shortlist.cells]
    yield own
    yield np.log(own + 1e-4) / 4
    for types, words, sums in _sides(shortlist, links):
        yield np.minimum(sums[words] - own, 3)
        yield _usually(types, sums)[words]


def _counts(shortlist: Shortlist, links: Links) -> Features:
    for table in shortlist.findings.tables:
        counts = table.count(links)
        pair = table.others(counts, links, shortlist.cells)
        yield np.log1p(pair)
        yield np.sqrt(pair / (counts.source[shortlist.rows] + 1))
        yield np.sqrt(pair / (counts.target[shortlist.columns] + 1))


def _neighbours(shortlist: Shortlist, links: Links) -> Features:
    own, grammar = links.weights[shortlist.cells], shortlist.grid.source.grammar
    for down, across in (*_ADJOINING, *_FARTHER):
        for sign in (1, -1):
            yield (beside := shortlist.beside(links.weights, sign * down, sign * across))
            if (down, across) not in _ADJOINING:
                continue
            # What other words of the same types do beside their neighbours: articles lean forward, and enclitics back.
            ours, theirs = (
                _usually(types, totals(words, own * beside, len(sums)))
                for types, words, sums in _sides(shortlist, links)
            )
            yield ours[shortlist.rows]
            yield theirs[shortlist.columns]
            if not down:
                yield np.roll(theirs, sign)[shortlist.columns]
                yield _usually(grammar, totals(shortlist.rows, own * beside, len(links.rows)))[shortlist.rows]


def _rivals(shortlist: Shortlist, links: Links) -> Features:
    source, passages = shortlist.grid.source, shortlist.grid.target.passages
    own = links.weights[shortlist.cells]
    yield totals(shortlist.kin, own, 0)[shortlist.kin] - own
    for types, words, sums in _sides(shortlist, links):
        best = greatest(words, own, len(sums))
        yield best[words]
        yield _usually(types, best)[words]
        for values, step in ((sums, 1), (sums, -1), (best, 1), (best, -1), (best, 2), (best, -2)):
            yield np.roll(values, step)[words]
    for types in (source.grammar, source.forms):
        yield _usually(types, links.rows)[shortlist.rows]
    linked = totals(passages, np.minimum(links.columns, 1), 0) / np.maximum(np.bincount(passages), 1)
    yield linked[passages[shortlist.columns]]


def _distances(shortlist: Shortlist, links: Links) -> Features:
    """How far each word's partner lies from the partners of the words around it, and from its own others."""
    own = links.weights[shortlist.cells]
    for (_, words, sums), (places, _) in zip(_sides(shortlist, links), shortlist.room[::-1], strict=True):
        placed = totals(words, own * places, len(sums))
        offsets = [
            (np.convolve(placed, near)[3:-3] / (np.convolve(sums, near)[3:-3] + 1e-3)).astype(np.float32)[words]
            - places
            for near in (_AROUND, _BEFORE, _AFTER)
        ]
        offsets.append((placed[words] - sums[words] * places) / np.maximum(sums[words] - own, 1))
        for offset in offsets:
            yield (distance := np.log1p(np.abs(offset)))
            yield np.sign(offset) * distance


def _usually(types: Types, values: Floats | Flags) -> Floats:
    """For each word, the mean over the other words of its type."""
    others = totals(types.ids, values, len(types.names))[types.ids] - values
    return ((others + values.mean()) / types.frequencies[types.ids]).astype(np.float32)


def _occurrences(contexts: Ints, types: Types) -> Ints:
    """For each word, how often its type occurs in the same context."""
    keys = contexts.astype(np.int64) * len(types.names) + types.ids
    _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[which]
