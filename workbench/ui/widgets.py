"""Small widgets and messages. Whatever they are given to show stays plain text."""

import platform
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QMenu,
    QMessageBox,
    QPushButton,
    QToolButton,
    QWidget,
)

from workbench import __version__
from workbench.model.errors import HexaplaError
from workbench.ui import settings

_TYPING_PAUSE_MILLISECONDS = 250


def label(content: str = "", tone: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(content)
    widget.setWordWrap(wrap)
    widget.setProperty("tone", tone)
    return widget


def push_button(title: str, act: Callable[[], object]) -> QPushButton:
    """One that Return, pressed elsewhere in a dialog, leaves alone."""
    button = QPushButton(title, autoDefault=False)
    button.clicked.connect(lambda: act())
    return button


def typing_pause(parent: QWidget, act: Callable[[], object]) -> QTimer:
    """Start it at each key, and it acts once the user has stopped typing."""
    timer = QTimer(parent, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
    timer.timeout.connect(act)
    return timer


def without_mnemonics(content: str) -> str:
    return content.replace("&", "&&")


def passing_menu(parent: QWidget) -> QMenu:
    """It is freed once it has been shown."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_choice(menu: QMenu, title: str, checked: bool, choose: Callable[[], object]) -> None:
    action = menu.addAction(without_mnemonics(title), choose)
    action.setCheckable(True)
    action.setChecked(checked)


def ask_where_to_save(parent: QWidget, title: str, usual: Path, kind: str, endings: Sequence[str]) -> Path | None:
    """The first ending is added to a name that has none. None if the user gives up, or that name is taken."""
    if settings.is_out_of_sight(usual):
        usual = settings.project_folder() / usual.name
    chosen, _ = QFileDialog.getSaveFileName(parent, title, str(usual), f"{kind} (*{endings[0]})")
    if not chosen or chosen.lower().endswith(tuple(endings)):
        return Path(chosen) if chosen else None
    path = Path(chosen + endings[0])
    if path.exists():  # the file dialog asked about another name
        show_error(parent, HexaplaError(f"{path.name} exists already. Choose it by its whole name to replace it."))
        return None
    return path


def present(dialog: QDialog) -> None:
    """Show a dialog over its window without a nested event loop, and free it afterwards."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, content: str) -> QMessageBox:
    box = QMessageBox(icon, "Hexapla", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(content)
    return box


def confirm(parent: QWidget, question: str, verb: str, then: Callable[[], object]) -> None:
    box = message_box(parent, QMessageBox.Icon.Question, question)
    box.addButton(verb, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    present(box)


def show_error(parent: QWidget, error: BaseException, consequence: str = "") -> None:
    if isinstance(error, HexaplaError):
        box = message_box(parent, QMessageBox.Icon.Warning, f"{error}\n\n{consequence}".strip())
    else:
        apology = "Hexapla met an unexpected error. Every finished edit is saved, and you can go on working."
        box = message_box(parent, QMessageBox.Icon.Critical, f"{apology}\n\n{consequence}".strip())
        details = f"Hexapla {__version__} on {platform.platform()}\n{''.join(traceback.format_exception(error))}"
        box.setDetailedText(details)
        copy = box.addButton("Copy Details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QApplication.clipboard().setText(details))
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Close))
    present(box)


class Banner(QFrame):
    """A warning across the top of a view. It takes no room while it has nothing to say."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.message = label(wrap=True)
        dismiss = QToolButton(autoRaise=True)
        dismiss.setText("Dismiss")
        dismiss.clicked.connect(self.hide)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 4, 8, 4)
        layout.addWidget(self.message, 1)
        layout.addWidget(dismiss)
        self.hide()

    def say(self, content: str) -> None:
        if content != self.message.text():
            self.message.setText(content)
            self.setVisible(bool(content))
