"""Colours, type and zoom."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import ParamSpec, TypeVar, cast

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

from workbench.model.records import Text
from workbench.ui import settings
from workbench.ui.widget_style import dress_widgets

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
        dress_widgets(self.colours)
        self.changed.emit()
