"""The Gilthead scene: a level's blueprints in order, beside its workbench and above its river."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.core.rng import Rng
from model.games.gilthead.level import BENCH_SLOTS, LEGS, MAX_RIVER_LIST, GiltheadLevel
from model.games.gilthead.patterns import Legs
from model.games.gilthead.river import RaftGenerator
from model.games.gilthead.samples import sample_tables
from play.games.gilthead import text
from play.games.gilthead.blocks import block_rect, paint_block
from play.games.gilthead.drawing import (
    BLUEPRINT_RECT,
    CHALK,
    CREAM,
    paint_blueprint,
    paint_legs,
    paint_raft,
    paint_ripples,
    paint_timber,
    paint_water,
    slot_centre,
)
from play.graphics.drawing import Layer, draw_fitted_text, draw_plate, draw_text, pen
from play.graphics.scene import LevelScene
from play.ui.theme import Theme, with_alpha

_BLUEPRINTS_PER_ROW, _BLUEPRINT_SPACING = 4, QPointF(7, 7.2)
LISTED_SCALE = 0.8  # of the blocks of a listed river
_LIST_SPACING, _MIN_LIST_WIDTH, _CAPTION_HEIGHT = QPointF(1.15, 1.0), 14.2, 0.5


def blueprint_origin(number: int) -> QPointF:
    """Return the scene position of the floor under the middle of a blueprint's table."""
    down, across = divmod(number, _BLUEPRINTS_PER_ROW)
    return QPointF(across * _BLUEPRINT_SPACING.x(), down * _BLUEPRINT_SPACING.y())


class LevelLayout:
    """Where a level's parts are. In the editor the workbench and the list have room for more."""

    def __init__(self, level: GiltheadLevel, is_editing: bool) -> None:
        count, listed = len(level.blueprints), len(level.river_list)
        sheets = QRectF()
        for number in range(count):
            sheets |= BLUEPRINT_RECT.translated(blueprint_origin(number))
        self.bench: QRectF | None = None
        if is_editing or level.bench:
            self.bench = QRectF(sheets.right() + 0.35, sheets.top(), 1.8, BLUEPRINT_RECT.height())
            sheets |= self.bench
        self.list_slots = min(listed + is_editing, MAX_RIVER_LIST)
        width = max(sheets.width(), _MIN_LIST_WIDTH if listed or is_editing else 0)
        self._columns = int((width - 0.3) / _LIST_SPACING.x())
        height = -(-self.list_slots // self._columns) * _LIST_SPACING.y() + 0.1 if listed else 1.9
        left = sheets.center().x() - width / 2
        self.water = QRectF(left, sheets.bottom() + 0.3, width, height + _CAPTION_HEIGHT)
        self.area = (sheets | self.water).adjusted(-0.3, -0.3, 0.3, 0.3)

    def bench_centre(self, place: int) -> QPointF:
        assert self.bench
        return QPointF(self.bench.center().x(), self.bench.top() + 1.05 + 1.03 * place)

    def list_centre(self, index: int) -> QPointF:
        row, column = divmod(index, self._columns)
        x = self.water.center().x() + (column - (self._columns - 1) / 2) * _LIST_SPACING.x()
        return QPointF(x, self.water.top() + _CAPTION_HEIGHT + 0.42 + row * _LIST_SPACING.y())

    def bench_place_at(self, point: QPointF) -> int | None:
        if not (self.bench and self.bench.contains(point)):
            return None
        return min(range(BENCH_SLOTS), key=lambda n: abs(self.bench_centre(n).y() - point.y()))

    def list_index_at(self, point: QPointF) -> int | None:
        """Return the list's slot that is nearest to a point of the river."""
        if not self.water.contains(point):
            return None
        slots = range(self.list_slots)
        return min(slots, key=lambda n: (self.list_centre(n) - point).manhattanLength())


class _LevelLayer(Layer):
    """Draws the blueprints and the river; in the editor, with faint tables that it could give."""

    def __init__(self, scene: "GiltheadScene") -> None:
        super().__init__(scene, 0)
        self._gilthead_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        scene = self._gilthead_scene
        if (level := scene.level) is None:
            return
        for number, blueprint in enumerate(level.blueprints):
            painter.save()
            painter.translate(blueprint_origin(number))
            paint_blueprint(painter, blueprint)
            painter.setOpacity(0.33)
            paint_legs(painter, scene.samples[number] if number < len(scene.samples) else ())
            painter.setOpacity(1)
            paint_legs(painter, blueprint.blocks)
            at = QPointF(0, BLUEPRINT_RECT.top() + 0.33)
            draw_text(painter, at, text.blueprint_caption(number, blueprint), 0.36, QColor(CHALK))
            painter.restore()
        _paint_bench(painter, level, scene.layout)
        _paint_river(painter, level, scene.layout)


def _paint_bench(painter: QPainter, level: GiltheadLevel, layout: LevelLayout) -> None:
    if bench := layout.bench:
        paint_timber(painter, bench, ("#d6a463", "#b98346"), 1, 0.1)
        at = QPointF(bench.center().x(), bench.top() + 0.3)
        draw_fitted_text(painter, at, "Workbench", 0.26, "#3a2410", bench.width() - 0.2)
        for place in range(BENCH_SLOTS):
            draw_plate(painter, block_rect(layout.bench_centre(place), 1.1), 0.1, "#6f4622")
        for place, block in enumerate(level.bench):
            paint_block(painter, block, layout.bench_centre(place))


def _paint_river(painter: QPainter, level: GiltheadLevel, layout: LevelLayout) -> None:
    water, listed = layout.water, level.river_list
    paint_water(painter, water)
    at = QPointF(water.center().x(), water.top() + 0.27)
    draw_fitted_text(painter, at, text.river_caption(level), 0.28, "white", water.width() - 0.4)
    for index in range(layout.list_slots):
        at = layout.list_centre(index)
        if index < len(listed):
            paint_block(painter, listed[index], at, LISTED_SCALE)
            draw_text(painter, at + QPointF(0, 0.46), str(index + 1), 0.19, QColor("white"))
        else:
            edge = pen(CREAM, 0.025, Qt.PenStyle.DashLine)
            draw_plate(painter, block_rect(at, LISTED_SCALE), 0.1, with_alpha("black", 0.15), edge)
            draw_text(painter, at, "+", 0.45, QColor(CREAM))
    if not (listed or level.is_dry):
        stretch = water.adjusted(1.4 * layout.list_slots, _CAPTION_HEIGHT, 0, 0)
        paint_sample_river(painter, level, stretch)


def paint_sample_river(painter: QPainter, level: GiltheadLevel, water: QRectF) -> None:
    """Paint ripples, and as many of the level's rafts as fit."""
    paint_ripples(painter, water, 0)
    count, generator = int(water.width() / 2.7), RaftGenerator(level, Rng(1), [], ())
    for number in range(count):
        x = water.right() - (number + 0.5) * water.width() / count
        paint_raft(painter, generator.make_raft(number), QPointF(x, water.center().y() - 0.25))


class GiltheadScene(LevelScene):
    """Shows a level's blueprints. In a game it has no level, and the board adds its own layers."""

    pixels_per_unit = 56

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level: GiltheadLevel | None = None
        self.samples: Sequence[Legs] = ()
        self.layout = LevelLayout(GiltheadLevel(), is_editing=False)
        self.area = QRectF(0, 0, 1, 1)
        self._is_on_screen = False
        self._level_layer = _LevelLayer(self)

    def show_level(self, level: GiltheadLevel, draft: bool = False) -> None:
        self.level, self.layout = level, LevelLayout(level, self._is_on_screen)
        if self._is_on_screen and not draft:  # in a picture, a sample would give the answer away
            self.samples = sample_tables(level)
        self.area = self.layout.area
        self._level_layer.update()

    def prepare_for_screen(self) -> None:
        self._is_on_screen = True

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
