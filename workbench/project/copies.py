"""Whole copies of a project, which appear under their name only once complete."""

import os
import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.model.errors import HexaplaError
from workbench.project.faults import OVERWRITTEN, ReplacedError

if TYPE_CHECKING:
    from workbench.project.file import Project


def write_copy(project: "Project", path: Path) -> None:
    """Replaces what is at `path`, so the caller asks first. Nothing that was deleted lingers in the copy."""
    if project.is_at(path):
        raise HexaplaError(f"{path.name} is the open project. Choose another name for the copy.")
    if project.overwritten:
        raise ReplacedError(project.path, OVERWRITTEN)
    with replacing(path) as partial:
        project.vacuum_into(partial)
        # A journal that a crash left beside the old file would be rolled back into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file to fill, which then takes the place of `path`."""
    partial = path.parent / f".{secrets.token_hex(6)}.part"
    try:
        partial.touch(exist_ok=False)
        try:
            yield partial
            with partial.open("rb+") as file:
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise HexaplaError(f"{path} cannot be written: {cause}.") from error
