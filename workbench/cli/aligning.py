"""The command that aligns two texts."""

from pathlib import Path
from typing import Annotated

import typer

from workbench.cli.terminal import ProjectPath, progress_bar, warn
from workbench.engines.model_files import Model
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
        chosen = None if method == "rows" else _obtain_model(model)
        with progress_bar() as progress:
            result = aligning.align(project, *texts, name=name, method=method, model=chosen, progress=progress)
        print(f"Aligned “{result.name}”: {library.summary(project.queries, result)}.")
        warn(result.notice)


def _obtain_model(wanted: str) -> Model | None:
    """The work goes on without the default model, but not without one that was asked for."""
    from workbench.tasks.models import DEFAULT_MODEL, DEFAULT_MODEL_BYTES, download_model, find_model

    if wanted.lower() == "none":
        return None
    name = wanted or DEFAULT_MODEL
    if model := find_model(name):
        return model
    place = Path(name).expanduser()
    if place.exists():
        raise HexaplaError(f"{name} is not a folder with a complete model: configuration, tokenizer and weights.")
    if place.is_absolute() or name.startswith(".") or len(place.parts) > 2:
        raise HexaplaError(f"There is no model folder at {name}.")
    size = f" ({DEFAULT_MODEL_BYTES / 1e9:.1f} GB)" if name == DEFAULT_MODEL else ""
    warn(f"Downloading the language model {name}{size}. This is needed once; --model none does without it.")
    try:
        with progress_bar() as progress:
            return download_model(name, progress)
    except HexaplaError as error:
        if wanted:
            raise
        warn(f"{error} Going on without it.")
        return None
