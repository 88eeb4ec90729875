"""The words whose bounds or tags a person has set. Like a decided link, they never go without a word of it."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from workbench.model.records import Annotation, Document, Segment
from workbench.model.tokens import OWN_WORD, TOKEN

CORRECTOR = "resp"  # the attribute of a token that says who retagged, split or merged it


class OwnWord(NamedTuple):
    """Without offsets, so that it stays the same while the rest of its sentence is edited."""

    form: str
    occurrence: int  # how often the form stands before it in its segment
    tags: str

    def __str__(self) -> str:
        return f"{self.form} {self.tags}".strip()


def is_own(word: Annotation) -> bool:
    return (word.kind == OWN_WORD or (word.kind == TOKEN and CORRECTOR in word.attributes)) and word.start < word.end


class OwnWords:
    def __init__(self, document: Document) -> None:
        contents = {segment.id: segment.content for segment in document.segments}
        self._on: dict[int, set[OwnWord]] = defaultdict(set)
        for word in filter(is_own, document.annotations):
            form = (content := contents[word.segment])[word.start : word.end]
            tags = filter(None, map(word.attributes.get, ("strong", "suffix", "lemma", "morph")))
            self._on[word.segment].add(OwnWord(form, content.count(form, 0, word.start), " ".join(tags)))

    def within(self, segments: Iterable[Segment]) -> set[OwnWord]:
        return {word for segment in segments for word in self._on.get(segment.id, ())}
