"""The details of a text or a result."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from workbench.model.records import Result, Text
from workbench.tasks import library
from workbench.ui.dialogs.form import LanguageBox, SavingDialog
from workbench.ui.session import Session
from workbench.ui.widgets import label


class RenameDialog(SavingDialog):
    def __init__(self, parent: QWidget, session: Session, item: Text | Result, title: str = "Rename") -> None:
        super().__init__(parent, session, title, "Save")
        self._item = item
        self.name = QLineEdit(item.name)
        self.name.selectAll()
        self.form.addRow("&Name", self.name)

    def _change(self) -> Callable[[], None]:
        project, item, name = self._session.project, self._item, self.name.text()
        return lambda: library.rename(project, item, name) if name != item.name else None


class ResultProperties(RenameDialog):
    def __init__(self, parent: QWidget, session: Session, result: Result) -> None:
        super().__init__(parent, session, result, "Properties")
        facts = {
            "Texts": "\n".join(session.texts[text].name for text in result.texts),
            "Method": result.method,
            "Model": result.model or "None",
            "Made": f"{result.created[:16].replace('T', ' ')} by Hexapla {result.version}",
            "Notice": result.notice,
        }
        for title, fact in facts.items():
            if fact:
                self.form.addRow(title, label(fact, wrap=True))


class TextProperties(RenameDialog):
    def __init__(self, parent: QWidget, session: Session, text: Text) -> None:
        super().__init__(parent, session, text, "Properties")
        self._text = text
        self.siglum, self.source, self.rights = QLineEdit(text.siglum), QLineEdit(text.source), QLineEdit(text.rights)
        self.rights.setCursorPosition(0)
        self.language = LanguageBox()
        self.language.show_tag(text.language)
        self.right_to_left = QCheckBox("Written from &right to left")
        self.right_to_left.setChecked(text.direction == "rtl")
        self.form.addRow("&Siglum", self.siglum)
        self.form.addRow("&Language", self.language)
        self.form.addRow("", self.right_to_left)
        self.form.addRow("S&ource", self.source)
        self.form.addRow("R&ights", self.rights)

    def _change(self) -> Callable[[], None]:
        project = self._session.project
        text = replace(
            self._text,
            name=self.name.text(),
            siglum=self.siglum.text().strip(),
            language=self.language.tag() or self._text.language,
            direction="rtl" if self.right_to_left.isChecked() else "ltr",
            source=self.source.text(),
            rights=self.rights.text(),
        )
        return lambda: library.update_text(project, text)
