"""Whether a path rests on evidence. Support is the log-odds that a bead's words give it."""

import numpy as np

from workbench.engines.sentences.beads import Verdict
from workbench.engines.sentences.matching import Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path

TRUST = {Verdict.SOUND: 1.0, Verdict.THIN: 0.5, Verdict.UNRELATED: 0.1}  # what confidences are multiplied by

_CLEAR_SUPPORT = {False: 1.5, True: 8.0}  # a bead's average, by whether the model has read it
_ENOUGH_SUPPORT = 15.0  # the whole alignment's
_ENOUGH_BEADS = 150  # so many would have taught the words of a real translation
_LEAST_PAIRED = 0.5  # of the shorter text


def verdict_on(pair: Pair, chosen: Sentences, path: Path) -> Verdict:
    paired = path.two_sided
    share = max(
        text.lengths[np.repeat(paired, sizes)].sum() / text.letters[-1]
        for text, sizes in zip(pair.select(chosen), path.sizes, strict=True)
    )
    if share < _LEAST_PAIRED:
        return Verdict.UNRELATED
    if path.support.sum() >= max(_ENOUGH_SUPPORT, _CLEAR_SUPPORT[pair.has_read(chosen)] * paired.sum()):
        return Verdict.SOUND
    informed = paired.sum() >= _ENOUGH_BEADS or (pair.has_read(chosen) and path.support.sum() < -_ENOUGH_SUPPORT)
    return Verdict.UNRELATED if informed else Verdict.THIN
