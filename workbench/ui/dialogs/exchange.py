"""Saves a copy for a colleague, and takes in a new version of a text."""

from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from workbench.formats.reading import ReadOptions
from workbench.model.records import Text
from workbench.project.file import SUFFIX
from workbench.tasks import copying, revising
from workbench.tasks.new_versions import NewVersion
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.session import Session
from workbench.ui.tables import TextList
from workbench.ui.widgets import ask_where_to_save, label, present


class Report(QPlainTextEdit):
    """Sentences to read, and to copy. It takes no room without any."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("\n".join(lines), readOnly=True, tabChangesFocus=True)
        self.setHidden(not lines)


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


class RevisionDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, path: Path, plan: revising.RevisionPlan) -> None:
        super().__init__(parent, f"Import {path.name} as a New Version", "Replace")
        self._session, self._plan = session, plan
        self.report = Report([*plan.outcome.report(), *plan.outcome.losses(), *plan.reading.notices])
        advice = "Links on unchanged words stay as they are. D goes to those flagged for review. You can undo this."
        self.body.addWidget(self.report, 1)
        self.body.addWidget(label(advice, tone="faint", wrap=True))
        if objection := plan.outcome.objection():
            self.complain(f"{path.name} {objection}")
        self.resize(720, 320)

    def accept(self) -> None:
        session, plan = self._session, self._plan

        def replaced(outcome: NewVersion) -> None:
            unforeseen = [loss for loss in outcome.losses() if loss not in plan.outcome.losses()]
            session.said.emit(" ".join([outcome.report()[0], *unforeseen]))

        session.edit(
            lambda progress: revising.apply_revision(session.project, plan, progress), replaced, cancellable=True
        )
        super().accept()


def offer_revision(parent: QWidget, session: Session, text: Text, path: Path) -> None:
    session.jobs.start(
        f"Comparing with {path.name}",
        lambda progress: revising.preview_revision(session.project, text.id, path, ReadOptions(), progress),
        lambda plan: present(RevisionDialog(parent, session, path, plan)),
    )
