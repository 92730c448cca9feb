"""The Gilthead scene: a level's blueprints in order, above a stretch of its river."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.core.rng import Rng
from model.games.gilthead.level import LEGS, GiltheadLevel
from model.games.gilthead.river import RaftGenerator
from play.games.gilthead import text
from play.games.gilthead.drawing import (
    BLUEPRINT_RECT,
    CHALK,
    paint_blueprint,
    paint_raft,
    paint_water,
    slot_centre,
)
from play.graphics.drawing import Layer, draw_text
from play.graphics.scene import LevelScene
from play.ui.theme import Theme

_BLUEPRINTS_PER_ROW, _BLUEPRINT_SPACING = 4, QPointF(7, 7.2)


def blueprint_origin(number: int) -> QPointF:
    """Return the scene position of the floor under the middle of a blueprint's table."""
    down, across = divmod(number, _BLUEPRINTS_PER_ROW)
    return QPointF(across * _BLUEPRINT_SPACING.x(), down * _BLUEPRINT_SPACING.y())


class _BlueprintsLayer(Layer):
    """Draws every blueprint with its pass and par, and a sample of the river's rafts."""

    def __init__(self, scene: "GiltheadScene") -> None:
        super().__init__(scene, 0)
        self._gilthead_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (level := self._gilthead_scene.level) is None:
            return
        for number, blueprint in enumerate(level.blueprints):
            painter.save()
            painter.translate(blueprint_origin(number))
            paint_blueprint(painter, blueprint)
            caption = text.blueprint_caption(number, blueprint)
            draw_text(
                painter, QPointF(0, BLUEPRINT_RECT.top() + 0.33), caption, 0.36, QColor(CHALK)
            )
            painter.restore()
        extent = self._gilthead_scene.extent()
        water = QRectF(extent.left() + 0.3, extent.bottom() - 2.3, extent.width() - 0.6, 2)
        paint_water(painter, water, 0)
        count, generator = int(water.width() / 2.2), RaftGenerator(level, Rng(1), [], ())
        flows = not level.ordinary_percent or (any(level.shapes) and any(level.colours))
        for number in range(count if flows else 0):
            x = water.left() + (number + 0.5) * water.width() / count
            paint_raft(painter, generator.make_raft(number), QPointF(x, water.center().y() - 0.1))


class GiltheadScene(LevelScene):
    """Shows a level's blueprints. In a game it has no level, and the board adds its own layers."""

    pixels_per_unit = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level: GiltheadLevel | None = None
        self.area = QRectF(0, 0, 1, 1)
        self._blueprints_layer = _BlueprintsLayer(self)

    def show_level(self, level: GiltheadLevel, draft: bool = False) -> None:
        self.level, count = level, len(level.blueprints)
        last = QPointF(
            blueprint_origin(min(count, _BLUEPRINTS_PER_ROW) - 1).x(),
            blueprint_origin(count - 1).y(),
        )
        self.area = (BLUEPRINT_RECT | BLUEPRINT_RECT.translated(last)).adjusted(
            -0.3, -0.3, 0.3, 2.7
        )
        self._blueprints_layer.update()

    def extent(self) -> QRectF:
        return self.area

    def level_to_scene(self, place: tuple[float, float]) -> QPointF:
        """Return the scene position of (blueprint, slot).

        Slots count from 1, row by row from the bottom. Slot 0 is the middle of the blueprint.
        """
        up, leg = divmod(int(place[1]) - 1, LEGS)
        return blueprint_origin(int(place[0])) + (
            slot_centre(leg, up) if place[1] else BLUEPRINT_RECT.center()
        )

    def show_grid(self, shown: bool) -> None:
        """Do nothing: a blueprint's squares are part of it, and always show."""
