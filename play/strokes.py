"""A layer of a scene, and the few strokes that every game makes."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintEngine, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from play.look import Theme
from play.painting import called_by_qt
from play.scene import LevelScene

Floats = NDArray[np.float64]
_FURTHEST = 4000.0  # no level reaches so far from the origin

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip  # joining flags is slow


class Layer(QGraphicsItem):
    """Subclasses draw in the level's units, knowing how many pixels one has."""

    def __init__(self, scene: LevelScene, depth: float) -> None:
        super().__init__()
        self._scene = scene
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        scene.addItem(self)

    @property
    def theme(self) -> Theme:
        return self._scene.theme

    def keep_picture(self) -> None:
        """For a layer on screen that changes less often than the others: draw it only then."""
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def update(self, *part: Any) -> None:
        """Always with a rectangle. Without one, Qt repaints only the new strip of a kept picture
        if the view scrolls or grows in the same frame."""
        super().update(*part or (self.boundingRect(),))

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        raise NotImplementedError

    def boundingRect(self) -> QRectF:
        return QRectF(-_FURTHEST, -_FURTHEST, 2 * _FURTHEST, 2 * _FURTHEST)

    @called_by_qt
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        zoom, exposed = painter.worldTransform().m11(), option.exposedRect
        if painter.hasClipping():  # for a picture Qt exposes the whole item, however little shows
            spare = 2 / zoom  # for a line that lies just outside and reaches in
            exposed &= painter.clipBoundingRect().adjusted(-spare, -spare, spare, spare)
        self.draw(painter, zoom, exposed)


def pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def hairline(painter: QPainter, colour: QColor | str) -> QPen:
    """One pixel at the painter's scale. Qt draws these many times faster than wider lines."""
    if not paints_pixels(painter):  # many SVG viewers ignore the attribute for a line of one pixel
        return QPen(QColor(colour), 1 / painter.worldTransform().m11())
    made = QPen(QColor(colour), 1)
    made.setCosmetic(True)
    return made


def paints_pixels(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def polygon(spots: Iterable[tuple[float, float]]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in spots])


def path_through(lines: Iterable[Floats]) -> QPainterPath:
    """One subpath for each line. An array of three dimensions is many lines of one length.

    The path is read from a stream, since a call for each point is too slow.
    """
    arrays = [each for each in lines if each.size]
    path = QPainterPath()
    if arrays:
        points = np.vstack([each.reshape(-1, 2) for each in arrays])
        elements = np.empty(len(points), [("joined", ">i4"), ("at", ">f8", 2)])
        elements["at"] = points
        elements["joined"] = 1
        first = 0
        for each in arrays:
            elements["joined"][first : first + each.size // 2 : each.shape[-2]] = 0
            first += each.size // 2
        last_start = len(points) - arrays[-1].shape[-2]
        count, ending = np.array([len(points)], ">i4"), np.array([last_start, 0], ">i4")
        QDataStream(QByteArray(count.tobytes() + elements.tobytes() + ending.tobytes())) >> path
    return path


def edges(rect: QRectF) -> tuple[float, float, float, float]:
    return rect.left(), rect.top(), rect.right(), rect.bottom()


def in_view(starts: Floats, ends: Floats, view: QRectF) -> NDArray[np.bool_]:
    """Which of the boxes between these corners reach into the view."""
    low, high = (view.left(), view.top()), (view.right(), view.bottom())
    return np.asarray(
        ((np.maximum(starts, ends) >= low) & (np.minimum(starts, ends) <= high)).all(axis=1)
    )


def ring_within(ring: Floats, view: QRectF) -> Floats:
    """A ring that fills the same part of the view, without most of its corners outside it.

    Of a run of corners that lie beyond the same sides of the view, only the ends are needed.
    """
    beyond = np.hstack([ring < (view.left(), view.top()), ring > (view.right(), view.bottom())])
    like_next = (beyond[:-1] == beyond[1:]).all(axis=1)
    needed = np.ones(len(ring), bool)
    needed[1:-1] = ~(beyond[1:-1].any(axis=1) & like_next[:-1] & like_next[1:])
    return np.asarray(ring[needed])


def draw_arrow(painter: QPainter, start: QPointF, end: QPointF, head: float) -> None:
    angle = math.atan2(end.y() - start.y(), end.x() - start.x())
    left, right = (
        end - QPointF(math.cos(angle + turn), math.sin(angle + turn)) * head
        for turn in (0.55, -0.55)
    )
    painter.drawLine(start, end)
    painter.drawPolyline([left, end, right])


def draw_text(painter: QPainter, centre: QPointF, text: str, size: float, colour: QColor) -> None:
    """Text `size` units high. Scaled from a normal size, as fonts do not come so small."""
    font = QFont()
    font.setPixelSize(20)
    font.setBold(True)
    painter.save()
    painter.translate(centre)
    painter.scale(size / 20, size / 20)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(QRectF(-200, -20, 400, 40), _CENTRED, text)
    painter.restore()
