"""Names a text that is made from a range of another."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from workbench.model.records import Text
from workbench.tasks import volumes
from workbench.ui.dialogs.properties import RenameDialog
from workbench.ui.session import Session
from workbench.ui.widgets import label


class MakeTextDialog(RenameDialog):
    def __init__(
        self, parent: QWidget, session: Session, text: Text, segments: Callable[[], list[int]], result: int | None
    ) -> None:
        super().__init__(parent, session, text, "Make a Text from This Range")
        self._segments, self._result = segments, result
        self.proceed.setText("Make the Text")
        self.name.setText(f"{text.name}, part")
        self.name.selectAll()
        self.form.addRow(
            label(f"The selection is copied with its notes. “{text.name}” stays as it is.", "faint", wrap=True)
        )

    def _change(self) -> Callable[[], None]:
        session, segments, name, result = self._session, self._segments, self.name.text(), self._result

        def make() -> None:
            text = volumes.make_text(session.project, segments(), name, result)
            session.said.emit(f"Made “{text.name}”.")

        return make
