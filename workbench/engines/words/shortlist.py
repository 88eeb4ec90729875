"""The cells that are worth the judge's time, with all that training has found out about them."""

from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Floats
from workbench.engines.words.likeness import Likeness
from workbench.engines.words.references import Transfer
from workbench.engines.words.tables import Links
from workbench.engines.words.training import Posteriors, Tables
from workbench.engines.words.wording import Grid

_LIKELY = 0.02  # the two directions' posteriors together
_SURE, _TAKEN = 0.3, 0.7  # the weight of a link that a phrase may grow from, and of a word that is not free to join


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
        sure = known.agreed.weights > _SURE
        likely = (known.forward.weights + known.backward.weights > _LIKELY) | (findings.transfer.cells > 0)
        likely |= np.roll(sure, -1) & (known.agreed.columns < _TAKEN)[grid.columns]
        self.findings, self.grid = findings, grid
        self.cells = np.flatnonzero(likely)
        self.rows, self.columns = (words[self.cells].astype(np.intp) for words in (grid.rows, grid.columns))
        passages = grid.source.passages[self.rows]
        self._widths = grid.widths[passages]
        # On each side, how many words of its passage stand before a cell's word, and how many after it.
        self.room = [
            ((words - text.bounds[passages]).astype(np.int16), (text.bounds[passages + 1] - words - 1).astype(np.int16))
            for text, words in ((grid.source, self.rows), (grid.target, self.columns))
        ]
        # A word with all the tokens of one lemma in its passage.
        _, self.kin = np.unique(
            self.columns * np.int64(len(grid.source.lemmas.names)) + grid.source.lemmas.ids[self.rows],
            return_inverse=True,
        )

    def spread(self, values: Floats) -> Links:
        links = Links(self.grid)
        links.weights[self.cells] = values
        links.sum_up(np.arange(len(self.grid.widths)))
        return links

    def beside(self, weights: Floats, down: int, across: int) -> Floats:
        """The weight of the cell so many words on in the source and in the target, or 0 outside the passage."""
        inside = (self.room[0][down > 0] >= abs(down)) & (self.room[1][across > 0] >= abs(across))
        return weights.take(self.cells + down * self._widths + across, mode="clip") * inside
