"""The scene layer that draws the crowd."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.park.state import ParkState
from model.geometry.polygons import Position
from play.games.park import sprites
from play.games.park.attractions import paint_animals
from play.games.park.motion import (
    DX,
    DY,
    NODE_X,
    NODE_Y,
    OWNS,
    OWNS_MADE_NODE,
    OWNS_NOTHING,
    VisitorMotion,
)
from play.games.park.queue import paint_queues
from play.games.park.scene import ParkScene
from play.games.park.signs import LINE_COLOUR
from play.graphics.array_paths import path_through
from play.graphics.drawing import Layer, hairline_pen, pen, polygon
from play.ui.theme import appearance, with_alpha

_MIN_BLANKET_ZOOM = 5  # pixels to a metre; below it, a blanket under its owner cannot be seen
_MAX_ROUTE_LINES = 150
_MIN_MOOD_ZOOM = 6
_BUBBLE_OFFSET = (0.9, -1.35)  # metres from its visitor


class CrowdLayer(Layer):
    """Draws what moves: visitors and their moods, animals, queues, and who claims which node."""

    def __init__(self, scene: ParkScene) -> None:
        super().__init__(scene, 2)
        self._park_scene = scene
        scene.leave_animals_to_the_crowd()
        self.run: ParkState | None = None
        self.motion, self.tick = VisitorMotion(), 0.0
        self.followed_visitor: int | None = None  # a visitor's number
        self.shows_claims = True

    def show_run(self, run: ParkState, tick_fraction: float = 0.0) -> None:
        """Show a state, `tick_fraction` of the way to its next tick."""
        self.run, self.tick = run, run.tick + tick_fraction
        self.motion.move_to(run, self.tick)
        self.update()

    def visitor_near(self, position: Position, reach: float) -> tuple[float, int] | None:
        """Return the distance and number of the nearest visitor within `reach` metres, if any."""
        distances = np.hypot(*(self.motion.positions - position).T)
        if distances.min(initial=math.inf) > reach:
            return None
        return float(distances.min()), int(self.motion.numbers[distances.argmin()])

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (run := self.run) is None:
            return
        rows, positions, numbers = self.motion.rows, self.motion.positions, self.motion.numbers
        moving = (rows[:, DX] != 0) | (rows[:, DY] != 0)
        if self._park_scene.has_moving_animals:
            paint_animals(
                painter,
                self._park_scene.level,
                zoom,
                0 if appearance().reduce_motion else self.tick,
            )
        if self.shows_claims:
            self._draw_claims(painter, run, zoom, moving)
        strides = (numbers + int(self.tick / 1.6)) * moving
        sprites.draw_people(painter, positions, numbers, self.motion.headings, strides)
        paint_queues(painter, run, self._park_scene.land, self.tick, zoom)
        if zoom >= _MIN_MOOD_ZOOM:
            for mood, shown in zip(
                (sprites.PLEASED, sprites.FED_UP), self.motion.moods(), strict=True
            ):
                moods = np.full(np.count_nonzero(shown), mood)
                sprites.draw_sprites(painter, positions[shown] + _BUBBLE_OFFSET, 0 * moods, moods)
        if self.followed_visitor in run.visitors:
            self._draw_followed(painter, run, zoom)

    def _draw_claims(
        self, painter: QPainter, run: ParkState, zoom: float, moving: NDArray[np.bool_]
    ) -> None:
        rows, numbers = self.motion.rows, self.motion.numbers
        shirts, nodes = numbers % len(sprites.SHIRT_COLOURS), rows[:, NODE_X : NODE_Y + 1]
        owning = rows[:, OWNS] != OWNS_NOTHING
        # A placed node needs no mark while its owner stands on it.
        marked = owning & (moving | (rows[:, OWNS] == OWNS_MADE_NODE) & (zoom >= _MIN_BLANKET_ZOOM))
        kinds = np.where(rows[marked, OWNS] == OWNS_MADE_NODE, sprites.BLANKET, sprites.RING)
        sprites.draw_sprites(painter, nodes[marked], shirts[marked], kinds)
        if run.vacant_made_nodes:
            vacant = np.frombuffer(run.node_positions).reshape(-1, 2)[run.vacant_made_nodes]
            sprites.draw_sprites(
                painter,
                vacant,
                np.zeros(len(vacant), int),
                np.full(len(vacant), sprites.VACANT_BLANKET),
            )
        self._draw_route_lines(painter, run, numbers[moving & owning].tolist())

    def _route_ahead(self, run: ParkState, number: int) -> tuple[Position, ...]:
        """Return the rest of a visitor's route, starting at their current position."""
        visitor = run.visitors[number]
        walked = visitor.route_walked(self.tick)
        return walked[-1], *visitor.route[len(walked) - 1 :]

    def _draw_route_lines(self, painter: QPainter, run: ParkState, walking: list[int]) -> None:
        """Draw each walker's route to their claimed node, so that colour is not the only cue."""
        if len(walking) <= _MAX_ROUTE_LINES:
            painter.setPen(
                hairline_pen(painter, with_alpha("white" if self.theme.dark else LINE_COLOUR, 0.28))
            )
            painter.drawPath(
                path_through(np.array(self._route_ahead(run, each)) for each in walking)
            )

    def _draw_followed(self, painter: QPainter, run: ParkState, zoom: float) -> None:
        assert self.followed_visitor is not None
        ahead, radius = self._route_ahead(run, self.followed_visitor), max(1.2, 9 / zoom)
        for colour, width in ((LINE_COLOUR, 4), ("white", 2)):
            painter.setPen(pen(colour, width / zoom))
            painter.drawPolyline(polygon(ahead))
            painter.drawEllipse(QPointF(*ahead[0]), radius, radius)
