"""A heat map over a level, with numbered pins on its hot spots."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from model.lab.charts import HeatMapData
from play.graphics.array_paths import Floats
from play.graphics.drawing import Layer, draw_text, pen, polygon
from play.graphics.heat_map import heat_colours, heat_image
from play.graphics.scene import LevelScene

PIN_RADIUS = 10  # of a pin's head, in pixels
_PIN_HEIGHT = 17  # of the head above its hot spot, in pixels
_MAX_IMAGE_SIDE, _DISC_SIZES = 1600, 12
_EMPTY = Layer.GraphicsItemFlag.ItemHasNoContents  # Qt then skips the layer in each frame


class HeatLayer(Layer):
    """The scene layer that draws one heat map and its pins."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 50)
        self.heat: HeatMapData | None = None
        self.image, self._image_rect = QImage(), QRectF()
        self.pins: list[QPointF] = []
        self.setFlag(_EMPTY)

    def show_heat(self, heat: HeatMapData | None) -> None:
        """Show this heat map, or nothing if it is None."""
        if heat is self.heat:
            return
        self.setFlag(_EMPTY, heat is None)
        self.heat, self.image = heat, QImage()
        self.pins = [
            self._scene.level_to_scene(spot.point) for spot in (heat.hot_spots if heat else ())
        ]
        if heat and heat.weights:
            points = np.array(
                [self._scene.level_to_scene(point).toTuple() for point in heat.weights]
            )
            weights, cell = np.array(list(heat.weights.values()), float), heat.spec.cell_size
            corner = points.min(axis=0) - 3.5 * cell
            cells = np.ceil((points.max(axis=0) - corner) / cell + 3.5).astype(int)
            self._image_rect = QRectF(*corner, *(cells * cell))
            paint = _smooth_image if heat.spec.is_continuous else _disc_image
            self.image = paint((points - corner) / cell, weights / weights.max(), cells)
        self._scene.update()  # Qt would ignore an update of the layer once it is empty

    def pin_at(self, point: QPointF, zoom: float) -> int | None:
        """Return the index of the pin whose head is at this scene point, or None."""
        for number, pin in enumerate(self.pins if self.isVisible() else ()):
            away = (point - pin) * zoom
            if math.hypot(away.x(), away.y() + _PIN_HEIGHT) <= PIN_RADIUS + 1:
                return number
        return None

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._image_rect, self.image)
        for number, pin in reversed(list(enumerate(self.pins, 1))):
            head = pin - QPointF(0, _PIN_HEIGHT / zoom)
            for colour, width in (("white", 3.5), ("#22283a", 1.5)):
                painter.setPen(pen(colour, width / zoom))
                painter.drawLine(pin, head)
            painter.setPen(pen("white", 1.5 / zoom))
            painter.setBrush(QColor("#22283a"))
            painter.drawEllipse(head, PIN_RADIUS / zoom, PIN_RADIUS / zoom)
            draw_text(painter, head, str(number), 12 / zoom, QColor("white"))


def _smooth_image(points: Floats, shares: Floats, cells: Floats) -> QImage:
    """Draw weights as a blurred surface. `points` and the size `cells` are in heat map cells."""
    grid = np.zeros((int(cells[1]), int(cells[0])))
    np.add.at(grid, tuple(points.astype(int).T[::-1]), shares)
    return heat_image(grid, 2)


def _disc_image(points: Floats, shares: Floats, cells: Floats) -> QImage:
    """Draw a disc on each point: larger as well as darker, so colour is not the only cue."""
    side = min(48.0, _MAX_IMAGE_SIDE / float(cells.max()))
    across, down = (round(side * n) for n in cells)
    image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    steps = np.round(shares * _DISC_SIZES)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, side > 8)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        for step in np.unique(steps[steps > 0]):
            share, centres = step / _DISC_SIZES, polygon((side * points[steps == step]).tolist())
            width, colour = side * 0.62 * share**0.5, heat_colours(np.array(share**1.5)).tolist()
            for tone, wider in (
                (QColor("white"), 0.06),
                (QColor(colour[0], colour[1], colour[2], 215), 0),
            ):
                painter.setPen(pen(tone, width + wider * side))
                painter.drawPoints(centres)
    return image
