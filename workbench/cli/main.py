"""The `hexapla` command. Every command imports what it needs when it runs, so that all of them start quickly."""

import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

import click

from workbench import __version__
from workbench.cli import aligning, batch, collating, evaluating, exchange, files, finding, tagging, window
from workbench.cli.terminal import warn
from workbench.model.errors import HexaplaError

# Bulk work makes millions of records and no cycles; at its usual pace the collector would walk them again and again.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000_000
_FAILED, _INTERRUPTED = 1, 130

COMMANDS = {
    str(command.name): command
    for command in (
        window.open_window,
        files.sample,
        files.import_text,
        files.list_contents,
        aligning.align,
        batch.batch,
        finding.find,
        tagging.words,
        tagging.tag,
        collating.collate,
        tagging.dictionary,
        evaluating.evaluate,
        files.export,
        exchange.copy,
        exchange.merge,
    )
}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        """Left to itself, click gives Ctrl-C the exit status of an error."""
        try:
            return super().invoke(ctx)
        except HexaplaError as error:
            warn(str(error))
            sys.exit(_FAILED)
        except KeyboardInterrupt:
            warn("Stopped.")
            sys.exit(_INTERRUPTED)


@click.group(cls=_Commands, commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="Hexapla %(version)s")
def _hexapla() -> None:
    """Align editions, translations and manuscripts. With no command, `hexapla [PROJECT]` opens the window."""
    _import_sqlite_utils()


def _import_sqlite_utils() -> None:
    """It imports numpy and pandas if it can, for features that we do not use, and so doubles the start-up time."""
    hidden = {"numpy", "pandas"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]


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
        _hexapla(arguments, prog_name="hexapla")
    finally:
        gc.set_threshold(*usual_pace)
