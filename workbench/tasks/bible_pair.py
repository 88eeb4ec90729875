"""A translation set verse by verse beside its original and its references, ready for either tagger."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from workbench.engines.arrays import Pairs
from workbench.engines.encoder import Encoder
from workbench.engines.sentences.beads import Bead
from workbench.engines.words import published
from workbench.engines.words.aligner import Guidance, align_words
from workbench.engines.words.published import PaperOptions, PaperVerse
from workbench.engines.words.references import Reference
from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.model.records import Document, Link, Role, Segment, Span
from workbench.model.scripture import book_of
from workbench.model.tokens import tokens_of, words_of
from workbench.tasks.verses import pair_verses
from workbench.tasks.word_results import WordRun
from workbench.tasks.wording import Passages, as_reference, as_verdicts, word_vectors


class BiblePair:
    def __init__(
        self,
        original: Document,
        translation: Document,
        references: Sequence[Document],
        progress: Progress,
        earlier: Sequence[Link] = (),
    ) -> None:
        for document in (original, *references):
            if not any("strong" in annotation.attributes for annotation in document.annotations):
                raise HexaplaError(f"“{document.text.name}” has no Strong's numbers to tag from.")
        self._documents, self._earlier = (original, translation), earlier
        ours, theirs = _main(original), _main(translation)
        beads = pair_verses(original.text, ours, translation.text, theirs, progress, earlier=earlier)
        paired = [bead for bead in beads if bead.source and bead.target]
        if not paired:
            raise HexaplaError(f"“{translation.text.name}” has no verse in common with “{original.text.name}”.")
        # Books that only the original has would bury a short translation in empty rows.
        shown = {book_of(ours[bead.source[0]].citation) for bead in paired}
        self._rows = [
            Link(
                (tuple(Span(ours[i].id) for i in left), tuple(Span(theirs[j].id) for j in right)), confidence=confidence
            )
            for left, right, confidence, *_ in beads
            if right or book_of(ours[left[0]].citation) in shown
        ]
        self.source = Passages(original, ([ours[i] for i in bead.source] for bead in paired), tokens_of)
        self.target = Passages(translation, ([theirs[j] for j in bead.target] for bead in paired), words_of)
        self.references = [_reference(each, translation, theirs, paired, progress) for each in references]

    @property
    def characters(self) -> int:
        """Of the verses that have a partner."""
        return sum(len(verse.content) for verse in (*self.source.read, *self.target.read))

    def tagged(self, glosses: Sequence[tuple[str, str]], encoder: Encoder | None, progress: Progress) -> WordRun:
        vectors, progress = word_vectors(self.source, self.target, encoder, progress)
        verdicts = as_verdicts(self._earlier, self.source, self.target)
        guidance = Guidance(self.references, glosses, vectors, verdicts=verdicts)
        return self._run(align_words(self.source.wording, self.target.wording, guidance, progress))

    def as_tagged(self, progress: Progress) -> WordRun:
        from workbench.tasks.own_tags import own_pairs  # scipy, which tagging otherwise does without

        return self._run(own_pairs(self.source, self.target, self._documents[1], progress))

    def tagged_as_published(
        self, method: str, options: PaperOptions, glosses: Sequence[tuple[str, str]], progress: Progress
    ) -> WordRun:
        tokens, words = iter(self.source.tokens), iter(self.target.words)
        references = [iter(_tagged_words(reference)) for reference in self.references]
        verses = []
        for height, width in zip(self.source.sizes, self.target.sizes, strict=True):
            own = list(islice(tokens, height))
            numbers, morph = [token.numbers for token in own], [token.tags.get("morph", "") for token in own]
            verses.append(PaperVerse(numbers, morph, list(islice(words, width)), [next(each) for each in references]))
        found = np.array(
            published.run(method, options, self._documents[1].text.language, verses, glosses, progress)
        ).reshape(-1, 4)
        verse, token, word = found[:, :3].astype(np.int64).T
        return self._run(
            Pairs(self.source.wording.bounds[verse] + token, self.target.wording.bounds[verse] + word, found[:, 3])
        )

    def _run(self, pairs: Pairs) -> WordRun:
        return WordRun(self._rows, self.source, self.target, pairs, self._documents)


def _main(document: Document) -> list[Segment]:
    return [segment for segment in document.segments if segment.role is Role.MAIN]


def _reference(
    document: Document, translation: Document, theirs: Sequence[Segment], paired: Sequence[Bead], progress: Progress
) -> Reference:
    """Its verses stand in the passages of the translation's, and those that the translation lacks come after."""
    verses = _main(document)
    passage_of = {j: number for number, bead in enumerate(paired) for j in bead.target}
    passages: list[list[Segment]] = [[] for _ in range(len(paired) + 1)]
    for bead in pair_verses(document.text, verses, translation.text, theirs, progress):
        passages[passage_of.get(bead.target[0], -1) if bead.target else -1] += [verses[i] for i in bead.source]
    return as_reference(Passages(document, passages, words_of), document.annotations)


def _tagged_words(reference: Reference) -> list[list[tuple[str, list[str]]]]:
    written = reference.wording.written
    words: list[tuple[str, list[str]]] = [(written.names[word], []) for word in written.ids.tolist()]
    for word, number in zip(reference.words.tolist(), reference.lemmas, strict=True):
        words[word][1].append(number)
    return [words[first:last] for first, last in pairwise(reference.wording.bounds.tolist())]
