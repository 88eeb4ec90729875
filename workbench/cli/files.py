"""The commands that bring texts into a project, show what it holds and write it out."""

from collections import Counter
from pathlib import Path

import click

from workbench.cli.exchange import replace_text
from workbench.cli.terminal import progress_bar, project_argument, warn
from workbench.model.errors import HexaplaError
from workbench.model.records import Level, Role, Text

_ENDINGS = ".csv, .tei.xml, .tmx, .intertext.xml, .html, .osis.xml, .usfm, .pharaoh, .json or .txt"


@click.command("import")
@project_argument
@click.argument("file", metavar="PATH", type=Path, help="A file, or a folder or zip of pages.")
@click.option("--name", default="", help="The text's name; else its title, or the file's name.")
@click.option("--lang", metavar="TAG", default="", help="The language, such as grc or en-GB; of two texts, la,en.")
@click.option("--format", default="", help="The file's format, if its content should not decide.")
@click.option(
    "--segment",
    type=click.Choice(["auto", "lines", "sentences", "full-stops", "clauses"], case_sensitive=False),
    default="auto",
    help="What a segment is.",
)
@click.option("--tokenized", is_flag=True, help="Words are split at spaces only.")
@click.option("--first-folio", default="", help="Of PAGE XML or ALTO, such as 23r; the rest count on.")
@click.option("--replace", metavar="NAME", default="", help="The text that this is a new version of.")
def import_text(
    path: Path,
    file: Path,
    name: str,
    lang: str,
    format: str,
    segment: str,
    tokenized: bool,
    first_folio: str,
    replace: str,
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


@click.command("list")
@project_argument
def list_contents(path: Path) -> None:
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


@click.command()
@project_argument
@click.argument("name", help="The name of a result or a text.")
@click.argument("file", type=Path, help=f"Its ending chooses the format: {_ENDINGS}.")
@click.option("--format", default="", help="The format, if the ending should not decide.")
@click.option("--confirmed", is_flag=True, help="Write the confirmed rows only.")
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    help="Of a search, write the passages or the hits (segment).",
)
@click.option("--base", metavar="TEXT", default="", help="Of a collation, the base witness; else the first.")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def export(
    path: Path, name: str, file: Path, format: str, confirmed: bool, level: Level | None, base: str, force: bool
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


@click.command()
@project_argument
def sample(path: Path) -> None:
    """Build a small sample project and run the engines on it."""
    from workbench.tasks.sample import build_sample

    with progress_bar() as progress:
        lines = build_sample(path, progress)
    print(*lines, sep="\n")
