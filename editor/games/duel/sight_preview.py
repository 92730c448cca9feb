"""What a player on the field under the cursor would light and see."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from model.games.duel.grid import LIGHT
from model.games.duel.hexes import Field, Floats, centres
from model.games.duel.level import DuelLevel
from model.games.duel.sight import clear_from
from model.games.duel.survey import EXPOSURE_RANGE
from play.games.duel.colours import GOLD
from play.games.duel.light_pool import LightPool
from play.games.duel.shapes import hexagons_path, outline_path
from play.graphics.drawing import hairline_pen
from play.ui.theme import with_alpha

_LANTERN = "#d9c9a0"
_MAX_RINGED_LIGHTS = 400


@dataclass(frozen=True, eq=False)
class SightPreview:
    """The light and sight of a player with `points` on `field`, ready to be drawn."""

    level: DuelLevel
    field: Field
    points: int
    lit_count: int  # free fields
    in_sight_count: int
    exposure: int
    lights: Floats  # the centres of the lights in sight
    _pool: LightPool
    _sight_outline: QPainterPath

    def draw(self, painter: QPainter) -> None:
        painter.save()
        # The outline that is drawn below hides the jagged edge.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, on=False)
        painter.fillPath(self._sight_outline, with_alpha(_LANTERN, 0.13))
        painter.restore()
        self._pool.paint_light(painter, QPointF())
        self._pool.paint_details(painter)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(hairline_pen(painter, _LANTERN))
        painter.drawPath(self._sight_outline)
        painter.setPen(hairline_pen(painter, GOLD))
        painter.drawPath(hexagons_path(self.lights[:_MAX_RINGED_LIGHTS], self.level.top, 0.72))


def preview_sight(level: DuelLevel, field: Field, points: int, zoom: float) -> SightPreview:
    """Return what a player with these points would light and see from a free field."""
    grid, box, top = level.grid, level.grid.box, level.top
    clear = clear_from(box, grid.obstacles, field).reshape(box.shape) & grid.on_map
    distances, lights = box.distances_from(field), grid.codes == LIGHT
    lit = clear & (distances <= level.range_at(points))
    in_sight = clear & grid.free & (distances <= (level.sight_limit or distances))
    return SightPreview(
        level,
        field,
        points,
        int(np.count_nonzero(lit & grid.free)),
        int(np.count_nonzero(in_sight)),
        int(np.count_nonzero(clear & grid.free & (distances <= EXPOSURE_RANGE))) - 1,
        centres(box.fields_where(in_sight & lights), top),
        LightPool(box, top, lit, ~grid.free, lights, QColor(_LANTERN).darker(165), field, zoom),
        outline_path(box, in_sight, top),
    )
