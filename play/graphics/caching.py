"""Two ways to paint detailed art only once: as a sprite, or as a layer that seldom changes."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, Generic, TypeVarTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPixmap

from play.graphics.drawing import Layer, is_raster, rect_around
from play.graphics.scene import LevelScene
from play.ui.icons import blank_pixmap

Shown = TypeVarTuple("Shown")
Render = Callable[[QPainter, Any], None]  # paints something round (0, 0)


@lru_cache(maxsize=400)
def sprite(render: Render, what: Hashable, size: tuple[float, float], pixels: int) -> QPixmap:
    """Return a picture, `pixels` wide, of the `size` round the origin that `render` paints."""
    pixmap = blank_pixmap(QSize(pixels, max(1, round(pixels * size[1] / size[0]))), 1)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(pixmap.width() / size[0], pixmap.height() / size[1])
        painter.translate(size[0] / 2, size[1] / 2)
        render(painter, what)
    return pixmap


def is_on_screen(painter: QPainter) -> bool:
    """Return whether this paints a window. An export must place things exactly instead."""
    return is_raster(painter) and not isinstance(painter.device(), QImage)


def draw_on_whole_pixels(painter: QPainter, picture: QPixmap, corner: QPointF) -> None:
    """Copy a picture pixel for pixel, which is sharper and quicker than scaling it."""
    to_pixels = painter.deviceTransform()
    pixels = QRectF(to_pixels.map(corner).toPoint(), picture.size())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawPixmap(to_pixels.inverted()[0].mapRect(pixels), picture, picture.rect())


def draw_smoothly(painter: QPainter, picture: QPixmap, box: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(box, picture, picture.rect())


def paint_sprite(
    painter: QPainter,
    render: Render,
    what: Hashable,
    size: tuple[float, float],
    centre: QPointF,
    scale: float = 1.0,
) -> None:
    """Paint something from a cached picture on a screen, and in an export as vectors."""
    if is_on_screen(painter):
        to_pixels = painter.deviceTransform()
        zoom = abs(to_pixels.determinant()) ** 0.5  # unchanged by a rotation
        picture = sprite(render, what, size, max(2, round(zoom * size[0] * scale)))
        box = rect_around(centre, size[0] * scale, size[1] * scale)
        if to_pixels.isRotating():
            draw_smoothly(painter, picture, box)
        else:
            draw_on_whole_pixels(painter, picture, box.topLeft())
        return
    painter.save()
    painter.translate(centre)
    painter.scale(scale, scale)
    render(painter, what)
    painter.restore()


class CachedPart(Layer, Generic[*Shown]):
    """A part of a scene, which is painted again only when it has something else to show."""

    def __init__(
        self, scene: LevelScene, box: QRectF, paint: Callable[[QPainter, *Shown], None]
    ) -> None:
        super().__init__(scene, 1.5)
        self._paint = paint
        self.shown: tuple[*Shown] | None = None
        self.setRect(box.adjusted(-0.2, -0.2, 0.2, 0.2))
        self.enable_cache()

    def show_these(self, *shown: *Shown) -> None:
        if shown != self.shown:
            self.shown = shown
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if self.shown is not None:
            self._paint(painter, *self.shown)
