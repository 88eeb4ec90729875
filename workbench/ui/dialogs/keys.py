"""Lists the keys, and rebinds them."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QHBoxLayout,
    QKeySequenceEdit,
    QLineEdit,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workbench.model.errors import HexaplaError
from workbench.ui import keymap, rebinding
from workbench.ui.actions import ACTIONS, MENUS, Needs
from workbench.ui.look import serif
from workbench.ui.widgets import confirm, label, push_button

_NAME = Qt.ItemDataRole.UserRole


class KeysPage(QWidget):
    def __init__(self, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self.filter = QLineEdit(placeholderText="Find an action or a key", clearButtonEnabled=True)
        self.tree = QTreeWidget(columnCount=2)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setHeaderHidden(True)
        self.tree.setColumnWidth(0, 360)
        self.entries: dict[str, QTreeWidgetItem] = {}
        self._menus = [QTreeWidgetItem(self.tree, [title.replace("&", "")]) for title in MENUS]
        for menu, listed in zip(self._menus, MENUS.values(), strict=True):
            menu.setFont(0, serif(15, italic=True))
            menu.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for action in filter(None, listed):
                entry = self.entries[action.name] = QTreeWidgetItem(menu, [_title(action.name)])
                entry.setData(0, _NAME, action.name)
        self.tree.expandAll()
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.problem = label(tone="rubric")
        self.remove = push_button("No Key", lambda: self._bind(()))
        self.usual = push_button("Usual Key", lambda: self._bind(ACTIONS[self._chosen].keys))
        question = "Give every action its usual key again?"
        restore = push_button("Restore All…", lambda: confirm(self, question, "Restore", self._restore_all))
        self._needing_choice: tuple[QKeySequenceEdit | QPushButton, ...] = (self.key, self.remove, self.usual)
        line = QHBoxLayout()
        for widget in (label("New key"), *self._needing_choice, restore):
            line.addWidget(widget)
        layout = QVBoxLayout(self)
        layout.addWidget(self.filter)
        layout.addWidget(self.tree)
        layout.addLayout(line)
        layout.addWidget(self.problem)
        self.filter.textChanged.connect(self._narrow)
        self.tree.currentItemChanged.connect(self._show_keys)
        self.tree.itemActivated.connect(lambda: self.key.setFocus())
        self.key.editingFinished.connect(self._bind_pressed)
        self.setFocusProxy(self.filter)
        self._show_keys()

    def turn_to_view(self) -> None:
        """To the menu that belongs to the view in front, if one does."""
        for menu, listed in zip(self._menus, MENUS.values(), strict=True):
            entries = list(filter(None, listed))
            if all(Needs.VIEW in entry.needs for entry in entries) and self._actions[entries[0].name].isVisible():
                self.tree.scrollToItem(menu, QTreeWidget.ScrollHint.PositionAtTop)

    @property
    def _chosen(self) -> str:
        entry = self.tree.currentItem()
        return (entry.data(0, _NAME) or "") if entry else ""

    def _bind_pressed(self) -> None:
        if key := self.key.keySequence().toString():
            self.key.clear()
            self.tree.setFocus()
            self._bind([key])

    def _bind(self, keys: Sequence[str]) -> None:
        name = self._chosen

        def take() -> None:
            try:
                rebinding.rebind(name, keys)
            except HexaplaError as error:
                self.problem.setText(str(error))
            else:
                self._show_keys()

        if rivals := rebinding.rivals(name, keys):
            owners = " and ".join(f"“{_title(rival)}”" for rival in rivals)
            question = f"{keymap.spelled(keys)} belongs to {owners}. Give it to “{_title(name)}” instead?"
            confirm(self, question, "Reassign", take)
        else:
            take()

    def _restore_all(self) -> None:
        keymap.remember({})
        self._show_keys()

    def _show_keys(self) -> None:
        keymap.install(self._actions)
        self.problem.clear()
        for name, keys in keymap.bindings().items():
            self.entries[name].setText(1, keymap.spelled(keys))
        for widget in self._needing_choice:
            widget.setEnabled(bool(self._chosen))

    def _narrow(self, wanted: str) -> None:
        for entry in self.entries.values():
            entry.setHidden(wanted.strip().casefold() not in f"{entry.text(0)} {entry.text(1)}".casefold())
        for menu in self._menus:
            menu.setHidden(all(entry.isHidden() for entry in self.entries.values() if entry.parent() is menu))


def _title(name: str) -> str:
    return ACTIONS[name].title.rstrip("…")
