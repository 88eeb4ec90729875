"""The command that collates witnesses."""

from typing import Annotated

import typer

from workbench.cli.terminal import ProjectPath, progress_bar


def collate(
    path: ProjectPath,
    texts: Annotated[list[str], typer.Argument(metavar="TEXT TEXT...", help="The names of two to twenty witnesses.")],
    name: Annotated[
        str, typer.Option(help="The collation's name. One that exists is run again, keeping its pins.")
    ] = "",
) -> None:
    """Set witnesses word under word, and class their variants."""
    from workbench.tasks import collating, library
    from workbench.tasks.opening import opened

    with opened(path) as project:
        witnesses = [library.lookup_text(project.queries, text).id for text in texts]
        with progress_bar() as progress:
            result = collating.collate(project, witnesses, name=name, progress=progress)
        print(f"Collated “{result.name}”: {library.summary(project.queries, result)}.")
