"""`Layer`, the item that scenes are made of, and the drawing helpers that all games use."""

import math
from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintEngine, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from play.graphics.paint_guard import guard_paint_method
from play.graphics.scene import LevelScene
from play.ui.theme import Theme

_MAX_COORDINATE = 4000.0  # no level reaches so far from the origin

_CENTRED = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip  # made once: `|` is slow


class Layer(QGraphicsRectItem):
    """An item that covers its whole scene and takes no mouse events. Subclasses write `draw`.

    A smaller layer calls `setRect`. Qt asks for the bounds several times in each frame, and a
    rectangle item answers without a call into Python.
    """

    def __init__(self, scene: LevelScene, depth: float) -> None:
        """Add the layer to a scene. One with a greater `depth` is drawn on top."""
        super().__init__(
            -_MAX_COORDINATE, -_MAX_COORDINATE, 2 * _MAX_COORDINATE, 2 * _MAX_COORDINATE
        )
        self.setPen(Qt.PenStyle.NoPen)  # or the bounds would grow by its width
        self._scene = scene
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        scene.addItem(self)

    @property
    def theme(self) -> Theme:
        return self._scene.theme

    def enable_cache(self) -> None:
        """Cache the layer's pixels until `update`. For one on screen that seldom changes."""
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def update(self, *part: Any) -> None:
        """Schedule a repaint, always giving Qt a rectangle.

        Without one, Qt repaints only the new strip of a cached layer if the view scrolls or grows
        in the same frame.
        """
        super().update(*part or (self.boundingRect(),))

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        """Paint the layer in scene units. The painter starts with no brush.

        `zoom` is the pixels to one unit. Whatever lies outside `exposed` may be skipped.
        """
        raise NotImplementedError

    @guard_paint_method
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        zoom, exposed = painter.worldTransform().m11(), option.exposedRect
        if painter.hasClipping():  # in an export Qt exposes the whole item, however little shows
            margin = 2 / zoom  # for a line that lies just outside and reaches in
            exposed &= painter.clipBoundingRect().adjusted(-margin, -margin, margin, margin)
        self.draw(painter, zoom, exposed)


def pen(colour: QColor | str, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """Return a pen with round caps and joins."""
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def hairline_pen(painter: QPainter, colour: QColor | str) -> QPen:
    """Return a pen one pixel wide. Qt draws such lines many times faster than wider ones."""
    if not is_raster(painter):  # many SVG viewers ignore the attribute for a cosmetic pen
        return QPen(QColor(colour), 1 / painter.worldTransform().m11())
    result = QPen(QColor(colour), 1)
    result.setCosmetic(True)
    return result


def is_raster(painter: QPainter) -> bool:
    """Return whether the painter paints pixels, and not vectors as for SVG or PDF."""
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def polygon(points: Iterable[tuple[float, float]]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def draw_arrow(painter: QPainter, start: QPointF, end: QPointF, head: float) -> None:
    """Draw an arrow with the painter's pen. `head` is the length of its barbs."""
    angle = math.atan2(end.y() - start.y(), end.x() - start.x())
    left, right = (
        end - QPointF(math.cos(angle + turn), math.sin(angle + turn)) * head
        for turn in (0.55, -0.55)
    )
    painter.drawLine(start, end)
    painter.drawPolyline([left, end, right])


def draw_text(painter: QPainter, centre: QPointF, text: str, size: float, colour: QColor) -> None:
    """Draw bold, centred text `size` units high.

    It is scaled from a normal size, as fonts do not come so small.
    """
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
