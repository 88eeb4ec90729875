"""Seeded texts in invented languages. `size` is the number of sentences or verses, of about 20 words each."""

import random
from itertools import accumulate, islice

from pysword.canons import canons

from workbench.model.lexicon import entry
from workbench.model.records import Annotation, Document, Segment, Text
from workbench.model.words import WORD

CONCEPTS = range(20_000)
NUMBERED = 5600  # Strong's numbers go no further
_ZIPF = list(accumulate(1 / (concept + 3) for concept in CONCEPTS))


def vocabulary(consonants, vowels):
    """The commonest words are the shortest."""
    chance, syllables = random.Random(consonants), [first + second for first in consonants for second in vowels]
    return ["".join(chance.choices(syllables, k=1 + (n > 20) + (n > 500) + n % 2)) for n in CONCEPTS]


GREEK, ENGLISH = vocabulary("βγδθκλμνπρστ", "αεήιῖόυῶ"), vocabulary("bdghklmnprst", "aeiou")
SLAVONIC = vocabulary("бвгдзклмнпрст", ("а", "е", "и", "о", "оу", "ъ", "ѣ", "ѧ"))
BOOKS = [book for testament in canons["kjv"].values() for book in testament]  # title, OSIS name, _, chapters' lengths


def thoughts(count, seed, lengths=(8, 32)):
    chance = random.Random(seed)
    return [chance.choices(CONCEPTS, cum_weights=_ZIPF, k=chance.randint(*lengths)) for _ in range(count)]


def sentence(concepts, words):
    return " ".join(words[concept] for concept in concepts).capitalize() + "."


def document(name, language, contents):
    segments = [Segment(content, f"{n // 50 + 1}.{n % 50 + 1}") for n, content in enumerate(contents)]
    return Document(Text(name, language, name), segments)


def prose(size, words=ENGLISH):
    return [sentence(concepts, words) for concepts in thoughts(size, "work")]


def edition(size, volume=False):
    """A work and a free translation that shares its names. A volume has a preface, notes and two translations."""
    chance, said = random.Random(1), thoughts(size, "work")
    names = [f" {chance.choice(ENGLISH[500:]).capitalize()}." if chance.random() < 0.3 else "." for _ in said]
    original = [sentence(concepts, GREEK)[:-1] + name for concepts, name in zip(said, names, strict=True)]
    notes = (f"Cf. {sentence(note, ENGLISH)[:-1]}, p. {note[0]}." for note in thoughts(size, "notes"))
    translation = list(islice(notes, size // 20 * volume))
    for _ in range(1 + volume):
        for concepts, name in zip(said, names, strict=True):
            kept = [concept for concept in concepts if chance.random() > 0.08]
            parts = [kept[: len(kept) // 2], kept[len(kept) // 2 :]] if chance.random() < 0.2 else [kept]
            translation += [sentence(part, ENGLISH) for part in parts[:-1]] + [sentence(parts[-1], ENGLISH)[:-1] + name]
            translation += islice(notes, 3 * (volume and chance.random() < 0.08))
    return [document("Original", "grc", original), document("Translation", "en", translation)]


def bibles(size):
    """A tagged original; a translation in which neighbours swap and words are supplied; and the same with its tags."""
    places = [
        f"{book}.{chapter}.{verse}"
        for _, book, _, chapters in BOOKS
        for chapter, verses in enumerate(chapters, 1)
        for verse in range(1, verses + 1)
    ]
    languages = {"Original": "grc", "Translation": "en", "Gold": "en"}
    made = [Document(Text(name, tag, name, metadata={"bible": True}), [], []) for name, tag in languages.items()]
    chance = random.Random(2)
    for place, concepts in zip(places, thoughts(size, "work"), strict=False):
        rendered, at = [*concepts], chance.randrange(len(concepts) - 1)
        rendered[at : at + 2] = rendered[at + 1], chance.randrange(5), rendered[at]
        for bible, words, order in zip(made, (GREEK, ENGLISH, ENGLISH), (concepts, rendered, rendered), strict=True):
            bible.segments.append(verse := Segment(sentence(order, words), place))
            if bible.text.name != "Translation":
                bible.annotations.extend(
                    Annotation(verse.id, *word.span(), "token", {"strong": f"G{concept % NUMBERED + 1}"})
                    for concept, word in zip(order, WORD.finditer(verse.content), strict=True)
                )
    return made


def lexicon(size):
    definitions = prose(min(size, NUMBERED))
    entries = [entry(f"G{n + 1}", said, GREEK[n], "", ENGLISH[n]) for n, said in enumerate(definitions)]
    return [Document(Text("Lexicon", "en", metadata={"lexicon": True}), *zip(*entries, strict=True))]


def copied(concepts, chance):
    """By a scribe who drops, replaces and respells words."""
    words = [SLAVONIC[concept if chance.random() > 0.04 else chance.choice(CONCEPTS)] for concept in concepts]
    respelt = str.maketrans({"а": "а́", "и": "ї", "о": "ѡ", "ѣ": "е"})
    return " ".join(
        word.translate(respelt) if chance.random() < 0.2 else word for word in words if chance.random() > 0.03
    )


def codex(size):
    """A work of `size` clauses, and a codex of twenty times as many with a copy of it."""
    chance, clauses = random.Random(3), thoughts(20 * size, "codex", (4, 8))
    sought = [copied(clause, chance) for clause in clauses[7 * size : 8 * size]]
    whole = [" ".join(SLAVONIC[concept] for concept in clause) for clause in clauses]
    return [document("Vita", "cu", sought), document("Menaion", "cu", whole)]


def witnesses(size):
    """Ten copies, each with a lacuna, which together have nearly as many words as the other works."""
    chance, clauses, made = random.Random(4), thoughts(size // 5, "chronicle", (6, 10)), []
    for number in range(10):
        lost = chance.randrange(len(clauses))
        kept = clauses[:lost] + clauses[lost + len(clauses) // 100 :]
        made.append(document(f"W{number}", "cu", [copied(clause, chance) for clause in kept]))
    return made
