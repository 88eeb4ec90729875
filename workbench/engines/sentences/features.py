"""What is known for and against each step of a lattice. A step's score is a weighted sum of these."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints
from workbench.engines.band import Band
from workbench.engines.sentences.habits import Habits
from workbench.engines.sentences.meaning import Meaning
from workbench.engines.sentences.prose import Ending, Prose
from workbench.engines.sentences.runs import Beads, over_members

Feature = tuple[str, Floats | Ints | Flags]


@dataclass(frozen=True)
class Evidence:
    """Each pair holds the view from the source, then from the target."""

    texts: tuple[Prose, Prose]
    band: Band
    habits: Habits
    lexical: tuple[Floats, Floats]
    meaning: tuple[Meaning, Meaning] | None


def bead_features(evidence: Evidence, beads: Beads) -> Iterator[Feature]:
    source, target = evidence.texts
    habits = evidence.habits
    row_end, column_end = beads.row + beads.rows, beads.column + beads.columns
    ours, theirs = habits.lengths(source, target, beads)
    log_size = np.log((ours + theirs) / 200)
    merges = (beads.rows + beads.columns - 2).astype(np.float32)
    merged, both_merged = merges > 0, np.minimum(beads.rows, beads.columns) - 1

    yield "bead", np.ones(len(merges), np.float32)
    yield "merged", merged
    yield "merges", merges
    yield "both merged", both_merged
    yield "usual shape", habits.shapes[beads.rows, beads.columns]
    yield "size", log_size
    misfit = habits.misfit(ours, theirs)
    yield "length misfit", np.log1p(misfit**2 / 4)
    yield "slight length misfit", np.minimum(misfit**2, 2)

    our_end, their_end = source.endings[row_end - 1], target.endings[column_end - 1]
    yield "usual endings", habits.endings[our_end, their_end]
    yield "same ending", our_end == their_end
    yield "one question", (our_end == Ending.QUESTION) != (their_end == Ending.QUESTION)
    yield "one pause", (our_end == Ending.PAUSE) != (their_end == Ending.PAUSE)
    yield "runs on", source.runs_on[row_end - 1] != target.runs_on[column_end - 1]
    yield "usual breaks", habits.breaks[source.ends_paragraph[row_end - 1], target.ends_paragraph[column_end - 1]]

    first, last = (
        (source.units[beads.row], target.units[beads.column]),
        (source.units[row_end - 1], target.units[column_end - 1]),
    )
    yield "cited alike", (first[0] == first[1]) & (first[0] >= 0)
    yield (
        "cited apart",
        np.sum([(ours != theirs) * (np.minimum(ours, theirs) >= 0) for ours, theirs in (first, last)], axis=0),
    )
    yield "across citations", (first[0] != last[0]) & (first[1] != last[1])

    yield "skips", _skips(source, beads) | _skips(target, beads.transposed)

    views = ((evidence.band, beads), (evidence.band.transposed, beads.transposed))
    per_size = np.exp(-log_size / 2)

    def members(tables: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
        (our_sum, our_least), (their_sum, their_least) = map(over_members, tables, *zip(*views, strict=True))
        return our_sum + their_sum, np.minimum(our_least, their_least)

    def word_features(name: str, tables: tuple[Floats, Floats]) -> Iterator[Feature]:
        total, least = members(tables)
        yield name, total
        yield f"{name} for the size", total * per_size
        yield f"{name}, damped", np.arcsinh(total / 4)
        yield f"{name} of the weakest", np.tanh(least / 3) * merged

    yield from word_features("lexicon", evidence.lexical)
    if evidence.meaning:
        ours_meant, theirs_meant = evidence.meaning
        yield from word_features("word vectors", (ours_meant.words, theirs_meant.words))
        weighted, _ = over_members(ours_meant.weighted_cosines, evidence.band, beads)
        cosine = weighted / ours_meant.run_norms[beads.row, beads.rows - 1]
        yield "cosine", cosine
        yield "cosine for the size", cosine / per_size
        yield "cosine of a merge", cosine * merged
        total, least = members((ours_meant.cosines, theirs_meant.cosines))
        yield "cosines", total
        yield "cosine of the weakest", least * merged


def _skips(text: Prose, beads: Beads) -> Flags:
    return np.abs(text.numbers[beads.row + beads.rows - 1] - text.numbers[beads.row]) >= beads.rows


def gap_features(text: Prose, sentences: Ints) -> Iterator[Feature]:
    """For leaving each of these sentences without a partner."""
    yield "gap", np.ones(len(sentences), np.float32)
    yield "leaning", text.leaning[sentences]
    yield "gap size", np.log(text.lengths[sentences] / 100)
    yield "gap, unpunctuated", text.endings[sentences] == Ending.OPEN
    yield "gap, wordless", text.stems.sizes[sentences] == 0
