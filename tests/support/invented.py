"""Invented languages, for texts of any length whose true alignment is known."""

import random
import zlib

import numpy as np

from workbench.engines.encoder import Embedding
from workbench.model.records import Annotation, Document, Segment, Text
from workbench.model.words import WORD

CONCEPTS = 1500


def vocabulary(alphabet):
    chance, words = random.Random(alphabet), {}
    while len(words) < CONCEPTS:
        words["".join(chance.choices(alphabet, k=chance.randint(4, 8)))] = None
    return list(words)


# Two alphabets, so that no word of one language resembles its translation.
SOURCE_WORDS, TARGET_WORDS = vocabulary("აბგდევზთიკლმნო"), vocabulary("aeioubdgklmnprst")


def translation(beads, seed=0):
    """A source, a target, and their true beads."""
    chance = random.Random(seed)
    frequencies = np.cumsum(1 / np.arange(3, CONCEPTS + 3)).tolist()
    texts, truth = ([], []), []
    for _ in range(beads):
        concepts = chance.choices(range(CONCEPTS), cum_weights=frequencies, k=chance.randint(8, 34))
        shape = chance.choices([(1, 1), (1, 2), (2, 1), (1, 3)], [14, 3, 2, 1])[0]
        truth.append(tuple(tuple(range(len(text), len(text) + n)) for text, n in zip(texts, shape, strict=True)))
        for text, words, parts in zip(texts, (SOURCE_WORDS, TARGET_WORDS), shape, strict=True):
            said = [words[concept] for concept in concepts if chance.random() > 0.08]
            text += [Segment(" ".join(part).capitalize() + ".") for part in np.array_split(said, parts)]
    return *texts, truth


class Polyglot:
    """Stands in for a language model that knows both invented languages."""

    def __init__(self):
        self.letters_read = 0
        self._concepts = {word: n for words in (SOURCE_WORDS, TARGET_WORDS) for n, word in enumerate(words)}
        self._vectors = np.random.default_rng(0).normal(size=(CONCEPTS, 64)).astype(np.float32)

    def embed(self, sentences, progress=None):
        self.letters_read += sum(map(len, sentences))
        return [self._embed(sentence) for sentence in sentences]

    def _embed(self, sentence):
        words = WORD.findall(sentence.lower())
        vectors = self._vectors[[self._concepts.get(word, zlib.crc32(word.encode()) % CONCEPTS) for word in words]]
        return Embedding(vectors.sum(axis=0), vectors)


def scripture(verses, seed=0):
    """A tagged original, and its translation with the true tags: neighbours swap, and some words are supplied."""
    chance = random.Random(seed)
    frequencies = np.cumsum(1 / np.arange(3, CONCEPTS + 3)).tolist()
    bibles = [
        Document(Text(name, tag, metadata={"bible": True}), [], [])
        for name, tag in (("Original", "ka"), ("Version", "en"))
    ]
    for number in range(verses):
        concepts = chance.choices(range(CONCEPTS), cum_weights=frequencies, k=chance.randint(6, 18))
        rendered = [*concepts]
        at = chance.randrange(len(rendered) - 1)
        rendered[at : at + 2] = rendered[at + 1], rendered[at]
        rendered.insert(chance.randrange(len(rendered)), None)
        for bible, words, order in zip(bibles, (SOURCE_WORDS, TARGET_WORDS), (concepts, rendered), strict=True):
            said = [chance.choice(["yea", "lo"]) if concept is None else words[concept] for concept in order]
            verse = Segment(" ".join(said) + ".", f"John.{number // 25 + 1}.{number % 25 + 1}")
            bible.segments.append(verse)
            for concept, word in zip(order, WORD.finditer(verse.content), strict=True):
                if concept is not None:
                    bible.annotations.append(Annotation(verse.id, *word.span(), "token", {"strong": f"G{concept + 1}"}))
    return bibles


def with_names(source, target, truth):
    """Every third bead gets a word that both languages write alike."""
    for number, bead in enumerate(truth[::3]):
        name = "".join("bdfklmnprst"[int(digit)] + "a" for digit in f"{number:03}").capitalize()
        for text, (first, *_) in zip((source, target), bead, strict=True):
            text[first] = Segment(f"{name} {text[first].content}")
    return source, target, truth


def volume(beads, second=False):
    """A source; a volume with a preface, footnotes that cut into sentences and, if asked, the translation twice;
    and for each of its sentences the source sentences that it renders, which for paratext are none."""
    source, target, truth = with_names(*translation(beads))
    chance = random.Random(1)
    rendered = {column: rows for rows, columns in truth for column in columns}

    def note(near):
        words = chance.sample(near.content.lower().rstrip(".").split(), 1) + chance.choices(TARGET_WORDS[700:], k=6)
        return Segment(f"Cf. {' '.join(words)}, p. {chance.randrange(500)}."), ()

    pages = [(segment, ()) for segment in translation(40, seed=9)[1]]
    for _ in range(1 + second):
        for number, segment in enumerate(target):
            pages.append((Segment(segment.content), rendered[number]))
            if number % 12 == 5:
                pages += [note(segment) for _ in range(chance.randint(2, 6))]
    return source, [segment for segment, _ in pages], [rows for _, rows in pages]
