"""Accepts and rejects hits and passages."""

from collections.abc import Sequence

from workbench.model.records import Status
from workbench.project import neighbours
from workbench.project.file import Project
from workbench.tasks.author import current_author

_VERDICTS = {Status.CONFIRMED: "Accept", Status.REJECTED: "Reject"}


def set_status(project: Project, links: Sequence[int], status: Status) -> None:
    """One undo step. A link that is neither accepted nor rejected is the engine's again."""
    with project.edit(_VERDICTS.get(status, "Withdraw the decision")) as editor:
        neighbours.set_status(editor, links, status, current_author() if status in _VERDICTS else "")
