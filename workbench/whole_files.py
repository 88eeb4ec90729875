"""Writing a file so that it appears under its name only once it is complete."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.model.errors import HexaplaError


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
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
    except OSError as error:
        cause = error.strerror if path.parent.is_dir() else "its folder does not exist"
        raise HexaplaError(f"{path} cannot be written: {cause}.") from error
