"""Corrects a word's number, lemma and morphology."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.model.interlinear import Word, cited
from workbench.model.morphology import spell_out
from workbench.tasks.retagging import editable_tags, retag
from workbench.ui.dialogs.form import SavingDialog
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.widgets import label


class RetagDialog(SavingDialog):
    def __init__(self, parent: QWidget, session: Session, word: Word) -> None:
        super().__init__(parent, session, "Correct Tags", "Correct")
        self._word = word
        self.fields = [QLineEdit(value) for value in editable_tags(word)]
        form, spelled = label(word.form, "rubric"), label(spell_out(self.fields[2].text()), "faint")
        form.setFont(serif(20))
        self.form.addRow(label(cited(word.segment.citation), "faint"), form)
        for title, field in zip(("&Number", "&Lemma", "&Morphology"), self.fields, strict=True):
            self.form.addRow(title, field)
        self.form.addRow("", spelled)
        self.body.addWidget(label("This changes the text's own tags, and so every tagging made from it.", "faint"))
        self.fields[2].textChanged.connect(lambda morph: spelled.setText(spell_out(morph)))
        self.fields[0].selectAll()

    def _change(self) -> Callable[[], None]:
        return partial(retag, self._session.project, self._word, *(field.text() for field in self.fields))
