"""The Gilthead scene: a level's blueprints in order, above a stretch of its river."""

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.dice import Dice
from model.gilthead.level import LEGS, Workshop
from model.gilthead.river import Source
from play.gilthead.sheet import CHALK, SHEET, paint_raft, paint_sheet, paint_water, slot
from play.look import Theme
from play.scene import LevelScene
from play.strokes import Layer, draw_text

_ACROSS, _STEP = 4, QPointF(7, 7.2)


def origin_of(number: int) -> QPointF:
    """Return the scene position of the floor under the middle of a blueprint's table."""
    down, across = divmod(number, _ACROSS)
    return QPointF(across * _STEP.x(), down * _STEP.y())


class _Sheets(Layer):
    """Draws every blueprint with its pass and par, and a sample of the river's rafts."""

    def __init__(self, scene: "ShopScene") -> None:
        super().__init__(scene, 0)
        self._shop = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (level := self._shop.level) is None:
            return
        for number, blueprint in enumerate(level.blueprints):
            painter.save()
            painter.translate(origin_of(number))
            paint_sheet(painter, blueprint)
            caption = f"{number + 1} · pass {blueprint.passing} · par {blueprint.par}"
            draw_text(painter, QPointF(0, SHEET.top() + 0.33), caption, 0.36, QColor(CHALK))
            painter.restore()
        extent = self._shop.extent()
        water = QRectF(extent.left() + 0.3, extent.bottom() - 2.3, extent.width() - 0.6, 2)
        paint_water(painter, water, 0)
        count, generator = int(water.width() / 2.2), Source(level, Dice(1), [], ())
        flows = not level.ordinary or (any(level.shapes) and any(level.colours))
        for number in range(count if flows else 0):
            x = water.left() + (number + 0.5) * water.width() / count
            paint_raft(painter, generator.raft(number), QPointF(x, water.center().y() - 0.1))


class ShopScene(LevelScene):
    """Shows a level's blueprints. In a game it has no level, and the board adds its own layers."""

    full_size = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level: Workshop | None = None
        self.area = QRectF(0, 0, 1, 1)
        self._sheets = _Sheets(self)

    def show_level(self, level: Workshop, draft: bool = False) -> None:
        self.level, count = level, len(level.blueprints)
        last = QPointF(origin_of(min(count, _ACROSS) - 1).x(), origin_of(count - 1).y())
        self.area = (SHEET | SHEET.translated(last)).adjusted(-0.3, -0.3, 0.3, 2.7)
        self._sheets.update()

    def extent(self) -> QRectF:
        return self.area

    def point_of(self, place: tuple[float, float]) -> QPointF:
        """Return the scene position of (blueprint, slot).

        Slots count from 1, row by row from the bottom. Slot 0 is the middle of the blueprint.
        """
        up, leg = divmod(int(place[1]) - 1, LEGS)
        return origin_of(int(place[0])) + (slot(leg, up) if place[1] else SHEET.center())

    def show_grid(self, shown: bool) -> None:
        """Do nothing: a blueprint's squares are part of it, and always show."""
