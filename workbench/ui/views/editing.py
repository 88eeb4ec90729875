"""A view in columns whose sentences can be edited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QGuiApplication

from workbench.model.errors import HexaplaError
from workbench.model.records import Result, Role, Segment, Text
from workbench.project.file import Project
from workbench.tasks import text_edits
from workbench.ui.dialogs.replacing import ReplaceDialog
from workbench.ui.dialogs.volumes import MakeTextDialog
from workbench.ui.session import Session
from workbench.ui.views.columns import ColumnsView
from workbench.ui.views.sentence_editor import SentenceEditor
from workbench.ui.views.sentences import ROLE_NAMES, Sentence
from workbench.ui.widgets import add_choice, passing_menu, present

_HINT = "F2 saves, Esc discards, Tab saves and goes on. A blank line splits the sentence."


class EditableView(ColumnsView):
    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.editor: SentenceEditor | None = None
        self._inserting = False
        self.page.activated.connect(self._edit_at)
        self.page.scrolled.connect(self._place_editor)

    def leave(self) -> None:
        self.finish_typing()
        super().leave()

    def finish_typing(self) -> None:
        if self.editor:
            self.editor.save()

    def edit_sentence(self) -> None:
        self._edit_at(None)

    def replace_words(self) -> None:
        present(ReplaceDialog(self, self.session, self.texts[self.page.side], self.query))

    def insert_sentence(self) -> None:
        self._open_editor(inserting=True)

    def join_sentence(self) -> None:
        alignment = self.item.id if isinstance(self.item, Result) else None
        self._change_sentence(partial(text_edits.join_with_previous, alignment=alignment))

    def delete_sentence(self) -> None:
        self._change_sentence(text_edits.delete_segment)

    def start_paragraph(self) -> None:
        self._change_sentence(lambda project, segment: text_edits.set_paragraph_start(project, segment, True))

    def continue_paragraph(self) -> None:
        self._change_sentence(lambda project, segment: text_edits.set_paragraph_start(project, segment, False))

    def choose_role(self) -> None:
        sentence = self.page.current_sentence()
        menu = passing_menu(self)
        for role, name in ROLE_NAMES.items():
            add_choice(menu, name, bool(sentence and role == sentence.segment.role), partial(self.set_role, role))
        corner = QPointF(self.page.column(self.page.side).x(), self.page.y_of(self.page.index) or 0)
        menu.popup(self.page.mapToGlobal(corner.toPoint()))

    def set_role(self, role: Role) -> None:
        """Of the current sentence or, if several rows are selected, of their sentences in this column."""
        project, chosen = self.session.project, self._chosen_segments()
        self.session.edit(lambda _: text_edits.set_role(project, chosen(), role))

    def make_text(self) -> None:
        result = self.item.id if isinstance(self.item, Result) else None
        present(MakeTextDialog(self, self.session, self.texts[self.page.side], self._selected_range(), result))

    def _selected_range(self) -> Callable[[], list[int]]:
        """Gives the segments of the selection, and may be called in a job."""
        return self.page.selected_ids.copy

    def _chosen_segments(self) -> Callable[[], list[int]]:
        sentence = self.page.current_sentence()
        return [sentence.segment.id].copy if sentence and len(self.page.selection) == 1 else self._selected_range()

    def _sentence(self) -> Sentence | None:
        if not (sentence := self.page.current_sentence()):
            self.session.said.emit("This cell is empty.")
        return sentence

    def _change_sentence(self, change: Callable[[Project, int], object]) -> None:
        if sentence := self._sentence():
            project, segment = self.session.project, sentence.segment.id
            self.session.edit(lambda _: change(project, segment))

    def _edit_at(self, point: QPointF | None) -> None:
        sentence = self.page.current_sentence()
        caret = sentence.block.offset_at(point - self._box_of(sentence).topLeft()) if sentence and point else None
        self._open_editor(inserting=False, caret=caret)

    def _open_editor(self, *, inserting: bool, caret: int | None = None, typed: str | None = None) -> None:
        if self.session.project.read_only or self.editor or not (sentence := self._sentence()):
            return
        if caret is None:
            self.page.reveal(self.page.index)
        segment, self._inserting = sentence.segment, inserting
        content, font = "" if inserting else segment.content, sentence.font
        content = content if typed is None else typed
        caret = len(content) if caret is None else caret
        self.editor = SentenceEditor(self.page, content, font, caret, 0 if inserting else sentence.indent)
        self.editor.saved.connect(lambda typed, step: self._save(segment, typed, step, inserting))
        self.editor.insertion_wanted.connect(
            lambda: self.session.after_edits(lambda: self.store.when_loaded(self.insert_sentence))
        )
        self.editor.closed.connect(self._editor_closed)
        self._place_editor()
        self.editor.show()
        self.editor.setFocus()
        self.session.said.emit(_HINT)

    def _save(self, segment: Segment, typed: str, step: int, inserting: bool) -> None:
        project = self.session.project
        changed = bool(typed.strip()) if inserting else typed != segment.content
        change = text_edits.insert_segment if inserting else text_edits.edit_segment

        def go_on(outcome: object) -> None:
            if inserting and changed:
                self.next_sentence()
            if step and self.page.step_sentence(step):
                self._edit_at(None)

        self.session.edit(
            lambda _: change(project, segment.id, typed) if changed else None,
            self.once_loaded(go_on),
            failed=lambda: self._take_back(segment, typed, inserting),
        )

    def _take_back(self, segment: Segment, typed: str, inserting: bool) -> None:
        """What could not be saved returns to the editor or, where that has no place any more, to the clipboard."""
        index = None if self.store.closed or self.editor else self.store.find(segment.id, segment.id)
        for side in range(len(self.texts) if index is not None else 0):
            for number, sentence in enumerate(self.page.cell(index or 0, side)):
                if sentence.segment.id == segment.id:
                    self.page.move_cursor(index or 0, side, number)
                    self._open_editor(inserting=inserting, typed=typed)
                    if self.editor:
                        return
        QGuiApplication.clipboard().setText(typed)
        self.session.failed.emit(HexaplaError("The sentence was not saved. What you typed is on the clipboard."))

    def _editor_closed(self) -> None:
        if self.editor and self.editor.hasFocus():
            self.page.setFocus()
        self.editor = None
        self.session.said.emit("")

    def _box_of(self, sentence: Sentence) -> QRectF:
        y = self.page.y_of(self.page.index)
        return sentence.box.translated(
            0, (0 if self.page.index < self.page.top else self.page.height()) if y is None else y
        )

    def _place_editor(self) -> None:
        if self.editor and (sentence := self.page.current_sentence()):
            box = self._box_of(sentence)
            self.editor.cover(QRectF(box.x(), box.bottom() + 6, box.width(), 0) if self._inserting else box)
