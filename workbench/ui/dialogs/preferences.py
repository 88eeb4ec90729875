"""The preferences. Each takes effect as it is chosen."""

from collections.abc import Iterable, Mapping

from PySide6.QtGui import QAction, QFontDatabase
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from workbench.model.errors import HexaplaError
from workbench.model.records import Text
from workbench.tasks import author
from workbench.ui.dialogs.keys import KeysPage
from workbench.ui.dialogs.model_shelf import ModelsPage
from workbench.ui.jobs import Jobs
from workbench.ui.look import Look, serif
from workbench.ui.widgets import label

_THEMES = {"As the system": None, "Light": False, "Dark": True}
_SPECIMEN = "Ἐν ἀρχῇ ἦν ὁ λόγος\nВъ нача́лѣ бѣ̀ сло́во, и҆ бг҃ъ бѣ̀ сло́во\nⰋⱄⰽⱁⱀⰹ ⰱⱑ ⱄⰾⱁⰲⱁ\nIn principio erat Verbum · בְּרֵאשִׁית"
_SIGNING = "Signs your decisions, so that a colleague can tell them from theirs."


class GeneralPage(QWidget):
    def __init__(self, look: Look, texts: Iterable[Text]) -> None:
        super().__init__()
        self._look = look
        self.author = QLineEdit(author.chosen_author(), placeholderText=author.login_name())
        self.signing = label(_SIGNING, "faint")
        self.theme, self.scope, self.family = QComboBox(), QComboBox(), QComboBox(maxVisibleItems=16)
        self.theme.addItems(list(_THEMES))
        self.theme.setCurrentIndex(list(_THEMES.values()).index(look.theme))
        self.scope.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.scope.addItem("All texts", None)
        for text in texts:
            self.scope.addItem(text.name, text)
        self.family.setStyleSheet("combobox-popup: 0")  # or the list would fill the screen
        self.family.addItem("", "")
        for family in QFontDatabase.families():
            self.family.addItem(family, family)
        self.specimen = label(_SPECIMEN)
        self.specimen.setObjectName("note")
        self.specimen.setMargin(12)
        form = QFormLayout(self)
        form.setSpacing(10)
        form.addRow("Your &name", self.author)
        form.addRow("", self.signing)
        form.addRow("&Theme", self.theme)
        form.addRow(label())
        form.addRow("Font f&or", self.scope)
        form.addRow("&Font", self.family)
        form.addRow("", self.specimen)
        form.addRow("", label("Letters that a font lacks are taken from the Noto fonts.", "faint"))
        self.author.textEdited.connect(self._choose_author)
        self.theme.currentTextChanged.connect(lambda title: look.choose_theme(_THEMES[title]))
        self.scope.currentIndexChanged.connect(self._show_font)
        self.family.activated.connect(self._choose_font)
        self.setFocusProxy(self.author)
        self._show_font()

    def _choose_author(self, name: str) -> None:
        try:
            author.choose_author(name)
        except HexaplaError as error:
            self.signing.setWordWrap(True)
            self.signing.setText(str(error))

    def _choose_font(self) -> None:
        self._look.choose_family(self.family.currentData(), self.scope.currentData())
        self._show_font()

    def _show_font(self) -> None:
        text = self.scope.currentData()
        family = self._look.family_of(text)
        self.family.setItemText(0, "As for all texts" if text else "The usual (Noto Serif)")
        self.family.setCurrentIndex(max(self.family.findData(family), 0))
        self.specimen.setFont(serif(19, family=family))


class PreferencesDialog(QDialog):
    def __init__(
        self, parent: QWidget, look: Look, jobs: Jobs, actions: Mapping[str, QAction], texts: Iterable[Text]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Preferences")
        self.resize(640, 560)
        self.general, self.keys, self.models = GeneralPage(look, texts), KeysPage(actions), ModelsPage(jobs)
        self.tabs = QTabWidget()
        self.tabs.setObjectName("sections")
        for title, page in (("General", self.general), ("Keys", self.keys), ("Models", self.models)):
            self.tabs.addTab(page, title)
            page.setContentsMargins(0, 10, 0, 0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.tabs)
        layout.addWidget(buttons)
        self.general.setFocus()

    def show_keys(self) -> None:
        self.tabs.setCurrentWidget(self.keys)
        self.keys.turn_to_view()
        self.keys.setFocus()
