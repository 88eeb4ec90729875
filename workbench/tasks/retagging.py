"""Corrects the tags that a word came with. Every tagging reads them from there."""

from dataclasses import replace

from workbench.formats.bible.tags import RawTags, raw_tags, token_attributes
from workbench.model.errors import HexaplaError
from workbench.model.interlinear import Word
from workbench.model.own_words import CORRECTOR
from workbench.model.records import Annotation
from workbench.model.tokens import OWN_WORD, TOKEN
from workbench.project.file import Project
from workbench.tasks.author import current_author

__all__ = ["CORRECTOR", "FORMERLY", "editable_tags", "retag"]

FORMERLY = "formerly"  # the attribute of a corrected token that says what its file had


def editable_tags(word: Word) -> tuple[str, ...]:
    """Its numbers, lemma and morphology."""
    return raw_tags(word.token.tags)[:3]


def retag(project: Project, word: Word, strong: str, lemma: str, morph: str) -> None:
    """A number without its letter takes that of the one which it replaces."""
    old, before = word.token.tags, editable_tags(word)
    typed = RawTags(*(" ".join(each.split()) for each in (strong, lemma, morph)))
    if typed[:3] == before:
        return
    tags = token_attributes(typed, before[0][:1], extra_digit=False)
    numbers = tags.get("strong", "").split()
    if (typed.strong and not numbers) or any(number.isdecimal() for number in numbers):
        raise HexaplaError(f"“{typed.strong}” is not a Strong's number. Write it as G3056 or H1254a.")
    tags |= {name: value for name, value in old.items() if name not in ("strong", "suffix", "lemma", "morph")}
    tags |= {CORRECTOR: current_author(), FORMERLY: old.get(FORMERLY, " ".join(filter(None, before)))}
    segment, start, end = word.segment.id, word.token.start, word.token.end
    with project.edit("Correct a word's tags") as editor:
        if editor.segments_by_id([segment]).get(segment) != word.segment:
            raise HexaplaError("That verse has changed meanwhile. Choose the word again.")
        marked = (each for each in editor.annotations([segment]) if each.kind in (TOKEN, OWN_WORD))
        own = next((each for each in marked if (each.start, each.end) == (start, end)), None)
        editor.put_annotations([replace(own or Annotation(segment, start, end, TOKEN), kind=TOKEN, attributes=tags)])
