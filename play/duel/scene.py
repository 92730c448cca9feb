"""The scene that draws a map for its designer, or a view for a player or the Game Master."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from model.duel.grid import GROUND, LIGHT, OBSTACLE, OUTSIDE, STARTS, Codes
from model.duel.hexes import Box, Field, Top, centres, field_at
from model.duel.level import HexMap
from model.duel.state import FLOOR, LIGHT_SHOWS, ROCK, View
from model.game import MASTER
from model.seats import plain_seat
from play.duel.colours import ABOVE, DRAWN, NIGHT, REMEMBERED, START_COLOURS
from play.duel.ground import DOT, DRAWN_FLAGS, Ground
from play.duel.pieces import paint_halo, paint_player
from play.duel.playback import Playback
from play.duel.shapes import point, rect_round
from play.duel.tiles import Tiles
from play.look import Theme, faded
from play.scene import LevelScene
from play.strokes import Layer, draw_text

_CODES = bytes([GROUND, *STARTS, LIGHT, OBSTACLE, OUTSIDE])
_MEANINGS = [FLOOR, FLOOR, FLOOR, FLOOR | LIGHT_SHOWS, ROCK]
_PICTURED = bytes.maketrans(_CODES, bytes([*_MEANINGS, 0]))
_EDITED = bytes.maketrans(_CODES, bytes([*_MEANINGS, DOT]))  # dots show where one may paint
_LEAST_BOARD, _MOST_BOARD = QSizeF(13, 9), QSizeF(36, 26)  # fields in view round a player

# A box, each field's tint over that box (counting from 1, with 0 for none), and the tints.
Tinting = tuple[Box, Codes, Sequence[QColor]]


class _Starts(Layer):
    """Draws a level's two starts, as numbered lanterns."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.places: dict[int, QPointF] = {}

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        radius = max(0.33, 8 / zoom)  # a start must not get lost in a large map
        reach = 3 + 3 * radius
        for seat, position in self.places.items():
            if not exposed.adjusted(-reach, -reach, reach, reach).contains(position):
                continue
            paint_halo(painter, position, min(2.6, 130 / zoom), faded(START_COLOURS[seat], 0.5))
            paint_player(painter, position, START_COLOURS[seat], None, radius)
            draw_text(painter, position, str(seat + 1), 1.3 * radius, QColor(NIGHT))


class MapScene(LevelScene):
    """Draws a level or a view, in layers for the ground, the starts and the round's animation."""

    full_size = 48

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.setBackgroundBrush(QColor(NIGHT))
        self.ground, self.playback, self._starts = Ground(self), Playback(self), _Starts(self)
        self.playback.seats = [plain_seat(0), plain_seat(1)]
        self._extent = QRectF(-1, -1, 2, 2)
        self._level: HexMap | None = None
        self._tinting: Tinting | None = None

    @property
    def top(self) -> Top:
        return self.ground.top

    def extent(self) -> QRectF:
        return self._extent

    def point_of(self, place: tuple[float, float]) -> QPointF:
        return QPointF(*centres(place, self.top))

    def place_at(self, point: tuple[float, float]) -> Field:
        return field_at(point, self.top)

    def show_grid(self, shown: bool) -> None:
        self.ground.show_gaps(shown)

    def go_on_screen(self) -> None:
        self.ground.tiles = Tiles(self.ground.draw_anew)

    def show_level(self, level: HexMap, draft: bool = False) -> None:
        self._level, grid = level, level.grid
        translation = _EDITED if self.ground.tiles else _PICTURED
        flags = np.frombuffer(grid.codes.tobytes().translate(translation), np.uint8)
        flags = flags.reshape(grid.box.shape)
        if self._tinting:  # the tinting may be a moment older than the map, with another box
            box, tinted, tints = self._tinting
            self.ground.lay(
                grid.box, flags, level.top, DRAWN, box.carried(tinted, grid.box, 0), tints
            )
        else:
            self.ground.lay(grid.box, flags, level.top, DRAWN)
        self._starts.places = {n: point(at, level.top) for n, at in enumerate(grid.starts) if at}
        self._extent = _at_least(rect_round(grid.rim, level.top, 1.1), QSizeF(8, 8))

    def tint(self, tinting: Tinting | None) -> None:
        """Colour the level's floor, or make it plain again with None."""
        self._tinting = tinting
        if self._level:
            self.show_level(self._level)

    def show_view(self, view: View, before: View | None = None) -> None:
        """Show a view. With the view `before`, show the start of the round between the two."""
        self.playback.begin(view, before)
        self.go_to(self.playback.time)
        top = view.options.top
        area = rect_round(view.box.where(view.marked(DRAWN_FLAGS)), top, 1)
        if view.seat in (0, 1):
            near = QRectF(QPointF(), _MOST_BOARD)
            near.moveCenter(me := point(view.me.at, top))
            area = _at_least((area | QRectF(me, me).adjusted(-3, -3, 3, 3)) & near, _LEAST_BOARD)
        self._extent = area

    def go_to(self, time: float) -> None:
        """Show the round as it is `time` milliseconds after its start."""
        playback = self.playback
        playback.go_to(time)
        view, before = playback.view, playback.before
        assert view
        flags = view.flags & np.uint8(DRAWN_FLAGS)
        if before and time < playback.walking:  # new ground comes with the light, halfway
            ground = (before if time < playback.walking / 2 else view).flags & (FLOOR | ROCK)
            flags = (ground | before.flags & LIGHT_SHOWS).astype(np.uint8)
            for field in playback.collected():
                flags[view.box.index(field)] &= ~np.uint8(LIGHT_SHOWS)
        if view.seat != MASTER:
            flags |= view.box.inside().ravel() * np.uint8(DOT)
        palette = ABOVE if view.seat == MASTER else REMEMBERED
        self.ground.lay(view.box, flags, view.options.top, palette)


def _at_least(rect: QRectF, size: QSizeF) -> QRectF:
    grown = QRectF(QPointF(), rect.size().expandedTo(size))
    grown.moveCenter(rect.center())
    return grown
