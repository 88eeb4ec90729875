"""The details of a text or a result."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFileDialog, QHBoxLayout, QLineEdit, QWidget

from workbench.model.columns import profiles_used
from workbench.model.records import Result, Text
from workbench.tasks import library
from workbench.ui.dialogs.form import LanguageBox, SavingDialog
from workbench.ui.session import Session
from workbench.ui.views.line_image import images_of, keep_images
from workbench.ui.widgets import label, push_button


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
            "Model": result.model,
            "Folding profile": ", ".join(dict.fromkeys(name for name, _ in profiles_used(result))),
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
        self.right_to_left.setChecked(text.right_to_left)
        self.form.addRow("&Siglum", self.siglum)
        self.form.addRow("&Language", self.language)
        self.form.addRow("", self.right_to_left)
        self.form.addRow("S&ource", self.source)
        self.form.addRow("R&ights", self.rights)
        self.images = QLineEdit(images_of(text.id), placeholderText="For PAGE XML or ALTO: a folder or zip")
        row = QHBoxLayout()
        row.addWidget(self.images)
        row.addWidget(push_button("Choose…", self._choose_images))
        self.form.addRow("Page images", row)
        self.accepted.connect(self._keep_images)

    def _choose_images(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "The Folder of the Page Images", self.images.text()):
            self.images.setText(folder)

    def _keep_images(self) -> None:
        if (place := self.images.text().strip()) != images_of(self._text.id):
            keep_images(self._text.id, place)
            self._session.look.changed.emit()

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
