"""Opens the dialogs that start an engine or score its work."""

from functools import partial

from workbench.model.errors import HexaplaError
from workbench.model.lexicon import is_lexicon
from workbench.model.records import Result, ResultKind, Text
from workbench.tasks import lexicons
from workbench.ui.commands.base import CommandGroup
from workbench.ui.dialogs.aligning import AlignDialog
from workbench.ui.dialogs.collating import CollateDialog
from workbench.ui.dialogs.evaluating import EvaluateDialog
from workbench.ui.dialogs.finding import FindDialog
from workbench.ui.dialogs.profiles import ProfileDialog
from workbench.ui.dialogs.tagging import offer_tagging
from workbench.ui.views.concordance import ConcordanceView
from workbench.ui.views.stacks_view import StacksView
from workbench.ui.widgets import present


class ToolCommands(CommandGroup):
    def align_texts(self) -> None:
        if len(self._desk.session.texts) < 2:
            raise HexaplaError("Aligning takes two texts. Import an edition and its translation first.")
        present(AlignDialog(self._window, self._desk.session))

    def find_parallels(self) -> None:
        desk = self._desk
        if not desk.session.texts:
            raise HexaplaError("There is nothing to search yet. Import a text first.")
        selection = desk.view.selected_segments() if desk.view else None
        chosen = desk.session.texts[item.texts[0]] if isinstance(item := desk.item, Result) else item
        dialog = FindDialog(self._window, desk.session, selection, chosen)
        if desk.pages.currentWidget() is desk.guide:  # which has just had the work to look for imported
            dialog.by_text.setChecked(True)
        present(dialog)

    def collate_texts(self) -> None:
        desk = self._desk
        if sum(not is_lexicon(text) for text in desk.session.texts.values()) < 2:
            raise HexaplaError("Collating takes two witnesses or more. Import the copies of a work first.")
        chosen = item.texts if isinstance(item := desk.item, Result) else [item.id] if item else []
        present(CollateDialog(self._window, desk.session, list(dict.fromkeys(chosen))))

    def tag_translation(self) -> None:
        desk = self._desk
        if sum(not is_lexicon(text) for text in desk.session.texts.values()) < 2:
            raise HexaplaError("Tagging takes two texts. Import a tagged original and a translation first.")
        offer_tagging(self._window, desk.session, desk.item.id if desk.item else None)

    def extract_dictionary(self) -> None:
        project = self._desk.session.project
        if item := self._desk.item:
            work = partial(lexicons.extract_dictionary, project, item)
            self._window.jobs.start("Extracting a dictionary", work, self._desk.session.show)

    def show_concordance(self) -> None:
        """Of the current tagging, or else of the project's only one."""
        desk = self._desk
        taggings = [result for result in desk.session.results.values() if result.kind is ResultKind.WORDS]
        chosen = [result for result in taggings if desk.item and result.id == desk.item.id] or taggings
        if len(chosen) != 1:
            advice = "Choose a tagging in the library" if taggings else "Tag a translation"
            raise HexaplaError(f"A concordance lists linked words. {advice} first.")
        word = desk.view.selected_word() if desk.view and desk.view.item.id == chosen[0].id else None
        desk.open_item(chosen[0], aspect=ConcordanceView.aspect)
        if word and isinstance(desk.view, ConcordanceView):
            desk.view.show_word(*word)

    def show_tags(self) -> None:
        if not isinstance(text := self._desk.item, Text) or is_lexicon(text):
            raise HexaplaError("Choose in the library a text that came with tags.")
        self._desk.open_item(text, aspect=StacksView.aspect)

    def choose_profile(self) -> None:
        if item := self._desk.item:
            present(
                ProfileDialog(self._window, self._desk.session, item.id if isinstance(item, Text) else item.texts[0])
            )

    def evaluate_result(self) -> None:
        if not isinstance(item := self._desk.item, Result):
            raise HexaplaError("A text cannot be evaluated. Choose an alignment, a search or a tagging.")
        present(EvaluateDialog(self._window, self._desk.session, item))
