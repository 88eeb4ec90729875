"""Earlier states of projects, kept in the user's data folder, away from sync programs."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_data_path
from sqlite_utils import Database

from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.project.checking import check_records
from workbench.project.copies import whole_database
from workbench.whole_files import whole_file

if TYPE_CHECKING:
    from workbench.project.file import Project

_NEWEST_KEPT = 6
# The last backup is kept of so many hours, days, weeks and months in which there was one.
_PERIODS_KEPT = {"%Y %j %H": 6, "%Y %j": 7, "%G %V": 4, "%Y %m": 12}
_NAME = re.compile(r"(\d+)-(-?\d+)(-kept)?\.hexapla")
_OWNER = "project.txt"


class Backup(NamedTuple):
    made: int  # in nanoseconds, like `state`
    state: int  # when the project had last been changed
    kept: bool  # never thinned out
    path: Path

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.made / 1e9)


def backups_of(project: Path) -> list[Backup]:
    """The newest first."""
    named = ((_NAME.fullmatch(path.name), path) for path in _folder(project).glob("*"))
    return sorted((Backup(int(n[1]), int(n[2]), bool(n[3]), path) for n, path in named if n), reverse=True)


def backed_up_projects() -> list[Path]:
    """Also those that have since been moved or deleted."""
    projects = (Path(os.fsdecode(owner.read_bytes())) for owner in _root().glob(f"*/{_OWNER}"))
    return sorted(filter(backups_of, projects))


def back_up(project: "Project", progress: Progress = SILENT, *, checked: bool = True, kept: bool = False) -> None:
    """Does nothing if the newest backup is of this state. A damaged project raises, and displaces no backup."""
    state, folder = project.changed_at, _folder(project.path)
    if project.overwritten or any(last.state == state and last.kept >= kept for last in backups_of(project.path)[:1]):
        return
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (folder / _OWNER).exists():
            with whole_file(folder / _OWNER) as partial:
                partial.write_bytes(bytes(project.path.resolve()))
        with whole_database(folder / f"{time.time_ns()}-{state}{'-kept' * kept}.hexapla") as partial:
            project.vacuum_into(partial)
            if checked:  # the copy, so that no edit has to wait
                with closing(sqlite3.connect(partial)) as copy, project.explaining():
                    check_records(Database(copy, execute_plugins=False), project.path, progress)
        for backup in surplus(backups_of(project.path)):
            backup.path.unlink(missing_ok=True)
        for left_by_crash in folder.glob(".*.part*"):
            if time.time() - left_by_crash.stat().st_mtime > 24 * 3600:
                left_by_crash.unlink()
    except OSError as error:
        raise HexaplaError(f"{folder} cannot be written: {error.strerror}.") from error


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    wanted = set(newest_first[:_NEWEST_KEPT])
    for period, number in _PERIODS_KEPT.items():
        last = {backup.time.strftime(period): backup for backup in reversed(newest_first)}
        wanted.update(list(last.values())[-number:])
    return [backup for backup in newest_first if not (backup.kept or backup in wanted)]


def restore(backup: Backup, project: Path, folder: Path) -> Path:
    """As a new file in `folder`, so that restoring loses nothing either."""
    stem = f"{project.stem} (backup of {backup.time:%Y-%m-%d %H.%M})"
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}{backup.path.suffix}" for number in count(1))
    path = next(path for path in paths if not path.exists())
    with whole_file(path) as partial:
        shutil.copyfile(backup.path, partial)
    return path


def _root() -> Path:
    return user_data_path("hexapla") / "backups"


def _folder(project: Path) -> Path:
    project = project.resolve()
    return _root() / f"{project.stem[:40]}-{sha256(bytes(project)).hexdigest()[:12]}"
