"""Shows what a file would become before it is imported."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QLineEdit, QTableView, QWidget

from workbench.formats.reading import PAGED_FORMATS, READERS, Reading, ReadOptions, Segmentation
from workbench.model.errors import HexaplaError
from workbench.model.languages import language_name
from workbench.model.progress import Progress
from workbench.model.records import LinkedTexts, Role, Segment
from workbench.project.queries import Queries
from workbench.tasks import importing
from workbench.tasks.library import counted
from workbench.ui.dialogs.form import FormDialog, LanguageBox
from workbench.ui.jobs import Job
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.views.sentences import ROLE_NAMES
from workbench.ui.widgets import label, show_error

_SEGMENTATIONS = {
    Segmentation.AUTO: "As suits the file",
    Segmentation.SENTENCES: "Sentences",
    Segmentation.CLAUSES: "Clauses, at breath marks",
    Segmentation.LINES: "One segment a line",
}
_COLUMNS = ("Citation", "Role", "Text")
_TYPING_PAUSE = 400  # milliseconds
_LONGEST_SHOWN = 400
_Index = QModelIndex | QPersistentModelIndex


class _Segments(QAbstractTableModel):
    def __init__(self, parent: QWidget, faint: str) -> None:
        super().__init__(parent)
        self._segments: Sequence[Segment] = ()
        self._faint, self._font = QColor(faint), serif(14)

    def replace(self, segments: Sequence[Segment]) -> None:
        self.beginResetModel()
        self._segments = segments
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._segments)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return _COLUMNS[section] if (orientation, role) == (Qt.Orientation.Horizontal, 0) else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        segment, is_text = self._segments[index.row()], _COLUMNS[index.column()] == "Text"
        if role == Qt.ItemDataRole.DisplayRole:
            return (segment.citation, ROLE_NAMES[segment.role], segment.content[:_LONGEST_SHOWN])[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole and not (is_text and segment.role == Role.MAIN):
            return self._faint
        return self._font if role == Qt.ItemDataRole.FontRole and is_text else None


class _Links(_Segments):
    """The links of a file that holds several texts."""

    def __init__(self, parent: QWidget, faint: str, linked: LinkedTexts) -> None:
        super().__init__(parent, faint)
        self._links = linked.links
        self._headings = (_COLUMNS[0], *(document.text.name for document in linked.documents))
        self._by_id = {segment.id: segment for document in linked.documents for segment in document.segments}

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self._links)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self._headings[section] if (orientation, role) == (Qt.Orientation.Horizontal, 0) else None

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        link, column = self._links[index.row()], index.column()
        if role != Qt.ItemDataRole.DisplayRole:
            if role == Qt.ItemDataRole.ForegroundRole and not column:
                return self._faint
            return self._font if role == Qt.ItemDataRole.FontRole and column else None
        if not column:
            return next((self._by_id[segment].citation for segment in link.segments), "")
        words = (self._by_id[segment].content[start:end] for segment, start, end in link.sides[column - 1])
        return " ".join(words)[:_LONGEST_SHOWN]


class ImportDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, path: Path, pages: Sequence[Path] = ()) -> None:
        super().__init__(
            parent, f"Import {len(pages):,} files of {path.name}" if pages else f"Import {path.name}", "Import"
        )
        self._session, self._path, self._pages = session, path, pages
        self._reading: Reading | None = None
        self._job: Job | None = None
        self._language = ""  # as the user chose it
        self._suggested_name = ""
        self.name, self.language, self.segmentation = QLineEdit(), LanguageBox(), QComboBox()
        for segmentation in Segmentation:
            self.segmentation.addItem(_SEGMENTATIONS.get(segmentation, segmentation.capitalize()), segmentation.value)
        self.tokenized = QCheckBox("Words are already separated by spaces")
        self.first_folio = QLineEdit(placeholderText="Such as 23r, if the files do not name their folios")
        self.findings = label(tone="faint", wrap=True)
        self._segments = _Segments(self, session.look.colours.faint)
        self.table = QTableView(showGrid=False, wordWrap=False)
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._segments)
        self.table.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.table.horizontalHeader().setStretchLastSection(True)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.form.addRow("&Name", self.name)
        self.form.addRow("&Language", self.language)
        self.form.addRow("&Divide into", self.segmentation)
        self.form.addRow("&First folio", self.first_folio)
        self.form.setRowVisible(self.first_folio, False)
        self.form.addRow("", self.tokenized)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.findings)
        self.resize(860, 600)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._pause.timeout.connect(self._choose_language)
        self.language.editTextChanged.connect(self._await_language)
        self._folio_pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE)
        self._folio_pause.timeout.connect(self._read)
        self.first_folio.textChanged.connect(self._await_folio)
        self.segmentation.currentIndexChanged.connect(self._read)
        self.tokenized.toggled.connect(self._read)
        self.finished.connect(self._stop_reading)
        self._read()

    def reading(self) -> Reading:
        """Once accepted: what to store, under the name in the dialog."""
        assert self._reading is not None
        return self._reading.named(self.name.text().strip() or self._reading.item.name)

    def _await_language(self) -> None:
        self._stop_reading()
        self._pause.start()

    def _await_folio(self) -> None:
        awaits_language = self._pause.isActive()
        self._stop_reading()
        (self._pause if awaits_language else self._folio_pause).start()

    def _choose_language(self) -> None:
        try:
            self._language = self.language.tag()
        except HexaplaError as error:
            self.complain(str(error))
        else:
            self._read()

    def _stop_reading(self) -> None:
        self._pause.stop()
        self._folio_pause.stop()
        self.proceed.setEnabled(False)
        if self._job:
            self._job.abandon()

    def _read(self) -> None:
        if self._pause.isActive():
            self._pause.stop()
            self._choose_language()
            return
        self._stop_reading()
        self.complain("")
        self.findings.setText("Reading…")
        path, segmentation = self._path, Segmentation(self.segmentation.currentData())
        options = ReadOptions(
            language=self._language,
            segmentation=segmentation,
            tokenized=self.tokenized.isChecked(),
            first_folio=self.first_folio.text(),
            pages=self._pages,
        )

        def read(progress: Progress) -> tuple[Reading, Counter[Role]]:
            reading = importing.preview(path, options, progress)
            return reading, Counter(segment.role for segment in reading.document.segments)

        self._job = self._session.jobs.start(f"Reading {path.name}", read, self._preview, self._refuse)

    def _preview(self, outcome: tuple[Reading, Counter[Role]]) -> None:
        self._reading, roles = outcome
        document = self._reading.document
        if self.name.text() == self._suggested_name:
            self._session.read(self._suggest_name)
        if not (self._language or self.language.hasFocus()):
            self.language.blockSignals(True)
            self.language.show_tag(document.text.language)
            self.language.blockSignals(False)
        self.form.setRowVisible(self.first_folio, self._reading.format in PAGED_FORMATS)
        self._segments.replace(document.segments)
        tally = ", ".join(f"{name.lower()} {roles[role]:,}" for role, name in ROLE_NAMES.items() if roles[role])
        found = f"{READERS[self._reading.format].title}, {counted(len(document.segments), 'segment')}: {tally}."
        if self._reading.results:
            found = self._show_links(self._reading)
        self.findings.setText(" ".join([found, *self._reading.notices]))
        self.proceed.setEnabled(True)

    def _show_links(self, reading: Reading) -> str:
        """Such a file has its own segments, and a language for each text."""
        for field in (self.language, self.segmentation, self.tokenized):
            self.form.setRowVisible(field, False)
        self.table.setModel(_Links(self, self._session.look.colours.faint, reading.results[0]))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        texts = ", ".join(
            f"{language_name(document.text.language)} ({counted(len(document.segments), 'segment')})"
            for document in (reading.document, *reading.others)
        )
        links = counted(sum(len(linked.links) for linked in reading.results), "link")
        return f"{READERS[reading.format].title}, {links}: {texts}."

    def _suggest_name(self, queries: Queries) -> None:
        if self._reading:
            self._suggested_name = queries.free_name(self._reading.item.name)
            self.name.setText(self._suggested_name)
            self.name.selectAll()

    def _refuse(self, error: Exception) -> None:
        self._segments.replace(())
        self.findings.clear()
        self.complain(str(error))
        if not isinstance(error, HexaplaError):
            show_error(self, error)
