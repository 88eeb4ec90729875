"""The strip that shows a volume from its first page to its last, with a lane for each translation and for paratext."""

from PySide6.QtCore import Signal

from workbench.model.progress import Progress
from workbench.model.records import TARGET, Result
from workbench.project import translations
from workbench.project.navigation import PARTS
from workbench.ui.jobs import LatestJob
from workbench.ui.session import Session
from workbench.ui.views.overview import Overview
from workbench.ui.views.parallel_rows import ParallelStore
from workbench.ui.views.parts import PartsKey, part_lanes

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
        outline, project, alignment = self._store.outline, self._session.project, self._alignment

        def read(progress: Progress) -> _Order:
            with project.snapshot() as queries:
                return translations.volume_order(queries, alignment.id, alignment.texts[TARGET])

        sizes = [len(outline.ranks), *map(outline.whole.parts.count, PARTS.values())]
        earlier, self._sizes = self._sizes, sizes
        if sizes != earlier and outline.is_divided:
            self._reading.start(read, lambda order: self._store.when_loaded(lambda: self._show(order)))
        elif sizes != earlier:
            self._reading.stop()
            self._show(([], b""))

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
