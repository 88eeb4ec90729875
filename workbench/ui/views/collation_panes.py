"""Around the page of a collation: the filter, the apparatus, and the matrix of agreement."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby, permutations
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QHeaderView, QStyle, QTableWidget, QTableWidgetItem, QTextBrowser

from workbench.model.apparatus import entries, printed_parts
from workbench.model.columns import class_against
from workbench.model.variants import Variant
from workbench.tasks.agreement import Agreement
from workbench.tasks.profiles import profile_of
from workbench.ui.look import Colours, Look, serif
from workbench.ui.views.collation_lines import Arrangement, mark_variant
from workbench.ui.views.collation_rows import Column

_MATRIX_ROW, _MATRIX_COLUMN, _MATRIX_ROWS_SHOWN = 26, 76, 10


class Cited(NamedTuple):
    """An entry of the apparatus, as it is printed."""

    citation: str  # the base's
    columns: range
    lemma: str
    readings: list[tuple[str, str, str]]


class ClassBox(QCheckBox):
    """Shows or hides a class, and is its legend."""

    def __init__(self, look: Look, variant: Variant) -> None:
        super().__init__(variant.value)
        self._look, self._variant = look, variant
        self.setFont(serif(12))
        self.setChecked(variant is not Variant.SPELLING)  # which would bury the rest
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = (QStyle.PixelMetric.PM_IndicatorWidth, QStyle.PixelMetric.PM_CheckBoxLabelSpacing)
        left = sum(self.style().pixelMetric(metric) for metric in metrics)
        box = QRectF(left - 2, self.height() // 2 - 9, self.fontMetrics().horizontalAdvance(self.text()) + 4, 17)
        with QPainter(self) as painter:
            mark_variant(painter, self._look.colours, self._variant, [box])
        super().paintEvent(event)


class Apparatus(QTextBrowser):
    chosen = Signal(int)  # a column's index

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setObjectName("footer")
        self.setAccessibleName("Apparatus")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._shown = ""
        self.anchorClicked.connect(lambda url: self.chosen.emit(int(url.fragment())))

    def show_entries(self, cited: Sequence[Cited], cursor: int, arrangement: Arrangement, colours: Colours) -> None:
        direction, mark = ("rtl", "\u200f") if arrangement.right_to_left else ("ltr", "\u200e")

        def isolated(words: str) -> str:
            """Keeps words of the other direction from drawing their neighbours along."""
            return words and f"{mark}{escape(words)}{mark}"

        def unbroken(words: str) -> str:
            """A remark, sigla or a citation, which keep their own order in a line from right to left."""
            return isolated(words and f"\u200e{words}\u200e").replace(" ", "&nbsp;")

        parts = []
        for citation, group in groupby(cited, key=lambda entry: entry.citation):
            set_out = []
            for _, places, lemma, readings in group:
                rest = "; ".join(
                    f"{isolated(words)} <i>{unbroken(remark)}</i>{'&nbsp;' * bool(remark)}"
                    f'<i style="color: {colours.rubric}">{unbroken(sigla)}</i>'
                    for words, remark, sigla in readings
                )
                current = cursor in places
                style = (
                    f"color: {colours.ink}; text-decoration: none;" + current * f"background: {colours.doubt_cursor}"
                )
                opening = f"{isolated(lemma)}] " if lemma else ""
                anchor = '<a name="current"></a>' * current
                set_out.append(f'{anchor}<a href="#{places.start}" style="{style}">{opening}{rest}</a>')
            bar = f'<span style="color: {colours.faint}">&nbsp;&nbsp;|&nbsp; </span>'
            parts.append(
                f'<span style="color: {colours.rubric}">{unbroken(citation)}</span>&nbsp;&nbsp;{bar.join(set_out)}'
            )
        measure = arrangement.placed(arrangement.measure)
        margins = f"margin-left: {measure.x():.0f}px; margin-right: {arrangement.width - measure.right():.0f}px"
        content = " &nbsp; &nbsp; ".join(parts) or "<i>There is no variant in these lines.</i>"
        html = f'<p dir="{direction}" style="{margins}; line-height: 112%">{content}</p>'
        self.setFont(serif(0.84 * arrangement.em))
        if html != self._shown:
            self._shown = html
            self.setHtml(html)
            self.scrollToAnchor("current")


def cited_entries(columns: Sequence[Column], first: int, seen: range, arrangement: Arrangement) -> list[Cited]:
    """Of the columns `seen`, which lie among `columns`, numbered from `first`."""
    contents = {segment.id: segment.content for column in columns for segment in column.segments}
    hidden = set(Variant).difference(arrangement.shown)
    profiles = [profile_of(text) for text in arrangement.texts]
    citations = [next((segment.citation for column in columns for segment in column.cells[arrangement.base]), "")]
    for column in columns:
        citations.append(cell[0].citation if (cell := column.cells[arrangement.base]) else citations[-1])
    links = [replace(column.link, label=class_against(column.link, arrangement.base)) for column in columns]
    return [
        Cited(
            citations[entry.columns.start + 1],
            range(first + entry.columns.start, first + entry.columns.stop),
            *printed_parts(entry, arrangement.sigla),
        )
        for entry in entries(links, contents, arrangement.base, hidden, profiles, seen.start - first)
        if first + entry.columns.start < seen.stop and seen.start < first + entry.columns.stop
    ]


class Matrix(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Agreement")
        self.setFont(serif(13))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        for header, size in ((self.verticalHeader(), _MATRIX_ROW), (self.horizontalHeader(), _MATRIX_COLUMN)):
            header.setFont(serif(13, italic=True))
            header.setMinimumSectionSize(min(size, 60))
            header.setDefaultSectionSize(size)
        self.verticalHeader().setMinimumWidth(44)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_agreement(
        self, agreement: Agreement | None, sigla: Sequence[str], counted: Collection[Variant], colours: Colours
    ) -> None:
        """The closer two witnesses are, the darker their cell."""
        self.setRowCount(len(sigla))
        self.setColumnCount(len(sigla))
        self.setHorizontalHeaderLabels(list(sigla))
        self.setVerticalHeaderLabels(list(sigla))
        self.setFixedHeight((min(len(sigla), _MATRIX_ROWS_SHOWN) + 1) * _MATRIX_ROW + 4)
        pairs = permutations(range(len(sigla)), 2)
        counts = {pair: agreement.between(*pair, counted) if agreement else (0, 0) for pair in pairs}
        shares = {pair: agreeing / compared for pair, (agreeing, compared) in counts.items() if compared}
        least, most = min(shares.values(), default=0), max(shares.values(), default=0)
        for pair, (agreeing, compared) in counts.items():
            item = QTableWidgetItem(f"{1000 * agreeing // compared / 10}%" if compared else "–" if agreement else "…")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            if compared:
                item.setToolTip(f"They agree in {agreeing:,} of {compared:,} columns.")
                wash = QColor(colours.confirmed)
                wash.setAlphaF(0.05 + 0.3 * (shares[pair] - least) / (most - least or 1))
                item.setBackground(wash)
            self.setItem(*pair, item)
