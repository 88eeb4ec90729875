"""The keys of the actions, as the user has rebound them."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction, QKeySequence

from workbench.ui import settings
from workbench.ui.actions import ACTIONS


def bindings() -> dict[str, Sequence[str]]:
    rebound = settings.recall("keys", {})
    return {name: rebound.get(name, action.keys) for name, action in ACTIONS.items()}


def spelled(keys: Sequence[str]) -> str:
    return " or ".join(QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in keys)


def install(actions: Mapping[str, QAction]) -> None:
    for name, keys in bindings().items():
        actions[name].setShortcuts([QKeySequence(key) for key in keys])


def remember(bound: Mapping[str, Sequence[str]]) -> None:
    """An action that is left out has its usual keys."""
    settings.remember("keys", {name: keys for name, keys in bound.items() if tuple(keys) != ACTIONS[name].keys})
