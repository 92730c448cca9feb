"""A heat map over a level, with lettered pins on its hot spots."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from model.lab.charts import HeatMapData
from play.graphics.array_paths import Floats
from play.graphics.drawing import Layer, draw_text, pen, polygon
from play.graphics.heat_map import heat_colours, heat_image
from play.graphics.scene import LevelScene

PIN_RADIUS = 10  # of a pin's head, in pixels
PIN_NAMES = "ABCDE"  # letters on square signs, since starts, cars and gates are numbered discs
_PIN_HEIGHT = 17  # of the head above its hot spot, in pixels
_MAX_IMAGE_SIDE, _HEAT_STEPS = 1600, 12
_MAX_FRAMES = 5000  # more cells than this are too small to frame, and are filled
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
            table = (points - corner) / cell, weights / weights.max(), cells
            if heat.spec.is_continuous:
                self.image = _smooth_image(*table)
            else:
                self.image = _cell_image(*table, np.array(self._scene.cell_outline()))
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
        for name, pin in reversed(list(zip(PIN_NAMES, self.pins, strict=False))):
            head = pin - QPointF(0, _PIN_HEIGHT / zoom)
            for colour, width in (("white", 3.5), ("#22283a", 1.5)):
                painter.setPen(pen(colour, width / zoom))
                painter.drawLine(pin, head)
            painter.setPen(pen("white", 1.5 / zoom))
            painter.setBrush(QColor("#22283a"))
            corner = QPointF(0.9, 0.8) * PIN_RADIUS / zoom
            painter.drawRect(QRectF(head - corner, head + corner))
            draw_text(painter, head, name, 12 / zoom, QColor("white"))


def _smooth_image(points: Floats, shares: Floats, cells: Floats) -> QImage:
    """Draw weights as a blurred surface. `points` and the size `cells` are in heat map cells."""
    grid = np.zeros((int(cells[1]), int(cells[0])))
    np.add.at(grid, tuple(points.astype(int).T[::-1]), shares)
    return heat_image(grid, 2)


def _cell_image(points: Floats, shares: Floats, cells: Floats, outline: Floats) -> QImage:
    """Frame each point's cell, which no piece looks like, and which leaves any piece to be seen."""
    side = min(48.0, _MAX_IMAGE_SIDE / float(cells.max()))
    across, down = (round(side * n) for n in cells)
    image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    steps = np.round(shares * _HEAT_STEPS)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(points) <= _MAX_FRAMES)
        for step in np.unique(steps[steps > 0]):
            share, centres = step / _HEAT_STEPS, (side * points[steps == step]).tolist()
            if len(points) <= _MAX_FRAMES:
                draw_cells(painter, centres, side * outline, share)
            else:
                painter.setPen(QPen(_cell_colour(share, 0.3 + 0.5 * share), side))
                painter.drawPoints(polygon(centres))
    return image


def draw_cells(
    painter: QPainter, centres: Iterable[Sequence[float]], outline: Floats, share: float
) -> None:
    """Draw cells of one heat. A hotter frame is thicker too, so colour is not the only cue."""
    frame = QPainterPath()
    for scale in (0.97, 0.93 - 0.3 * share):
        frame.addPolygon(polygon((scale * outline).tolist()))
        frame.closeSubpath()
    whole, tint = polygon((0.97 * outline).tolist()), _cell_colour(share, 0.08 + 0.22 * share)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tint)
    for x, y in centres:
        painter.drawPolygon(whole.translated(x, y))
        painter.fillPath(frame.translated(x, y), _cell_colour(share, 0.5 + 0.45 * share))


def _cell_colour(share: float, alpha: float) -> QColor:
    red, green, blue, _ = heat_colours(np.array(0.1 + 0.65 * share**2)).tolist()
    return QColor(red, green, blue, round(255 * alpha))
