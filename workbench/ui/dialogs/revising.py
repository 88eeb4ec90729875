"""Takes in a new version of a text."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.formats.reading import ReadOptions
from workbench.model.records import Text
from workbench.tasks import revising
from workbench.tasks.new_versions import NewVersion
from workbench.ui.dialogs.form import FormDialog, Report
from workbench.ui.session import Session
from workbench.ui.widgets import label, present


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
