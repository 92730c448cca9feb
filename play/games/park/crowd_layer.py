"""The scene layer that draws the crowd."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.park.state import ParkState
from model.geometry.polygons import Position
from play.games.park import sprites
from play.games.park.motion import (
    DX,
    DY,
    HEADING,
    NODE_X,
    NODE_Y,
    OWNS,
    OWNS_MADE_NODE,
    OWNS_NOTHING,
    VisitorMotion,
)
from play.games.park.node_painting import LINE_COLOUR, outward_direction, paint_sign
from play.games.park.scene import ParkScene
from play.graphics.array_paths import path_through
from play.graphics.drawing import Layer, hairline_pen, pen, polygon
from play.ui.theme import appearance, with_alpha

_MIN_BLANKET_ZOOM = 5  # pixels to a metre; below it, a blanket under its owner cannot be seen
_MAX_ROUTE_LINES = 150
_MAX_QUEUE_SHOWN = 12  # at each gate


class CrowdLayer(Layer):
    """Draws the visitors, marks of who owns which node, and the queues at the gates."""

    def __init__(self, scene: ParkScene) -> None:
        super().__init__(scene, 2)
        self._park_scene = scene
        self.run: ParkState | None = None
        self.motion, self.tick = VisitorMotion(), 0.0
        self.followed_visitor: int | None = None  # a visitor's number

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
        shirts, nodes = numbers % len(sprites.SHIRT_COLOURS), rows[:, NODE_X : NODE_Y + 1]
        moving, owning = (rows[:, DX] != 0) | (rows[:, DY] != 0), rows[:, OWNS] != OWNS_NOTHING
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
        headings = np.rint(rows[:, HEADING] * sprites.HEADING_COUNT / math.tau).astype(int)
        walk_cycle = np.array([0, 0, 0, 0] if appearance().reduce_motion else [0, 1, 0, 2])  # poses
        stride = walk_cycle[(numbers + int(self.tick / 1.6)) % 4]
        poses = headings % sprites.HEADING_COUNT * sprites.POSE_COUNT + stride * moving
        sprites.draw_sprites(painter, positions, shirts, poses)
        self._draw_queues(painter, run, zoom)
        if self.followed_visitor in run.visitors:
            self._draw_followed(painter, run, zoom)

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

    def _draw_queues(self, painter: QPainter, run: ParkState, zoom: float) -> None:
        queueing, gates = run.totals.queueing, run.entrances[:8]
        for index, gate in enumerate(gates[:queueing]):
            count, gate_position = len(range(index, queueing, len(gates))), run.nodes[gate].at
            out = outward_direction(self._park_scene.park_centre, gate_position)
            away, aside = np.array([out.x(), out.y()]), np.array([out.y(), out.x()])
            places = np.arange(min(count, _MAX_QUEUE_SHOWN))
            positions = (
                gate_position
                + np.outer(2 + places // 3 * 1.05, away)
                + np.outer((places + 1) % 3 - 1, aside) * 1.3
            )
            heading = round(math.atan2(-out.y(), -out.x()) * sprites.HEADING_COUNT / math.tau)
            poses = np.full(len(places), heading % sprites.HEADING_COUNT * sprites.POSE_COUNT)
            shirts = (places + run.totals.admitted) % len(sprites.SHIRT_COLOURS)
            sprites.draw_sprites(painter, positions, shirts, poses)
            if count > _MAX_QUEUE_SHOWN:
                sign = QPointF(*(gate_position + 3.6 * away + 3 * abs(aside)))
                paint_sign(painter, sign, f"+{count - _MAX_QUEUE_SHOWN:,}", max(0.9, 11 / zoom))
