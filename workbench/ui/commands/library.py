"""Exports, renames and deletes what is chosen in the library."""

from workbench.model.records import Text
from workbench.tasks import library
from workbench.ui.commands.base import CommandGroup
from workbench.ui.dialogs.exporting import ExportDialog
from workbench.ui.dialogs.properties import RenameDialog, ResultProperties, TextProperties
from workbench.ui.widgets import confirm, present


class LibraryCommands(CommandGroup):
    def export_item(self) -> None:
        if item := self._desk.item:
            present(ExportDialog(self._window, self._desk.session, item, self._desk.view))

    def rename_item(self) -> None:
        if item := self._desk.item:
            present(RenameDialog(self._window, self._desk.session, item))

    def show_properties(self) -> None:
        window, session, item = self._window, self._desk.session, self._desk.item
        if item:
            present(
                TextProperties(window, session, item)
                if isinstance(item, Text)
                else ResultProperties(window, session, item)
            )

    def delete_item(self) -> None:
        session = self._desk.session
        if not (item := self._desk.item):
            return
        linked = [f"“{result.name}”" for result in session.results.values() if item.id in result.texts]
        along = f" With it will go {', '.join(linked)}." if linked else ""
        question = f"Delete “{item.name}”?{along} You can undo this until you close the project."
        confirm(self._window, question, "Delete", lambda: session.edit(lambda _: library.delete(session.project, item)))
