"""The command that opens the window."""

import os
import sys
from pathlib import Path

import click

from workbench.model.errors import HexaplaError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


@click.command("open")
@click.argument("path", metavar="[PROJECT]", type=Path, required=False, help="The .hexapla file.")
def open_window(path: Path | None) -> None:
    """Open the window. The word `open` may be left out."""
    # Qt would abort the process.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise HexaplaError("There is no display to open the window on. `hexapla --help` lists what works without one.")
    from workbench.ui.app import run

    sys.exit(run(path) or 0)
