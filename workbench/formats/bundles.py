"""The files of a folder or zip, in natural order. Nothing is unpacked to disk."""

import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath

from natsort import natsorted, ns

from workbench.formats.source import LARGEST_FILE, Source, TooLargeError

MOST_FILES = 50_000
LARGEST_UNPACKED = 2 * 2**30  # of all that is read from one zip; its images are never read
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, ValueError, EOFError, OSError)


def members(source: Source) -> list[Source]:
    found = list(islice(_in_folder(source) if source.path.is_dir() else _in_zip(source), MOST_FILES + 1))
    if len(found) > MOST_FILES:
        raise source.error(f"holds more than {MOST_FILES:,} files, the most that can be imported as one text.")
    return natsorted(found, key=lambda member: (*member.path.parent.parts, member.path.stem), alg=ns.IGNORECASE)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__MACOSX")) and name not in (".", "..")


def _in_folder(source: Source) -> Iterator[Source]:
    if source.chosen:
        yield from (Source(path, source.language) for path in source.chosen)
        return
    for folder, folders, names in os.walk(source.path):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        paths = (Path(folder, name) for name in names if not _is_hidden(name))
        yield from (Source(path, source.language) for path in paths if path.is_file())


def _in_zip(source: Source) -> Iterator[Source]:
    try:
        archive = zipfile.ZipFile(source.path)
    except _DAMAGE as error:
        raise source.error("is a damaged or incomplete zip archive.") from error
    unpacked: set[zipfile.ZipInfo] = set()
    total = 0

    def unpack(entry: zipfile.ZipInfo) -> bytes:
        nonlocal total
        total += 0 if entry in unpacked else entry.file_size
        unpacked.add(entry)
        if entry.file_size > LARGEST_FILE or total > LARGEST_UNPACKED:
            raise TooLargeError(f"{source.path.name} unpacks to more than can be imported, at {entry.filename}.")
        try:
            with archive.open(entry) as packed:
                return packed.read(entry.file_size)
        except _DAMAGE as error:
            raise source.error(f"holds {entry.filename}, which is damaged or needs a password.") from error

    for entry in archive.infolist():
        parts = PurePosixPath(entry.filename.replace("\\", "/").lstrip("/")).parts
        if parts and not entry.is_dir() and not any(map(_is_hidden, parts)):
            yield Source(source.path.joinpath(*parts), source.language, unpack=partial(unpack, entry))
