"""What the inspector says of a word in an interlinear."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import sqrt

from workbench.model.interlinear import Pairing, Word
from workbench.model.morphology import spell_out
from workbench.model.own_words import CORRECTOR
from workbench.model.records import SOURCE, TARGET
from workbench.model.transliteration import transliterate
from workbench.model.word_index import keys_of
from workbench.model.words import WORD
from workbench.project.queries import Queries
from workbench.tasks import lexicons
from workbench.tasks.concordance import Concordance, Standing, standing_of
from workbench.tasks.retagging import FORMERLY
from workbench.ui.views.base import confidence_fact

_MOST_RENDERINGS = 8


def key_of_word(word: Word) -> str:
    return keys_of(word.token, word.segment.content)[0]


def tokens_behind(pairing: Pairing, side: int, index: int) -> list[Word]:
    return [pairing.words[SOURCE][token] for token in sorted(pairing.partners[side][index] if side else {index})]


def facts(pairing: Pairing, side: int, index: int) -> list[tuple[str, str]]:
    tokens, link = tokens_behind(pairing, side, index), next(iter(pairing.links[side][index]), None)

    def tags(name: str) -> str:
        return " ".join(filter(None, (word.token.tags.get(name) for word in tokens)))

    partners = pairing.wording(1 - side, pairing.partners[side][index])
    return [
        ("Renders" if side else "Rendered", partners or (f"({link.label})" if link and link.label else "")),
        ("Read as", transliterate(" ".join(word.form for word in tokens))),
        ("Lemma", tags("lemma")),
        ("Number", tags("strong")),
        ("Corrected by", tags(CORRECTOR)),
        ("Formerly", tags(FORMERLY)),
        ("Status", standing_of(link.status, link.confidence).value if link else Standing.UNLINKED * all(pairing.words)),
        confidence_fact(link.confidence if link else None),
        ("Author", link.author if link else ""),
    ]


def morphology(tokens: Iterable[Word]) -> tuple[str, str]:
    return "Form", spell_out(" ".join(word.token.tags.get("morph", "") for word in tokens))


def entries(queries: Queries, tokens: Iterable[Word]) -> list[tuple[str, str]]:
    return [
        (f"{lexicon.name}, {number}", "\n".join(filter(None, (about.get("lemma"), entry.content))))
        for number in dict.fromkeys(number for word in tokens for number in word.token.numbers)
        for lexicon, entry, about in lexicons.entries(queries, number)
    ]


class Usage:
    """How words are linked throughout the text. It remembers its answers, so it holds for one state of the links."""

    def __init__(self, concordance: Concordance) -> None:
        self._headwords = concordance.headwords
        self._renderings, self._keys = cache(concordance.renderings), cache(concordance.keys_of)
        self._of_key = cache(lambda key: len(concordance.of_key(key)))
        self._of_word = cache(lambda form: len(concordance.of_word(form)))

    def section(self, side: int, word: Word) -> tuple[str, str]:
        if side == SOURCE:
            return "Renderings", _counted(self._renderings(key_of_word(word)))
        names = ((dict.fromkeys((key, self._headwords.get(key, key))), n) for key, n in self._keys(word.form.lower()))
        return "Stands for", _counted([(" ".join(name), count) for name, count in names])

    def shares(self, side: int, word: Word) -> Callable[[Word, Word], float]:
        """How usual each partner is for this word. The partner's own count weighs, or “the” would always lead."""
        together: Counter[str] = Counter()
        if side == SOURCE:
            for rendering, count in self._renderings(key_of_word(word)):
                for form in WORD.findall(rendering.lower()):
                    together[form] += count
        else:
            together.update(dict(self._keys(word.form.lower())))

        def share(token: Word, rendering: Word) -> float:
            key, form = key_of_word(token), rendering.form.lower()
            count = together[key if side == TARGET else form]
            return count and count / sqrt(max(self._of_key(key) * self._of_word(form), 1))

        return share


def _counted(counts: Sequence[tuple[str, int]]) -> str:
    lines = [f"\u200e{count:,} × {name}" for name, count in counts[:_MOST_RENDERINGS]]
    if (rest := len(counts) - _MOST_RENDERINGS) > 0:
        lines.append(f"and {rest:,} more")
    return "\n".join(lines)
