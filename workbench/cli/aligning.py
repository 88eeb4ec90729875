"""The command that aligns two texts."""

from typing import Annotated

import typer

from workbench.cli.models import obtain_model
from workbench.cli.terminal import ProjectPath, progress_bar, warn
from workbench.engines.model_files import LABSE
from workbench.model.errors import HexaplaError


def align(
    path: ProjectPath,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The name of the original.")],
    target: Annotated[str, typer.Argument(metavar="TARGET", help="The name of the translation.")],
    name: Annotated[
        str, typer.Option(help="The alignment's name. One that exists is run again, keeping your decisions.")
    ] = "",
    method: Annotated[str, typer.Option(help="auto, or rows to pair segment 1 with 1, 2 with 2 and so on.")] = "auto",
    model: Annotated[
        str, typer.Option(metavar="NAME_OR_FOLDER", help="The language model, or none. LaBSE unless given.")
    ] = "",
) -> None:
    """Align two texts sentence by sentence."""
    from workbench.tasks import aligning, library
    from workbench.tasks.opening import opened

    if method not in aligning.METHODS:
        raise HexaplaError(f"There is no method “{method}”. Choose from {', '.join(aligning.METHODS)}.")
    with opened(path) as project:
        project.require_writable()
        texts = [library.lookup_text(project.queries, text).id for text in (source, target)]
        chosen = None if method == "rows" else obtain_model(model, LABSE)
        with progress_bar() as progress:
            result = aligning.align(project, *texts, name=name, method=method, model=chosen, progress=progress)
        print(f"Aligned “{result.name}”: {library.summary(project.queries, result)}.")
        warn(result.notice)
