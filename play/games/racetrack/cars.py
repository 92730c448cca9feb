"""The layers that draw cars, their trails and the ghost of the best lap."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPainterPath

from model.core.errors import one_line
from model.core.seats import Colour, Seat
from model.games.racetrack.course import Course
from model.games.racetrack.level import GridPoint
from model.games.racetrack.state import Car, RacetrackState
from play.games.racetrack.layer import TrackLayer
from play.graphics.animation import AnimationPacer
from play.graphics.drawing import pen, polygon
from play.graphics.scene import LevelScene
from play.ui.icons import paint_symbol
from play.ui.theme import appearance, with_alpha

_MOVE_MS = 240
_MAX_TRAIL_STEPS = 250  # a car lost for hundreds of rounds would bury the sheet
_SOLID = Qt.PenStyle.SolidLine


@cache
def car_paths() -> tuple[QPainterPath, QPainterPath]:
    """Return a racing car's shell and wheels from above: two squares long, its nose towards +x."""
    shell = QPainterPath(QPointF(0.95, -0.1))
    shell.cubicTo(0.3, -0.14, 0.3, -0.4, -0.1, -0.4)
    shell.cubicTo(-0.45, -0.4, -0.55, -0.2, -0.85, -0.16)
    shell.lineTo(-0.85, 0.16)
    shell.cubicTo(-0.55, 0.2, -0.45, 0.4, -0.1, 0.4)
    shell.cubicTo(0.3, 0.4, 0.3, 0.14, 0.95, 0.1)
    shell.closeSubpath()
    wings, wheels = QPainterPath(), QPainterPath()
    wings.addRoundedRect(0.8, -0.4, 0.17, 0.8, 0.06, 0.06)
    wings.addRoundedRect(-1, -0.38, 0.2, 0.76, 0.05, 0.05)
    for x, length in ((0.36, 0.36), (-0.76, 0.42)):
        for y in (-0.54, 0.28):
            wheels.addRoundedRect(x, y, length, 0.26, 0.08, 0.08)
    return shell + wings, wheels


def start_heading(course: Course) -> float:
    """Return the direction in which cars point before their first move, in degrees."""
    if course.is_circuit:
        dx, dy = course.gates[0].forward
    else:  # towards the more open track
        x, y = course.starts[len(course.starts) // 2]
        near = [(dx, dy) for dx in range(-8, 9, 2) for dy in range(-8, 9, 2)]
        free = [(dx, dy) for dx, dy in near if course.is_clean((x, y), (x + dx, y + dy))]
        dx, dy = sum(offset[0] for offset in free), sum(offset[1] for offset in free)
    return math.degrees(math.atan2(dy, dx))


def _last_heading(points: Sequence[GridPoint], otherwise: float) -> float:
    """Return the direction of the latest move that went anywhere, in degrees."""
    for (x, y), (last_x, last_y) in pairwise(reversed(points)):
        if (x, y) != (last_x, last_y):
            return math.degrees(math.atan2(y - last_y, x - last_x))
    return otherwise


def _position_along(points: Sequence[GridPoint], steps: float) -> QPointF:
    """Return the position after a number of steps along the points, which may be fractional."""
    steps = min(steps, len(points) - 1)
    last, coming = QPointF(*points[int(steps)]), QPointF(*points[math.ceil(steps)])
    return last + (coming - last) * (steps % 1)


def _draw_car(painter: QPainter, at: QPointF, heading: float, size: float, colour: QColor) -> None:
    shell, wheels = car_paths()
    painter.save()
    painter.translate(at)
    painter.rotate(heading)
    painter.scale(size, size)
    painter.fillPath(wheels, QColor("#11141c"))
    painter.setPen(pen(colour.darker(170), 0.05))
    painter.setBrush(colour)
    painter.drawPath(shell)
    painter.restore()


def _car_size(zoom: float) -> float:
    """Return the scale at which to draw a car, which keeps it visible when zoomed far out."""
    return max(0.8, 9 / zoom)


def positions_by_turn(car: Car) -> list[GridPoint]:
    """Return where a car stood at the start and after each turn. A turn may have several steps."""
    points: list[GridPoint] = []
    for step in car.trail:
        if step.kind in ("slide", "sent back") and points:
            points.pop()
        points.append(step.to)
    return points


class CarLayer(TrackLayer):
    """Draws one car. It drives along its newest steps, and the trail grows behind it as it goes."""

    def __init__(self, scene: LevelScene, seat: Seat, heading: float) -> None:
        super().__init__(scene, 12)
        self._seat, self._start_heading = seat, heading
        self._car = Car()
        self._steps_shown = 0.0  # how far along its trail it is drawn, in steps
        self._animation, self._pace = QVariantAnimation(scene), AnimationPacer()
        self._animation.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._animation.valueChanged.connect(self._move_to)
        self.trail = _TrailLayer(scene, self)

    def show_car(self, car: Car, animate: bool) -> None:
        """Show the car's new state. With `animate`, it drives there unless motion is reduced."""
        if animate and car == self._car:  # another car has moved, and this one drives on
            return
        # It sets off from the end of its last move, so it is never more than one move behind.
        start, end = (max(len(each.trail) - 1.0, 0.0) for each in (self._car, car))
        self._car = car
        self._animation.stop()
        if animate and not appearance().reduce_motion and end > start:
            moves = sum(
                step.kind not in ("wait", "stopped") for step in car.trail[int(start) + 1 :]
            )
            self._animation.setDuration(self._pace.next_duration(_MOVE_MS * min(max(moves, 1), 3)))
            self._animation.setKeyValues([(0.0, start), (1.0, end)])
            self._animation.start()
        else:
            start = end
        self._move_to(start)

    def _move_to(self, reached: float) -> None:
        self._steps_shown = min(reached, max(len(self._car.trail) - 1.0, 0.0))
        self.update()

    def position(self) -> QPointF:
        """Return where the car is drawn now, which is between two points during a move."""
        return _position_along([step.to for step in self._car.trail], self._steps_shown)

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        car = self._car
        if car.at is None:
            return
        if not car.is_racing and self._steps_shown == len(car.trail) - 1:
            painter.setOpacity(0.4)  # it has finished or retired, and blocks nobody
        points = [step.to for step in car.trail[: math.ceil(self._steps_shown) + 1]]
        old_heading = _last_heading(points[:-1], self._start_heading)
        new_heading = _last_heading(points, self._start_heading)
        turned = min(1.0, 2.5 * (self._steps_shown % 1)) or 1.0
        heading = old_heading + ((new_heading - old_heading + 180) % 360 - 180) * turned
        at, size = self.position(), _car_size(zoom)
        _draw_car(painter, at, heading, size, self.theme.seat_colour(self._seat.colour))
        paint_symbol(painter, self._seat.symbol, at, size * 0.22, QColor(self.colours.road))

    def draw_trail(self, painter: QPainter, zoom: float) -> None:
        """Draw the trail up to the car: dotted where a move was not clean, ringed at lost turns."""
        trail, done = self._car.trail, int(self._steps_shown)
        colour, width = self.theme.seat_colour(self._seat.colour), max(0.11, 1.4 / zoom)
        for index in range(max(0, done - _MAX_TRAIL_STEPS), min(done + 1, len(trail))):
            step, here = trail[index], QPointF(*trail[index].to)
            pencil = with_alpha(colour, max(0.4, 0.9 - (done - index) / 30))
            if index + 1 < len(trail):
                following = trail[index + 1]
                style = _SOLID if following.kind == "move" else Qt.PenStyle.DotLine
                painter.setPen(pen(pencil, width, style))
                painter.drawLine(here, QPointF(*following.to) if index < done else self.position())
            if step.kind == "wait" or (index == len(trail) - 1 and self._car.waits):
                radius = _car_size(zoom) * 1.25 if index == len(trail) - 1 else 4.5 * width
                painter.setPen(pen(colour, width))
                painter.drawEllipse(here, radius, radius)
            paint_symbol(painter, self._seat.symbol, here, 1.8 * width, pencil)


class _TrailLayer(TrackLayer):
    """Draws a car's trail, on a lower layer so that no trail is drawn over a car."""

    def __init__(self, scene: LevelScene, car: CarLayer) -> None:
        super().__init__(scene, 10)
        self._car_layer = car

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        self._car_layer.draw_trail(painter, zoom)


class GhostLayer(TrackLayer):
    """Draws a lap, and a ghost car on it after as many turns as the race has had.

    It is the best possible lap, in grey, unless `set_driver` has said whose it is.
    """

    def __init__(self, scene: LevelScene, heading: float) -> None:
        super().__init__(scene, 9)
        self._start_heading = heading
        self.name = ""
        self._colour: Colour | None = None
        self._path: Sequence[GridPoint] = ()
        self._turns_shown = 0.0  # where it is drawn
        self._target_turns = 0.0  # where it is driving to
        self._animation, self._pace = QVariantAnimation(scene), AnimationPacer()
        self._animation.valueChanged.connect(self._move_to)

    def set_driver(self, name: str, colour: Colour) -> None:
        self.name, self._colour = one_line(name)[:16], colour

    def show_lap(self, path: Sequence[GridPoint], race: RacetrackState, animate: bool) -> None:
        """Show the lap, and move the ghost car to the turn that the race has reached."""
        self._path = path
        turns = float(max(car.turns for car in race.cars))
        if animate and turns == self._target_turns:
            return
        start, self._target_turns = self._target_turns, turns
        self._animation.stop()
        if animate and not appearance().reduce_motion:
            self._animation.setDuration(self._pace.next_duration(_MOVE_MS))
            self._animation.setKeyValues([(0.0, start), (1.0, turns)])
            self._animation.start()
        else:
            self._move_to(turns)

    def _move_to(self, turns: float) -> None:
        self._turns_shown = turns
        self.update()

    def position(self) -> QPointF:
        """Return where the ghost car is drawn now."""
        return _position_along(self._path, self._turns_shown)

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if not self._path:
            return
        own = self.theme.seat_colour(self._colour) if self._colour else None
        colour, width = with_alpha(own or self.colours.ink, 0.35), max(0.08, 1.1 / zoom)
        painter.setPen(pen(colour, width, Qt.PenStyle.DashLine))
        painter.drawPolyline(polygon(self._path))
        painter.setPen(pen(colour, 3.5 * width))
        painter.drawPoints(polygon(self._path))
        heading = _last_heading(self._path[: math.ceil(self._turns_shown) + 1], self._start_heading)
        painter.setOpacity(0.45)
        _draw_car(painter, self.position(), heading, _car_size(zoom), own or QColor("#b9c0cf"))
