"""Undo and redo."""

from collections.abc import Callable

from workbench.model.progress import Progress
from workbench.project.file import Project
from workbench.ui.commands.base import CommandGroup


class HistoryCommands(CommandGroup):
    def undo(self) -> None:
        self._revert("Undone", lambda project: project.undo_description, Project.undo)

    def redo(self) -> None:
        self._revert("Redone", lambda project: project.redo_description, Project.redo)

    def _revert(self, verb: str, describe: Callable[[Project], str | None], revert: Callable[[Project], None]) -> None:
        session = self._desk.session

        def work(progress: Progress) -> str:
            description = describe(session.project)
            revert(session.project)
            return f"{verb}: {description}." if description else f"There is nothing to be {verb.lower()}."

        session.edit(work, session.said.emit)
