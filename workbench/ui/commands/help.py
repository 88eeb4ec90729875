"""Shows the preferences, the keys and the manual."""

from PySide6.QtWidgets import QMessageBox

from workbench import __version__
from workbench.model.records import Result, ResultKind
from workbench.ui.commands.base import CommandGroup
from workbench.ui.dialogs.preferences import PreferencesDialog
from workbench.ui.widgets import message_box, present

_GUIDES = {
    ResultKind.ALIGNMENT: "aligning.md",
    ResultKind.RETRIEVAL: "finding.md",
    ResultKind.WORDS: "tagging.md",
    ResultKind.COLLATION: "collating.md",
}


class HelpCommands(CommandGroup):
    def show_preferences(self) -> PreferencesDialog:
        window = self._window
        texts = window.desk.session.texts.values() if window.desk else ()
        present(dialog := PreferencesDialog(window, window.look, window.jobs, window.named_actions, texts))
        return dialog

    def show_keys(self) -> None:
        self.show_preferences().show_keys()

    def show_manual(self, page: str = "") -> None:
        """Unasked, the guide to the view in front."""
        from workbench.ui.manual import Manual

        manual = self._window.findChild(Manual) or Manual(self._window, self._window.look)
        shown = view.item if (view := self._window.view) else None
        manual.turn_to(page or (_GUIDES[shown.kind] if isinstance(shown, Result) else "README.md"))
        manual.show()
        manual.raise_()
        manual.activateWindow()

    def show_about(self) -> None:
        about = (
            f"Hexapla {__version__}\n\nAn offline workbench for aligning editions, translations and manuscripts.\n\n"
            "MIT licence. The Noto fonts are under the SIL Open Font License, and Qt under the LGPL."
        )
        present(message_box(self._window, QMessageBox.Icon.NoIcon, about))
