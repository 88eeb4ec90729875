"""Changes what the window shows, and where the keys go."""

from PySide6.QtWidgets import QLineEdit

from workbench.ui.commands.base import CommandGroup


class ViewingCommands(CommandGroup):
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

    def close_tab(self) -> None:
        self._desk.close_tab(self._desk.tabs.currentIndex())


def _enter(box: QLineEdit) -> None:
    box.setFocus()
    box.selectAll()
