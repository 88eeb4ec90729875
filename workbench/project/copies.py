"""Whole copies of a project, which appear under their name only once complete."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.model.errors import HexaplaError
from workbench.project.faults import OVERWRITTEN, ReplacedError
from workbench.whole_files import whole_file

if TYPE_CHECKING:
    from workbench.project.file import Project


def write_copy(project: "Project", path: Path) -> None:
    """Replaces what is at `path`, so the caller asks first. Nothing that was deleted lingers in the copy."""
    refuse_own_file(project, path)
    if project.overwritten:
        raise ReplacedError(project.path, OVERWRITTEN)
    with whole_database(path) as partial:
        project.vacuum_into(partial)
        # A journal that a crash left beside the old file would be rolled back into the new one.
        Path(f"{path}-journal").unlink(missing_ok=True)


def refuse_own_file(project: "Project", path: Path) -> None:
    if project.is_at(path):
        raise HexaplaError(f"{path.name} is the project itself. Choose another name for the copy.")


@contextmanager
def whole_database(path: Path) -> Iterator[Path]:
    """An empty file for SQLite to fill, which then takes the place of `path`."""
    try:
        with whole_file(path) as partial:
            yield partial
    except sqlite3.OperationalError as error:
        raise HexaplaError(f"{path} cannot be written: {error}.") from error
