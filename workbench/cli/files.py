"""The commands that bring texts into a project, show what it holds and write it out."""

from collections import Counter
from pathlib import Path
from typing import Annotated, Literal

import typer

from workbench.cli.exchange import replace_text
from workbench.cli.terminal import ProjectPath, progress_bar, warn
from workbench.model.errors import HexaplaError
from workbench.model.records import Level, Role, Text

_ENDINGS = ".csv, .tei.xml, .tmx, .intertext.xml, .html, .osis.xml, .usfm, .pharaoh, .json or .txt"


def import_text(
    path: ProjectPath,
    file: Annotated[Path, typer.Argument(metavar="PATH", help="A file, or a folder or zip of pages.")],
    name: Annotated[str, typer.Option(help="The text's name; else its title, or the file's name.")] = "",
    lang: Annotated[
        str, typer.Option(metavar="TAG", help="The language, such as grc or en-GB; of two texts, la,en.")
    ] = "",
    format: Annotated[str, typer.Option(help="The file's format, if its content should not decide.")] = "",
    segment: Annotated[
        Literal["auto", "lines", "sentences", "clauses"],
        typer.Option(case_sensitive=False, help="What a segment is."),
    ] = "auto",
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Words are split at spaces only.")] = False,
    first_folio: Annotated[str, typer.Option(help="Of PAGE XML or ALTO, such as 23r; the rest count on.")] = "",
    replace: Annotated[str, typer.Option(metavar="NAME", help="The text that this is a new version of.")] = "",
) -> None:
    """Add a text, creating the project if need be."""
    from workbench.formats.reading import ReadOptions, Segmentation
    from workbench.tasks.importing import import_file
    from workbench.tasks.library import counted
    from workbench.tasks.opening import opened

    options = ReadOptions(
        name=name.strip(),
        language=lang,
        format=format,
        segmentation=Segmentation(segment),
        tokenized=tokenized,
        first_folio=first_folio,
    )
    if replace:
        replace_text(path, replace, file, options)
        return
    with progress_bar() as progress, opened(path, create=True) as project:
        reading = import_file(project, file, options, progress)
    for document in (reading.document, *reading.others):
        text, segments = document.text, document.segments
        roles = Counter(segment.role for segment in segments)
        shares = ", ".join(f"{roles[role]:,} {role}" for role in Role if roles[role])
        detail = f" ({shares})" if roles[Role.MAIN] < len(segments) else ""
        print(f"Imported “{text.name}” ({text.language}): {counted(len(segments), 'segment')}{detail}.")
    for linked in reading.results:
        print(f"Imported “{linked.result.name}” ({linked.result.kind}): {counted(len(linked.links), 'link')}.")
    warn(*reading.notices)


def list_contents(path: ProjectPath) -> None:
    """Show the texts and results of a project."""
    from workbench.tasks import library
    from workbench.tasks.opening import opened

    with opened(path) as project:
        items = library.contents(project.queries)
        names = {item.id: item.name for item in items}
        width = max(map(len, names.values()), default=0)
        for item in items:
            if isinstance(item, Text):
                kind, notice = f"text ({item.language})", ""
            else:
                kind, notice = f"{item.kind} of {' and '.join(f'“{names[text]}”' for text in item.texts)}", item.notice
            print(f"{item.name:{width}}  {kind}: {library.summary(project.queries, item)}")
            if notice:
                print(f"{'':{width}}  {notice}")
    if not items:
        warn(f"{path.name} is empty. Add a text with `hexapla import`.")


def export(
    path: ProjectPath,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The name of a result or a text.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help=f"Its ending chooses the format: {_ENDINGS}.")],
    format: Annotated[str, typer.Option(help="The format, if the ending should not decide.")] = "",
    confirmed: Annotated[bool, typer.Option("--confirmed", help="Write the confirmed rows only.")] = False,
    level: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Of a search, write the passages or the hits (segment).")
    ] = None,
    base: Annotated[str, typer.Option(metavar="TEXT", help="Of a collation, the base witness; else the first.")] = "",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a result or a text to a file."""
    from workbench.project.file import SUFFIX
    from workbench.tasks import exporting, library
    from workbench.tasks.opening import opened

    if file.is_file() and not force and file.suffix.lower() != SUFFIX:  # a project is refused in any case
        raise HexaplaError(f"{file} exists already. Choose another name, or add --force to replace it.")
    with progress_bar() as progress, opened(path) as project:
        item = library.lookup(project.queries, name)
        witness = library.lookup_text(project.queries, base) if base else None
        exporting.export(
            project, item, file, format=format, confirmed_only=confirmed, level=level, base=witness, progress=progress
        )
    print(f"Exported “{item.name}” to {file}.")


def sample(path: ProjectPath) -> None:
    """Build a small sample project and align its texts."""
    from workbench.tasks.sample import build_sample

    with progress_bar() as progress:
        lines = build_sample(path, progress)
    print(*lines, sep="\n")
