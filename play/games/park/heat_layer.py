"""The scene layer that draws a park's heat map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from model.games.park.sampling import current_heat
from model.games.park.state import ParkState
from play.graphics.drawing import Layer
from play.graphics.heat_map import heat_image
from play.graphics.scene import LevelScene


class HeatLayer(Layer):
    """Shows where people have walked, or where they have waited."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.image, self._area = QImage(), QRectF()

    def show_heat(self, run: ParkState, waiting: bool) -> None:
        grid, counts = current_heat(run, waiting)
        # A wait is one point, and needs more spreading.
        self.image = heat_image(counts.astype(float), 3 if waiting else 1)
        height, width = grid.shape
        self._area = QRectF(*grid.corner, width * grid.cell_size, height * grid.cell_size)
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(self._area, self.image)
