"""A level's picture in the library: tables that it could give, in the workshop."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.core.level import fingerprint
from model.core.rng import Rng
from model.games.gilthead.blocks import CEDAR, FISH, Block, is_ordinary
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.patterns import Legs
from model.games.gilthead.samples import sample_tables
from play.games.gilthead.blocks import BLOCK_HEIGHT
from play.games.gilthead.drawing import (
    paint_legs,
    paint_table_top,
    paint_timber,
    paint_water,
    table_top_rect,
)
from play.games.gilthead.rat import RatPose, paint_rat
from play.games.gilthead.scene import GiltheadScene, paint_sample_river
from play.games.gilthead.workshop import paint_wall
from play.graphics.drawing import Layer
from play.graphics.image_export import CARD_PICTURE_SIZE
from play.ui.theme import Theme, with_alpha

_TABLE_SPACING, _MOST_TABLES, _RIVER_DEPTH = 6.6, 2, 2.2
_PAINTS = ("#3a2616", "#16402e", "#14304f", "#4d1a1c", "#2f2247", "#123f47", "#2b2e33")  # of walls


class _CoverLayer(Layer):
    def __init__(self, scene: GiltheadScene, level: GiltheadLevel) -> None:
        super().__init__(scene, 0)
        self._level = level
        rng = Rng(int(fingerprint(level), 16))
        self._paint_colour = rng.choice(_PAINTS)
        samples = [_with_oddities(level, legs, rng) for legs in sample_tables(level)]
        self._tables = list(zip(level.blueprints, samples, strict=False))
        is_varied = level.has_goal or len({each.height for each in level.blueprints[:2]}) > 1
        del self._tables[_MOST_TABLES if is_varied else 1 :]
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
        painter.fillRect(area, with_alpha(self._paint_colour, 0.55))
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
        if self._level.rat != "random" and len(self._tables) == 1:
            paint_rat(painter, RatPose(QPointF(area.right() - 1.3, -0.6)), 0)


def _with_oddities(level: GiltheadLevel, legs: Legs, rng: Rng) -> Legs:
    """Return a table with the knotholes, cedar and fish that a river of chance would bring."""

    def odd(block: Block) -> Block:
        if (lot := 100 * rng.fraction()) < level.cedar + level.fish:
            return CEDAR if lot < level.cedar else FISH
        return (
            block[:2] + "k" if is_ordinary(block) and 100 * rng.fraction() < level.knots else block
        )

    return (
        legs if level.has_goal or level.river_list else tuple(tuple(map(odd, leg)) for leg in legs)
    )


def cover_scene(level: GiltheadLevel, theme: Theme) -> GiltheadScene:
    scene = GiltheadScene(theme)
    scene.area = _CoverLayer(scene, level).area
    return scene
