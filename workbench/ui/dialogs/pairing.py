"""Asks which verses of a tagging's two texts answer to each other, showing them as they would stand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem, QWidget

from workbench.model.errors import HexaplaError
from workbench.model.interlinear import cited
from workbench.model.records import Segment, Status, Text
from workbench.project.queries import Queries
from workbench.tasks import verse_pairs
from workbench.ui.dialogs.form import SavingDialog
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.widgets import label

_ADVICE = "Such as Rom 16:25-27, or Rev 12:18; Rev 13:1. Leave one side empty for verses that have no counterpart."
_DECIDED = "You have confirmed links in these verses. They stay, but the verses will need confirming again."


class PairDialog(SavingDialog):
    def __init__(
        self, parent: QWidget, session: Session, result: int, texts: Sequence[Text], cells: Sequence[Sequence[Segment]]
    ) -> None:
        super().__init__(parent, session, "Pair Verses", "Pair")
        self._result, self._texts = result, texts
        self.pairs: list[verse_pairs.Pair] = []
        self.references = [QLineEdit("; ".join(cited(verse.citation) for verse in cell)) for cell in cells]
        self.singly, self.again = (
            QCheckBox("Pair them &verse by verse"),
            QCheckBox("Tag &again afterwards, to link their words"),
        )
        self.warning = label(_DECIDED, "rubric", wrap=True)
        self.preview = QTableWidget(0, 2)
        self.preview.setShowGrid(False)
        self.preview.setStyleSheet("QTableView::item { padding: 6px 10px }")
        self.preview.setHorizontalHeaderLabels([text.name for text in texts])
        self.preview.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.preview.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.preview.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.preview.verticalHeader().hide()
        self.preview.setVerticalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        self.preview.setAlternatingRowColors(True)
        self.preview.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for title, field in zip(("&Original", "&Translation"), self.references, strict=True):
            self.form.addRow(title, field)
            field.textChanged.connect(self._look_up)
        self.body.addWidget(label(_ADVICE, "faint", wrap=True))
        self.body.addWidget(self.preview, 1)
        self.body.addWidget(self.warning)
        self.body.addWidget(self.singly)
        self.body.addWidget(self.again)
        self.body.setSpacing(10)
        self.singly.setChecked(True)
        self.again.setChecked(True)
        self.singly.toggled.connect(self._look_up)
        self.resize(820, 580)
        self._look_up()

    def _change(self) -> Callable[[], None]:
        project, result, pairs = self._session.project, self._result, self.pairs
        self.proceed.setEnabled(False)
        return lambda: verse_pairs.set_pairs(project, result, pairs)

    def _look_up(self) -> None:
        self.proceed.setEnabled(False)
        self._session.read(self._show)

    def _show(self, queries: Queries) -> None:
        typed = zip(self._texts, self.references, strict=True)
        try:
            ours, theirs = (verse_pairs.verses_cited(queries, text, field.text()) for text, field in typed)
        except HexaplaError as error:
            ours = theirs = []
            self.complain(str(error))
        else:
            self.complain("")
        self.singly.setVisible(len(ours) == len(theirs) > 1)
        self.pairs = verse_pairs.as_pairs(ours, theirs, singly=self.singly.isChecked())
        self.proceed.setEnabled(bool(self.pairs))
        links = queries.links_on([verse.id for verse in (*ours, *theirs)], self._result)
        self.warning.setVisible(any(link.status is Status.CONFIRMED for link in links))
        self.preview.setRowCount(len(self.pairs))
        for row, pair in enumerate(self.pairs):
            for column, (text, verses) in enumerate(zip(self._texts, pair, strict=True)):
                lines = (f"{cited(verse.citation)}\n{verse.content}" for verse in verses)
                cell = QTableWidgetItem("\n\n".join(lines) or "No counterpart")
                cell.setFlags(Qt.ItemFlag.ItemIsEnabled if verses else Qt.ItemFlag.NoItemFlags)
                cell.setFont(serif(15, family=self._session.look.family_of(text)))
                edge = Qt.AlignmentFlag.AlignRight if text.right_to_left else Qt.AlignmentFlag.AlignLeft
                cell.setTextAlignment(edge | Qt.AlignmentFlag.AlignTop)
                self.preview.setItem(row, column, cell)
