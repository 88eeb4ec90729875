"""What the dialogs share."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)
from shiboken6 import isValid

from workbench.model.errors import HexaplaError
from workbench.model.languages import COMMON_LANGUAGES, UNDETERMINED, language_name, normalise_language
from workbench.model.records import Text
from workbench.ui.session import Session
from workbench.ui.widgets import label


class FormDialog(QDialog):
    """A form, a line for what is wrong with it, and two buttons."""

    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(520)
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.problem = label(tone="rubric", wrap=True)
        self.problem.hide()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.proceed = self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.body = QVBoxLayout()
        self.body.addLayout(self.form)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 18, 18, 14)
        layout.setSpacing(12)
        layout.addLayout(self.body, 1)
        layout.addWidget(self.problem)
        layout.addWidget(self.buttons)
        # Or Cancel would take over Return while the other button is disabled.
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setAutoDefault(False)
        self.proceed.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        """Typing goes to the first field. Qt would choose a button, which a space presses."""
        super().showEvent(event)
        if not (focused := self.focusWidget()) or self.buttons.isAncestorOf(focused):
            items = (self.form.itemAt(row, QFormLayout.ItemRole.FieldRole) for row in range(self.form.rowCount()))
            for field in (item.widget() for item in items if item):
                if isinstance(field, QLineEdit | QComboBox) and field.isEnabled() and not field.isHidden():
                    field.setFocus()
                    return

    def complain(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))


class SavingDialog(FormDialog):
    """Stays open, saying why, until its change has been saved."""

    def __init__(self, parent: QWidget, session: Session, title: str, verb: str) -> None:
        super().__init__(parent, title, verb)
        self._session = session
        self.proceed.setEnabled(not session.project.read_only)

    def accept(self) -> None:
        try:
            work = self._change()
        except HexaplaError as error:
            self.complain(str(error))
        else:
            self._session.jobs.start_in_turn("Saving", lambda _: work(), self._saved, self._refused)

    def _change(self) -> Callable[[], None]:
        raise NotImplementedError

    def _saved(self, outcome: None) -> None:
        if isValid(self):
            super().accept()

    def _refused(self, error: Exception) -> None:
        if isValid(self) and isinstance(error, HexaplaError):
            self.complain(str(error))
        else:
            self._session.failed.emit(error)


def with_language(text: Text) -> str:
    return f"{text.name} — {language_name(text.language)}"


def text_box(session: Session, chosen: int, among: Iterable[Text] | None = None) -> QComboBox:
    texts = list(session.texts.values() if among is None else among)
    box = QComboBox()
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for text in texts:
        box.addItem(with_language(text), text)
    box.setCurrentIndex([text.id for text in texts].index(chosen))
    return box


class LanguageBox(QComboBox):
    """Takes a name from its list, or any code."""

    def __init__(self) -> None:
        super().__init__()
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        for tag in COMMON_LANGUAGES:
            self.addItem(language_name(tag), tag)
        self.setCurrentIndex(-1)
        if line := self.lineEdit():
            line.setPlaceholderText("Choose the language")

    def show_tag(self, tag: str) -> None:
        self.setCurrentIndex(self.findData(tag))
        if self.currentIndex() < 0:
            self.setEditText("" if tag == UNDETERMINED else tag)

    def tag(self) -> str:
        """Empty if nothing is chosen. Raises HexaplaError."""
        typed = self.currentText().strip()
        return typed and normalise_language(typed)


class Report(QPlainTextEdit):
    """Sentences to read, and to copy. It takes no room without any."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("\n".join(lines), readOnly=True, tabChangesFocus=True)
        self.setHidden(not lines)
