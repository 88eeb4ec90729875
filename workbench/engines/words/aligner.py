"""Links the words of aligned passages, by what the passages themselves teach and whatever else is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import NO_PAIRS, Flags, Floats, Ints, Pairs
from workbench.engines.cognates import cognates
from workbench.engines.words.judge import chance, judge
from workbench.engines.words.likeness import Likeness, attuned, likeness
from workbench.engines.words.references import Reference, Transfer, renumbered, transfer, word_list
from workbench.engines.words.shortlist import Findings, Shortlist
from workbench.engines.words.tables import greatest, totals
from workbench.engines.words.training import Tables, train
from workbench.engines.words.wording import Grid, Wording
from workbench.model.folding import fold
from workbench.model.progress import SILENT, Progress

# What each counts for, in links of the text itself.
_LISTED, _CONFIRMED = 0.5, 5.0
_TRANSFER_BIAS, _CONFIRMED_BIAS = 4.0, 1e4
_DISPUTED_ODDS = 4.0  # the surest that the judge may be of a pair which a person has rejected elsewhere
_VERDICT_ODDS = 6.0  # the most that verdicts on other occurrences of two words move their log-odds
# As a tag, a further word of a phrase adds less than the first if it is right, and harms as much if it is wrong.
_FIRST_WORD, _FURTHER_WORD = 0.42, 0.93


@dataclass(frozen=True)
class Guidance:
    references: Sequence[Reference] = ()
    glosses: Sequence[tuple[str, str]] = ()  # a source lemma, and a target word
    vectors: tuple[Floats, Floats] | None = None  # an encoder's, for the words of the first passages
    whole_phrases: bool = False  # link “the” and “of” wherever they are likelier right than wrong
    verdicts: Pairs = NO_PAIRS  # pairs of words; 1 if a person confirmed the link, and -1 if rejected


UNGUIDED = Guidance()


def align_words(source: Wording, target: Wording, guidance: Guidance = UNGUIDED, progress: Progress = SILENT) -> Pairs:
    """Pairs of words with their confidence, in the order of the source. Those it is unsure of are left out."""
    if not (np.diff(source.bounds) * np.diff(target.bounds)).any():
        return NO_PAIRS
    findings = examine(source, target, guidance, progress.part(0, 0.75))
    progress.step("Judging the links", 0.75)
    shortlist = Shortlist(findings)
    if not len(shortlist.cells):
        return NO_PAIRS
    odds = judge(shortlist, findings.posteriors.agreed)
    if len(guidance.verdicts.weight):
        lessons = _lessons(findings, guidance.verdicts, shortlist.cells)
        odds = np.where(lessons < 0, np.minimum(odds, _DISPUTED_ODDS), odds) + lessons
    return choose(shortlist, chance(odds), _FIRST_WORD if guidance.whole_phrases else _FURTHER_WORD)


def examine(source: Wording, target: Wording, guidance: Guidance, progress: Progress) -> Findings:
    grid = Grid(source, target)
    tables = Tables.over(grid)
    alike = cognates([source.forms.names[form] for form in source.forms.ids[source.lemmas.firsts]], target.forms.names)
    listed = Pairs.joined([_glossary(grid, guidance.glosses), *(word_list(each, grid) for each in guidance.references)])
    rows, columns, verdicts = guidance.verdicts
    confirmed = Pairs(source.lemmas.ids[rows], target.forms.ids[columns], _CONFIRMED * (verdicts > 0))
    known = Pairs.joined([alike, listed._replace(weight=_LISTED * listed.weight), confirmed])
    tables.lemma_form.prior = tables.lemma_form.by_slot(known)
    stems = target.lemmas.ids[target.forms.firsts]
    tables.lemma_lemma.prior = tables.lemma_lemma.by_slot(known._replace(target=stems[known.target]))

    given = Transfer(np.zeros(len(grid.rows), np.float32), *np.zeros((2, len(target.passages)), np.float32))
    for reference in guidance.references:
        given = Transfer(*map(np.maximum, given, transfer(reference, grid)))
    bias = np.where(given.cells > 0, np.float32(_TRANSFER_BIAS), np.float32(1))
    judged, exists = grid.cells(rows, columns)
    bias[judged] = _CONFIRMED_BIAS * (verdicts[exists] > 0)
    liked = Likeness(*np.zeros((len(Likeness._fields), len(bias)), np.float32))
    if guidance.vectors:
        first = train(grid, tables, bias * likeness(grid, guidance.vectors).bias(grid), progress.part(0, 0.5))
        liked = likeness(grid, attuned(grid, guidance.vectors, first.agreed.weights))
        bias, progress = bias * liked.bias(grid), progress.part(0.5, 1)
    posteriors = train(grid, tables, bias, progress)
    return Findings(
        grid, tables, posteriors, tables.lemma_form.by_slot(alike), tables.lemma_form.by_slot(listed), given, liked
    )


def choose(shortlist: Shortlist, chances: Floats, further_word: float) -> Pairs:
    """A word that surely renders a lemma goes to the likeliest of its tokens, with no more confidence than that has."""
    kin, rows = shortlist.kin, shortlist.rows
    leads = _is_best(kin, chances)
    together = np.minimum(totals(kin, chances, 0), 1)[kin] * leads
    kept = together > np.where(_is_best(rows, together), _FIRST_WORD, further_word)
    return Pairs(rows[kept], shortlist.columns[kept], chances[kept])


def _is_best(groups: Ints, values: Floats) -> Flags:
    return values >= greatest(groups, values, groups.max() + 1)[groups]


def _glossary(grid: Grid, glosses: Sequence[tuple[str, str]]) -> Pairs:
    lemmas = renumbered([lemma for lemma, _ in glosses], grid.source.lemmas)
    forms = renumbered([fold(word) for _, word in glosses], grid.target.forms)
    known = (lemmas >= 0) & (forms >= 0)
    return Pairs(lemmas[known], forms[known], np.ones(known.sum()))


def _lessons(findings: Findings, verdicts: Pairs, cells: Ints) -> Floats:
    """One verdict settles a rare pair of words, and hardly touches one that the text links a thousand times."""
    table = findings.tables.lemma_form
    judged, exists = findings.grid.cells(verdicts.source, verdicts.target)
    net, count = (
        totals(table.slots[judged], each[exists], len(table.prior)) for each in (verdicts.weight, abs(verdicts.weight))
    )
    agreed = findings.posteriors.agreed
    seen = table.others(table.count(agreed), agreed, cells)
    slots = table.slots[cells]
    return _VERDICT_ODDS * net[slots] / (count[slots] + np.sqrt(seen) / 2 + 0.5)
