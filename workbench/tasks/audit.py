"""Estimates a tagging's accuracy from a random sample that a person reviews."""

import random
from collections import Counter
from collections.abc import Sequence
from math import sqrt

from workbench.model.interlinear import overlap
from workbench.model.records import SOURCE, Level, Span, Status
from workbench.project.queries import Queries
from workbench.tasks.concordance import SETTLED, Concordance, Occurrence, Standing
from workbench.tasks.library import percent

AUDITED = 100
_Z = 1.96  # for a 95% interval


def sample(concordance: Concordance) -> list[Occurrence]:
    """Random tokens of the paired verses. They stay the same while their links are corrected."""
    segments = [key for key in concordance.order if concordance.sides.get(key) == SOURCE and concordance.partners(key)]
    weights = [len(concordance.units[segment]) for segment in segments]
    if not any(weights):
        return []
    chance = random.Random(concordance.result)
    drawn = chance.sample(segments, min(AUDITED, sum(weights)), counts=weights)
    tokens = [
        Span(segment, token.start, token.end)
        for segment, count in Counter(drawn).items()
        for token in chance.sample(concordance.units[segment], count)
    ]
    return [each for token in tokens for each in concordance.within(token.segment) if each.token == token]


def verdicts(queries: Queries, result: int, sampled: Sequence[Occurrence]) -> list[bool]:
    """For each token that a person has judged, whether the tagger had it right: its words, or that it has none."""
    links = queries.links_on({each.place.segment for each in sampled}, result)
    refused = [
        span
        for link in links
        if (link.level, link.status) == (Level.WORD, Status.REJECTED)
        for span in link.sides[SOURCE]
    ]
    found = []
    for each in sampled:
        if any(overlap(each.place, span) for span in refused):
            found.append(False)
        elif each.standing in SETTLED:
            found.append(each.standing is Standing.CONFIRMED or not each.words)
    return found


def estimate(judged: Sequence[bool]) -> str:
    """With Wilson's interval, which holds for few judgements and for shares near 1."""
    if not (count := len(judged)):
        return "Judge these to estimate the accuracy"
    right = sum(judged)
    centre = (right + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * sqrt(right * (count - right) / count + _Z**2 / 4) / (count + _Z**2)
    return (
        f"{right} of {count} right  ·  accuracy {percent(max(centre - reach, 0))} to {percent(min(centre + reach, 1))}"
    )
