"""All that the window shows of an open project: its library, its tabs and the inspector."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import zip_longest

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from workbench.model.records import Result, Text
from workbench.project.journal import Change
from workbench.ui import settings
from workbench.ui.actions import ACTIONS, LIBRARY_MENU, VIEW_MENU, Needs
from workbench.ui.inspector import Inspector
from workbench.ui.invitation import Invitation
from workbench.ui.library import Library
from workbench.ui.session import Session
from workbench.ui.views.base import View
from workbench.ui.views.registry import view_of
from workbench.ui.widgets import Banner, passing_menu, without_mnemonics

# By the number of texts.
_ADVICE = (
    ("An empty project", "Import an edition and its translation, as TEI or plain text, or drop the files here."),
    ("One text so far", "Import a translation or another edition of the same work, and then align the two."),
    (
        "Ready to align",
        "Align two texts, find where one stands in another, or open something from the library on the left.",
    ),
)


class Desk(QWidget):
    view_changed = Signal()
    selection_changed = Signal()
    search_reported = Signal(str)

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session, self._actions = session, actions
        project = session.project
        session.changed.connect(self._close_deleted)  # first, before anything asks such a view about its texts
        self.library, self.inspector = Library(session), Inspector(actions, project.read_only)
        self.library_dock, self.inspector_dock = _dock("Library", self.library), _dock("Inspector", self.inspector)
        self.banner = Banner()
        if project.read_only:
            self.banner.say(
                f"You can read and export this project but not change it, because {project.read_only_reason}."
            )
        self.tabs = QTabWidget(documentMode=True, tabsClosable=True, movable=True)
        self.tabs.setElideMode(Qt.TextElideMode.ElideMiddle)
        self.tabs.tabBar().setDrawBase(False)
        self.pages = QStackedWidget()
        for count, (title, advice) in enumerate(_ADVICE):
            offered = ("import_texts",) if count < 2 else ("align_texts", "find_parallels", "import_texts")
            self.pages.addWidget(Invitation(title, advice, [actions[name] for name in offered]))
        self.pages.addWidget(self.tabs)
        self.guide: QWidget | None = None
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(self.pages, 1)
        file = sha256(bytes(project.path.resolve())).hexdigest()[:16]  # a copy has the ids of its original
        self._tabs_key, self._places_key = f"tabs/{file}", f"places/{file}"
        self.library.opened.connect(self.open_item)
        self.library.currentItemChanged.connect(self.selection_changed)
        self.library.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.library.customContextMenuRequested.connect(
            lambda at: self._pop_up(LIBRARY_MENU, self.library.mapToGlobal(at))
        )
        self.inspector.note_finished.connect(self.focus_view)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        self.tabs.currentChanged.connect(self._show_current)
        session.changed.connect(self._follow)
        session.item_wanted.connect(self.open_item)
        self._show_current()

    @property
    def view(self) -> View | None:
        widget = self.tabs.currentWidget()
        return widget if isinstance(widget, View) else None

    @property
    def views(self) -> list[View]:
        return [view for view in map(self.tabs.widget, range(self.tabs.count())) if isinstance(view, View)]

    @property
    def item(self) -> Text | Result | None:
        """What Export and the like act on. The library's choice follows the tabs."""
        return self.library.chosen()

    def show_guide(self, guide: QWidget) -> None:
        """It stands in for the usual advice until the project has a result."""
        self.guide = guide
        self.pages.addWidget(guide)
        self._show_page()
        guide.setFocus()

    def reopen_tabs(self) -> None:
        """As they were left or else, the first time, the first result."""
        left = settings.recall(self._tabs_key, {"open": [], "current": 0})
        tabs = zip_longest(left["open"], left.get("aspects", ()), fillvalue="")
        items = [(item, aspect) for key, aspect in tabs if (item := self.session.item(int(key)))]
        for item, aspect in items or [(result, "") for result in self.session.results.values()][:1]:
            self.open_item(item, aspect=aspect)
        self.tabs.setCurrentIndex(left["current"])

    def open_item(self, item: Text | Result, row: int | None = None, aspect: str = "") -> None:
        view = next((view for view in self.views if (view.item.id, view.aspect) == (item.id, aspect)), None)
        if not view:
            view = view_of(self.session, item, aspect)
            keys = [action for name, action in self._actions.items() if Needs.FOCUS in ACTIONS[name].needs]
            (view.focusProxy() or view).addActions(keys)
            view.selection_changed.connect(self._show_selection)
            view.search_reported.connect(self.search_reported)
            view.note_wanted.connect(self._start_note)
            view.menu_wanted.connect(lambda at: self._pop_up(VIEW_MENU, at))
            if place := settings.recall(f"{self._places_key}/{item.id}{aspect}"):
                view.return_to(place)
            self.tabs.addTab(view, _tab_title(item, aspect))
        if row is not None:
            view.show_row(row)
        self.tabs.setCurrentWidget(view)
        view.setFocus()

    def close_tab(self, index: int) -> None:
        if isinstance(view := self.tabs.widget(index), View):
            self._put_away(view)
            self.tabs.removeTab(index)
            view.deleteLater()

    def focus_view(self) -> None:
        if self.view:
            self.view.setFocus()

    def finish_typing(self) -> None:
        self.inspector.save_note()
        for view in self.views:
            view.finish_typing()

    def leave(self) -> None:
        self.finish_typing()
        tabs = {"open": [view.item.id for view in self.views], "aspects": [view.aspect for view in self.views]}
        settings.remember(self._tabs_key, {**tabs, "current": self.tabs.currentIndex()})
        for view in self.views:
            self._put_away(view)
        self.session.close()

    def _put_away(self, view: View) -> None:
        if place := view.place():
            settings.remember(f"{self._places_key}/{view.item.id}{view.aspect}", place)
        view.leave()

    def _close_deleted(self) -> None:
        if deleted := [view for view in self.views if not self.session.item(view.item.id)]:
            with QSignalBlocker(self.tabs):  # or each would come to the front in turn
                for view in deleted:
                    self.close_tab(self.tabs.indexOf(view))
            self._show_current()

    def _follow(self, change: Change) -> None:
        if not change.library:
            return
        for index, view in enumerate(self.views):
            if item := self.session.item(view.item.id):
                self.tabs.setTabText(index, _tab_title(item, view.aspect))
        if self.view and not self.item:
            self.library.choose(self.view.item.id)
        self._show_page()

    def _show_page(self) -> None:
        if self.guide and not (self.view or self.session.results):
            self.pages.setCurrentWidget(self.guide)
            return
        self.pages.setCurrentIndex(len(_ADVICE) if self.view else min(len(self.session.texts), len(_ADVICE) - 1))

    def _show_current(self) -> None:
        self._show_page()
        if self.view:
            self.library.choose(self.view.item.id)
            self.view.setFocus()
        self._show_selection()
        self.view_changed.emit()

    def _show_selection(self) -> None:
        self.inspector.describe(self.view.details() if self.view else None)
        self.selection_changed.emit()

    def _start_note(self) -> None:
        self.inspector_dock.show()
        self.inspector.start_note()

    def _pop_up(self, names: Sequence[str], at: QPoint) -> None:
        menu = passing_menu(self)
        menu.addActions([self._actions[name] for name in names if self._actions[name].isEnabled()])
        menu.popup(at)


def _tab_title(item: Text | Result, aspect: str) -> str:
    return without_mnemonics(f"{aspect}: {item.name}" if aspect else item.name)


def _dock(title: str, content: QWidget) -> QDockWidget:
    dock = QDockWidget(title)
    dock.setTitleBarWidget(QWidget())
    dock.setWidget(content)
    return dock
