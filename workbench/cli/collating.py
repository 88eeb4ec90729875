"""The command that collates witnesses."""

from collections.abc import Sequence
from pathlib import Path

import click

from workbench.cli.terminal import progress_bar, project_argument, report


@click.command()
@project_argument
@click.argument("texts", metavar="TEXT TEXT...", nargs=-1, required=True, help="The names of two to twenty witnesses.")
@click.option("--name", default="", help="The collation's name. One that exists is run again, keeping its pins.")
def collate(path: Path, texts: Sequence[str], name: str) -> None:
    """Set witnesses word under word, and class their variants."""
    from workbench.tasks import collating, library
    from workbench.tasks.opening import opened

    with opened(path) as project:
        witnesses = [library.lookup_text(project.queries, text).id for text in texts]
        with progress_bar() as progress:
            result = collating.collate(project, witnesses, name=name, progress=progress)
        report("Collated", project, result)
