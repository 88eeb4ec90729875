"""The command that aligns two texts."""

from typing import Annotated

import typer

from workbench.cli.models import obtain_model
from workbench.cli.terminal import ProjectPath, progress_bar, warn
from workbench.engines.model_files import LABSE


def align(
    path: ProjectPath,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The name of the original.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="The name of the translation.")],
    name: Annotated[
        str, typer.Option(help="The alignment's name. One that exists is run again, keeping your decisions.")
    ] = "",
    method: Annotated[
        str, typer.Option(help="auto; rows, to pair segment 1 with 1 and so on; or runs, after Craig et al.")
    ] = "auto",
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="The language model, or none. LaBSE unless given.")
    ] = "",
) -> None:
    """Align two texts sentence by sentence."""
    from workbench.tasks import aligning, library
    from workbench.tasks.opening import opened
    from workbench.tasks.runs import check_method

    method = method.lower()
    check_method(method, aligning.METHODS)
    with opened(path) as project:
        project.require_writable()
        texts = [library.lookup_text(project.queries, text).id for text in (source, target)]
        chosen = None if method == "rows" else obtain_model(model, LABSE, optional=method == "auto")
        with progress_bar() as progress:
            result = aligning.align(project, *texts, name=name, method=method, model=chosen, progress=progress)
        print(f"Aligned “{result.name}”: {library.summary(project.queries, result)}.")
        warn(result.notice)
