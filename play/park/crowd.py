"""The scene layer that draws the crowd."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.figures import Spot
from model.park.state import Run
from play.look import faded, look
from play.park import sprites
from play.park.scene import ParkScene
from play.park.sights import INK, outward, paint_sign
from play.park.walkers import DX, DY, HEADING, MADE, NODE_X, NODE_Y, NOTHING, OWNS, Walkers
from play.strokes import Layer, hairline, path_through, pen, polygon

_CLOSE = 5  # pixels to a metre; from further off, a blanket under its owner cannot be seen
_MOST_THREADS = 150
_QUEUE_SHOWN = 12  # at each gate


class Crowd(Layer):
    """Draws the visitors, marks of who owns which node, and the queues at the gates."""

    def __init__(self, scene: ParkScene) -> None:
        super().__init__(scene, 2)
        self._park = scene
        self.run: Run | None = None
        self.walkers, self.tick = Walkers(), 0.0
        self.followed: int | None = None  # a visitor's number

    def show_run(self, run: Run, tick_fraction: float = 0.0) -> None:
        """Show a state, `tick_fraction` of the way to its next tick."""
        self.run, self.tick = run, run.tick + tick_fraction
        self.walkers.follow(run, self.tick)
        self.update()

    def visitor_near(self, position: Spot, reach: float) -> tuple[float, int] | None:
        """Return the distance and number of the nearest visitor within `reach` metres, if any."""
        distances = np.hypot(*(self.walkers.at - position).T)
        if distances.min(initial=math.inf) > reach:
            return None
        return float(distances.min()), int(self.walkers.numbers[distances.argmin()])

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if (run := self.run) is None:
            return
        rows, positions, numbers = self.walkers.rows, self.walkers.at, self.walkers.numbers
        shirts, nodes = numbers % len(sprites.SHIRTS), rows[:, NODE_X : NODE_Y + 1]
        moving, owning = (rows[:, DX] != 0) | (rows[:, DY] != 0), rows[:, OWNS] != NOTHING
        # A placed node needs no mark while its owner stands on it.
        marked = owning & (moving | (rows[:, OWNS] == MADE) & (zoom >= _CLOSE))
        kinds = np.where(rows[marked, OWNS] == MADE, sprites.BLANKET, sprites.RING)
        sprites.stamp(painter, nodes[marked], shirts[marked], kinds)
        if run.made:
            vacant = np.frombuffer(run.places).reshape(-1, 2)[run.made]
            sprites.stamp(
                painter, vacant, np.zeros(len(vacant), int), np.full(len(vacant), sprites.BARE)
            )
        self._draw_threads(painter, run, numbers[moving & owning].tolist())
        headings = np.rint(rows[:, HEADING] * sprites.HEADINGS / math.tau).astype(int)
        walk_cycle = np.array([0, 0, 0, 0] if look().calm else [0, 1, 0, 2])  # poses
        stride = walk_cycle[(numbers + int(self.tick / 1.6)) % 4]
        poses = headings % sprites.HEADINGS * sprites.POSES + stride * moving
        sprites.stamp(painter, positions, shirts, poses)
        self._draw_queues(painter, run, zoom)
        if self.followed in run.visitors:
            self._draw_followed(painter, run, zoom)

    def _ahead(self, run: Run, number: int) -> tuple[Spot, ...]:
        """Return the rest of a visitor's route, starting at their current position."""
        visitor = run.visitors[number]
        walked = visitor.trodden(self.tick)
        return walked[-1], *visitor.route[len(walked) - 1 :]

    def _draw_threads(self, painter: QPainter, run: Run, walking: list[int]) -> None:
        """Draw each walker's route to their claimed node, so that colour is not the only cue."""
        if len(walking) <= _MOST_THREADS:
            painter.setPen(hairline(painter, faded("white" if self.theme.dark else INK, 0.28)))
            painter.drawPath(path_through(np.array(self._ahead(run, each)) for each in walking))

    def _draw_followed(self, painter: QPainter, run: Run, zoom: float) -> None:
        assert self.followed is not None
        ahead, radius = self._ahead(run, self.followed), max(1.2, 9 / zoom)
        for colour, width in ((INK, 4), ("white", 2)):
            painter.setPen(pen(colour, width / zoom))
            painter.drawPolyline(polygon(ahead))
            painter.drawEllipse(QPointF(*ahead[0]), radius, radius)

    def _draw_queues(self, painter: QPainter, run: Run, zoom: float) -> None:
        queueing, gates = run.totals.queueing, run.entrances[:8]
        for index, gate in enumerate(gates[:queueing]):
            count, gate_position = len(range(index, queueing, len(gates))), run.nodes[gate].at
            out = outward(self._park.middle, gate_position)
            away, aside = np.array([out.x(), out.y()]), np.array([out.y(), out.x()])
            places = np.arange(min(count, _QUEUE_SHOWN))
            positions = (
                gate_position
                + np.outer(2 + places // 3 * 1.05, away)
                + np.outer((places + 1) % 3 - 1, aside) * 1.3
            )
            heading = round(math.atan2(-out.y(), -out.x()) * sprites.HEADINGS / math.tau)
            poses = np.full(len(places), heading % sprites.HEADINGS * sprites.POSES)
            shirts = (places + run.totals.admitted) % len(sprites.SHIRTS)
            sprites.stamp(painter, positions, shirts, poses)
            if count > _QUEUE_SHOWN:
                sign = QPointF(*(gate_position + 3.6 * away + 3 * abs(aside)))
                paint_sign(painter, sign, f"+{count - _QUEUE_SHOWN:,}", max(0.9, 11 / zoom))
