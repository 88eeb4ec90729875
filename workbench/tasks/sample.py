"""Builds the sample project by running the real importers and engines on the passages in resources/sample."""

from collections import Counter
from dataclasses import replace
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from workbench.formats.reading import ReadOptions
from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.model.records import TARGET, Level, Result, ResultKind, Text
from workbench.model.rows import is_paratext
from workbench.model.segmenting import Segmentation
from workbench.project.file import Project
from workbench.project.queries import Queries
from workbench.tasks import aligning, collating, finding, importing, library, tagging
from workbench.tasks.opening import opened


class _Passage(NamedTuple):
    file: str
    name: str
    language: str
    siglum: str
    segmentation: Segmentation = Segmentation.AUTO


_ALIGNMENTS = {
    "Anabasis": (
        _Passage("anabasis.grc.xml", "Anabasis, Greek (sample)", "grc", "An."),
        _Passage("anabasis.en.xml", "Anabasis, English (sample)", "en", "An. tr."),
    ),
    "Gallic War": (
        _Passage("gallic-war.la.txt", "Gallic War, Latin (sample)", "la", "Gall."),
        _Passage("gallic-war.en.txt", "Gallic War, English (sample)", "en", "Gall. tr."),
    ),
}
_SEARCH = "John in the readings"
_SPELLINGS = (
    _Passage("john.old.txt", "John 1, old spelling (sample)", "cu", "Jn", Segmentation.LINES),
    _Passage("readings.synodal.txt", "Readings, Synodal (sample)", "cu", "Syn.", Segmentation.LINES),
)
_COLLATION = "John 1, collated"
_THIRD_WITNESS = _Passage("john.middle.txt", "John 1, later spelling (sample)", "cu", "Rus.", Segmentation.LINES)
_TAGGING = "John 1, tagged"
_GOSPEL = (
    _Passage("john.grc.osis.xml", "John 1, Greek (sample)", "grc", "Jn gr."),
    _Passage("john.en.osis.xml", "John 1, English (sample)", "en", "Jn tr."),
    _Passage("john.literal.osis.xml", "John 1, literal (sample)", "en", "Jn lit."),
)
_SLAVONIC_RIGHTS = (
    "A sample, not for citation. A public-domain text, typed by a language model; it follows no manuscript."
)
_ORIGINAL_RIGHTS = "A sample, not for citation. The text is in the public domain."
_TRANSLATION_RIGHTS = "A sample, not for citation. Translated for Hexapla by a language model; MIT licence."


def build_sample(path: Path, progress: Progress = SILENT) -> list[str]:
    """Lines that say what was found. An earlier sample is left as the user has it, and any other project refused."""
    with opened(path, create=True) as project:
        items = library.contents(project.queries)
        if not items:
            for index, (name, pair) in enumerate(_ALIGNMENTS.items()):
                _add_alignment(project, name, pair, progress.part(0.3 * index, 0.3 * (index + 1)))
            old, synodal = (_add_text(project, passage, _SLAVONIC_RIGHTS) for passage in _SPELLINGS)
            finding.find(project, old.id, [synodal.id], name=_SEARCH, progress=progress.part(0.6, 0.7))
            _add_collation(project, old, _add_text(project, _THIRD_WITNESS, _SLAVONIC_RIGHTS), synodal)
            greek, english, literal = (_add_text(project, passage).id for passage in _GOSPEL)
            tagging.tag(project, english, greek, references=[literal], name=_TAGGING, progress=progress.part(0.7, 1))
        elif not any(text.metadata.get("sample") for text in project.queries.texts()):
            raise HexaplaError(f"{path.name} already holds other work. Choose another file for the sample.")
        opening = f"{path} holds the sample already, and is left as it is." if items else f"Built {path}."
        return [opening, *(line for result in project.queries.results() for line in _findings(project.queries, result))]


def _add_alignment(project: Project, name: str, pair: tuple[_Passage, _Passage], progress: Progress) -> None:
    source, target = _add_text(project, pair[0], _ORIGINAL_RIGHTS), _add_text(project, pair[1], _TRANSLATION_RIGHTS)
    aligning.align(project, source.id, target.id, name=name, model=None, progress=progress)


def _add_collation(project: Project, old: Text, later: Text, synodal: Text) -> None:
    """Of the readings, only the passage that the search found."""
    search = library.lookup_result(project.queries, _SEARCH)
    found = next(link for link in project.queries.links(search.id) if link.level is Level.PASSAGE).sides[TARGET]
    within = [None, None, (found[0].segment, found[-1].segment)]
    collating.collate(project, [old.id, later.id, synodal.id], name=_COLLATION, within=within)


def _add_text(project: Project, passage: _Passage, rights: str = "") -> Text:
    """Without `rights`, the file's own statement stands."""
    with resources.as_file(resources.files("workbench.resources") / "sample" / passage.file) as file:
        reading = importing.preview(
            file, ReadOptions(name=passage.name, language=passage.language, segmentation=passage.segmentation)
        )
    text = reading.document.text
    text = replace(
        text, siglum=passage.siglum, rights=rights or text.rights, metadata={**text.metadata, "sample": True}
    )
    stored = importing.store(project, replace(reading, document=replace(reading.document, text=text)))
    return project.queries.text(stored.id)


def _findings(queries: Queries, result: Result) -> list[str]:
    """The summary, how many rows there are of each shape, and the first that is not one to one."""
    lines = ["", f"{result.name}: {library.summary(queries, result)}"]
    if result.kind != ResultKind.ALIGNMENT:
        return lines
    rows = [row for row in queries.links(result.id) if not is_paratext(row)]
    shapes = Counter(":".join(str(len(cell)) for cell in row.sides) for row in rows)
    lines.append("  Sentences paired " + ", ".join(f"{shape} ({number})" for shape, number in shapes.most_common()))
    if example := next((row for row in rows if all(row.sides) and len(row.segments) > 2), None):
        segments = queries.segments_by_id(example.segments)
        lines.append("  For example:")
        lines += ["    " + " | ".join(segments[span.segment].content for span in cell) for cell in example.sides]
    return [*lines, f"  {result.notice}"] if result.notice else lines
