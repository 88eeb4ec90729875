"""Saves a copy for a colleague."""

from PySide6.QtWidgets import QWidget

from workbench.project.file import SUFFIX
from workbench.tasks import copying
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.session import Session
from workbench.ui.tables import TextList
from workbench.ui.widgets import ask_where_to_save, label


class CopyDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Save a Copy", "Save…")
        self._session = session
        self.texts = TextList()
        for text in session.texts.values():
            self.texts.add(text, ticked=True)
        self.along = label(tone="faint", wrap=True)
        self.body.addWidget(label("Texts to include"))
        self.body.addWidget(self.texts, 1)
        self.body.addWidget(self.along)
        self.texts.itemChanged.connect(self._describe)
        self._describe()

    def _chosen(self) -> set[int]:
        return {text.id for text in self.texts.ticked()}

    def _describe(self) -> None:
        chosen = self._chosen()
        left = [f"“{result.name}”" for result in self._session.results.values() if not chosen.issuperset(result.texts)]
        kept = "The results between these texts come along, with their decisions and notes."
        self.along.setText(f"{kept} Left out: {', '.join(left)}." if left else kept)
        self.proceed.setEnabled(bool(chosen) or not self.texts.count())

    def accept(self) -> None:
        session, own = self._session, self._session.project.path
        usual = own.with_stem(f"{own.stem} (copy)")
        if not (path := ask_where_to_save(self, "Save a Copy", usual, "Hexapla projects", [SUFFIX])):
            return
        texts = self._chosen() if len(self._chosen()) < self.texts.count() else None
        session.run_after_edits(
            f"Saving {path.name}",
            lambda progress: copying.save_copy(session.project, path, texts, progress),
            f"Saved a copy as {path}.",
        )
        super().accept()
