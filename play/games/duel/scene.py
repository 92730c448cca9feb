"""The scene that draws a map for its designer, or a view for a player or the Game Master."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from model.core.game import GAME_MASTER
from model.core.seats import default_seat
from model.games.duel.grid import GROUND, LIGHT, OBSTACLE, OUTSIDE, STARTS, Codes
from model.games.duel.hexes import AxialBox, Field, Top, centres, field_at
from model.games.duel.level import DuelLevel
from model.games.duel.state import FLOOR, ROCK, VISIBLE_LIGHT, DuelView
from play.games.duel.colours import (
    LEVEL_COLOURS,
    MASTER_COLOURS,
    NIGHT,
    REMEMBERED_COLOURS,
    START_COLOURS,
)
from play.games.duel.ground import DOT, DRAWN_FLAGS, GroundLayer
from play.games.duel.memory_layer import MemoryLayer
from play.games.duel.pieces import paint_halo, paint_player
from play.games.duel.playback import PlaybackLayer
from play.games.duel.shapes import bounding_rect, corners, field_centre
from play.games.duel.tile_cache import TileCache
from play.graphics.drawing import Layer, draw_text
from play.graphics.scene import LevelScene
from play.ui.theme import Theme, with_alpha

_CODES = bytes([GROUND, *STARTS, LIGHT, OBSTACLE, OUTSIDE])
_FLAGS = [FLOOR, FLOOR, FLOOR, FLOOR | VISIBLE_LIGHT, ROCK]
_PICTURE_FLAGS = bytes.maketrans(_CODES, bytes([*_FLAGS, 0]))
_EDITOR_FLAGS = bytes.maketrans(_CODES, bytes([*_FLAGS, DOT]))  # dots show where one may paint
_BARE_FLAGS = bytes(flags & ~VISIBLE_LIGHT for flags in _PICTURE_FLAGS)
_MIN_BOARD, _MAX_BOARD = QSizeF(13, 9), QSizeF(36, 26)  # fields in view round a player

# A box, each field's tint over that box (counting from 1, with 0 for none), and the tints.
Tinting = tuple[AxialBox, Codes, Sequence[QColor]]


class _StartsLayer(Layer):
    """Draws a level's two starts, as numbered lanterns."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.positions: dict[int, QPointF] = {}

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        radius = max(0.33, 8 / zoom)  # a start must not get lost in a large map
        reach = 3 + 3 * radius
        for seat, position in self.positions.items():
            if not exposed.adjusted(-reach, -reach, reach, reach).contains(position):
                continue
            paint_halo(
                painter, position, min(2.6, 130 / zoom), with_alpha(START_COLOURS[seat], 0.5)
            )
            paint_player(painter, position, START_COLOURS[seat], None, radius)
            draw_text(painter, position, str(seat + 1), 1.3 * radius, QColor(NIGHT))


class DuelScene(LevelScene):
    """Draws a level or a view, in layers for the ground, the starts and the round's animation."""

    pixels_per_unit = 48
    unit = "step between neighbouring hexagons"

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.setBackgroundBrush(QColor(NIGHT))
        self.ground = GroundLayer(self)
        self.playback = PlaybackLayer(self)
        self.memory = MemoryLayer(self)
        self._starts = _StartsLayer(self)
        self.playback.seats = [default_seat(0), default_seat(1)]
        self._extent = QRectF(-1, -1, 2, 2)
        self._level: DuelLevel | None = None
        self._tinting: Tinting | None = None

    @property
    def top(self) -> Top:
        return self.ground.top

    def extent(self) -> QRectF:
        return self._extent

    def level_to_scene(self, place: tuple[float, float]) -> QPointF:
        return QPointF(*centres(place, self.top))

    def cell_outline(self) -> list[tuple[float, float]]:
        return [(x, y) for x, y in corners(self.top).tolist()]

    def scene_to_cell(self, point: tuple[float, float]) -> Field:
        return field_at(point, self.top)

    def show_grid(self, shown: bool) -> None:
        self.ground.show_gaps(shown)

    def prepare_for_screen(self) -> None:
        self.ground.tile_cache = TileCache(self.ground.draw_uncached)

    def show_level(self, level: DuelLevel, draft: bool = False) -> None:
        self._show_fields(level, _EDITOR_FLAGS if self.ground.tile_cache else _PICTURE_FLAGS)

    def show_bare(self, level: DuelLevel) -> None:
        self._show_fields(level, _BARE_FLAGS)  # lights are picked up, so they are not ground
        self.show_grid(False)
        self._starts.hide()

    def _show_fields(self, level: DuelLevel, translation: bytes) -> None:
        self._level, grid = level, level.grid
        flags = np.frombuffer(grid.codes.tobytes().translate(translation), np.uint8)
        flags = flags.reshape(grid.box.shape)
        if self._tinting:  # the tinting may be a moment older than the map, with another box
            box, tinted, tints = self._tinting
            self.ground.set_fields(
                grid.box, flags, level.top, LEVEL_COLOURS, box.copy_onto(tinted, grid.box, 0), tints
            )
        else:
            self.ground.set_fields(grid.box, flags, level.top, LEVEL_COLOURS)
        self._starts.positions = {
            n: field_centre(at, level.top) for n, at in enumerate(grid.starts) if at
        }
        self._extent = _at_least(bounding_rect(grid.row_ends, level.top, 1.1), QSizeF(8, 8))

    def set_tinting(self, tinting: Tinting | None) -> None:
        """Colour the level's floor, or make it plain again with None."""
        self._tinting = tinting
        if self._level:
            self.show_level(self._level)

    def show_view(self, view: DuelView, before: DuelView | None = None) -> None:
        """Show a view. With the view `before`, show the start of the round between the two."""
        self.playback.load_round(view, before)
        self.seek(self.playback.time)
        top = view.options.top
        area = bounding_rect(view.box.fields_where(view.flag_mask(DRAWN_FLAGS)), top, 1)
        if marked := self.memory.marked_fields:
            area |= bounding_rect(np.array(marked), top, 1)
        if view.seat in (0, 1):
            near = QRectF(QPointF(), _MAX_BOARD)
            near.moveCenter(me := field_centre(view.me.at, top))
            area = _at_least((area | QRectF(me, me).adjusted(-3, -3, 3, 3)) & near, _MIN_BOARD)
        self._extent = area

    def seek(self, time: float) -> None:
        """Show the round as it is `time` milliseconds after its start."""
        playback = self.playback
        playback.seek(time)
        view, before = playback.view, playback.previous_view
        assert view
        flags = view.flags & np.uint8(DRAWN_FLAGS)
        if before and time < playback.walk_duration:  # new ground comes with the light, halfway
            ground = (before if time < playback.walk_duration / 2 else view).flags & (FLOOR | ROCK)
            flags = (ground | before.flags & VISIBLE_LIGHT).astype(np.uint8)
            for field in playback.collected_lights():
                flags[view.box.index(field)] &= ~np.uint8(VISIBLE_LIGHT)
        if view.seat != GAME_MASTER:
            flags |= view.box.inside_mask().ravel() * np.uint8(DOT)
        palette = MASTER_COLOURS if view.seat == GAME_MASTER else REMEMBERED_COLOURS
        self.ground.set_fields(view.box, flags, view.options.top, palette)


def _at_least(rect: QRectF, size: QSizeF) -> QRectF:
    grown = QRectF(QPointF(), rect.size().expandedTo(size))
    grown.moveCenter(rect.center())
    return grown
