"""Where people have walked, or waited."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from model.park.state import Run
from model.park.tally import heat_of
from play.scene import LevelScene
from play.strokes import Layer

# From a little to the most: red, green, blue, and how much it covers.
_RAMP = np.array([(255, 240, 130, 0), (255, 214, 70, 150), (240, 110, 40, 205), (150, 20, 90, 230)])


class HeatMap(Layer):
    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.image, self._area = QImage(), QRectF()

    def show_heat(self, run: Run, waiting: bool) -> None:
        cells, counts = heat_of(run, waiting)
        heat = counts.astype(float)
        for axis in (0, 1) * (3 if waiting else 1):  # a wait is one point, and needs more spreading
            heat = (np.roll(heat, 1, axis) + 2 * heat + np.roll(heat, -1, axis)) / 4
        level = np.sqrt(heat / max(heat.max(), 1e-9)) * (len(_RAMP) - 1)
        channels = [np.interp(level, range(len(_RAMP)), each) for each in _RAMP.T]
        pixels, (height, width) = np.stack(channels, axis=-1).astype(np.uint8), cells.shape
        image = QImage(pixels.data, width, height, QImage.Format.Format_RGBA8888)
        self.image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self._area = QRectF(*cells.corner, width * cells.side, height * cells.side)
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._area, self.image)
