"""Gives an action other keys, so that no key has two meanings in one view."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

from workbench.model.errors import HexaplaError
from workbench.ui.keymap import bindings, remember, spelled
from workbench.ui.menus import is_offered
from workbench.ui.views.lexicon import LexiconView
from workbench.ui.views.reader import ReaderView
from workbench.ui.views.registry import ASPECTS, RESULT_VIEWS

_VIEWS: tuple[type, ...] = (ReaderView, LexiconView, *RESULT_VIEWS.values(), *ASPECTS.values())
_MOVING = ("Up", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDown")
# The views read these themselves.
_RESERVED = {
    **{f"{shift}{key}": "moves through the text" for key in _MOVING for shift in ("", "Shift+")},
    **dict.fromkeys("12345", "chooses a candidate in the interlinear"),
    "Esc": "returns to the text",
}


def rivals(name: str, keys: Sequence[str]) -> list[str]:
    """The other actions that have one of these keys in some view that offers this one."""
    return [
        other
        for other, taken in bindings().items()
        if other != name
        and _without(taken, keys) != list(taken)
        and any(is_offered(name, view) and is_offered(other, view) for view in _VIEWS)
    ]


def rebind(name: str, keys: Sequence[str]) -> None:
    """Its rivals lose these keys."""
    for key in keys:
        if use := _RESERVED.get(key):
            raise HexaplaError(f"{spelled([key])} {use}. Choose another key.")
    bound = bindings()
    bound |= {other: _without(bound[other], keys) for other in rivals(name, keys)} | {name: keys}
    remember(bound)


def _without(keys: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    return [key for key in keys if all(QKeySequence(key) != QKeySequence(other) for other in unwanted)]
