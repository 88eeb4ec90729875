"""Keeps a view's rows: the outline of all of them, and the records of those lately seen."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QTimer, Signal

from workbench.model.progress import Progress
from workbench.model.records import Annotation, Link, Result, Segment, Text
from workbench.model.tokens import by_segment
from workbench.project.journal import Change
from workbench.project.navigation import Committing, Outline, links_holding, without_waiting
from workbench.project.queries import Queries
from workbench.ui.session import RETRY_MILLISECONDS, Session

_MOST_KEPT = 800
_MOST_PATCHED = 200  # past this, loading the outline afresh in a job disturbs the window less


@dataclass(frozen=True, eq=False)
class Row:
    id: int
    cells: Sequence[Sequence[Segment]]
    annotations: Mapping[int, Sequence[Annotation]]  # by segment
    notes: Mapping[int, Sequence[Segment]]  # by the segment that they are on
    link: Link | None = None
    texts: Sequence[Text] = ()  # of the cells, where they differ from row to row
    focus: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # by column: the match within an excerpt

    @property
    def segments(self) -> list[Segment]:
        return [segment for cell in self.cells for segment in cell]


class RowStore(QObject):
    """A row is a link of a result, or a segment of a text."""

    changing = Signal()  # the last moment at which the old indexes hold
    changed = Signal()
    readable = Signal()  # a row that could not be read can be asked for again

    page_length = 16  # rows read at a time

    def __init__(self, session: Session, item: Text | Result, parent: QObject) -> None:
        super().__init__(parent)
        self._session, self._item = session, item
        self.outline = self._new_outline()
        self._rows: dict[int, Row] = {}
        self._loads = 0
        self._load_failed = False  # so the outline may lack changes, and cannot be patched
        self._waiting: list[Callable[[], object]] = []
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.readable)
        self.closed = False
        session.changed.connect(self._follow)
        self._load()

    @property
    def loading(self) -> bool:
        return self._loads > 0

    def close(self) -> None:
        self.closed = True
        self._session.changed.disconnect(self._follow)

    def when_loaded(self, then: Callable[[], object]) -> None:
        if self.loading:
            self._waiting.append(then)
        elif not self.closed:
            then()

    def row(self, index: int) -> Row | None:
        """None, for a moment, while a job commits or the outline is out of date."""
        if not 0 <= index < len(self.outline):
            return None
        key = self.outline.ids[index]
        if key not in self._rows and not self.closed:
            if len(self._rows) > _MOST_KEPT:
                self._rows.clear()
            first = index - index % self.page_length
            wanted = [key for key in self.outline.ids[first : first + self.page_length] if key not in self._rows]
            try:
                with without_waiting(self._session.project.queries) as queries:
                    self._rows.update((row.id, row) for row in self._fetch(queries, wanted))
            except Committing:
                self._retry.start()
        return self._rows.get(key)

    def find(self, key: int | None, segment: int | None) -> int | None:
        """The index of a row or, if that is gone, of the one that now holds its segment."""
        index = self.outline.index_of(key)
        if index is not None or segment is None or isinstance(self._item, Text):
            return index
        holding = self._session.ask(lambda queries: links_holding(queries, self._item.id, [segment]))
        return self.outline.index_of(next(iter(holding or ()), None))

    def _new_outline(self) -> Outline:
        return Outline(self._item)

    def _fetch(self, queries: Queries, ids: Sequence[int]) -> list[Row]:
        links = queries.links_by_id(ids) if isinstance(self._item, Result) else None
        segments = queries.segments_by_id(ids if links is None else (key for link in links for key in link.segments))
        annotations, notes = by_segment(queries.annotations(segments)), defaultdict(list)
        for note in queries.notes_on(segments):
            notes[note.anchor or 0].append(note)
        if links is None:
            return [Row(key, [[segment]], annotations, notes) for key, segment in segments.items()]
        return [
            Row(link.id, [[segments[span.segment] for span in side] for side in link.sides], annotations, notes, link)
            for link in links
        ]

    def _changed_rows(self, change: Change) -> frozenset[int]:
        return change.links if isinstance(self._item, Result) else change.segments

    def _follow(self, change: Change) -> None:
        if self.closed or not self._session.item(self._item.id):
            return
        changed = self._changed_rows(change)
        if change.everything or self.loading or self._load_failed or len(changed) > _MOST_PATCHED:
            self._load()
            return
        self.changing.emit()
        self.outline.patch(self._session.project.queries, changed)
        if change.segments or change.annotated or change.library:
            self._rows.clear()
        for key in changed:
            self._rows.pop(key, None)
        self.changed.emit()

    def _load(self) -> None:
        outline = self._new_outline()

        def load(progress: Progress) -> Outline:
            with self._session.project.snapshot() as queries:
                return outline.load(queries)

        self._loads += 1
        self._session.jobs.start_in_turn("", load, self._loaded, self._failed)

    def _failed(self, error: Exception) -> None:
        self._loads, self._load_failed = self._loads - 1, True
        self._session.failed.emit(error)

    def _loaded(self, outline: Outline) -> None:
        self._loads, self._load_failed = self._loads - 1, False
        if self.closed or self.loading:
            return
        self.changing.emit()
        self.outline = outline
        self._rows.clear()
        self.changed.emit()
        waiting, self._waiting = self._waiting, []
        for then in waiting:
            then()
