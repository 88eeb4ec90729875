"""What can go wrong with a project's file. Each kind has its own way on."""

import sqlite3
from pathlib import Path

from workbench.model.errors import HexaplaError


class FileFault(HexaplaError):
    """The file cannot be used where it is, but a copy elsewhere could."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"{path.name} {cause}")
        self.path, self.cause = path, cause

    def __reduce__(self) -> tuple[type["FileFault"], tuple[Path, str]]:
        return type(self), (self.path, self.cause)


class DamagedError(FileFault):
    """The way on is a backup."""


class ReplacedError(FileFault):
    """The way on is to open the file again."""


REPLACED = "was replaced or moved while it was open, perhaps by a sync program. Open it again, or save a copy."
OVERWRITTEN = "was changed by another program while it was open, perhaps a sync program. Open it again."

_FAULTS = {
    sqlite3.SQLITE_NOTADB: (DamagedError, "is not a Hexapla project, or is damaged."),
    sqlite3.SQLITE_CORRUPT: (DamagedError, "is damaged. Restore a backup in the window, or have it sent again."),
    sqlite3.SQLITE_CANTOPEN: (FileFault, "cannot be opened. Check that it is a file and that you may use its folder."),
    sqlite3.SQLITE_FULL: (FileFault, "could not be changed, because the disk is full. Free some space and try again."),
    sqlite3.SQLITE_IOERR: (FileFault, "could not be read or written. Check that its disk is connected and has room."),
    sqlite3.SQLITE_BUSY: (FileFault, "is being held by another program. Close that and try again."),
    sqlite3.SQLITE_READONLY: (FileFault, "or its folder is write-protected. Save a copy elsewhere to work on it."),
}


def explained(path: Path, error: BaseException) -> FileFault | None:
    """None if the error is not the file's fault."""
    if not isinstance(error, sqlite3.DatabaseError):
        return None
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_READONLY_DBMOVED:
        return ReplacedError(path, REPLACED)
    if str(error).startswith(("Could not decode to UTF-8", "unsupported file format")):
        code = sqlite3.SQLITE_CORRUPT
    if code & 0xFF not in _FAULTS:
        return None
    kind, cause = _FAULTS[code & 0xFF]
    return kind(path, cause)
