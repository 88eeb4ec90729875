"""The manuscript itself: a strip of the page's image, with the current lines framed."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageReader,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from workbench.model.errors import HexaplaError
from workbench.model.facsimiles import Area, parse_facsimile
from workbench.model.records import Side
from workbench.project.lines import line_facsimiles
from workbench.project.neighbours import texts_in_order
from workbench.project.queries import Queries
from workbench.tasks.page_images import PageImages
from workbench.ui import settings
from workbench.ui.jobs import LatestJob
from workbench.ui.look import serif
from workbench.ui.session import Session

_HEIGHT, _LINE_HEIGHT = 164, 50  # pixels
_LONGEST_SIDE = 4000  # pixels; a larger image is reduced as it is read
_SHOWN = "line image"


def images_of(text: int) -> str:
    """The folder or zip. It is a setting of this machine, since a colleague has the images elsewhere."""
    return str(settings.recall(f"images/{text}", ""))


def keep_images(text: int, place: str) -> None:
    settings.remember(f"images/{text}", place)


class LineImage(QGraphicsView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.message = self._caption = ""
        self.frames: list[QRectF] = []
        self._places: dict[int, str] = {}
        self._listing = lru_cache(maxsize=None)(PageImages)
        self._wanted = self._shown = ("", "")  # the place, and the image's name
        self._areas: list[Area] = []
        self._job = LatestJob(session.jobs)
        self._scene = QGraphicsScene(self)
        self._picture = self._scene.addPixmap(QPixmap())
        self._picture.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.setScene(self._scene)
        self.setAccessibleName("Line image")
        self.setToolTip("Drag to see more of the page.")
        self.setFixedHeight(_HEIGHT)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def offer(self, texts: Sequence[int]) -> None:
        """It takes room only where one of the texts has images."""
        self._places = {text: place for text in texts if (place := images_of(text))}
        self._listing.cache_clear()
        self.setVisible(bool(self._places) and settings.recall(_SHOWN, True))

    def toggle(self) -> None:
        if self._places:
            settings.remember(_SHOWN, self.isHidden())
            self.setVisible(self.isHidden())
        else:
            self._session.said.emit("There are no page images here. Choose their folder in the text's Properties.")

    def show_lines(self, sides: Sequence[Side]) -> None:
        """Those of the first side whose text has images."""
        self._session.read(lambda queries: self._locate(queries, sides))

    def stop(self) -> None:
        self._places = {}
        self._job.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._frame()

    def drawForeground(self, painter: QPainter, exposed: object) -> None:
        pen = QPen(QColor("#b3261e"), 1.5)  # parchment is light in either theme
        pen.setCosmetic(True)
        painter.setPen(pen)
        outline = QPainterPath()
        outline.setFillRule(Qt.FillRule.WindingFill)
        for frame in self.frames:
            outline.addRect(frame)
        painter.drawPath(outline.simplified())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.message:
            super().paintEvent(event)
        colours, box = self._session.look.colours, self.viewport().rect()
        with QPainter(self.viewport()) as painter:
            painter.setFont(serif(14 if self.message else 12, italic=True))
            if not self.message:
                box = painter.boundingRect(box, Qt.AlignmentFlag.AlignBottom, self._caption).adjusted(0, -2, 20, 0)
            painter.fillRect(box, QColor(colours.panel))
            painter.fillRect(0, 0, self.width(), 1, QColor(colours.rule))
            painter.setPen(QColor(colours.faint))
            painter.drawText(
                box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.message or self._caption
            )

    def _locate(self, queries: Queries, sides: Sequence[Side]) -> None:
        if not self._places:
            return
        owners = texts_in_order(queries, [side[0].segment for side in sides if side])
        owned = ((owners.get(side[0].segment, 0), side) for side in sides if side)
        text, spans = next((each for each in owned if each[0] in self._places), (0, ()))
        pointers = dict.fromkeys(pointer for span in spans for pointer in line_facsimiles(queries, span))
        lines = list(filter(None, map(parse_facsimile, pointers)))
        self._wanted = (self._places[text], lines[0].image) if lines else ("", "")
        self._caption = f"{self._session.texts[text].name}  ·  {lines[0].image}" if lines else ""
        self._areas = [line.area for line in lines if line.image == self._wanted[1]]
        self._load()

    def _load(self) -> None:
        """One image is read at a time. Wherever the cursor has gone meanwhile is read next."""

        def loaded(image: QImage) -> None:
            self._shown = wanted
            self._picture.setPixmap(QPixmap.fromImage(image))
            self._scene.setSceneRect(self._picture.boundingRect())
            self._load()

        def failed(error: Exception) -> None:
            if self._wanted == wanted:
                self._say(str(error))
            else:
                self._load()

        if not (wanted := self._wanted)[0]:
            self._say("These words have no page image.")
        elif wanted == self._shown:
            self._say("")
        elif not self._job.running:
            self._say(self.message and "Reading the image…")
            self._job.start(lambda _: self._read(*wanted), loaded, failed)

    def _read(self, place: str, name: str) -> QImage:
        if name not in (images := self._listing(Path(place))):
            raise HexaplaError(f"{name} is not in {place}. Choose the images' folder in the text's Properties.")
        data = QBuffer()
        data.setData(QByteArray(images.read(name)))
        reader = QImageReader(data)
        if max((size := reader.size()).width(), size.height()) > _LONGEST_SIDE:
            reader.setScaledSize(size.scaled(QSize(_LONGEST_SIDE, _LONGEST_SIDE), Qt.AspectRatioMode.KeepAspectRatio))
        if (image := reader.read()).isNull():
            raise HexaplaError(f"{name} cannot be shown: {reader.errorString().lower()}.")
        return image

    def _say(self, message: str) -> None:
        self.message = message
        self._frame()
        self.viewport().update()

    def _frame(self) -> None:
        """Brings the lines into sight, as far as they stand in the first one's column."""
        page = self._picture.boundingRect()
        to_page = QTransform.fromScale(page.width() / 100, page.height() / 100)
        self.frames = [to_page.mapRect(QRectF(*area)) for area in self._areas if self._wanted == self._shown]
        if not self.frames or (first := self.frames[0]).isEmpty():
            return
        below = (
            f for f in self.frames if f.top() >= first.top() and f.left() < first.right() > first.left() < f.right()
        )
        lines = reduce(QRectF.united, below)
        fitting = max(0.9 * _HEIGHT / lines.height(), 0.6 * _LINE_HEIGHT / first.height())
        scale = min(fitting, _LINE_HEIGHT / first.height(), 0.96 * self.width() / lines.width())
        self.setTransform(QTransform.fromScale(scale, scale))
        self.centerOn(lines.center().x(), min(lines.center().y(), lines.top() + 0.47 * _HEIGHT / scale))
