"""Gets a command the model that it needs."""

from pathlib import Path

from workbench.cli.terminal import progress_bar, warn
from workbench.engines.model_files import LABSE, Model
from workbench.model.errors import HexaplaError


def aligning_model(method: str, wanted: str) -> Model | None:
    return None if method == "rows" else obtain_model(wanted, LABSE, optional=method == "auto")


def obtain_model(wanted: str, default: str, *, optional: bool = True) -> Model | None:
    """The work goes on without an optional default model, but not without one that was asked for."""
    from workbench.tasks.models import DEFAULT_MODEL, DEFAULT_MODEL_BYTES, download_model, find_model

    if wanted.lower() == "none":
        return None
    name = wanted or default
    if model := find_model(name):
        return model
    place = Path(name).expanduser()
    if place.exists():
        raise HexaplaError(f"{name} is not a folder with a complete model: configuration, tokenizer and weights.")
    if place.is_absolute() or name.startswith(".") or len(place.parts) > 2:
        raise HexaplaError(f"There is no model folder at {name}.")
    size = f" ({DEFAULT_MODEL_BYTES / 1e9:.1f} GB)" if name == DEFAULT_MODEL else ""
    way_out = "; --model none does without it" if optional else ""
    warn(f"Downloading the language model {name}{size}. This is needed once{way_out}.")
    try:
        with progress_bar() as progress:
            return download_model(name, progress)
    except HexaplaError as error:
        if wanted or not optional:
            raise
        warn(f"{error} Going on without it.")
        return None
