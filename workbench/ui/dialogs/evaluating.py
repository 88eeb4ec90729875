"""Scores a result against links that a person has confirmed."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QSpinBox, QTreeWidget, QTreeWidgetItem, QWidget

from workbench.model.records import Result, ResultKind
from workbench.tasks import suggestions
from workbench.tasks.evaluating import Score, evaluate
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.widgets import label


class EvaluateDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, result: Result) -> None:
        super().__init__(parent, "Evaluate", "Copy the Scores")
        self._session, self._result = session, result
        self._job = LatestJob(session.jobs)
        self._lines: list[list[str]] = []
        self.gold, self.ranks, self.scores = QComboBox(), QSpinBox(minimum=1, maximum=50, value=3), QTreeWidget()
        self.gold.addItem("Its own confirmed links", None)
        for gold in suggestions.gold_for(result, session.texts.values(), session.results.values()):
            self.gold.addItem(f"The {'confirmed links' if isinstance(gold, Result) else 'tags'} of {gold.name}", gold)
        self.scores.setHeaderLabels(["Measure", "Score", ""])
        self.scores.setRootIsDecorated(False)
        self.form.addRow("Result", label(result.name, wrap=True))
        self.form.addRow("&Against", self.gold)
        self.form.addRow("&Ranks counted", self.ranks)
        self.form.setRowVisible(self.ranks, result.kind == ResultKind.RETRIEVAL)
        self.body.addWidget(self.scores, 1)
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        self.resize(760, 380)
        self.gold.currentIndexChanged.connect(self._evaluate)
        self.ranks.valueChanged.connect(self._evaluate)
        self.finished.connect(self._job.stop)
        self._evaluate()

    def accept(self) -> None:
        QGuiApplication.clipboard().setText("\n".join("\t".join(line) for line in self._lines))
        self._session.said.emit("Copied the scores.")
        super().accept()

    def _evaluate(self) -> None:
        project, result, gold, depth = self._session.project, self._result, self.gold.currentData(), self.ranks.value()
        self._show([])
        self._job.start(
            lambda progress: evaluate(project, result.id, gold.id if gold else None, k=depth, progress=progress),
            self._show,
            lambda error: self.complain(str(error)),
            "Evaluating",
        )

    def _show(self, scores: Sequence[Score]) -> None:
        self._lines = [[score.name, f"{score.value:.3f}", score.detail] for score in scores]
        self.complain("")
        self.proceed.setEnabled(bool(scores))
        self.scores.clear()
        self.scores.addTopLevelItems([QTreeWidgetItem(line) for line in self._lines])
        self.scores.resizeColumnToContents(0)
        self.scores.setColumnWidth(0, self.scores.columnWidth(0) + 20)
        self.scores.setColumnWidth(1, 64)
