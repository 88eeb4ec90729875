"""The box in which a sentence is edited where it stands."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFont, QKeyEvent, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from workbench.ui.views.sentences import LEADING
from workbench.ui.views.typesetting import to_utf16

_PADDING = 5
_STEPS = {Qt.Key.Key_F2: 0, Qt.Key.Key_Tab: 1, Qt.Key.Key_Backtab: -1}


class SentenceEditor(QTextEdit):
    saved = Signal(str, int)  # the text, and which way to go on editing: -1, 0 or 1
    insertion_wanted = Signal()
    closed = Signal()

    def __init__(self, parent: QWidget, content: str, font: QFont, caret: int, indent: float) -> None:
        super().__init__(parent)
        self.setObjectName("sentence")
        self.setAcceptRichText(False)
        self.setFont(font)
        self.setPlainText(content)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(_PADDING - 1)
        cursor, spacing = self.textCursor(), QTextBlockFormat()
        spacing.setLineHeight(round(font.pixelSize() * LEADING), QTextBlockFormat.LineHeightTypes.FixedHeight.value)
        spacing.setTextIndent(indent)
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.mergeBlockFormat(spacing)
        cursor.setPosition(to_utf16(content, caret))
        self.setTextCursor(cursor)
        self.document().clearUndoRedoStacks()
        self._box = QRectF()
        self._open = True
        self.textChanged.connect(self._fit)

    def cover(self, box: QRectF) -> None:
        self._box = box.adjusted(-_PADDING, -_PADDING - 2, _PADDING, _PADDING)
        self._fit()

    def save(self, step: int = 0) -> None:
        # toPlainText would turn no-break spaces into ordinary ones.
        content = self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")
        if self._close():
            self.saved.emit(content, step)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            key = Qt.Key(event.key())
            control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            if key in _STEPS or key == Qt.Key.Key_Escape or (control and key == Qt.Key.Key_Return):
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self._finish_by(key, control)
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")  # on an empty line, Qt's own Return would only reset the leading
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # Looking something up in another program does not end the edit.
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self.save()

    def _finish_by(self, key: Qt.Key, control: bool) -> None:
        if key == Qt.Key.Key_Escape:
            self._close()
        elif key == Qt.Key.Key_Tab and control:
            self.save()
            self.insertion_wanted.emit()
        else:
            self.save(_STEPS.get(key, 0))

    def _close(self) -> bool:
        was_open, self._open = self._open, False
        if was_open:
            self.closed.emit()
            self.hide()
            self.deleteLater()
        return was_open

    def _fit(self) -> None:
        page = self.parentWidget()
        assert page is not None
        self.document().setTextWidth(self._box.width() - 2)
        height = min(max(self.document().size().height() + 4, self._box.height()), page.height())
        top = max(min(self._box.y(), page.height() - height), 0)
        self.setGeometry(QRectF(QPointF(self._box.x(), top), QPointF(self._box.right(), top + height)).toRect())
