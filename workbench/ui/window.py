"""The main window: the welcome page, or the desk of the open project."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar

from workbench.model.errors import HexaplaError
from workbench.model.progress import Cancelled
from workbench.project.file import SUFFIX, Project
from workbench.ui import settings
from workbench.ui.actions import TOOLBAR, Action, Needs
from workbench.ui.commands import Commands
from workbench.ui.desk import Desk
from workbench.ui.finder import Finder
from workbench.ui.jobs import Job, Jobs
from workbench.ui.jobs_bar import JobsBar
from workbench.ui.look import Look
from workbench.ui.menus import Menus
from workbench.ui.safekeeping import Safekeeping
from workbench.ui.session import Session
from workbench.ui.views.base import View
from workbench.ui.welcome import Welcome
from workbench.ui.widget_style import application_icon
from workbench.ui.widgets import confirm, label

_MESSAGE_MILLISECONDS = 10_000
_LIBRARY_WIDTH, _INSPECTOR_WIDTH = 236, 216
_FIRST_SIZE, _FRAME = QSize(1320, 800), QSize(16, 40)


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.look, self.jobs, self.commands = Look(self), Jobs(self), Commands(self)
        self.desk: Desk | None = None
        self.safekeeping = Safekeeping(self)
        self.finder = Finder(lambda: self.view)
        self.summary = label(tone="faint")
        self.menus = Menus(self, self._perform, self.open_path)
        self.named_actions = self.menus.actions
        self._build_bars()
        self.setAcceptDrops(True)
        self.setWindowIcon(application_icon())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.restoreGeometry(QByteArray.fromHex(settings.recall("geometry", "").encode()))
        self.jobs.stopped.connect(self._report_stopped)
        self.jobs.changed.connect(self._offer_undo)
        self._welcome()

    @property
    def view(self) -> View | None:
        return self.desk.view if self.desk else None

    def open_path(self, path: Path, *, create: bool = False) -> None:
        def open_now() -> None:
            try:
                project = Project(path, create=create)
            except HexaplaError as error:
                self.report_error(error)
            else:
                self.close_project()
                self._show_project(project)

        if not (self.desk and self.desk.session.project.path.resolve() == path.resolve()):
            self.after_asking(open_now)

    def resume(self) -> None:
        """Open the project that was open on quitting, if it is still there."""
        if (path := Path(settings.recall("left open", ""))).is_file():
            self.open_path(path)

    def after_asking(self, then: Callable[[], object]) -> None:
        """Do something that would cancel the running jobs."""
        if titles := self._work_under_way():
            confirm(
                self, f"{titles[0]} is still under way. Stopping it changes nothing in the project.", "Stop It", then
            )
        else:
            then()

    def close_project(self) -> None:
        if not (desk := self.desk):
            return
        self.safekeeping.closing(desk.session.project)
        desk.leave()
        self.desk = None
        self.safekeeping.closed(desk.session.project)
        for dock in (desk.library_dock, desk.inspector_dock):
            settings.remember(f"panes/{dock.windowTitle()}", 0 if dock.isHidden() else dock.width())
            self.removeDockWidget(dock)
            dock.deleteLater()
        self._welcome()

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MILLISECONDS)

    def report_error(self, error: BaseException) -> None:
        self.safekeeping.report(error)

    def closeEvent(self, event: QCloseEvent) -> None:
        def stop_and_close() -> None:
            self.jobs.finish()
            self.close()

        if self._work_under_way():
            event.ignore()
            self.after_asking(stop_and_close)
            return
        settings.remember("geometry", self.saveGeometry().toHex().toStdString())
        settings.remember("left open", str(self.desk.session.project.path.resolve()) if self.desk else "")
        self.close_project()
        self.jobs.finish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        if projects := [path for path in paths if path.suffix.lower() == SUFFIX]:
            self.open_path(projects[0])
        else:
            self._attempt(lambda: self.commands.import_paths(paths))

    def _work_under_way(self) -> list[str]:
        return [job.title for job in self.jobs.running if job.title and not (job.in_turn or job.cancelled)]

    def _perform(self, entry: Action) -> None:
        if self.desk:
            self.desk.finish_typing()
        self.statusBar().clearMessage()
        method = getattr(self.view if Needs.VIEW in entry.needs else self.commands, entry.method)
        self._attempt(method if entry.method == entry.name else partial(method, -1))

    def _attempt(self, command: Callable[[], object]) -> None:
        try:
            command()
        except HexaplaError as error:
            self.report_error(error)

    def _build_bars(self) -> None:
        toolbar = self._toolbar = QToolBar("Tools", movable=False)
        toolbar.addActions([self.named_actions[name] for name in TOOLBAR])
        toolbar.addSeparator()
        toolbar.addActions([self.named_actions[name] for name in ("undo", "redo")])
        toolbar.addWidget(self.finder)
        self.addToolBar(toolbar)
        jobs_area = QToolBar("Jobs", movable=False)
        jobs_bar = JobsBar(self.jobs)
        jobs_area.addWidget(jobs_bar)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, jobs_area)
        jobs_area.hide()
        jobs_bar.occupied.connect(jobs_area.setVisible)
        self.statusBar().addPermanentWidget(self.summary)

    def _welcome(self) -> None:
        self.setCentralWidget(Welcome(self.named_actions, self.commands.follow_route, self.open_path))
        self.setWindowTitle("Hexapla")
        self._show_view()

    def _show_project(self, project: Project) -> None:
        session = Session(project, self.jobs, self.look)
        desk = self.desk = Desk(session, self.named_actions)
        session.setParent(desk)
        session.said.connect(self.say)
        session.failed.connect(self.report_error)
        desk.view_changed.connect(self._show_view)
        desk.selection_changed.connect(self._show_selection)
        desk.search_reported.connect(self.finder.report.setText)
        self.setCentralWidget(desk)
        desk.show()  # at once, or the panes would share out its room
        self._add_pane(desk.library_dock, Qt.DockWidgetArea.LeftDockWidgetArea, _LIBRARY_WIDTH)
        self._add_pane(desk.inspector_dock, Qt.DockWidgetArea.RightDockWidgetArea, _INSPECTOR_WIDTH)
        self.setWindowTitle(f"{project.path.stem}{' (read-only)' if project.read_only else ''} — Hexapla")
        settings.add_recent_project(project.path)
        self.safekeeping.opened()
        desk.reopen_tabs()
        self._show_view()

    def _add_pane(self, dock: QDockWidget, area: Qt.DockWidgetArea, usual_width: int) -> None:
        width = settings.recall(f"panes/{dock.windowTitle()}", usual_width)  # 0 if it was hidden
        self.addDockWidget(area, dock)
        dock.setVisible(width > 0)
        self.resizeDocks([dock], [width or usual_width], Qt.Orientation.Horizontal)

    def _show_view(self) -> None:
        self._toolbar.setVisible(bool(self.desk))
        self.finder.follow(self.view)
        self._offer_undo()
        self._show_selection()

    def _show_selection(self) -> None:
        desk, view = self.desk, self.view
        self.summary.setText(view.summary() if view else "")
        met = Needs.VIEW | Needs.FOCUS
        if desk:
            met |= Needs.PROJECT | (Needs.ITEM if desk.item else Needs.NOTHING)
            met |= Needs.NOTHING if desk.session.project.read_only else Needs.WRITING
        self.menus.offer(met, type(view))

    def _offer_undo(self) -> None:
        self.menus.offer_undo(self.desk.session.project if self.desk else None, self.jobs.queued)

    def _report_stopped(self, job: Job) -> None:
        if isinstance(job.error, Cancelled):
            self.say(f"{job.title} was cancelled. Nothing has changed.")
        elif job.error:
            self.safekeeping.report(job.error, f"{job.title or 'The work'} was not finished. Nothing has changed.")
