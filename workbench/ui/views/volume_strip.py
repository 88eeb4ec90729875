"""The strip that shows a volume from its first page to its last, with a lane for each translation and for paratext."""

from PySide6.QtCore import QTimer, Signal

from workbench.model.progress import Progress
from workbench.model.records import TARGET, Result
from workbench.project import translations
from workbench.project.navigation import PARTS
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.views.overview import Overview
from workbench.ui.views.parallel_rows import ParallelStore
from workbench.ui.views.parts import PartsKey, part_lanes

_QUIET_MILLISECONDS = 1000  # an edit that adds no part is counted at the next pause
_Order = tuple[list[int], bytes]  # the row and the part of each segment


class VolumeStrip(Overview):
    """Hidden while the volume is all of one piece."""

    row_chosen = Signal(object)
    counted = Signal()

    def __init__(self, session: Session, alignment: Result, store: ParallelStore) -> None:
        super().__init__(session.look)
        self._session, self._alignment, self._store = session, alignment, store
        self._rows: list[int] = []
        self._parts = b""
        self._places: dict[int, int] = {}  # of the rows
        self._sizes: list[int] = []  # of the parts, when the order was last read
        self._marked = 0
        self._reading = LatestJob(session.jobs)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MILLISECONDS)
        self._quiet.timeout.connect(self._read)
        self.key = PartsKey(session.look)
        self.setToolTip("The volume from its first page to its last")
        self.hide()
        self.chosen.connect(lambda place: self.row_chosen.emit(self._rows[place]))
        store.changed.connect(self._count_parts)
        session.look.changed.connect(self._draw_parts)

    def mark(self, row: int) -> None:
        self._marked = row
        if (place := self._places.get(row)) is not None:
            self.set_in_sight(range(place, place + 1))

    def _count_parts(self) -> None:
        outline = self._store.outline
        earlier, self._sizes = self._sizes, [len(outline.ranks), *map(outline.whole.parts.count, PARTS.values())]
        if self._sizes != earlier:
            self._read()
        elif outline.is_divided:
            self._quiet.start()

    def _read(self) -> None:
        project, alignment = self._session.project, self._alignment

        def read(progress: Progress) -> _Order:
            with project.snapshot() as queries:
                return translations.volume_order(queries, alignment.id, alignment.texts[TARGET])

        self._quiet.stop()
        self._reading.stop()
        if not self._store.outline.is_divided:
            self._show(([], b""))
        elif not self._store.closed:
            self._reading.start(read, lambda order: self._store.when_loaded(lambda: self._show(order)))

    def _show(self, order: _Order) -> None:
        self._rows, self._parts = order
        self._places = {row: place for place, row in enumerate(self._rows)}
        self._draw_parts()
        self.setVisible(bool(self._parts))
        self.key.count(self._parts)
        self.mark(self._marked)
        self.counted.emit()

    def _draw_parts(self) -> None:
        self.set_lanes(len(self._parts), part_lanes(self._parts, self._look.colours))
