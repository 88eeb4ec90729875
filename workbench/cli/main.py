"""The `hexapla` command. Every command imports what it needs when it runs, so that all of them start quickly."""

import atexit
import gc
import io
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from workbench import __version__
from workbench.cli import aligning, batch, collating, exchange, files, finding, tagging, window
from workbench.cli.terminal import warn
from workbench.model.errors import HexaplaError

# Bulk work makes millions of records and no cycles; at its usual pace the collector would walk them again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000

COMMANDS: dict[str, Callable[..., None]] = {
    "open": window.open_window,
    "sample": files.sample,
    "import": files.import_text,
    "list": files.list_contents,
    "align": aligning.align,
    "batch": batch.batch,
    "find": finding.find,
    "words": tagging.words,
    "tag": tagging.tag,
    "collate": collating.collate,
    "dictionary": tagging.dictionary,
    "evaluate": finding.evaluate,
    "export": files.export,
    "copy": exchange.copy,
    "merge": exchange.merge,
}

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for _name, _command in COMMANDS.items():
    app.command(_name)(_command)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"Hexapla {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Align editions, translations and manuscripts. With no command, `hexapla [PROJECT]` opens the window."""


def _with_command(arguments: list[str]) -> list[str]:
    """A lone word that names no file is a mistyped command, not a project to open."""
    if not arguments:
        return ["open"]
    first = arguments[0]
    if first in COMMANDS or first.startswith("-") or not (Path(first).suffix or Path(first).is_file()):
        return arguments
    return ["open", *arguments]


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = _with_command(list(sys.argv[1:] if arguments is None else arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a Greek name must not fail a finished command
    usual_pace = gc.get_threshold()
    if arguments[0] != "open":
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)  # spares the last collection, which would walk all of numba and torch
    try:
        app(arguments, prog_name="hexapla")
    except HexaplaError as error:
        warn(str(error))
        sys.exit(1)
    finally:
        gc.set_threshold(*usual_pace)
