"""What the judge is told about each likely cell. Nothing here knows a word or a language: only counts and places."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints
from workbench.engines.threads import side_by_side
from workbench.engines.words.likeness import Likeness
from workbench.engines.words.references import Transfer
from workbench.engines.words.tables import Links, totals
from workbench.engines.words.training import Posteriors, Tables
from workbench.engines.words.wording import Grid, Types, Wording

_AROUND = (0.3, 0.6, 1, 0, 1, 0.6, 0.3)
_LIKELY = 0.02
_NEIGHBOURS = ((0, -2), (0, -1), (0, 1), (0, 2), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1), (2, 1), (-2, -1))


@dataclass(frozen=True)
class Findings:
    grid: Grid
    tables: Tables
    posteriors: Posteriors
    sounds: Floats  # by slot of the table of lemmas and forms, how alike the two words sound
    listed: Floats  # by the same slots, their count in references and dictionaries
    transfer: Transfer
    likeness: Likeness


class Shortlist:
    """The cells that either direction finds likely, and those beside a sure one, which may complete its phrase."""

    def __init__(self, findings: Findings) -> None:
        grid, known = findings.grid, findings.posteriors
        sure = known.agreed.weights > 0.3
        likely = (known.forward.weights + known.backward.weights > _LIKELY) | (findings.transfer.cells > 0)
        likely |= np.roll(sure, -1) & (known.agreed.columns < 0.7)[grid.columns]
        self._findings, self._grid = findings, grid
        self.cells = np.flatnonzero(likely)
        self.rows, self.columns = grid.rows[self.cells], grid.columns[self.cells]
        passages = grid.source.passages[self.rows]
        self._widths = grid.widths[passages]
        # On each side, how many words of its passage stand before a cell's word, and how many after it.
        self._room = [
            (words - text.bounds[passages], text.bounds[passages + 1] - words - 1)
            for text, words in ((grid.source, self.rows), (grid.target, self.columns))
        ]
        # A word with all the tokens of one lemma in its passage.
        _, self.kin = np.unique(
            self.columns * np.int64(len(grid.source.lemmas.names)) + grid.source.lemmas.ids[self.rows],
            return_inverse=True,
        )

    def spread(self, values: Floats) -> Links:
        links = Links(self._grid)
        links.weights[self.cells] = values
        links.sum_up(np.arange(len(self._grid.widths)))
        return links

    def fixed_features(self) -> Iterator[Floats | Flags]:
        findings, rows, columns = self._findings, self.rows, self.columns
        source, target, known = self._grid.source, self._grid.target, findings.posteriors
        for links in known[:3]:
            yield from self._standing(links)
        grammar = findings.tables.grammar_form
        yield np.log1p(grammar.others(grammar.count(known.by_grammar), known.by_grammar, self.cells))
        slots = findings.tables.lemma_form.slots[self.cells]
        yield findings.sounds[slots]
        yield np.abs(source.places[rows] - target.places[columns])
        yield np.log((np.diff(target.bounds) + 1) / (np.diff(source.bounds) + 1))[source.passages[rows]]
        yield np.full(len(rows), np.log(len(target.passages) + 1) / 4)
        for text, types, words in ((source, source.lemmas, rows), (target, target.forms, columns)):
            yield np.log(types.rarity)[words]
            yield np.log(types.frequencies)[types.ids[words]]
            yield np.log([len(name) + 1 for name in text.forms.names])[text.forms.ids[words]]
            yield np.log(_in_passage(text, types))[words]
            for step in (0, 1):
                yield np.roll(text.pauses, -step)[words]
        for step in (-1, 1):
            yield np.roll(np.log(target.forms.rarity), -step)[columns]

        cosines, of_row, of_column, _ = findings.likeness
        yield of_row[self.cells] > 0
        for values in (cosines, of_row, of_column):
            yield values[self.cells]
        mutual = np.sqrt(of_row * of_column)
        for place in ((0, -1), (0, 1), (-1, -1), (1, 1)):
            yield self._beside(mutual, *place)

        transfer, listed = findings.transfer, findings.listed[slots]
        given = transfer.cells[self.cells]
        agreed = known.agreed.weights[self.cells]
        sure = (agreed > 0.5) & (transfer.tagged[columns] > 0)
        yield np.full(len(rows), (given[sure] > 0).sum() / (sure.sum() + 1))  # how far the references can be trusted
        yield np.log1p(given)
        yield given > 0
        yield np.log1p(transfer.words)[columns]
        yield transfer.tagged[columns]
        yield np.log1p(totals(rows, np.sign(given), len(source.passages)))[rows]
        yield np.log1p(listed)
        yield listed / (totals(columns, listed, len(target.passages))[columns] + 1)

    def features_given(self, links: Links) -> Iterator[Floats]:
        """What follows from believing these links."""
        grid, rows, columns = self._grid, self.rows, self.columns
        own = links.weights[self.cells]
        yield from self._standing(links)
        yield totals(self.kin, own, 0)[self.kin] - own
        tables = self._findings.tables
        for table, counts in zip(tables, side_by_side(lambda table: table.count(links), tables), strict=True):
            pair = table.others(counts, links, self.cells)
            yield np.log1p(pair)
            yield np.sqrt(pair / (counts.source[rows] + 1))
            yield np.sqrt(pair / (counts.target[columns] + 1))
        beside = {step: self._beside(links.weights, *step) for step in _NEIGHBOURS}
        yield from beside.values()
        for step in (-1, 1):
            yield np.roll(links.rows, -step)[rows]
            yield np.roll(links.columns, -step)[columns]
        # What other words of the same types do beside their neighbours: articles lean forward, and enclitics back.
        for place in ((0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)):
            for types, words in ((grid.target.forms, columns), (grid.source.lemmas, rows)):
                yield _usually(types, totals(words, own * beside[place], len(types.ids)))[words]
        passages = grid.target.passages
        yield (totals(passages, np.minimum(links.columns, 1), 0) / np.maximum(np.bincount(passages), 1))[
            passages[columns]
        ]
        # How far this partner lies from those of the words around.
        places = rows - grid.source.bounds[passages[columns]]
        sums, weights = (
            np.convolve(each, _AROUND)[3:-3] for each in (totals(columns, own * places, len(passages)), links.columns)
        )
        yield np.log1p(np.abs((sums / (weights + 1e-3))[columns] - places))

    def _standing(self, links: Links) -> Iterator[Floats]:
        own = links.weights[self.cells]
        yield own
        yield np.log(own + 1e-4) / 4
        source, target = self._grid.source, self._grid.target
        for sums, types, words in ((links.rows, source.lemmas, self.rows), (links.columns, target.forms, self.columns)):
            yield np.minimum(sums[words] - own, 3)
            yield _usually(types, sums)[words]

    def _beside(self, weights: Floats, down: int, across: int) -> Floats:
        inside = (self._room[0][down > 0] >= abs(down)) & (self._room[1][across > 0] >= abs(across))
        return weights.take(self.cells + down * self._widths + across, mode="clip") * inside


def _usually(types: Types, values: Floats) -> Floats:
    """For each word, the mean over the other words of its type."""
    others = totals(types.ids, values, len(types.names))[types.ids] - values
    return (others + values.mean()) / types.frequencies[types.ids]


def _in_passage(text: Wording, types: Types) -> Ints:
    """For each word, how often its type occurs in its passage."""
    _, which, counts = np.unique(text.passages * len(types.names) + types.ids, return_inverse=True, return_counts=True)
    return counts[which]
