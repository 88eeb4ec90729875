"""An open project file: its lock, its connections, its transactions and their undo."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from filelock import FileLock
from sqlite_utils import Database

from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.project.checking import check_library, check_records, check_structure
from workbench.project.editor import Editor
from workbench.project.faults import OVERWRITTEN, REPLACED, DamagedError, FileFault, ReplacedError, explained
from workbench.project.journal import Change, Journal
from workbench.project.queries import Queries
from workbench.project.schema import APPLICATION_ID, FORMAT_VERSION, MIGRATIONS, SCHEMA

SUFFIX = ".hexapla"
_WAIT_SECONDS = 30
_SETTINGS = (
    "trusted_schema = OFF",
    "foreign_keys = ON",
    "cell_size_check = ON",
    "cache_spill = OFF",  # so the file stays readable, and safe to copy, during a long transaction
    "cache_size = -262144",  # KiB, taken as needed; in a small cache, unwritten pages would crowd out all others
)


def lock_path(project: Path) -> Path:
    project = project.resolve()
    return project.with_name(f".{project.name}.lock")


class _Step(NamedTuple):
    number: int
    description: str


class _Stamp(NamedTuple):
    inode: int = 0
    size: int = 0
    changed: int = 0


def _stamp(path: Path) -> _Stamp:
    """Without opening the file: closing any handle on it would drop SQLite's locks."""
    try:
        status = path.stat()
    except OSError:
        return _Stamp()
    return _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)


class Project:
    """Views read through `queries`, in the thread that opened the project. Jobs use `snapshot` and `edit`."""

    def __init__(self, path: Path, *, create: bool = False, undoable: bool = True, read_only: bool = False) -> None:
        self.path = path
        self.listeners: list[Callable[[Change], None]] = []  # called in the thread that made the change
        self.revision = 0  # counts the transactions, so that a job can tell whether its snapshot is still current
        self._turn = threading.Lock()
        self._stamp = _Stamp()  # of the file as we last left it
        self._undo: list[_Step] = []
        self._redo: list[_Step] = []
        if not (path.is_file() or create):
            raise HexaplaError(f"There is no project at {path}.")
        if not path.parent.is_dir():
            raise HexaplaError(f"{path.name} cannot be created, because there is no folder {path.parent}.")
        with ExitStack() as resources, self.explaining():
            self.read_only_reason = "it was opened for reading" if read_only else self._lock(resources)
            self._database = self._connect(resources, create)
            if create and not self.read_only and not path.stat().st_size:
                with self._database.atomic():
                    self._database.executescript(SCHEMA)
            self._check_format()
            self._journal = Journal(self._database) if undoable and not self.read_only else None
            self.queries = Queries(self._connect(resources, create=False))
            self._resources = resources.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            self._resources.close()

    @property
    def read_only(self) -> bool:
        return bool(self.read_only_reason)

    @property
    def changed_at(self) -> int:
        """When the state that this object holds was written, in nanoseconds."""
        return (_stamp(self.path) if self.read_only else self._stamp).changed

    @property
    def replaced(self) -> bool:
        """Whether another program has changed, replaced or removed the file."""
        with self._turn:
            return not self.read_only and _stamp(self.path) != self._stamp

    @property
    def overwritten(self) -> bool:
        """Replaced in place, so that our state can no longer be read from it."""
        return self.replaced and _stamp(self.path).inode == self._stamp.inode

    @property
    def undo_description(self) -> str | None:
        return self._undo[-1].description if self._undo else None

    @property
    def redo_description(self) -> str | None:
        return self._redo[-1].description if self._redo else None

    def is_at(self, path: Path) -> bool:
        """Under any name. The project's own file may have been moved away."""
        return path.exists() and self.path.exists() and path.samefile(self.path)

    def require_writable(self) -> None:
        if self.read_only:
            raise HexaplaError(f"{self.path.name} cannot be changed, because {self.read_only_reason}.")

    @contextmanager
    def snapshot(self) -> Iterator[Queries]:
        """One consistent state, from any thread. Edits wait meanwhile, so load and leave."""
        with self._turn, self.explaining(), self._database.atomic():
            yield Queries(self._database)

    @contextmanager
    def edit(self, description: str) -> Iterator[Editor]:
        """One transaction, one undo step and one change notice. An exception leaves the project as it was."""
        with self._turn:
            with self._transaction(description) as step:
                yield Editor(self._database)
            change = self._record(step, self._undo)
            if change and self._journal and self._redo:
                with self._database.atomic():
                    while self._redo:
                        self._journal.forget(self._redo.pop().number)
        self._announce(change)

    def vacuum_into(self, empty: Path) -> None:
        with self._turn:
            try:
                self._database.conn.execute("VACUUM INTO ?", [str(empty.resolve())])
            except sqlite3.DatabaseError as error:
                if isinstance(fault := explained(self.path, error), DamagedError):
                    raise fault from error
                raise  # the copy's fault

    def check(self, progress: Progress = SILENT) -> None:
        """Read every record, as opening does not, and raise DamagedError if one is malformed."""
        with self.snapshot():
            check_records(self._database, self.path, progress)

    def undo(self) -> None:
        self._revert(self._undo, self._redo)

    def redo(self) -> None:
        self._revert(self._redo, self._undo)

    def _revert(self, done: list[_Step], opposite: list[_Step]) -> None:
        with self._turn:
            if not (done and self._journal):
                return
            with self._transaction(done[-1].description) as step:
                self._journal.revert(done[-1].number)
            done.pop()
            change = self._record(step, opposite)
        self._announce(change)

    @contextmanager
    def _transaction(self, description: str) -> Iterator[_Step]:
        self.require_writable()
        self._require_own_file()
        with self.explaining(), ExitStack() as afterwards, self._database.atomic():
            yield _Step(self._journal.begin_step() if self._journal else 0, description)
            self._require_own_file()
            try:
                check_library(self._database, self.path)  # never write what opening would refuse
            except DamagedError as error:
                raise HexaplaError(f"{description} was refused: a text's or result's record is malformed.") from error
            afterwards.callback(self._restamp)  # even a commit that fails touches the file
        self.revision += 1

    def _require_own_file(self) -> None:
        """SQLite misses a file overwritten after as many edits as ours has had, and would mix the two."""
        if (now := _stamp(self.path)) != self._stamp:
            raise ReplacedError(self.path, OVERWRITTEN if now.inode == self._stamp.inode else REPLACED)

    def _restamp(self) -> None:
        if (now := _stamp(self.path)).inode == self._stamp.inode:
            self._stamp = now

    def _record(self, step: _Step, history: list[_Step]) -> Change | None:
        change = self._journal.change(*step) if self._journal else None
        if change:
            history.append(step)
        return change

    def _announce(self, change: Change | None) -> None:
        if change:
            for listener in list(self.listeners):
                listener(change)

    def _lock(self, resources: ExitStack) -> str:
        """Take the lock against a second process, or say why the project is read-only."""
        path = self.path.resolve()
        if not all(os.access(item, os.W_OK) for item in (path, path.parent) if item.exists()):
            return "the file or its folder is write-protected. Save a copy elsewhere to work on it"
        try:
            resources.enter_context(FileLock(lock_path(path), timeout=0, thread_local=False))
        except TimeoutError:
            return "it is open in another Hexapla window or command"
        except OSError as error:
            raise FileFault(self.path, f"cannot be opened for editing: {error.strerror}.") from error
        return ""

    def _connect(self, resources: ExitStack, create: bool) -> Database:
        mode = "ro" if self.read_only else "rwc" if create else "rw"
        connection = sqlite3.connect(
            f"{self.path.resolve().as_uri()}?mode={mode}", uri=True, timeout=_WAIT_SECONDS, check_same_thread=False
        )
        resources.callback(connection.close)
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
        return Database(connection, execute_plugins=False)

    def _check_format(self) -> None:
        header = "SELECT * FROM pragma_application_id, pragma_user_version"
        ((application, version),) = self._database.execute(header).fetchall()
        if application != APPLICATION_ID:
            raise DamagedError(self.path, "is not a Hexapla project, or is damaged.")
        if version > FORMAT_VERSION:
            raise HexaplaError(f"{self.path.name} was saved by a newer Hexapla. Update Hexapla to open it.")
        self._stamp = _stamp(self.path)
        if version in MIGRATIONS:
            self._migrate(version)
        check_structure(self._database, self.path)
        check_library(self._database, self.path)
        if not self.read_only:
            self._database.execute("PRAGMA journal_mode = DELETE").fetchall()  # another program may have chosen WAL
        self._stamp = _stamp(self.path)

    def _migrate(self, version: int) -> None:
        from workbench.project.backups import back_up

        self.require_writable()
        back_up(self, checked=False, kept=True)
        with self._database.atomic():
            for step in range(version, FORMAT_VERSION):
                self._database.executescript(f"{MIGRATIONS[step]}; PRAGMA user_version = {step + 1};")
            check_structure(self._database, self.path)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns SQLite's complaints about the file into errors for the user."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            if fault := explained(self.path, error):
                raise fault from error
            raise
