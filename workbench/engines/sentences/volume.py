"""Divides a printed volume into its translations and its paratext, and aligns each translation.

Each round locates the volume's sentences in the source, aligns those that are text, and learns from the outcome both
the words and the style of the notes, which make the next round surer.
"""

from dataclasses import dataclass

import numpy as np

from workbench.engines import band
from workbench.engines.arrays import Flags, Floats, Ints
from workbench.engines.band import Band
from workbench.engines.sentences import locating, translations
from workbench.engines.sentences.course import FIRM, trace
from workbench.engines.sentences.habits import Habits
from workbench.engines.sentences.locating import Places, Turns
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.pair import Pair
from workbench.engines.sentences.solver import Path
from workbench.engines.sentences.styles import PLAIN_CUE, Styles, is_title, paratext_cues
from workbench.engines.sentences.translations import NO_TRANSLATION, Sharing
from workbench.model.progress import Progress

_ROUNDS, _ANCHORED_ROUNDS = 4, 2
_SURELY_PARATEXT = 0.9  # anything less is left to the aligner, which can drop a note but not recover a sentence
_SECOND_EARNS = 0.35  # of the first translation's evidence; notes that echo the text reach about a tenth
_NO_JUMPS = 1e-6
_TITLE = 8.0
_RADIUS = 10
_FEWEST_SENTENCES = 20


@dataclass(frozen=True)
class Translation:
    chosen: Sentences
    path: Path
    habits: Habits
    strays: Ints  # its sentences that stand out of order

    def matching(self, empty: Matching) -> Matching:
        return empty.with_beads(self.chosen, self.path.sizes, self.path.tempered_confidence)


@dataclass(frozen=True)
class Division:
    translations: list[Translation]
    paratext: Floats  # for each target sentence, the chance


def divide(pair: Pair, columns: Ints, in_order: Path, progress: Progress) -> Division | None:
    """Of these sentences of the target, against the whole source. None if too few of them translate it.

    `in_order` is the path that took them for a clean text.
    """
    source, target = pair.texts
    chosen, empty = (np.arange(source.count), columns), Matching.empty(source.count, target.count)
    contents = [pair.segments[1][number].content for number in columns.tolist()]
    styles, cues = Styles(contents), paratext_cues(contents, pair.quoted[columns])
    style, turns, may_have_two = cues, Turns(), True
    # Titles name the people of their passage, so only the source's own titles can show them to be translated.
    titles = _TITLE * np.array([is_title(content) for content in contents])
    titles *= sum(is_title(segment.content) for segment in pair.segments[0]) < np.count_nonzero(titles) / 4
    for turn in range(_ROUNDS):
        share = progress.part(turn / _ROUNDS, (turn + 1) / _ROUNDS)
        share.step("Telling the text from the notes")
        if turn < _ANCHORED_ROUNDS:
            if not len(points := _anchors(pair, chosen, in_order)):
                return None
            strip = locating.band_around(points, source.count, len(columns))
        odds = pair.place_odds(chosen, strip)
        places = locating.locate(odds, style, strip, turns)
        if may_have_two and not (may_have_two := _has_second(places, odds, strip)):
            places = locating.locate(odds, style, strip, turns._replace(jump=_NO_JUMPS))
        sharing = _share_out(places, styles if may_have_two else None)
        paratext = np.ones(target.count)
        paratext[columns] = places.paratext
        pair.set_aside(paratext, paratext >= _SURELY_PARATEXT)
        numbers = [n for n in (0, 1) if (sharing.translations == n).sum() >= _FEWEST_SENTENCES]
        if not numbers:
            return None
        found = [
            _align(pair, chosen, sharing, places, n, may_have_two, share.part(n / 2, (n + 1) / 2)) for n in numbers
        ]
        if turn + 1 < _ROUNDS:
            matchings = [each.matching(empty) for each in found]
            paired = np.any([matching.of_pairs[1][columns] >= 0 for matching in matchings], axis=0)
            pair.learn_words(*matchings)
            style = styles.log_odds(~paired | (cues >= PLAIN_CUE), paired & (cues == 0)) + cues / 2 + titles
            turns = _observed_turns(paired, sharing.runs.max() if may_have_two else None)
    return Division(found, paratext)


def _anchors(pair: Pair, chosen: Sentences, in_order: Path) -> Ints:
    """Pairs (j, i). Rare words are too few in a speech, and mislead, so they yield to a path with firm support."""
    firm = in_order.two_sided & (in_order.firmness > FIRM)
    wandering = pair.wandering_anchors(chosen)
    elsewhere = ~np.repeat(firm, in_order.beads.columns)[wandering[:, 0]]
    points = np.vstack([wandering[elsewhere], np.column_stack([in_order.beads.column, in_order.beads.row])[firm]])
    return points[np.argsort(points[:, 0], kind="stable")]


def _has_second(places: Places, odds: Floats, strip: Band) -> bool:
    """A second translation must earn its links, or it would take the notes."""
    owner = translations.by_coverage(places.rows, places.paratext < _SURELY_PARATEXT).translations
    evidence = np.maximum(odds[strip.cell(np.arange(len(owner)), places.rows)], 0)
    return bool(evidence[owner == 1].sum() > _SECOND_EARNS * evidence[owner == 0].sum())


def _share_out(places: Places, styles: Styles | None) -> Sharing:
    """Between two translations if there are `styles` to tell them by."""
    is_text = places.paratext < _SURELY_PARATEXT
    sharing = translations.by_coverage(places.rows, is_text)
    if styles is None:
        return sharing._replace(translations=np.where(is_text, 0, NO_TRANSLATION))
    return translations.by_style(sharing, styles.log_odds(sharing.translations == 1, sharing.translations == 0))


def _align(
    pair: Pair, whole: Sentences, sharing: Sharing, places: Places, number: int, is_one_of_two: bool, progress: Progress
) -> Translation:
    own, rows, strays = translations.in_source_order(sharing, places.rows, number, reorder=is_one_of_two)
    chosen = (whole[0], whole[1][own])
    points = np.vstack([[0, 0], np.column_stack([rows, np.arange(len(own))]), [len(whole[0]), len(own)]])
    source, target = pair.select(chosen)
    near = np.diff(rows) < _RADIUS
    pair.expect_ratio(float((target.lengths[1:][near].sum() + 1) / (np.diff(source.letters[rows])[near].sum() + 1)))
    for half in (0, 0.5):
        path = trace(pair, chosen, band.along_path(points, _RADIUS), progress.part(half, half + 0.5))
        pair.learn_habits(chosen, path)
        points = path.points
    return Translation(chosen, path, pair.habits, whole[1][strays])


def _observed_turns(paired: Flags, jumps: int | None) -> Turns:
    changes = np.diff(paired.astype(int))
    return Turns(
        max((changes < 0).sum() / (paired.sum() + 1), 0.005),
        float(np.clip((changes > 0).sum() / ((~paired).sum() + 1), 0.02, 0.7)),
        _NO_JUMPS if jumps is None else float(np.clip(jumps / len(paired), 0.001, 0.05)),
    )
