"""`Layer`, the item that scenes are made of, and the drawing helpers that all games use."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QGradient,
    QLinearGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)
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


@lru_cache(maxsize=256)
def _text_outline(text: str) -> QPainterPath:
    """Return the outline of bold text, 1 unit high and centred on (0, 0)."""
    font, path = QFont(), QPainterPath()
    font.setPixelSize(40)
    font.setBold(True)
    path.addText(0, 0, font, text)
    path.translate(-path.boundingRect().center())
    return QTransform.fromScale(1 / 40, 1 / 40).map(path)


def draw_outlined_text(
    painter: QPainter, centre: QPointF, text: str, size: float, colour: QColor | str, edge: str
) -> None:
    """Draw text as `draw_text` does, with an edge that keeps it readable over anything."""
    painter.save()
    painter.translate(centre)
    painter.scale(size, size)
    painter.strokePath(_text_outline(text), pen(edge, 0.22))
    painter.fillPath(_text_outline(text), QColor(colour))
    painter.restore()


def text_width(text: str, size: float) -> float:
    """Return how wide `draw_text` draws a text."""
    return _text_outline(text).boundingRect().width() * size


def draw_fitted_text(
    painter: QPainter, centre: QPointF, text: str, size: float, colour: QColor | str, width: float
) -> None:
    """Draw text as `draw_text` does, but smaller if it would be wider than `width`."""
    draw_text(painter, centre, text, min(size, width / (text_width(text, 1) or 1)), QColor(colour))


def draw_wrapped_text(
    painter: QPainter, box: QRectF, text: str, size: float, colour: QColor | str
) -> None:
    """Draw regular text in lines from the top left of a box."""
    font, scale = QFont(), size / 20
    font.setPixelSize(20)
    painter.save()
    painter.scale(scale, scale)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(
        QRectF(box.topLeft() / scale, box.size() / scale), Qt.TextFlag.TextWordWrap, text
    )
    painter.restore()


def gradient(start: QPointF, end: QPointF, *colours: QColor | str) -> QLinearGradient:
    """Return a gradient through evenly spaced colours."""
    result = QLinearGradient(start, end)
    for number, colour in enumerate(colours):
        result.setColorAt(number / (len(colours) - 1), QColor(colour))
    return result


def draw_plate(
    painter: QPainter,
    box: QRectF,
    radius: float,
    fill: QGradient | QColor | str,
    edge: QPen | None = None,
) -> None:
    """Draw a rounded rectangle, and leave the painter with no brush."""
    painter.setPen(edge or QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
    painter.drawRoundedRect(box, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def rect_around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)
