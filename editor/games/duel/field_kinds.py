"""The kinds of field that can be painted, and a picture of each for the tool bar."""

from functools import cache

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, START_1, START_2
from model.games.duel.hexes import Top, centres
from model.games.duel.level import DuelLevel
from play.games.duel.scene import DuelScene
from play.games.duel.shapes import hexagons_path
from play.graphics.drawing import pen
from play.ui.theme import DARK

FIELD_KINDS = {
    GROUND: "Ground",
    OBSTACLE: "Obstacle",
    LIGHT: "Light",
    START_1: "Start 1",
    START_2: "Start 2",
}


def field_image(code: int, top: Top, size: QSize) -> QImage:
    """Return a picture of one field with this code, transparent outside its hexagon."""
    scene, shape = DuelScene(DARK), hexagons_path(centres([(0, 0)], top), top)
    scene.show_level(DuelLevel(top=top, fields=((0, 0, chr(code)),)))
    image, area = QImage(size, QImage.Format.Format_ARGB32_Premultiplied), shape.boundingRect()
    image.fill(0)
    stencil = image.copy()
    with QPainter(stencil) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / area.width(), size.height() / area.height())
        painter.translate(-area.topLeft())
        painter.fillPath(shape, QColor("black"))
        to_pixels = painter.transform()
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scene.render(painter, QRectF(image.rect()), area)
        painter.setTransform(to_pixels)
        painter.strokePath(shape, pen(DARK.faint, 0.05))
        painter.resetTransform()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.drawImage(0, 0, stencil)
    return image


@cache
def field_icon(code: int) -> QIcon:
    return QIcon(QPixmap.fromImage(field_image(code, "pointy", QSize(42, 48))))
