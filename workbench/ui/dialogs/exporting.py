"""Chooses the format and the file of an export."""

import re

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from workbench.formats.writing import Writer
from workbench.model.progress import Progress
from workbench.model.records import TARGET, Result, ResultKind, Text
from workbench.model.variants import Variant
from workbench.tasks import exporting
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.session import Session
from workbench.ui.views.collation import CollationView
from workbench.ui.widgets import ask_where_to_save, label

_LONGEST_NAME = 80
_FOR_BIBLES = ("osis", "usfm")


class ExportDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, item: Text | Result, view: QWidget | None = None) -> None:
        """A collation is offered as the `view` shows it."""
        super().__init__(parent, "Export", "Export…")
        self._session, self._item = session, item
        self.format = QComboBox()
        kind = exporting.kind_of(item)
        text = item if isinstance(item, Text) else session.texts[item.texts[TARGET]]
        for writer in sorted(exporting.writers_for(kind), key=lambda writer: writer.name not in _FOR_BIBLES):
            if text.is_bible or writer.name not in _FOR_BIBLES:
                self.format.addItem(f"{writer.title} ({writer.suffix})", writer)
        self.confirmed_only = QCheckBox(f"&Confirmed {'links' if kind is ResultKind.WORDS else 'rows'} only")
        self.form.addRow("Export", label(item.name, wrap=True))
        self.form.addRow("&Format", self.format)
        self.form.addRow("", self.confirmed_only)
        self.form.setRowVisible(self.confirmed_only, isinstance(item, Result) and kind is not ResultKind.COLLATION)
        self.base = QComboBox()
        for witness in item.texts if isinstance(item, Result) and kind is ResultKind.COLLATION else ():
            self.base.addItem(session.texts[witness].name, session.texts[witness])
        self.form.addRow("&Base", self.base)
        self.form.setRowVisible(self.base, bool(self.base.count()))
        self.without_spelling = QCheckBox("Leave &spelling out of the apparatus")
        self.form.addRow("", self.without_spelling)
        self.format.currentIndexChanged.connect(self._offer_spelling)
        self._offer_spelling()
        if isinstance(view, CollationView) and view.item.id == item.id:
            self.base.setCurrentIndex(view.page.arrangement.base)
            self.without_spelling.setChecked(Variant.SPELLING not in view.page.arrangement.shown)

    def _offer_spelling(self) -> None:
        is_page = bool(self.base.count()) and self.format.currentData().suffix == ".html"
        self.form.setRowVisible(self.without_spelling, is_page)

    def accept(self) -> None:
        session, item, confirmed_only = self._session, self._item, self.confirmed_only.isChecked()
        writer: Writer = self.format.currentData()
        base: Text | None = self.base.currentData()
        without_spelling = self.without_spelling.isChecked() and not self.without_spelling.isHidden()
        name = re.sub(r'[\\/:*?"<>|]', " ", item.name)[:_LONGEST_NAME].strip() + writer.suffix
        usual, endings = session.project.path.parent / name, (writer.suffix, *writer.other_suffixes)
        if not (path := ask_where_to_save(self, "Export", usual, writer.title, endings)):
            return

        def work(progress: Progress) -> None:
            exporting.export(
                session.project,
                item,
                path,
                format=writer.name,
                confirmed_only=confirmed_only,
                base=base,
                without_spelling=without_spelling,
                progress=progress,
            )

        session.run_after_edits(f"Exporting {path.name}", work, f"Exported to {path}.")
        super().accept()
