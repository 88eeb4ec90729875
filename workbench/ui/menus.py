"""The actions in their menus. What the view in front cannot do is left out, and so is a menu with nothing left."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from workbench.project.file import Project
from workbench.ui import keymap, settings
from workbench.ui.actions import ACTIONS, MENUS, Action, Needs
from workbench.ui.widgets import without_mnemonics


def is_offered(name: str, view: type) -> bool:
    return Needs.VIEW not in ACTIONS[name].needs or hasattr(view, ACTIONS[name].method)


class Menus:
    def __init__(
        self, window: QMainWindow, perform: Callable[[Action], object], open_path: Callable[[Path], object]
    ) -> None:
        self.actions = {name: _make_action(window, entry, perform) for name, entry in ACTIONS.items()}
        keymap.install(self.actions)
        for name in ("undo", "redo"):
            self.actions[name].setIconText(ACTIONS[name].title)
        self._open_path = open_path
        self._offered_for: tuple[Needs, type] | None = None
        self._recent = QMenu("Open Recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        self._menus = {title: window.menuBar().addMenu(title) for title in MENUS}
        for title, menu in self._menus.items():
            for entry in MENUS[title]:
                if entry is None:
                    menu.addSeparator()
                    continue
                menu.addAction(self.actions[entry.name])
                if entry.name == "open_project":
                    menu.addMenu(self._recent)

    def offer(self, met: Needs, view: type) -> None:
        if self._offered_for == (met, view):
            return
        self._offered_for = met, view
        for name in ACTIONS.keys() - {"undo", "redo"}:
            self.actions[name].setVisible(is_offered(name, view))
            self.actions[name].setEnabled(is_offered(name, view) and ACTIONS[name].needs in met)
        for title, menu in self._menus.items():
            menu.menuAction().setVisible(any(entry and is_offered(entry.name, view) for entry in MENUS[title]))

    def offer_undo(self, project: Project | None, edits_are_queued: bool) -> None:
        steps = (project.undo_description, project.redo_description) if project else (None, None)
        for name, description in zip(("undo", "redo"), steps, strict=True):
            action, title = self.actions[name], ACTIONS[name].title
            action.setText(f"{title}: {without_mnemonics(description)}" if description else title)
            action.setToolTip(f"<p>{escape(f'{title}: {description}' if description else title)}</p>")
            # A key pressed while an edit is still queued must find the action enabled.
            action.setEnabled(bool(description) or bool(project and not project.read_only and edits_are_queued))

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in settings.recent_projects():
            self._recent.addAction(without_mnemonics(str(path)), partial(self._open_path, path))


def _make_action(window: QMainWindow, entry: Action, perform: Callable[[Action], object]) -> QAction:
    action = QAction(entry.title, window)
    if Needs.FOCUS in entry.needs:
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: perform(entry))
    return action
