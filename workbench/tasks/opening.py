"""Opens a project for one piece of work that has no undo, such as a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workbench.project.file import Project, lock_path


@contextmanager
def opened(path: Path, *, create: bool = False) -> Iterator[Project]:
    """If the work fails, a project that was created for it is removed again."""
    is_new = create and not path.exists()
    project = Project(path, create=create, undoable=False)
    try:
        with project, project.explaining():
            try:
                yield project
            except (LookupError, ValueError, TypeError, AttributeError):
                project.check()  # a malformed record may be the cause
                raise
    except BaseException:
        if is_new and not project.read_only:
            path.unlink(missing_ok=True)
            lock_path(path).unlink(missing_ok=True)
        raise
