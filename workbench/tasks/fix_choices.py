"""The words and keys that a fix of some occurrences could use, the likeliest first."""

from collections import Counter
from collections.abc import Sequence

from workbench.model.records import Span
from workbench.tasks.concordance import Concordance, Occurrence
from workbench.tasks.word_fixes import Remedy

_SAMPLED = 300  # occurrences from which the choices are drawn


def words_for(concordance: Concordance, chosen: Sequence[Occurrence], remedy: Remedy) -> list[str]:
    spans = (
        span
        for each in _sample(chosen)
        for span in (_beside(concordance, each) if remedy is Remedy.ADD else each.words)
    )
    words = Counter(concordance.content(span).lower() for span in concordance.units_in(spans))
    # To drop a word that is a whole rendering somewhere would unlink it there, which is seldom meant.
    whole = {each.rendering for each in _sample(chosen)} if remedy is Remedy.DROP else set()
    return sorted(words, key=lambda word: (word in whole, -words[word]))


def keys_for(concordance: Concordance, chosen: Sequence[Occurrence], word: str) -> list[str]:
    """To give a word to, or the whole rendering. Those that these verses have, and it renders elsewhere, lead."""
    sample, present = _sample(chosen), Counter[str]()
    for each in sample:
        verses = concordance.partners(each.words[0].segment) if each.words else []
        tokens = (token for token in concordance.units_in(map(Span, verses)) if token != each.token)
        present.update(dict.fromkeys((key for token in tokens for key in concordance.keys_at(token)), 1))
    lasts = Counter(each.rendering.split()[-1] for each in sample if each.words).most_common(1)
    elsewhere = Counter(dict(concordance.keys_of(word or (lasts[0][0] if lasts else ""))))
    own = {each.key for each in sample}
    return sorted(present, key=lambda key: (key in own, -present[key] * elsewhere[key], -present[key]))


def _sample(chosen: Sequence[Occurrence]) -> Sequence[Occurrence]:
    return chosen[:: 1 + len(chosen) // _SAMPLED]


def _beside(concordance: Concordance, each: Occurrence) -> list[Span]:
    """The words next to its rendering or, if it has none, the free words of the verse."""
    if not each.words:
        around = (other for verse in concordance.partners(each.place.segment) for other in concordance.within(verse))
        return [other.place for other in around if not other.link]
    verse, own = list(concordance.units_in([Span(each.words[0].segment)])), set(concordance.units_in(each.words))
    return [word for n, word in enumerate(verse) if word not in own and own & {*verse[max(n - 1, 0) : n + 2]}]
