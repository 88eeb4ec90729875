"""Asks which witnesses to collate, and by what sigla."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QLineEdit, QScrollArea, QWidget

from workbench.model.errors import HexaplaError
from workbench.model.languages import language_name
from workbench.model.lexicon import is_lexicon
from workbench.model.progress import Progress
from workbench.model.records import Result, Text
from workbench.model.variants import MOST_WITNESSES
from workbench.project.queries import Queries
from workbench.tasks import collating, sigla, suggestions
from workbench.ui.dialogs.form import FormDialog
from workbench.ui.session import Session
from workbench.ui.widgets import label, present, without_mnemonics

_ROW_HEIGHT, _ROWS_SHOWN = 32, 11


class CollateDialog(FormDialog):
    def __init__(self, parent: QWidget, session: Session, chosen: Sequence[int], passages: Sequence[int] = ()) -> None:
        """A single `chosen` text is offered with the others in its language. `passages` leave no choice of texts."""
        super().__init__(parent, "Collate", "Collate")
        self._session, self._passages = session, passages
        self._texts = [
            text for text in session.texts.values() if (text.id in chosen if passages else not is_lexicon(text))
        ]
        if len(chosen) < 2:
            first = session.texts[chosen[0]] if chosen else self._texts[0]
            chosen = [text.id for text in suggestions.witnesses_with(first, self._texts)]
        chosen = chosen[:MOST_WITNESSES]
        self._texts.sort(key=lambda text: chosen.index(text.id) if text.id in chosen else len(chosen))
        self.ticks, self.sigla = dict[str, QCheckBox](), dict[str, QLineEdit]()
        rows = QWidget()
        grid = QGridLayout(rows)
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setHorizontalSpacing(24)
        for column, title in enumerate(("Witness", "Siglum", "Language")):
            grid.addWidget(label(title, "faint"), 0, column)
        for row, (text, siglum) in enumerate(zip(self._texts, sigla.suggested(self._texts), strict=True), 1):
            tick = self.ticks[text.name] = QCheckBox(without_mnemonics(text.name))
            box = self.sigla[text.name] = QLineEdit(siglum, maxLength=12)
            box.setAccessibleName(f"Siglum of {text.name}")
            box.setFixedWidth(96)
            box.setEnabled(False)
            tick.toggled.connect(box.setEnabled)
            tick.setChecked(text.id in chosen)
            tick.setEnabled(not passages)
            for column, widget in enumerate((tick, box, label(language_name(text.language), "faint"))):
                grid.addWidget(widget, row, column)
        grid.setColumnStretch(2, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(rows)
        area.setMinimumSize(560, (min(len(self._texts), _ROWS_SHOWN) + 1) * _ROW_HEIGHT)
        self.body.insertWidget(0, area, 1)
        self.name = QLineEdit(placeholderText="Named after the first witness")
        self.form.addRow("&Name", self.name)
        self.form.setRowVisible(self.name, not passages)

    def accept(self) -> None:
        project, passages, name = self._session.project, self._passages, self.name.text().strip()
        ticked = [text for text in self._texts if self.ticks[text.name].isChecked()]
        chosen = {text.id: self.sigla[text.name].text().strip() for text in ticked}
        try:
            sigla.check(list(chosen.values()))
        except HexaplaError as error:
            self.complain(str(error))
            return
        items: list[Text | Result] = [*self._session.texts.values(), *self._session.results.values()]
        if any(item.name.casefold() == name.casefold() for item in items):
            self.complain(f"The project already has something named “{name}”. Choose another name.")
            return

        def work(progress: Progress) -> Result:
            sigla.assign(project, chosen)  # first, so that Undo takes back the collation and not its sigla
            if passages:
                return collating.collate_passages(project, passages, progress)
            return collating.collate(project, list(chosen), name=name, progress=progress)

        super().accept()
        self._session.jobs.start("Collating", work, self._session.show)


def collate_passages(parent: QWidget, session: Session, search: Result, passages: Sequence[int]) -> None:
    """Asks for sigla first, unless each witness has a short one of its own."""

    def begin(queries: Queries) -> None:
        links = queries.links_by_id(passages)
        found = (text for side, text in enumerate(search.texts) if any(link.sides[side] for link in links))
        texts = [session.texts[key] for key in dict.fromkeys(found)]
        if 1 < len(texts) <= MOST_WITNESSES and sigla.suggested(texts) != [text.siglum for text in texts]:
            present(CollateDialog(parent, session, [text.id for text in texts], passages))
        else:
            session.jobs.start(
                "Collating", partial(collating.collate_passages, session.project, passages), session.show
            )

    session.read(begin)
