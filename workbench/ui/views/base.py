"""What the window asks of a view."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.model.records import Result, Span, Text
from workbench.tasks.library import percent
from workbench.ui.session import Session


@dataclass(frozen=True)
class Details:
    """What the inspector shows of the selection."""

    key: int
    title: str
    facts: Sequence[tuple[str, str]] = ()
    footnotes: Sequence[str] = ()
    note: str = ""
    save_note: Callable[[str], None] | None = None
    sections: Sequence[tuple[str, str]] = ()  # longer matter, each under its heading
    hints: Mapping[str, str] = field(default_factory=dict)  # the actions most wanted here, with short titles


def confidence_fact(confidence: float | None) -> tuple[str, str]:
    """No engine is certain."""
    return "Confidence", percent(confidence and min(confidence, 0.99))


class View(QWidget):
    """Shows one text or result. It offers an action of `ui.actions` by having a method of that name."""

    aspect = ""  # names a further view of an item, which has a tab of its own

    selection_changed = Signal()
    search_reported = Signal(str)
    note_wanted = Signal()
    menu_wanted = Signal(object)  # at this point of the screen

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__()
        self.session = session
        self.item = item
        self.query = ""  # what is being searched for

    def details(self) -> Details | None:
        raise NotImplementedError

    def summary(self) -> str:
        """Where the cursor is and how far the work has come."""
        raise NotImplementedError

    def search(self, query: str) -> None:
        raise NotImplementedError

    def find_next(self, step: int = 1) -> None:
        raise NotImplementedError

    def go_to(self, citation: str) -> None:
        raise NotImplementedError

    def place(self) -> dict[str, Any]:
        """Where the reader is, as JSON that `return_to` takes."""
        raise NotImplementedError

    def return_to(self, place: dict[str, Any]) -> None:
        raise NotImplementedError

    def show_row(self, key: int) -> None:
        raise NotImplementedError

    def selected_segments(self) -> tuple[Text, list[int]] | None:
        """What Find Parallels can look for."""
        return None

    def selected_word(self) -> tuple[int, Span] | None:
        """The side and span of the word that the concordance is to open on."""
        return None

    def finish_typing(self) -> None:
        """Save what is being typed, if anything."""

    def leave(self) -> None:
        """The view is about to close: save what is being typed, and stop listening."""
        raise NotImplementedError
