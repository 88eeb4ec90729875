"""What every group of commands works on."""

from typing import TYPE_CHECKING

from workbench.ui.desk import Desk

if TYPE_CHECKING:
    from workbench.ui.window import Window


class CommandGroup:
    def __init__(self, window: "Window") -> None:
        self._window = window

    @property
    def _desk(self) -> Desk:
        assert self._window.desk is not None  # or the action would be disabled
        return self._window.desk
