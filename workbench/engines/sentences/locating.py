"""Says where in the source each sentence of a volume stands, if anywhere, with no rule that they keep in order.

A hidden Markov model runs through the volume. A sentence either translates the source at some place, or is paratext,
which keeps the place for the sentence after it.
"""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Floats, Ints, kernel
from workbench.engines.band import Band

_STEPS = np.array([0.004, 0.28, 0.54, 0.12, 0.035, 0.012, 0.005, 0.003])  # by how far the place moves, from -1 on
_LEXICON, _COSINE, _UNRELATED_COSINE = 0.45, 8.0, 0.15
_LONGEST_RUN = 3
_SATURATION = 6.0  # a long sentence's words are not independent evidence
_ECHO = 0.4  # notes repeat the words of their passage, so a little likeness proves nothing
_FREE_RENDERING = -3.0  # the log-odds that a translated sentence shares no known word with its source
_RADIUS = 20
_FARTHEST_NEIGHBOUR = 200


class Turns(NamedTuple):
    """The chances, from one sentence to the next."""

    into_paratext: float = 0.05
    out_of_paratext: float = 0.12
    jump: float = 0.003


class Places(NamedTuple):
    paratext: Floats  # the chance, for each sentence
    rows: Ints  # where it stands if it is not


def band_around(points: Ints, rows: int, columns: int) -> Band:
    """For each target sentence, the source near the anchors on either side. The band may fall as well as rise."""
    anchor_columns, anchor_rows = points.T
    after = np.searchsorted(anchor_columns, np.arange(columns)).clip(None, len(points) - 1)
    before = np.maximum(after - 1, 0)
    distances = [np.abs(anchor_columns[each] - np.arange(columns)) for each in (before, after)]
    nearest, distance = anchor_rows[np.where(distances[0] < distances[1], before, after)], np.minimum(*distances)
    near = np.abs(anchor_rows[before] - anchor_rows[after]) < _FARTHEST_NEIGHBOUR
    low, high = (
        np.where(near, pick(anchor_rows[before], anchor_rows[after]), nearest) for pick in (np.minimum, np.maximum)
    )
    radius = _RADIUS + np.minimum(distance, _RADIUS)
    return Band(np.maximum(low - radius, 0), np.minimum(high + radius, rows), rows)


def place_odds(lexical: Floats, band: Band, vectors: tuple[Floats, Floats] | None) -> Floats:
    """From a table of runs, and the target's and the source's sentence vectors if the model has read them."""
    room = np.repeat(band.bounds[1:], band.widths) - np.arange(len(lexical))
    odds = np.max(
        [np.where(room > more, _LEXICON * lexical[:, more] - more, -np.inf) for more in range(_LONGEST_RUN)], axis=0
    )
    if vectors:
        cosines = [vectors[1][low:high] @ own for own, low, high in zip(vectors[0], band.low, band.high, strict=True)]
        odds += _COSINE * (np.concatenate(cosines) - _UNRELATED_COSINE)
    return np.logaddexp(_SATURATION * np.arcsinh(odds / _SATURATION) - _ECHO, _FREE_RENDERING)


def leaning(paratext: Floats) -> Floats:
    """What leaving each sentence out gains in the aligner, whose own weights expect a clean text."""
    return 2 + np.clip(np.log((paratext + 1e-3) / (1 - paratext + 1e-3)), -4, 4) / 2


def locate(odds: Floats, style: Floats, band: Band, turns: Turns) -> Places:
    """`odds` are each cell's log-odds of translation, and `style` each sentence's of being paratext."""
    likelihood = np.exp(np.clip(odds - np.repeat(style, band.widths), -25, 25))
    return Places(*_forward_backward(likelihood, band.low, band.high, band.bounds, *turns))


@kernel
def _forward_backward(
    likelihood: Floats, low: Ints, high: Ints, cells: Ints, into: float, out_of: float, jump: float
) -> tuple[Floats, Ints]:
    count = len(low)
    text, aside, scales = np.zeros(len(likelihood)), np.zeros(len(likelihood)), np.ones(count)
    for j in range(count):
        here, width = cells[j] - low[j], high[j] - low[j]
        total_text, total_aside = (0.0, 0.0) if j else (0.5 / jump, 0.5 / jump)
        for i in range(low[j - 1], high[j - 1]) if j else range(0):
            was_text, was_aside = text[cells[j - 1] + i - low[j - 1]], aside[cells[j - 1] + i - low[j - 1]]
            to_text, to_aside = was_text * (1 - into) + was_aside * out_of, was_text * into + was_aside * (1 - out_of)
            total_text, total_aside = total_text + to_text, total_aside + to_aside
            if low[j] <= i < high[j]:
                aside[here + i] += to_aside
            for place in range(max(i - 1, low[j]), min(i - 1 + len(_STEPS), high[j])):
                text[here + place] += to_text * _STEPS[place - i + 1]
        for cell in range(cells[j], cells[j + 1]):
            text[cell] = (text[cell] + total_text * jump / width) * likelihood[cell]
            aside[cell] += total_aside * jump / width
        scales[j] = text[cells[j] : cells[j + 1]].sum() + aside[cells[j] : cells[j + 1]].sum()
        text[cells[j] : cells[j + 1]] /= scales[j]
        aside[cells[j] : cells[j + 1]] /= scales[j]

    paratext, rows = np.zeros(count), np.zeros(count, np.int64)
    text_ahead, aside_ahead = np.ones(high[-1] - low[-1]), np.ones(high[-1] - low[-1])
    for j in range(count - 1, -1, -1):
        paratext[j] = (aside[cells[j] : cells[j + 1]] * aside_ahead).sum()
        rows[j] = low[j] + np.argmax(text[cells[j] : cells[j + 1]] * text_ahead)
        if not j:
            break
        as_text, as_aside = text_ahead * likelihood[cells[j] : cells[j + 1]] / scales[j], aside_ahead / scales[j]
        text_jump, aside_jump = as_text.mean() * jump, as_aside.mean() * jump
        text_ahead, aside_ahead = np.empty(high[j - 1] - low[j - 1]), np.empty(high[j - 1] - low[j - 1])
        for i in range(low[j - 1], high[j - 1]):
            to_text, to_aside = text_jump, aside_jump + (as_aside[i - low[j]] if low[j] <= i < high[j] else 0.0)
            for place in range(max(i - 1, low[j]), min(i - 1 + len(_STEPS), high[j])):
                to_text += as_text[place - low[j]] * _STEPS[place - i + 1]
            text_ahead[i - low[j - 1]] = to_text * (1 - into) + to_aside * into
            aside_ahead[i - low[j - 1]] = to_text * out_of + to_aside * (1 - out_of)
    return paratext, rows
