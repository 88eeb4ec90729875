"""What the actions do that belong to no view."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from workbench import __version__
from workbench.model.errors import HexaplaError
from workbench.model.lexicon import is_lexicon
from workbench.model.progress import Progress
from workbench.model.records import Result, ResultKind, Text
from workbench.project.file import SUFFIX, Project
from workbench.tasks import importing, lexicons, library
from workbench.ui import settings
from workbench.ui.desk import Desk
from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.collating import CollateDialog
from workbench.ui.dialogs.evaluating import EvaluateDialog
from workbench.ui.dialogs.exchange import CopyDialog, offer_revision
from workbench.ui.dialogs.exporting import ExportDialog
from workbench.ui.dialogs.finding import FindDialog
from workbench.ui.dialogs.importing import ImportDialog
from workbench.ui.dialogs.merging import offer_merge
from workbench.ui.dialogs.preferences import PreferencesDialog
from workbench.ui.dialogs.profiles import ProfileDialog
from workbench.ui.dialogs.properties import RenameDialog, ResultProperties, TextProperties
from workbench.ui.dialogs.sword import SwordDialog
from workbench.ui.dialogs.tagging import offer_tagging
from workbench.ui.guide import Guide, Route
from workbench.ui.views.concordance import ConcordanceView
from workbench.ui.widgets import confirm, message_box, present, show_error

if TYPE_CHECKING:
    from workbench.ui.window import Window

_PROJECTS = f"Hexapla projects (*{SUFFIX})"
_TEXTS = (
    "Texts (*.xml *.tei *.txt *.docx *.pdf *.conllu *.conll *.tmx *.csv *.tsv *.xlsx *.zip *.osis *.usfm *.sfm *.usx);;"
    "All files (*)"
)
_BUILDING = "Building the sample"


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window = window

    @property
    def _desk(self) -> Desk:
        assert self._window.desk is not None  # or the action would be disabled
        return self._window.desk

    def new_project(self) -> None:
        chosen, _ = QFileDialog.getSaveFileName(
            self._window,
            "New Project",
            str(_last_folder() / f"Untitled{SUFFIX}"),
            _PROJECTS,
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if not chosen:
            return
        path = Path(chosen if chosen.lower().endswith(SUFFIX) else chosen + SUFFIX)
        if path.exists():
            show_error(self._window, HexaplaError(f"{path.name} exists already. Open it, or choose another name."))
        else:
            self._window.open_path(path, create=True)

    def follow_route(self, route: Route) -> None:
        def begin() -> None:
            self._window.jobs.finish()
            self.new_project()
            if desk := self._window.desk:
                desk.show_guide(Guide(route, desk.session, self._window.named_actions, self.show_manual))

        self._window.after_asking(begin)

    def open_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open Project", str(_last_folder()), _PROJECTS)
        if chosen:
            self._window.open_path(Path(chosen))

    def open_sample(self) -> None:
        path = user_data_path("hexapla", ensure_exists=True) / f"Sample{SUFFIX}"

        def build(progress: Progress) -> None:
            from workbench.tasks.sample import build_sample

            if not path.exists():
                build_sample(path, progress)

        if not any(job.title == _BUILDING for job in self._window.jobs.running):
            self._window.jobs.start(_BUILDING, build, lambda _: self._window.open_path(path))

    def restore_backup(self) -> None:
        self._window.safekeeping.choose_backup()

    def save_copy(self) -> None:
        present(CopyDialog(self._window, self._desk.session))

    def merge_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Merge a Project", str(_last_folder()), _PROJECTS)
        if chosen:
            settings.remember("folder", str(Path(chosen).parent))
            offer_merge(self._window, self._desk.session, Path(chosen))

    def import_version(self) -> None:
        if not isinstance(text := self._desk.item, Text):
            raise HexaplaError("Choose in the library the text of which you have a new version.")
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Import a New Version", str(_last_folder()), _TEXTS)
        if chosen:
            offer_revision(self._window, self._desk.session, text, Path(chosen))

    def close_project(self) -> None:
        self._window.after_asking(self._window.close_project)

    def quit(self) -> None:
        self._window.close()

    def import_texts(self) -> None:
        chosen, _ = QFileDialog.getOpenFileNames(self._window, "Import", str(_last_folder()), _TEXTS)
        self.import_paths([Path(path) for path in chosen])

    def import_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self._window, "Import a Folder of Pages", str(_last_folder())):
            self.import_paths([Path(chosen)])

    def import_sword(self) -> None:
        def offer(modules: Sequence[tuple[str, Path]]) -> None:
            if modules:
                present(SwordDialog(self._window, modules, self.import_paths))
            else:
                advice = "Install one with a program such as Xiphos or BibleTime, or import a module's zip file."
                self._window.report_error(HexaplaError(f"No SWORD Bible was found on this computer. {advice}"))

        self._window.jobs.start("Reading the SWORD library", lambda _: importing.installed_modules(), offer)

    def import_paths(self, paths: Sequence[Path]) -> None:
        """One dialog after another. Without a project, asks first where to make one."""
        if not paths:
            return
        settings.remember("folder", str(paths[0].parent))
        if not self._window.desk:
            self.new_project()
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

    def align_texts(self) -> None:
        if len(self._desk.session.texts) < 2:
            raise HexaplaError("Aligning takes two texts. Import an edition and its translation first.")
        present(AlignDialog(self._window, self._desk.session, self._desk.open_when_listed))

    def find_parallels(self) -> None:
        desk = self._desk
        if not desk.session.texts:
            raise HexaplaError("There is nothing to search yet. Import a text first.")
        selection = desk.view.selected_segments() if desk.view else None
        chosen = desk.session.texts[item.texts[0]] if isinstance(item := desk.item, Result) else item
        present(FindDialog(self._window, desk.session, selection, chosen, desk.open_when_listed))

    def collate_texts(self) -> None:
        desk = self._desk
        if sum(not is_lexicon(text) for text in desk.session.texts.values()) < 2:
            raise HexaplaError("Collating takes two witnesses or more. Import the copies of a work first.")
        chosen = item.texts if isinstance(item := desk.item, Result) else [item.id] if item else []
        present(CollateDialog(self._window, desk.session, list(dict.fromkeys(chosen)), desk.open_when_listed))

    def tag_translation(self) -> None:
        desk = self._desk
        if sum(not is_lexicon(text) for text in desk.session.texts.values()) < 2:
            raise HexaplaError("Tagging takes two texts. Import a tagged original and a translation first.")
        offer_tagging(self._window, desk.session, desk.item.id if desk.item else None, desk.open_when_listed)

    def extract_dictionary(self) -> None:
        project = self._desk.session.project
        if item := self._desk.item:
            work = partial(lexicons.extract_dictionary, project, item)
            self._window.jobs.start("Extracting a dictionary", work, self._desk.open_when_listed)

    def show_concordance(self) -> None:
        """Of the current tagging, or else of the project's only one."""
        desk = self._desk
        taggings = [result for result in desk.session.results.values() if result.kind is ResultKind.WORDS]
        chosen = [result for result in taggings if desk.item and result.id == desk.item.id] or taggings
        if len(chosen) != 1:
            advice = "Choose a tagging in the library" if taggings else "Tag a translation"
            raise HexaplaError(f"A concordance lists linked words. {advice} first.")
        word = desk.view.selected_word() if desk.view and desk.view.item.id == chosen[0].id else None
        desk.open_item(chosen[0], aspect=ConcordanceView.aspect)
        if word and isinstance(desk.view, ConcordanceView):
            desk.view.show_word(*word)

    def choose_profile(self) -> None:
        if item := self._desk.item:
            present(
                ProfileDialog(self._window, self._desk.session, item.id if isinstance(item, Text) else item.texts[0])
            )

    def evaluate_result(self) -> None:
        if not isinstance(item := self._desk.item, Result):
            raise HexaplaError("A text cannot be evaluated. Choose an alignment, a search or a tagging.")
        present(EvaluateDialog(self._window, self._desk.session, item))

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

    def close_tab(self) -> None:
        self._desk.close_tab(self._desk.tabs.currentIndex())

    def undo(self) -> None:
        self._revert("Undone", lambda project: project.undo_description, Project.undo)

    def redo(self) -> None:
        self._revert("Redone", lambda project: project.redo_description, Project.redo)

    def start_search(self) -> None:
        _enter(self._window.finder.query)

    def start_go_to(self) -> None:
        _enter(self._window.finder.citation)

    def zoom_in(self) -> None:
        self._window.look.zoom(1)

    def zoom_out(self) -> None:
        self._window.look.zoom(-1)

    def zoom_reset(self) -> None:
        self._window.look.zoom(0)

    def toggle_dark(self) -> None:
        self._window.look.toggle_dark()

    def toggle_library(self) -> None:
        self._desk.library_dock.setVisible(self._desk.library_dock.isHidden())

    def toggle_inspector(self) -> None:
        self._desk.inspector_dock.setVisible(self._desk.inspector_dock.isHidden())

    def switch_pane(self) -> None:
        if self._desk.library.hasFocus():
            self._desk.focus_view()
        else:
            self._desk.library_dock.show()
            self._desk.library.setFocus()

    def next_tab(self, step: int = 1) -> None:
        tabs = self._desk.tabs
        tabs.setCurrentIndex((tabs.currentIndex() + step) % max(tabs.count(), 1))

    def previous_tab(self) -> None:
        self.next_tab(-1)

    def show_preferences(self) -> PreferencesDialog:
        window = self._window
        texts = window.desk.session.texts.values() if window.desk else ()
        present(dialog := PreferencesDialog(window, window.look, window.jobs, window.named_actions, texts))
        return dialog

    def show_keys(self) -> None:
        self.show_preferences().show_keys()

    def show_manual(self, page: str = "README.md") -> None:
        from workbench.ui.manual import Manual

        manual = self._window.findChild(Manual) or Manual(self._window, self._window.look)
        manual.turn_to(page)
        manual.show()
        manual.raise_()
        manual.activateWindow()

    def show_about(self) -> None:
        about = (
            f"Hexapla {__version__}\n\nAn offline workbench for aligning editions, translations and manuscripts.\n\n"
            "MIT licence. The Noto fonts are under the SIL Open Font License, and Qt under the LGPL."
        )
        present(message_box(self._window, QMessageBox.Icon.NoIcon, about))

    def _revert(self, verb: str, describe: Callable[[Project], str | None], revert: Callable[[Project], None]) -> None:
        session = self._desk.session

        def work(progress: Progress) -> str:
            description = describe(session.project)
            revert(session.project)
            return f"{verb}: {description}." if description else f"There is nothing to be {verb.lower()}."

        session.edit(work, session.said.emit)


def _enter(box: QLineEdit) -> None:
    box.setFocus()
    box.selectAll()


def _last_folder() -> Path:
    usual = next((project.parent for project in settings.recent_projects()), Path.home())
    return Path(settings.recall("folder", str(usual)))
