"""Two texts, and what has been learnt of them so far."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from workbench.engines.arrays import Flags, Floats, Ints, Pairs
from workbench.engines.band import Band
from workbench.engines.cognates import cognates
from workbench.engines.encoder import Embedding, Encoder
from workbench.engines.sentences import anchors, lexicon, locating, meaning
from workbench.engines.sentences.citations import shared_units
from workbench.engines.sentences.features import Evidence
from workbench.engines.sentences.habits import expected_habits, observed_habits
from workbench.engines.sentences.lexicon import Lexicon
from workbench.engines.sentences.matching import Matching, Sentences
from workbench.engines.sentences.prose import Prose, read_prose
from workbench.engines.sentences.solver import Path
from workbench.engines.stems import STEM_LETTERS
from workbench.engines.threads import side_by_side
from workbench.model.folding import fold
from workbench.model.progress import Progress
from workbench.model.records import Segment

_WORDIEST = 1.5
_FEW_WORDS = 0.6  # so that a name or two do not make a quotation
_OTHER_LANGUAGE = 0.4


class Pair:
    """Methods that take `chosen` work on those sentences alone, and number them from 0."""

    def __init__(self, source: Sequence[Segment], target: Sequence[Segment]) -> None:
        self.segments = (source, target)
        ours, theirs = map(read_prose, self.segments, shared_units(source, target))
        self.texts = (ours, theirs)
        self.habits = expected_habits(ours, theirs, theirs.letters[-1] / ours.letters[-1])
        self._cognates = cognates(ours.stems.examples, theirs.stems.examples)
        self._embeddings: tuple[dict[int, Embedding], dict[int, Embedding]] = ({}, {})
        self.learn_words(Matching.empty(len(source), len(target)))

    def select(self, chosen: Sentences) -> tuple[Prose, Prose]:
        return self.texts[0].select(chosen[0]), self.texts[1].select(chosen[1])

    def letters(self, chosen: Sentences) -> float:
        return float(sum(text.lengths[numbers].sum() for text, numbers in zip(self.texts, chosen, strict=True)))

    def read(self, encoder: Encoder, chosen: Sentences, progress: Progress) -> None:
        """From now on the model's opinion of these sentences counts."""
        wanted = [(side, number) for side, numbers in enumerate(chosen) for number in numbers.tolist()]
        contents = [self.segments[side][number].content for side, number in wanted]
        for (side, number), embedding in zip(wanted, encoder.embed(contents, progress), strict=True):
            self._embeddings[side][number] = embedding

    def has_read(self, chosen: Sentences) -> bool:
        return all(
            len(numbers) and read.keys() >= set(numbers.tolist())
            for read, numbers in zip(self._embeddings, chosen, strict=True)
        )

    @cached_property
    def quoted(self) -> Floats:
        """For each target sentence, the share of its words that the source has; 0 if the two share a language."""
        ours, theirs = (text.stems for text in self.texts)
        known = {fold(word)[:STEM_LETTERS] for word in ours.examples}
        shared = np.array([fold(word)[:STEM_LETTERS] in known for word in theirs.examples], bool)[theirs.ids]
        shares = np.bincount(theirs.sentence_of_word, shared, len(theirs.sizes)) / (theirs.sizes + _FEW_WORDS)
        return shares * (np.quantile(shares, 0.25) < _OTHER_LANGUAGE)

    def anchors(self, chosen: Sentences) -> anchors.Chain:
        source, target = self.select(chosen)
        return anchors.best_chain(self._clues(chosen), source.letters, target.letters)

    def wandering_anchors(self, chosen: Sentences) -> Ints:
        source, target = self.select(chosen)
        ratio = min(self.habits.ratio, _WORDIEST)  # a path through two translations at once takes them for one
        return anchors.wandering_chain(self._clues(chosen), source.letters, target.letters, ratio)

    def place_odds(self, chosen: Sentences, band: Band) -> Floats:
        """For a band whose rows are target sentences, the log-odds that each translates the source from each place."""
        lexical = self._lexicons[1].evidence(chosen[1], chosen[0], band)
        vectors = self._vectors(chosen)
        return locating.place_odds(lexical, band, (vectors[1].sentences, vectors[0].sentences) if vectors else None)

    def set_aside(self, paratext: Floats, removed: Flags) -> None:
        """Beads may now skip the `removed` target sentences, and leave out others that may be `paratext`."""
        source, target = self.texts
        self.texts = (source, replace(target, numbers=np.cumsum(~removed), leaning=locating.leaning(paratext)))

    def set_nothing_aside(self) -> None:
        source, target = self.texts
        self.texts = (source, replace(target, numbers=np.arange(target.count), leaning=np.zeros(target.count)))

    def evidence(self, chosen: Sentences, band: Band) -> Evidence:
        rows, columns = chosen
        views = (self._lexicons[0], rows, columns, band), (self._lexicons[1], columns, rows, band.transposed)
        ours, theirs = side_by_side(lambda view: Lexicon.evidence(*view), views)
        meant = None
        if vectors := self._vectors(chosen):
            meant = (
                meaning.compare(vectors[0], vectors[1], band),
                meaning.compare(vectors[1], vectors[0], band.transposed),
            )
        return Evidence(self.select(chosen), band, self.habits, (ours, theirs), meant)

    def learn_words(self, *matchings: Matching) -> None:
        self._lexicons, self._equivalents = lexicon.learn(
            self.texts[0].stems, self.texts[1].stems, self._cognates, matchings
        )

    def expect_ratio(self, ratio: float) -> None:
        self.habits = expected_habits(*self.texts, ratio)

    def learn_habits(self, chosen: Sentences, path: Path) -> None:
        paired = path.two_sided
        trust = np.sqrt(path.confidence[paired])
        self.habits = observed_habits(*self.select(chosen), path.beads.pick(paired), trust, self.habits)

    def _clues(self, chosen: Sentences) -> list[Pairs]:
        source, target = self.select(chosen)
        clues = [
            anchors.word_clues(source.stems, target.stems, self._equivalents),
            anchors.citation_clues(source.units, target.units),
        ]
        if vectors := self._vectors(chosen):
            clues.append(anchors.meaning_clues(vectors[0].sentences, vectors[1].sentences))
        return clues

    def _vectors(self, chosen: Sentences) -> list[meaning.Vectors]:
        """Empty unless the model has read them all."""
        if not self.has_read(chosen):
            return []
        sides = zip(self._embeddings, chosen, self.texts, strict=True)
        return [meaning.gather(read, numbers, text.lengths[numbers]) for read, numbers, text in sides]
