"""Makes, opens, copies, merges and closes projects."""

from pathlib import Path

from platformdirs import user_data_path
from PySide6.QtWidgets import QFileDialog

from workbench.model.errors import HexaplaError
from workbench.model.progress import Progress
from workbench.project.file import SUFFIX
from workbench.ui import settings
from workbench.ui.commands.base import CommandGroup
from workbench.ui.dialogs.copying import CopyDialog
from workbench.ui.dialogs.merging import offer_merge
from workbench.ui.guide import Guide, Route
from workbench.ui.widgets import present, show_error

_PROJECTS = f"Hexapla projects (*{SUFFIX})"
_BUILDING = "Building the sample (slow the first time only)"


class ProjectCommands(CommandGroup):
    def new_project(self) -> None:
        chosen, _ = QFileDialog.getSaveFileName(
            self._window,
            "New Project",
            str(settings.project_folder() / f"Untitled{SUFFIX}"),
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
                desk.show_guide(
                    Guide(route, desk.session, self._window.named_actions, self._window.commands.show_manual)
                )

        self._window.after_asking(begin)

    def open_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Open Project", str(settings.project_folder()), _PROJECTS)
        if chosen:
            self._window.open_path(Path(chosen))

    def open_sample(self) -> None:
        path = user_data_path("hexapla", ensure_exists=True) / f"Sample{SUFFIX}"
        is_new = not path.exists()

        def build(progress: Progress) -> None:
            from workbench.tasks.sample import build_sample

            if is_new:
                build_sample(path, progress)

        def show(_: None) -> None:
            self._window.open_path(path)
            if is_new and (desk := self._window.desk) and desk.session.project.path == path:
                for result in desk.session.results.values():
                    desk.open_item(result)
                desk.tabs.setCurrentIndex(0)

        if not any(job.title == _BUILDING for job in self._window.jobs.running):
            self._window.jobs.start(_BUILDING, build, show)

    def restore_backup(self) -> None:
        self._window.safekeeping.choose_backup()

    def save_copy(self) -> None:
        present(CopyDialog(self._window, self._desk.session))

    def merge_project(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self._window, "Merge a Project", str(settings.last_folder()), _PROJECTS)
        if chosen:
            settings.remember("folder", str(Path(chosen).parent))
            offer_merge(self._window, self._desk.session, Path(chosen))

    def close_project(self) -> None:
        self._window.after_asking(self._window.close_project)

    def quit(self) -> None:
        self._window.close()
