"""A level's picture in the library: tables that it could give, in the workshop."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.samples import sample_tables
from play.games.gilthead.blocks import BLOCK_HEIGHT
from play.games.gilthead.drawing import (
    paint_legs,
    paint_table_top,
    paint_timber,
    paint_water,
    table_top_rect,
)
from play.games.gilthead.scene import GiltheadScene, paint_sample_river
from play.games.gilthead.workshop import paint_wall
from play.graphics.drawing import Layer
from play.graphics.image_export import CARD_PICTURE_SIZE
from play.ui.theme import Theme

_TABLE_SPACING, _MOST_TABLES, _RIVER_DEPTH = 6.6, 2, 2.2


class _CoverLayer(Layer):
    def __init__(self, scene: GiltheadScene, level: GiltheadLevel) -> None:
        super().__init__(scene, 0)
        self._level = level
        self._tables = list(zip(level.blueprints, sample_tables(level), strict=False))
        del self._tables[_MOST_TABLES if level.has_goal else 1 :]
        tallest = max((blueprint.height for blueprint, _ in self._tables), default=3)
        aspect = CARD_PICTURE_SIZE.width() / CARD_PICTURE_SIZE.height()
        width = max(
            len(self._tables) * _TABLE_SPACING + 0.4,
            (tallest * BLOCK_HEIGHT + 1 + _RIVER_DEPTH) * aspect,
        )
        self.area = QRectF(-width / 2, _RIVER_DEPTH - width / aspect, width, width / aspect)

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        area = self.area
        paint_wall(painter, area, QPointF(0, -2))
        water = QRectF(area.left(), 0.3, area.width(), _RIVER_DEPTH - 0.3)
        paint_water(painter, water)
        if not self._level.is_dry:
            paint_sample_river(painter, self._level, water)
        paint_timber(
            painter, QRectF(area.left(), 0, area.width(), 0.35), ("#d6a463", "#8d5a28"), 1, 0
        )
        for number, (blueprint, legs) in enumerate(self._tables):
            painter.save()
            painter.translate((number - (len(self._tables) - 1) / 2) * _TABLE_SPACING, 0)
            paint_legs(painter, legs)
            paint_table_top(painter, table_top_rect(blueprint))
            painter.restore()


def cover_scene(level: GiltheadLevel, theme: Theme) -> GiltheadScene:
    scene = GiltheadScene(theme)
    scene.area = _CoverLayer(scene, level).area
    return scene
