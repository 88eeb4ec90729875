"""A view of texts in columns: headings, page and overview, with search and go-to."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from workbench.model.folding import fold
from workbench.model.lines import cited_reach
from workbench.model.progress import Progress
from workbench.model.records import Link, Result, Side, Span, Text
from workbench.project.journal import Change
from workbench.project.navigation import RowFlag, next_flagged
from workbench.tasks import rows, searching
from workbench.tasks.library import counted
from workbench.ui import settings
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session
from workbench.ui.views.base import View
from workbench.ui.views.differences import Legend, share_letters
from workbench.ui.views.line_image import LineImage
from workbench.ui.views.overview import Lane, Overview
from workbench.ui.views.page import Page
from workbench.ui.views.row_store import Row, RowStore
from workbench.ui.widgets import Banner

_TITLE_ROWS = 3  # this many headings may stand above the first sentence when a view opens


def copy_cited(session: Session, words: str, siglum: str, citation: str) -> None:
    source = f"{siglum} {citation}".strip()
    QGuiApplication.clipboard().setText(f"{words} ({source})")
    session.said.emit(f"Copied {source}.")


class ColumnsView(View):
    store_type: type[RowStore] = RowStore
    page_type: type[Page] = Page
    row_noun = "row"

    def __init__(self, session: Session, item: Text | Result) -> None:
        super().__init__(session, item)
        self.store = self.store_type(session, item, self)
        self.page = self.page_type(self.store, session.look, self.texts)
        self.overview = Overview(session.look)
        self.banner, self.line_image = Banner(), LineImage(session)
        self._heads = _ColumnHeads(self)
        self._matches: set[int] | None = None  # None until searched, and again once the text has changed
        self._search = LatestJob(session.jobs)
        layout = self.grid = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        self.above = QVBoxLayout()
        self.above.addWidget(self.banner)
        layout.addLayout(self.above, 0, 0, 1, 3)
        self.below = QVBoxLayout()
        self.below.addWidget(self.line_image)
        self.below.addWidget(self._build_footer())
        layout.addLayout(self.below, 3, 0, 1, 3)
        layout.addWidget(self._heads, 1, 0)
        layout.addWidget(self.page, 2, 0)
        layout.addWidget(self.overview, 1, 1, 2, 1)
        layout.setRowStretch(2, 1)
        layout.setColumnStretch(0, 1)
        self.setFocusProxy(self.page)
        self.page.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.page.customContextMenuRequested.connect(self._ask_for_menu)
        self.page.cursor_moved.connect(self.selection_changed)
        self.page.cursor_moved.connect(self._show_lines)
        self.store.changed.connect(self._show_lines)
        self.page.scrolled.connect(self._show_position)
        self.overview.chosen.connect(self._jump)
        self.store.changed.connect(self._draw_overview)
        session.look.changed.connect(self._draw_overview)
        session.look.changed.connect(self._offer_images)
        session.changed.connect(self._follow)
        self.store.when_loaded(self._pass_front_matter)
        self._show_notice()
        self._offer_differences()
        self.line_image.offer(self._text_ids)

    @property
    def texts(self) -> list[Text]:
        return [self.session.texts[key] for key in self._text_ids]

    def heads(self) -> list[tuple[str, QRectF, Text, bool]]:
        """The title, measure and text of each column, and whether the keys can act on it."""
        return [(text.name, self.page.column(side), text, True) for side, text in enumerate(self.texts)]

    def place(self) -> dict[str, Any]:
        return self.page.place() if self.store.outline else {}

    def return_to(self, place: dict[str, Any]) -> None:
        self.store.when_loaded(lambda: self.page.return_to(place))

    def leave(self) -> None:
        self._search.stop()
        self.line_image.stop()
        self.store.close()
        self.session.changed.disconnect(self._follow)

    def search(self, query: str) -> None:
        self._search.stop()
        self.query, self._matches = query, None
        self.page.query = query if fold(query).strip() else ""
        self.page.update()
        self._draw_overview()
        self.search_reported.emit("")
        self._find(1, self.page.index - 1)

    def find_next(self, step: int = 1) -> None:
        self._find(step, self.page.index)

    def go_to(self, citation: str) -> None:
        def arrive(row: int | None) -> None:
            if (index := self.store.outline.index_of(row)) is None:
                self.session.said.emit(f"There is no citation “{citation}” here.")
            else:
                self.page.move_cursor(index, jump=True)

        self.store.when_loaded(lambda: self.session.jobs.start("", self._row_cited(citation), self.once_loaded(arrive)))

    def show_row(self, key: int) -> None:
        self.store.when_loaded(lambda: self._jump(self.store.outline.index_of(key) or 0))

    def selected_segments(self) -> tuple[Text, list[int]] | None:
        side = self.page.side
        if isinstance(self.item, Text):
            return self.item, self.page.selected_ids
        if not (current := self.store.row(self.page.index)):
            return None
        text = (current.texts or self.texts)[side]
        chosen = (row for row in self._selected_rows() if (row.texts or self.texts)[side] == text)
        return text, list(dict.fromkeys(segment.id for row in chosen for segment in row.cells[side]))

    def toggle_differences(self) -> None:
        if len(self.texts) == 2:
            self.marking.click()
        else:
            self.session.said.emit("Differences are marked where two texts stand side by side.")

    def toggle_line_image(self) -> None:
        self.line_image.toggle()
        self._show_lines()

    def seek(self, step: int, otherwise: str, wanted: RowFlag = RowFlag.NONE, without: RowFlag = RowFlag.NONE) -> None:
        start = self.page.index
        index = next_flagged(self.store.outline.having(wanted, without), start, step)
        if index is None:
            self.session.said.emit(otherwise)
            return
        self.page.move_cursor(index, jump=True)
        if (index - start) * step <= 0:
            self.session.said.emit(f"Went on from the {'beginning' if step > 0 else 'end'}.")

    def note_saver(self, link: Link) -> Callable[[str], None]:
        session, result = self.session, self.item.id
        return lambda note: session.edit(lambda _: rows.set_note(session.project, result, link.id, note, link.segments))

    def copy(self) -> None:
        side = self.page.side
        chosen = self._selected_rows()
        if segments := [segment for row in chosen for segment in row.cells[side]]:
            text = (chosen[0].texts or self.texts)[side]
            words = (s.content[slice(*row.focus.get(side, (0, None)))] for row in chosen for s in row.cells[side])
            marks = {key: own for row in chosen for key, own in row.annotations.items()}
            citation = cited_reach([Span(s.id) for s in segments], {s.id: s for s in segments}, marks)
            copy_cited(self.session, " ".join(words), text.siglum or text.name, citation)

    def next_sentence(self, step: int = 1) -> None:
        self.page.step_sentence(step)

    def once_loaded(self, use: Callable[[Any], object]) -> Callable[[Any], None]:
        """For a job's outcome, which may arrive while the outline is loading or after the view has closed."""
        return lambda outcome: self.store.when_loaded(lambda: use(outcome))

    @property
    def _text_ids(self) -> tuple[int, ...]:
        return self.item.texts if isinstance(self.item, Result) else (self.item.id,)

    def _offer_images(self) -> None:
        if not self.store.closed:
            self.line_image.offer(self._text_ids)
            self._show_lines()

    def _show_lines(self) -> None:
        if not self.line_image.isHidden():
            self.line_image.show_lines(self._current_sides())

    def _current_sides(self) -> Sequence[Side]:
        """The words at the cursor, and then any that answer to them."""
        sentence = self.page.current_sentence()
        return [(Span(sentence.segment.id),)] if sentence else []

    def _selected_rows(self) -> list[Row]:
        return [row for row in map(self.store.row, self.page.selection) if row]

    def _row_cited(self, citation: str) -> Callable[[Progress], int | None]:
        project, item, side = self.session.project, self.item, self.page.side
        return lambda _: searching.row_cited(project, item, citation, side)

    def _build_footer(self) -> QFrame:
        self.marking, self.legend = QCheckBox("Differences"), Legend(self.session.look)
        self.marking.clicked.connect(self._choose_differences)
        self._footer_frame = QFrame()
        self._footer_frame.setObjectName("footer")
        self.footer = QHBoxLayout(self._footer_frame)
        self.footer.setContentsMargins(14, 3, 8, 2)
        self.footer.addWidget(self.marking)
        self.footer.addWidget(self.legend)
        self.footer.addStretch()
        return self._footer_frame

    def _compared_texts(self) -> list[Text]:
        return self.texts

    def _choose_differences(self, wanted: bool) -> None:
        settings.remember(f"differences/{self.item.id}", wanted)
        self._offer_differences()

    def _alike(self) -> bool:
        one, *others = self._compared_texts()
        return isinstance(self.item, Result) and (
            bool(self.item.parameters.get("passage")) or any(share_letters(one, text) for text in others)
        )

    def _offer_differences(self) -> None:
        """Unasked, they are marked only between texts whose letters can be compared."""
        alike = self._alike()
        wanted = settings.recall(f"differences/{self.item.id}")
        self.page.comparing = len(self.texts) == 2 and (alike if wanted is None else wanted)
        self.page.comparing_all = bool(wanted)
        self.marking.setChecked(self.page.comparing)
        self.legend.setVisible(self.page.comparing)
        self._footer_frame.setVisible(alike or self.page.comparing or self.page_type is not Page)
        self.page.update()

    def _find(self, step: int, start: int) -> None:
        def found(matches: set[int]) -> None:
            if query == self.page.query:  # another may have been typed while the outline was loading
                self._matches = matches
                self._draw_overview()
                self._find(step, start)

        project, item, query = self.session.project, self.item, self.page.query
        if not query or self._search.running:
            return
        if self._matches is None:
            self.search_reported.emit("Searching…")
            self._search.start(
                lambda progress: searching.rows_containing(project, item, query, progress), self.once_loaded(found)
            )
            return
        flags = self._match_flags()
        if (index := next_flagged(flags, start, step)) is None:
            self.search_reported.emit("Not found")
        else:
            self._show_match(index)
            self.search_reported.emit(f"{flags.count(1, 0, index + 1):,} of {counted(flags.count(1), self.row_noun)}")

    def _show_match(self, index: int) -> None:
        self._jump(index)

    def _match_flags(self) -> bytearray:
        return bytearray(map(self._matches.__contains__, self.store.outline.ids)) if self._matches else bytearray()

    def _follow(self, change: Change) -> None:
        if change.segments or change.links:
            self._matches = None
        if change.library and (item := self.session.item(self.item.id)):
            self.item = item
            self.page.set_texts(self.texts)
            self._heads.update()
            self._show_notice()
            self._offer_differences()

    def _show_notice(self) -> None:
        self.banner.say(self.item.notice if isinstance(self.item, Result) else "")

    def _draw_overview(self) -> None:
        outline, colours = self.store.outline, self.session.look.colours
        lanes = [
            *self._part_lanes(),
            Lane(outline.having(RowFlag.CONFIRMED), colours.confirmed, 2, 4),
            Lane(outline.having(RowFlag.DOUBTFUL), colours.doubt, 7, 9),
            Lane(outline.having(RowFlag.REJECTED), colours.rubric, 12, 4),
            Lane(outline.having(RowFlag.BOOKMARKED), colours.rubric, 2, 18),
            Lane(self._match_flags(), colours.faint, 17, 4),
        ]
        self.overview.set_lanes(len(outline), lanes)
        self._heads.update()

    def _part_lanes(self) -> list[Lane]:
        return [Lane(self.store.outline.having(RowFlag.PARATEXT), self.session.look.colours.rule, 7, 9)]

    def _show_position(self) -> None:
        self.overview.set_in_sight(range(self.page.top, self.page.top + len(list(self.page.rows_in_sight()))))

    def _pass_front_matter(self) -> None:
        first = self.store.outline.having(without=RowFlag.PARATEXT).find(1)
        self.page.put_cursor(max(first, 0))
        if first > _TITLE_ROWS:
            self.page.scroll_to(first, 0)

    def _jump(self, index: int) -> None:
        self.page.move_cursor(index, jump=True)

    def _ask_for_menu(self, point: QPoint) -> None:
        self.menu_wanted.emit(self.page.mapToGlobal(point))


class _ColumnHeads(QWidget):
    """The names of the texts, as running heads."""

    def __init__(self, view: ColumnsView) -> None:
        super().__init__()
        self._view = view
        self.setFixedHeight(34)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours, font = self._view, self._view.session.look.colours, serif(14, italic=True)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.paper))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(colours.rule))
            painter.setFont(font)
            for title, column, text, active in view.heads():
                painter.setPen(QColor(colours.rubric if active else colours.faint))
                name = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideMiddle, column.width())
                edge = Qt.AlignmentFlag.AlignRight if text.right_to_left else Qt.AlignmentFlag.AlignLeft
                box = QRectF(column.x(), 0, column.width(), self.height())
                painter.drawText(box, edge | Qt.AlignmentFlag.AlignVCenter, name)
