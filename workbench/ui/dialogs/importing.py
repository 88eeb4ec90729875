"""Shows what a file would become before it is imported."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QTabWidget, QWidget

from workbench.formats.readers import READERS
from workbench.formats.reading import Reading, ReadOptions, Segmentation
from workbench.model.errors import HexaplaError
from workbench.model.languages import language_name
from workbench.model.progress import Progress
from workbench.model.records import Role
from workbench.project.queries import Queries
from workbench.tasks import importing
from workbench.tasks.library import counted
from workbench.tasks.page_images import place_of_images
from workbench.ui.dialogs.form import FormDialog, LanguageBox
from workbench.ui.dialogs.import_preview import PreviewTable
from workbench.ui.dialogs.page_order import PageOrder
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.views.line_image import keep_images
from workbench.ui.views.sentences import ROLE_NAMES
from workbench.ui.widgets import label, show_error, typing_pause

_SEGMENTATIONS = {
    Segmentation.AUTO: "As suits the file",
    Segmentation.SENTENCES: "Sentences",
    Segmentation.FULL_STOPS: "Sentences, not divided at ; or :",
    Segmentation.CLAUSES: "Clauses, at breath marks",
    Segmentation.LINES: "One segment a line",
}


class _Preview(NamedTuple):
    reading: Reading
    roles: Counter[Role]
    images: Path | None


class ImportDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, path: Path, pages: Sequence[Path] = ()) -> None:
        super().__init__(
            parent, f"Import {len(pages):,} files of {path.name}" if pages else f"Import {path.name}", "Import"
        )
        self._session, self._path, self._pages = session, path, pages
        self._previewed: _Preview | None = None
        self._job = LatestJob(session.jobs)
        self._is_language_chosen = False
        self._suggested_name = ""
        self.name, self.language, self.segmentation = QLineEdit(), LanguageBox(), QComboBox()
        for segmentation in Segmentation:
            self.segmentation.addItem(_SEGMENTATIONS[segmentation], segmentation.value)
        self.tokenized = QCheckBox("Words are already separated by spaces")
        self.first_folio = QLineEdit(placeholderText="Such as 23r, if the files do not name their folios")
        self.findings, self.notices = label(tone="faint", wrap=True), label(wrap=True)
        self.table, self.page_order = PreviewTable(session.look.colours), PageOrder()
        self.tabs = QTabWidget(tabBarAutoHide=True, documentMode=True)
        self.tabs.addTab(self.table, "Te&xt")
        self.form.addRow("&Name", self.name)
        self.form.addRow("&Language", self.language)
        self.form.addRow("&Divide into", self.segmentation)
        self.form.addRow("&First folio", self.first_folio)
        self.form.setRowVisible(self.first_folio, False)
        self.form.addRow("", self.tokenized)
        self.body.addWidget(self.tabs, 1)
        self.body.addWidget(self.findings)
        self.body.addWidget(self.notices)
        self.resize(860, 600)
        self._pause = typing_pause(self, self._read)
        self.language.editTextChanged.connect(self._choose_language)
        self.first_folio.textChanged.connect(self._read_soon)
        self.page_order.changed.connect(self._read_soon)
        self.segmentation.currentIndexChanged.connect(self._read)
        self.tokenized.toggled.connect(self._read)
        self.finished.connect(self._stop_reading)
        self.accepted.connect(self._keep_images)
        self._read()

    def reading(self) -> Reading:
        """Once accepted: what to store, under the name in the dialog."""
        assert self._previewed is not None
        reading = self._previewed.reading
        return reading.named(self.name.text().strip() or reading.item.name)

    def _keep_images(self) -> None:
        if self._previewed and self._previewed.images:
            keep_images(self._previewed.reading.document.text.id, str(self._previewed.images))

    def _choose_language(self) -> None:
        self._is_language_chosen = True
        self._read_soon()

    def _read_soon(self) -> None:
        self._stop_reading()
        self._pause.start()

    def _stop_reading(self) -> None:
        self._pause.stop()
        self.proceed.setEnabled(False)
        self._job.stop()

    def _read(self) -> None:
        self._stop_reading()
        try:
            options = ReadOptions(
                language=self.language.tag() if self._is_language_chosen else "",
                segmentation=Segmentation(self.segmentation.currentData()),
                tokenized=self.tokenized.isChecked(),
                first_folio=self.first_folio.text(),
                pages=self._pages,
                page_order=self.page_order.order(),
            )
        except HexaplaError as error:
            self.complain(str(error))
            return
        self.complain("")
        self.findings.setText("Reading…")
        path = self._path

        def read(progress: Progress) -> _Preview:
            reading = importing.preview(path, options, progress)
            images = place_of_images(path, reading.document) if reading.pages else None
            return _Preview(reading, Counter(segment.role for segment in reading.document.segments), images)

        self._job.start(read, self._preview, self._refuse, f"Reading {path.name}")

    def _preview(self, preview: _Preview) -> None:
        self._previewed = reading, roles, images = preview
        document = reading.document
        if self.name.text() == self._suggested_name:
            self._session.read(self._suggest_name)
        if not (self._is_language_chosen or self.language.hasFocus()):
            with QSignalBlocker(self.language):
                self.language.show_tag(document.text.language)
        self.form.setRowVisible(self.first_folio, bool(reading.pages))
        self.form.setRowVisible(self.tokenized, not reading.pages)
        if len(reading.pages) > 1 and self.tabs.count() == 1:
            self.tabs.addTab(self.page_order, "&Pages")
        self.page_order.show_pages(reading.pages)
        self.table.show_segments(document.segments, document.text)
        tally = ", ".join(f"{name.lower()} {roles[role]:,}" for role, name in ROLE_NAMES.items() if roles[role])
        pages = f"{counted(len(reading.pages), 'page')}{' with images' * bool(images)}, " * bool(reading.pages)
        found = f"{READERS[reading.format].title}, {pages}{counted(len(document.segments), 'segment')}: {tally}."
        self.findings.setText(self._show_links(reading) if reading.results else found)
        self.notices.setText("\n".join(reading.notices))
        self.notices.setVisible(bool(reading.notices))
        self.proceed.setEnabled(True)

    def _show_links(self, reading: Reading) -> str:
        """Such a file has its own segments, and a language for each text."""
        for field in (self.language, self.segmentation, self.tokenized):
            self.form.setRowVisible(field, False)
        self.table.show_links(reading.results[0])
        texts = ", ".join(
            f"{language_name(document.text.language)} ({counted(len(document.segments), 'segment')})"
            for document in (reading.document, *reading.others)
        )
        links = counted(sum(len(linked.links) for linked in reading.results), "link")
        return f"{READERS[reading.format].title}, {links}: {texts}."

    def _suggest_name(self, queries: Queries) -> None:
        if self._previewed:
            self._suggested_name = queries.free_name(self._previewed.reading.item.name)
            self.name.setText(self._suggested_name)
            self.name.selectAll()

    def _refuse(self, error: Exception) -> None:
        self.table.show_segments(())
        self.notices.hide()
        self.findings.clear()
        self.complain(str(error))
        if not isinstance(error, HexaplaError):
            show_error(self, error)
