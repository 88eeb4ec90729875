"""Colours, type and zoom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import ParamSpec, TypeVar, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from workbench.model.records import Text
from workbench.ui import settings

P = ParamSpec("P")
T = TypeVar("T")

_FAMILIES = ["Noto Serif", "Noto Serif Hebrew", "Noto Sans Glagolitic", "Noto Sans Gothic", "Medieval Signs"]
_TEXT_PIXELS = 15
_SMALLEST, _LARGEST = 10, 40
_font_cache_clearers: list[Callable[[], None]] = []


@dataclass(frozen=True)
class Colours:
    paper: str
    panel: str
    ink: str
    faint: str  # citations and notes; still 4.5:1 against paper
    rule: str
    rubric: str
    cursor: str
    confirmed: str
    doubt: str
    doubt_wash: str
    doubt_cursor: str
    match: str
    spelling: str
    added: str
    context: str  # the words around a hit


LIGHT = Colours(
    paper="#fcfaf5", panel="#f1ede3", ink="#26221c", faint="#726a5c", rule="#e2dccd", rubric="#93362a",
    cursor="#f2eee4", confirmed="#3f7550", doubt="#a5650b", doubt_wash="#fcf4e0", doubt_cursor="#f1e3c0",
    match="#f5d76e", spelling="#4f7396", added="#2f7d5c", context="#8a8272",
)  # fmt: skip
DARK = Colours(
    paper="#1e1d1b", panel="#282624", ink="#e2dccf", faint="#9d9686", rule="#393632", rubric="#e2917f",
    cursor="#302e2b", confirmed="#84b893", doubt="#dfa74b", doubt_wash="#29241a", doubt_cursor="#3d3422",
    match="#6f5a14", spelling="#8fb2d4", added="#7cc7a2", context="#8a8475",
)  # fmt: skip


@cache
def _load_fonts() -> None:
    for font in (files("workbench.resources") / "fonts").iterdir():
        if font.name.endswith((".ttf", ".otf")):
            QFontDatabase.addApplicationFont(str(font))


def _icon_file(name: str) -> str:
    return Path(str(files("workbench.resources") / "icons" / f"{name}.svg")).as_posix()


def application_icon() -> QIcon:
    return QIcon(_icon_file("hexapla"))


def font_cache(function: Callable[P, T]) -> Callable[P, T]:
    """Keeps fonts and their measurements until the user chooses another font."""
    cached = lru_cache(maxsize=1 << 15)(function)
    _font_cache_clearers.append(cached.cache_clear)
    return cast(Callable[P, T], cached)


@font_cache
def _families(first: str) -> list[str]:
    return [family for family in (first, settings.recall("font", ""), *_FAMILIES) if family]


def serif(pixels: float, *, italic: bool = False, family: str = "") -> QFont:
    _load_fonts()
    font = QFont()
    font.setFamilies(_families(family))
    font.setPixelSize(round(pixels))
    font.setItalic(italic)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # full hinting spoils the spacing
    return font


class Look(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.em: int = settings.recall("text size", _TEXT_PIXELS)
        self.theme: bool | None = settings.recall("dark")  # None follows the system
        self.dark = False
        self._text_families: dict[str, str] = settings.recall("text fonts", {})
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._follow_theme()

    @property
    def colours(self) -> Colours:
        return DARK if self.dark else LIGHT

    def zoom(self, steps: int) -> None:
        """No steps is the usual size."""
        self.em = min(max(self.em + steps * (1 + self.em // 20), _SMALLEST), _LARGEST) if steps else _TEXT_PIXELS
        settings.remember("text size", self.em)
        self.changed.emit()

    def toggle_dark(self) -> None:
        self.choose_theme(not self.dark)

    def choose_theme(self, dark: bool | None) -> None:
        self.theme = dark
        settings.remember("dark", dark)
        self._follow_theme()

    def family_of(self, text: Text | None) -> str:
        """The font chosen for one text, or for all. Empty if none is."""
        return self._text_families.get(str(text.id), "") if text else str(settings.recall("font", ""))

    def choose_family(self, family: str, text: Text | None = None) -> None:
        if text:
            self._text_families[str(text.id)] = family
            settings.remember("text fonts", self._text_families)
        else:
            settings.remember("font", family)
        for clear in _font_cache_clearers:
            clear()
        self.changed.emit()

    def _follow_theme(self) -> None:
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.dark = system_is_dark if self.theme is None else self.theme
        self._dress_widgets()
        self.changed.emit()

    def _dress_widgets(self) -> None:
        colours, role = self.colours, QPalette.ColorRole
        palette = QPalette(QColor(colours.panel), QColor(colours.panel))
        inked = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
        for colour, roles in (
            (colours.ink, inked),
            (colours.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
            (colours.faint, (role.PlaceholderText,)),
            (colours.rubric, (role.Highlight, role.Link, role.Accent)),
        ):
            for each in roles:
                palette.setColor(each, QColor(colour))
        for each in inked:
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(palette)
        application.setStyleSheet(_STYLE.format(c=colours, close=_icon_file("close")))


_STYLE = """
QMainWindow::separator {{ background: {c.rule}; width: 1px; height: 1px; }}
QToolBar {{ border: none; border-bottom: 1px solid {c.rule}; padding: 3px 6px; spacing: 4px; background: {c.panel}; }}
QToolBar QLineEdit {{ border: 1px solid {c.rule}; border-radius: 4px; padding: 3px 6px; background: {c.paper}; }}
QToolBar QLineEdit:focus {{ border-color: {c.rubric}; }}
QStatusBar {{ border-top: 1px solid {c.rule}; }}
QStatusBar::item, QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ padding: 6px 8px 6px 14px; max-width: 260px; color: {c.faint}; }}
QTabBar::tab {{ border: none; border-right: 1px solid {c.rule}; }}
QTabBar::tab:selected {{ background: {c.paper}; color: {c.ink}; }}
QTabBar::close-button {{ image: url("{close}"); }}
QTabBar::close-button:hover {{ background: {c.rule}; border-radius: 3px; }}
QScrollBar {{ border: none; background: palette(window); }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: rgba(140, 132, 116, 110); border-radius: 4px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QLabel[tone="faint"] {{ color: {c.faint}; }}
QLabel[tone="rubric"] {{ color: {c.rubric}; }}
QCheckBox::indicator:unchecked, QRadioButton::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {c.context}; background: {c.paper}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QCheckBox::indicator:unchecked:focus, QRadioButton::indicator:unchecked:focus {{ border-color: {c.rubric}; }}
#library {{ background: {c.panel}; border: none; outline: none; }}
#banner {{ background: {c.doubt_wash}; border-bottom: 1px solid {c.rule}; }}
#head {{ background: {c.paper}; border-bottom: 1px solid {c.rule}; }}
#footer {{ border-top: 1px solid {c.rule}; }}
#card, #entry {{ border: 1px solid transparent; border-radius: 6px; background: transparent; outline: none; }}
#card {{ border-color: {c.rule}; background: {c.panel}; }}
#entry:hover {{ background: {c.cursor}; }}
#card:hover, #card:focus, #entry:focus {{ border-color: {c.rubric}; }}
#link {{ border: none; padding: 0; color: {c.rubric}; text-decoration: underline; }}
#contents {{ background: {c.panel}; border: none; outline: none; }}
#contents::item {{ padding: 5px 6px; }}
#contents::item:selected {{ background: {c.rule}; color: {c.ink}; }}
#sections::pane {{ border-top: 1px solid {c.rule}; }}
#sections QTabBar::tab {{ padding: 7px 20px; }}
#rule {{ background: {c.rule}; }}
#page {{ background: {c.paper}; }}
#note {{ border: 1px solid {c.rule}; border-radius: 4px; background: {c.paper}; }}
#note:focus, #sentence {{ border: 1px solid {c.rubric}; background: {c.paper}; }}
"""
