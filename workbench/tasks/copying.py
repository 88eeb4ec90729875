"""Copies of a project: to give away, and to read a colleague's file by."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from workbench.model.errors import HexaplaError
from workbench.model.progress import SILENT, Progress
from workbench.project.copies import refuse_own_file, write_copy
from workbench.project.file import Project


def save_copy(project: Project, path: Path, texts: Collection[int] | None = None, progress: Progress = SILENT) -> None:
    """Whole, or with these texts and the results that link no others."""
    refuse_own_file(project, path)
    progress.step(f"Writing {path.name}")
    if texts is None:
        write_copy(project, path)
        return
    with TemporaryDirectory() as folder:
        write_copy(project, whole := Path(folder, path.name))
        with Project(whole, undoable=False) as copy:
            with copy.edit("Leave out texts") as editor:
                for text in editor.texts():
                    if text.id not in texts:
                        progress.step(f"Leaving out {text.name}", 0.5)
                        editor.delete_text(text.id)
            write_copy(copy, path)  # written afresh, so that no free page holds what was left out


@contextmanager
def scratch_copy(path: Path) -> Iterator[Project]:
    """Opening a project may lock, repair or upgrade it. None of that is done to a colleague's file."""
    if not path.is_file():
        raise HexaplaError(f"There is no project at {path}.")
    with TemporaryDirectory() as folder:
        try:
            for part in (path.resolve(), Path(f"{path.resolve()}-journal")):
                if part.is_file():
                    shutil.copyfile(part, Path(folder, path.name + part.name.removeprefix(path.resolve().name)))
        except OSError as error:
            raise HexaplaError(f"{path.name} could not be read: {error.strerror}.") from error
        with Project(Path(folder, path.name), undoable=False) as copy:
            copy.check()
            yield copy
