"""A word's tags as a file gives them, and as the attributes of a token."""

from collections.abc import Iterable, Mapping
from itertools import zip_longest
from typing import NamedTuple

from workbench.model.strongs import parse_tag

PROPOSED = "proposed"  # the `status` of a tag that no person has confirmed
_NO_SUFFIX = "-"


class RawTags(NamedTuple):
    strong: str = ""
    lemma: str = ""
    morph: str = ""
    src: str = ""  # the places of the original's words in their verse
    gloss: str = ""
    status: str = ""
    quote: str = ""  # the original's words as written, each with which of how many in its verse: “καὶ#2/3”

    def joined(self, other: "RawTags") -> "RawTags":
        both = RawTags(*(f"{ours} {theirs}".strip() for ours, theirs in zip(self, other, strict=True)))
        return both._replace(status=self.status or other.status)


def token_attributes(raw: RawTags, prefix: str, extra_digit: bool) -> dict[str, str]:
    """Tense codes are morphology."""
    words, tenses = parse_tag(raw.strong, prefix, extra_digit=extra_digit)
    attributes = raw._asdict()
    attributes["strong"] = " ".join(map(str, words))
    if tenses:
        attributes["morph"] = " ".join([*raw.morph.split(), *(f"strongMorph:T{code}" for code in tenses)])
    if any(word.suffix for word in words):
        attributes["suffix"] = " ".join(word.suffix or _NO_SUFFIX for word in words)
    return {name: value for name, value in attributes.items() if value}


def raw_tags(attributes: Mapping[str, str]) -> RawTags:
    numbers = attributes.get("strong", "").split()
    suffixes = attributes.get("suffix", "").split()[: len(numbers)]
    strong = " ".join(one + suffix.strip(_NO_SUFFIX) for one, suffix in zip_longest(numbers, suffixes, fillvalue=""))
    return RawTags(strong, *(attributes.get(name, "") for name in RawTags._fields[1:]))


def with_scheme(scheme: str, codes: Iterable[str]) -> str:
    return " ".join(f"{scheme}:{code}" for code in codes)
