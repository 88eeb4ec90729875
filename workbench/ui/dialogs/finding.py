"""Starts a search for parallels: of typed words, of the selection, or of a whole text."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from workbench.model.progress import Progress
from workbench.model.records import Result, Text
from workbench.tasks import finding, suggestions
from workbench.tasks.library import counted
from workbench.ui.dialogs.form import FormDialog, text_box
from workbench.ui.dialogs.live_hits import LiveHits
from workbench.ui.dialogs.models import ModelSource, choose_model, no_model
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.tables import TextList

_TYPED_HITS, _HITS = 10, 3
_MOST_LISTED = 5


class FindDialog(FormDialog):
    def __init__(
        self, parent: QWidget, session: Session, selection: tuple[Text, Sequence[int]] | None, chosen: Text | None
    ) -> None:
        super().__init__(parent, "Find Parallels", "Find")
        self._owner, self._session, self._selection = parent, session, selection
        self.by_typing, self.by_selection = QRadioButton("&Words"), QRadioButton("The &selection")
        self.by_text = QRadioButton("A whole &text")
        self.by_selection.setEnabled(bool(selection and selection[1]))
        self.typed = QLineEdit(placeholderText="Type a phrase, in any spelling")
        self.typed.setFont(serif(16))
        self.query = text_box(session, (chosen or next(iter(session.texts.values()))).id)
        self.corpus, self.live = TextList(), LiveHits(session)
        for text in session.texts.values():
            self.corpus.add(text)
        self._tick_likely(self.query.currentData())
        self.corpus.setFixedHeight(min(self.corpus.count(), _MOST_LISTED) * self.corpus.sizeHintForRow(0) + 6)
        kinds = QHBoxLayout()
        for kind in (self.by_typing, self.by_selection, self.by_text):
            kinds.addWidget(kind)
            kind.toggled.connect(self._show_kind)
        kinds.addStretch()
        self.form.addRow("Look for", kinds)
        self.form.addRow("", self.typed)
        self.form.addRow("", self.query)
        self.form.addRow("&In", self.corpus)
        self.body.addWidget(self.live, 1)
        self._add_advanced()
        self.typed.textChanged.connect(self._search)
        self.corpus.itemChanged.connect(self._search)
        self.query.activated.connect(lambda: self._tick_likely(self.query.currentData()))
        self.finished.connect(self.live.stop)
        self.setMinimumWidth(640)
        (self.by_selection if selection and len(selection[1]) > 1 else self.by_typing).setChecked(True)

    def accept(self) -> None:
        session, corpus, top = self._session, self.corpus.ticked(), self.top.value()
        project, keys, typed = session.project, [text.id for text in corpus], self.typed.text()
        selection = self._selection if self.by_selection.isChecked() else None
        query, segments = selection or (self.query.currentData(), None)
        method, name = self.method.currentData(), self.name.text().strip()

        def start(model: ModelSource) -> None:
            def work(progress: Progress) -> Result:
                return finding.find(
                    project,
                    query.id,
                    keys,
                    segments=segments,
                    name=name,
                    top=top,
                    method=method,
                    model=model(progress),
                    progress=progress,
                )

            session.jobs.start("Finding parallels", work, session.show)

        if not corpus:
            self.complain("Tick at least one text to search in.")
        elif not self.by_typing.isChecked():
            super().accept()
            _with_model(self._owner, method, query, corpus, start)
        elif typed.strip():
            super().accept()
            session.jobs.start(
                "Finding parallels",
                lambda progress: finding.find_typed(project, typed, keys, top=top, progress=progress),
                session.show,
            )
        else:
            self.complain("Type the words to look for.")

    def _add_advanced(self) -> None:
        self.advanced, self.method = QCheckBox("&Advanced"), QComboBox()
        for method, title in finding.METHODS.items():
            self.method.addItem(title, method)
        self.top = QSpinBox(minimum=1, maximum=finding.MOST_HITS, suffix=" for each segment")
        self.name = QLineEdit(placeholderText="Named after the texts")
        options = QWidget()
        self._options = QFormLayout(options)
        self._options.setContentsMargins(0, 0, 0, 0)
        for title, field in (("&Method", self.method), ("&Hits", self.top), ("&Name", self.name)):
            self._options.addRow(title, field)
        for title_label in (*self.findChildren(QLabel), *options.findChildren(QLabel)):  # so that the two forms line up
            title_label.setMinimumWidth(self.fontMetrics().horizontalAdvance("Look for") + 8)
        self.body.addWidget(self.advanced)
        self.body.addWidget(options)
        options.hide()
        self.advanced.toggled.connect(options.setVisible)
        self.advanced.toggled.connect(self._fit)

    def _tick_likely(self, query: Text) -> None:
        """The texts in its language. Typed words are looked for in the text at hand as well."""
        kin = suggestions.corpus_for(query, self._session.texts.values(), self._session.results.values())
        others = [text for text in kin if text.id != query.id]
        self.corpus.tick_only(kin if self.by_typing.isChecked() else others or [query] * self.by_selection.isChecked())

    def _show_kind(self, checked: bool) -> None:
        if not checked:
            return
        typing, selection = self.by_typing.isChecked(), self._selection if self.by_selection.isChecked() else None
        self.form.setRowVisible(self.typed, typing)
        self.form.setRowVisible(self.query, self.by_text.isChecked())
        self.live.setVisible(typing)
        for field in (self.method, self.name):
            self._options.setRowVisible(field, not typing)
        self.top.setValue(_TYPED_HITS if typing else _HITS)
        self.proceed.setText("Keep the Hits" if typing else "Find")
        if selection:
            self.by_selection.setText(f"The &selection ({counted(len(selection[1]), 'segment')})")
        self._tick_likely(selection[0] if selection else self.query.currentData())
        (self.typed if typing else self.proceed).setFocus()
        self._search()
        self._fit()

    def _fit(self) -> None:
        self.body.activate()
        if layout := self.layout():
            layout.activate()
        self.resize(self.width(), self.sizeHint().height())

    def _search(self) -> None:
        self.complain("")
        if self.by_typing.isChecked():
            self.live.search(self.typed.text(), self.corpus.ticked())


def find_again(parent: QWidget, session: Session, result: Result) -> None:
    def start(model: ModelSource) -> None:
        def work(progress: Progress) -> Result:
            return finding.find_again(session.project, result.id, model=model(progress), progress=progress)

        session.run_after_edits(
            "Finding parallels", work, "Searched again. What you accepted or rejected is as you left it."
        )

    query, *corpus = (session.texts[key] for key in result.texts)
    if result.parameters.get("typed"):
        start(no_model)
    else:
        _with_model(parent, result.method, query, corpus, start)


def _with_model(
    parent: QWidget, method: str, query: Text, corpus: Sequence[Text], start: Callable[[ModelSource], None]
) -> None:
    if not (name := finding.model_needed(method, query, corpus)):
        start(no_model)
    elif method == "auto":
        choose_model(
            parent, start, name, "Across languages, Hexapla searches", "Without it, only letters are compared."
        )
    else:
        choose_model(parent, start, name, "This method works")
