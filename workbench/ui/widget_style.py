"""Dresses Qt's own widgets in a theme's colours, and holds the icons."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QApplication

if TYPE_CHECKING:
    from workbench.ui.look import Colours


def _icon_file(name: str) -> str:
    return Path(str(files("workbench.resources") / "icons" / f"{name}.svg")).as_posix()


def application_icon() -> QIcon:
    return QIcon(_icon_file("hexapla"))


def dress_widgets(colours: "Colours") -> None:
    role = QPalette.ColorRole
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
    style = _STYLE + _DARK_STYLE * (QColor(colours.paper).lightnessF() < 0.5)
    application.setStyleSheet(style.format(c=colours, close=_icon_file("close"), tick=_icon_file("tick")))


_STYLE = """
QMainWindow::separator {{ background: {c.rule}; width: 1px; height: 1px; }}
QToolBar {{ border: none; border-bottom: 1px solid {c.rule}; padding: 3px 6px; spacing: 4px; background: {c.panel}; }}
QToolBar QLineEdit {{ border: 1px solid {c.rule}; border-radius: 4px; padding: 3px 6px; background: {c.paper}; }}
QToolBar QLineEdit:focus {{ border-color: {c.rubric}; }}
QStatusBar {{ border-top: 1px solid {c.rule}; }}
QStatusBar::item, QTabWidget::pane {{ border: none; }}
QTabBar::tab {{ padding: 6px 8px 6px 14px; min-width: 140px; max-width: 260px; color: {c.faint}; }}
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
QMenu {{ background: {c.paper}; border: 1px solid {c.context}; padding: 3px 0; }}
QMenu::item {{ padding: 4px 22px; }}
QMenu::item:selected {{ background: {c.rule}; }}
QMenu::item:disabled {{ color: {c.faint}; }}
QMenu::indicator {{ margin-left: 8px; }}
QMenu::separator {{ height: 1px; background: {c.rule}; margin: 3px 0; }}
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


# Fusion draws these in black, whatever the palette.
_DARK_STYLE = """
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
    width: 12px; height: 12px; border: 1px solid {c.context}; background: {c.paper}; image: url("{tick}"); }}
QRadioButton::indicator:checked {{ border-radius: 7px; image: none;
    background: qradialgradient(cx: 0.5, cy: 0.5, fx: 0.5, fy: 0.5, radius: 0.5,
        stop: 0.45 {c.ink}, stop: 0.6 {c.paper}); }}
QCheckBox::indicator:checked:focus, QRadioButton::indicator:checked:focus {{ border-color: {c.rubric}; }}
#backButton, #forwardButton, #toParentButton {{ background: {c.faint}; border-radius: 3px; padding: 3px; }}
"""
