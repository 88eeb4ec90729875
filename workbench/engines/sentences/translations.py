"""Shares a volume's located sentences out between its translations: a place that comes twice is in the second."""

from typing import NamedTuple

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, longest_rising

NO_TRANSLATION = -1
_LONGEST_STEP = 8  # source sentences; a longer one, or a step back, begins a new run
_TELLING_STYLE = 0.65  # the share of sentences on which style must agree with coverage to be heard
_COVERAGE_ODDS = 1.5  # what standing at a fresh or a used place says, against the sentence's style
_SECOND_BEFORE_FIRST = 1.0  # within a run, the second translation of one piece usually leads into the first of the next


class Sharing(NamedTuple):
    """By sentence."""

    translations: Ints  # from 0
    runs: Ints  # the sentences of a run follow the source in order


def by_coverage(rows: Ints, is_text: Flags) -> Sharing:
    """Each sentence goes to the first translation that no earlier run has brought to its place."""
    translations, runs = np.full(len(rows), NO_TRANSLATION), np.zeros(len(rows), np.int64)
    covered = np.zeros((3, rows.max() + 1), bool)
    sentences = np.flatnonzero(is_text)
    steps = np.diff(rows[sentences])
    for number, run in enumerate(np.split(sentences, np.flatnonzero((steps < 0) | (steps > _LONGEST_STEP)) + 1)):
        translations[run], runs[run] = covered[:, rows[run]].argmin(axis=0), number
        for here, following in zip(run, [*run[1:], *run[-1:]], strict=True):
            end = rows[following] if translations[following] == translations[here] else 0
            covered[translations[here], rows[here] : max(end, rows[here] + 1)] = True
    return Sharing(translations, runs)


def by_style(sharing: Sharing, second_style: Floats) -> Sharing:
    """Two translations, changing at most once in a run, where style and coverage together say."""
    translations = sharing.translations.copy()
    # Two versions that are much alike teach each sentence the style of its twin.
    agreement = np.mean((second_style > 0) == (translations > 0), where=translations >= 0)
    odds = second_style * (agreement > _TELLING_STYLE) + _COVERAGE_ODDS * np.where(translations > 0, 1, -1)
    for run in _runs(sharing, translations >= 0):
        before = np.append(0, odds[run].cumsum())
        second_first = 2 * before - before[-1]
        first_second, cut = divmod(
            int(np.argmax([second_first, -second_first - 2 * _SECOND_BEFORE_FIRST])), len(before)
        )
        translations[run] = (np.arange(len(run)) < cut) != first_second
    return Sharing(translations, sharing.runs)


def in_source_order(sharing: Sharing, rows: Ints, translation: int, reorder: bool) -> tuple[Ints, Ints, Ints]:
    """One translation's sentences that keep in step with the source, their places, and those that do not."""
    runs = _runs(sharing, sharing.translations == translation)
    sentences = np.concatenate(sorted(runs, key=lambda run: np.median(rows[run])) if reorder else runs)
    rising = longest_rising(rows[sentences].tolist())
    places = np.interp(np.arange(len(sentences)), rising, rows[sentences][rising]).astype(np.int64)
    in_step = np.abs(places - rows[sentences]) <= _LONGEST_STEP
    return sentences[in_step], places[in_step], np.sort(sentences[~in_step])


def _runs(sharing: Sharing, wanted: Flags) -> list[Ints]:
    sentences = np.flatnonzero(wanted)
    return np.split(sentences, np.flatnonzero(np.diff(sharing.runs[sentences])) + 1)
