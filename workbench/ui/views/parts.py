"""The parts of a volume: their names, their colours in a strip, and the key to them."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from workbench.model.records import Role
from workbench.project.navigation import PARTS
from workbench.ui.look import Colours, Look, serif
from workbench.ui.views.overview import Lane

NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_NAMES = {0: "I", 1: "II", PARTS[Role.NOTE]: "notes", PARTS[Role.FRONT]: "front", PARTS[Role.BACK]: "back"}
_NAMES |= {PARTS[Role.FACING]: "facing", PARTS[Role.MARGIN]: "marginal"}
_SWATCH = 9


def part_lanes(parts: bytes | bytearray, colours: Colours, left: int = 2) -> list[Lane]:
    """Each translation has a lane, and paratext the third."""
    return [
        Lane(
            bytearray(parts.translate(bytes(code == part for code in range(256)))),
            _colour(part, colours),
            left + 6 * min(part, 2),
            6,
        )
        for part in _NAMES
        if part in parts
    ]


def _colour(part: int, colours: Colours) -> str:
    inks = {0: colours.spelling, 1: colours.added, PARTS[Role.FACING]: colours.doubt}
    inks |= {PARTS[Role.FRONT]: colours.rubric, PARTS[Role.BACK]: colours.ink}
    return inks.get(part, colours.context)


class PartsKey(QWidget):
    """Says how many segments each part has."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look, self._font = look, serif(12)
        self.entries: dict[int, str] = {}
        self.setFixedHeight(22)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def count(self, parts: bytes) -> None:
        names = _NAMES if 1 in parts else _NAMES | {0: "text"}
        self.entries = {part: f"{name} {parts.count(part):,}" for part, name in names.items() if part in parts}
        self.setAccessibleName(", ".join(self.entries.values()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        widths = [QFontMetricsF(self._font).horizontalAdvance(entry) + _SWATCH + 15 for entry in self.entries.values()]
        x = max(self.width() - sum(widths), 0)
        with QPainter(self) as painter:
            painter.setFont(self._font)
            painter.setPen(QColor(self._look.colours.faint))
            for (part, entry), width in zip(self.entries.items(), widths, strict=True):
                if x + width <= self.width() + 1:
                    painter.fillRect(QRectF(x, 6, _SWATCH, _SWATCH), QColor(_colour(part, self._look.colours)))
                    painter.drawText(QPointF(x + _SWATCH + 4, 15), entry)
                x += width
