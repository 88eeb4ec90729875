"""Finds a string throughout a text, letter for letter, and replaces it where the user chooses."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby
from typing import NamedTuple
from unicodedata import category, normalize

import regex

from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import Segment
from workbench.model.words import WORD
from workbench.project.file import Project
from workbench.tasks import searching, text_edits
from workbench.tasks.library import counted

_composed = partial(normalize, "NFC")


class Replaceable(NamedTuple):
    segment: Segment
    start: int
    end: int


def occurrences(
    project: Project, text: int, wanted: str, *, whole_words: bool = False, progress: Progress = SILENT
) -> list[Replaceable]:
    """In reading order. Case and accents count, but not how an accent is encoded."""
    found: list[Replaceable] = []
    composed = _composed(wanted)
    for page in searching.contents_in_pages(project, text, progress) if wanted else ():
        holding = [key for key, content in page if wanted in content or composed in _composed(content)]
        with project.snapshot() as queries:
            segments = queries.segments_by_id(holding)
        for segment in filter(None, map(segments.get, holding)):
            inner = _inside_words(segment.content) if whole_words else set()
            found += [Replaceable(segment, *span) for span in _spans(segment.content, wanted) if inner.isdisjoint(span)]
    return found


def replace(
    project: Project, text: int, chosen: Sequence[Replaceable], replacement: str, progress: Progress = SILENT
) -> None:
    """One undo step. `chosen` is in reading order."""
    with project.edit(f"Replace {counted(len(chosen), 'occurrence')}") as editor:
        current = editor.segments_by_id(list({each.segment.id for each in chosen}))
        for done, (segment, group) in enumerate(groupby(chosen, key=lambda each: each.segment)):
            progress.step("Replacing", done / len(current))
            if segment.id not in current or current[segment.id].content != segment.content:
                raise HexaplaError("The text has changed since it was searched. Nothing was replaced.")
            content = segment.content
            for _, start, end in reversed(list(group)):
                content = content[:start] + replacement + content[end:]
            if not content.strip():
                raise HexaplaError(f"Nothing would be left of “{segment.content}”. Leave it out, or delete it.")
            text_edits.rewrite(editor, text, current[segment.id], [content.strip()])


def _spans(content: str, wanted: str) -> Iterator[tuple[int, int]]:
    """Of whole letters with their marks, unless it is a mark that is wanted."""
    unit = regex.compile(r"(?s)." if category(wanted[0]).startswith("M") else r"\X")
    letters = unit.findall(content)
    offsets = [0, *accumulate(map(len, letters))]
    letters, sought = list(map(_composed, letters)), list(map(_composed, unit.findall(wanted)))
    free = 0
    for at, letter in enumerate(letters):
        if at >= free and letter == sought[0] and letters[at : at + len(sought)] == sought:
            free = at + len(sought)
            yield offsets[at], offsets[free]


def _inside_words(content: str) -> set[int]:
    return {offset for word in WORD.finditer(content) for offset in range(word.start() + 1, word.end())}
