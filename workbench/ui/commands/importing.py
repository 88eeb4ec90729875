"""Brings files into the project."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from workbench.model.errors import HexaplaError
from workbench.model.records import Result, Text
from workbench.tasks import importing
from workbench.ui import settings
from workbench.ui.commands.base import CommandGroup
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.revising import offer_revision
from workbench.ui.dialogs.sword import SwordDialog
from workbench.ui.widgets import present

_TEXTS = (
    "Texts (*.xml *.tei *.txt *.docx *.pdf *.conllu *.conll *.tmx *.csv *.tsv *.xlsx *.zip *.gz "
    "*.osis *.usfm *.sfm *.usx);;"
    "All files (*)"
)


class ImportCommands(CommandGroup):
    def import_texts(self) -> None:
        chosen, _ = QFileDialog.getOpenFileNames(self._window, "Import", str(settings.last_folder()), _TEXTS)
        self.import_paths([Path(path) for path in chosen])

    def import_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(
            self._window, "Import a Folder of Pages", str(settings.last_folder())
        ):
            self.import_paths([Path(chosen)])

    def import_sword(self) -> None:
        def offer(modules: Sequence[tuple[str, Path]]) -> None:
            if modules:
                present(SwordDialog(self._window, modules, self.import_paths))
            else:
                advice = "Install one with a program such as Xiphos or BibleTime, or import a module's zip file."
                self._window.report_error(HexaplaError(f"No SWORD Bible was found on this computer. {advice}"))

        self._window.jobs.start("Reading the SWORD library", lambda _: importing.installed_modules(), offer)

    def import_version(self) -> None:
        if not isinstance(text := self._desk.item, Text):
            raise HexaplaError("Choose in the library the text of which you have a new version.")
        chosen, _ = QFileDialog.getOpenFileName(
            self._window, "Import a New Version", str(settings.last_folder()), _TEXTS
        )
        if chosen:
            offer_revision(self._window, self._desk.session, text, Path(chosen))

    def import_paths(self, paths: Sequence[Path]) -> None:
        """One dialog after another. Without a project, asks first where to make one."""
        if not paths:
            return
        settings.remember("folder", str(paths[0].parent))
        if not self._window.desk:
            self._window.commands.new_project()
        if not (desk := self._window.desk):
            return
        session = desk.session
        session.project.require_writable()
        if len(paths) == 1:
            self._offer_imports([importing.Witness(paths[0])])
        else:
            session.jobs.start("Importing", lambda progress: importing.witnesses(paths, progress), self._offer_imports)

    def _offer_imports(self, witnesses: Sequence[importing.Witness]) -> None:
        if not (witnesses and (desk := self._window.desk)):
            return
        session = desk.session
        dialog = ImportDialog(self._window, session, *witnesses[0])

        def imported(item: Text | Result) -> None:
            session.said.emit(f"Imported “{item.name}”.")
            desk.library.choose(item.id)

        def store() -> None:
            reading = dialog.reading()
            session.jobs.start_in_turn(
                f"Importing {witnesses[0].path.name}",
                lambda progress: importing.store(session.project, reading, progress),
                imported,
                cancellable=True,
            )

        dialog.accepted.connect(store)
        dialog.finished.connect(lambda: self._offer_imports(witnesses[1:]))
        present(dialog)
