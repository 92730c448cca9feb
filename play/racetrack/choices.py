"""The layer that draws the cars' move options, the next gate and the hint."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.racetrack.course import NINE, course_of, reach
from model.racetrack.level import Point
from model.racetrack.race import Option, Race
from model.racetrack.rules import options
from model.seats import Seat
from play.art import paint_symbol
from play.look import faded
from play.racetrack.ink import Drawing
from play.scene import LevelScene
from play.strokes import pen, polygon

_RADIUS = 0.36  # of an option's circle, in squares
_FULL_CIRCLE = 360 * 16  # Qt measures arcs in sixteenths of a degree


class Choices(Drawing):
    """Draws the player's options as large circles, and those of other cars as small rings."""

    def __init__(self, scene: LevelScene, seats: Sequence[Seat]) -> None:
        super().__init__(scene, 14)
        self._seats = seats
        self._race: Race | None = None
        self.mine: tuple[Option, ...] = ()  # empty unless a player here is to move
        self.open_to: dict[Point, list[int]] = {}  # the seats that may move to each point
        self.pointed: Point | None = None
        self.hinted: Point | None = None

    def show_race(self, race: Race, my_turn: bool) -> None:
        """Show the options in this state, and clear the highlight and the hint."""
        self._race, self.hinted, self.pointed = race, None, None
        self.mine, self.open_to = (), defaultdict(list)
        for seat, car in enumerate(race.cars):
            if race.turn is None or (seat != race.turn and (race.round == 0 or car.waits)):
                continue
            nine = options(race, seat)
            if my_turn and seat == race.turn:
                self.mine = nine
            for option in nine:
                if not option.barred:
                    self.open_to[option.to].append(seat)
        self.update()

    @property
    def driving(self) -> bool:
        """Whether the options are a car's nine moves, not start points."""
        return self._race is not None and self._race.round > 0

    def point_at(self, point: Point | None) -> None:
        """Highlight the option that the mouse or the arrow keys are on, or none."""
        if point != self.pointed:
            self.pointed = point
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        race = self._race
        if race is None or race.turn is None:
            return
        car, colour = race.cars[race.turn], self._colour(race.turn)
        self._next_gate(painter, race, zoom)
        mine = {option.to: option for option in self.mine}
        for point, seats in self.open_to.items():
            if point not in mine or mine[point].barred:
                self._ring(painter, point, seats, 0.2, 0.07)
        if not mine:
            return
        if car.at and car.velocity != (0, 0):
            start = QPointF(*car.at)
            painter.setPen(pen(faded(colour, 0.45), 0.06, Qt.PenStyle.DashLine))
            painter.drawLine(start, start + QPointF(*car.velocity))
        if car.at and self.pointed in mine and not mine[self.pointed].barred:
            self._preview(painter, race, car.at, self.pointed, colour)
        for option in self.mine:
            self._option(painter, option, colour, on_car=option.to == car.at)
        if self.hinted:
            paint_symbol(painter, "star", QPointF(*self.hinted), 0.42, QColor(self.inks.ink))
            paint_symbol(painter, "star", QPointF(*self.hinted), 0.32, QColor("#ffc928"))

    def _colour(self, seat: int) -> QColor:
        return self.theme.seat(self._seats[seat].colour)

    def _option(self, painter: QPainter, option: Option, colour: QColor, on_car: bool) -> None:
        centre, highlighted = QPointF(*option.to), option.to == self.pointed
        painter.setPen(Qt.PenStyle.NoPen)
        if not option.barred:
            painter.setBrush(faded(self.inks.road, 0.0 if on_car else 0.92))
            painter.drawEllipse(centre, _RADIUS + 0.12, _RADIUS + 0.12)
            painter.setBrush(faded(colour, 0.85 if highlighted else 0.22 if option.clean else 0))
            painter.drawEllipse(centre, _RADIUS, _RADIUS)
            self._ring(painter, option.to, self.open_to[option.to], _RADIUS, 0.1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if option.barred or not option.clean:
            warning = faded(self.inks.ink, 0.45) if option.barred else self.theme.error
            painter.setPen(pen(warning, 0.08))
            for slant in (QPointF(0.15, 0.15), QPointF(0.15, -0.15)):
                painter.drawLine(centre - slant, centre + slant)
        if highlighted:
            painter.setPen(pen(self.inks.ink, 0.06))
            painter.drawEllipse(centre, _RADIUS + 0.12, _RADIUS + 0.12)

    def _ring(
        self, painter: QPainter, point: Point, seats: list[int], radius: float, width: float
    ) -> None:
        """Draw a ring round a point, with an arc in the colour of each car that may move there."""
        box = QRectF(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius)
        share = _FULL_CIRCLE // len(seats)
        for index, seat in enumerate(seats):
            painter.setPen(pen(self._colour(seat), width))
            painter.drawArc(box, _FULL_CIRCLE // 4 + index * share, share)

    def _preview(self, painter: QPainter, race: Race, at: Point, to: Point, colour: QColor) -> None:
        """Draw the move, the nine points after it, and the line that hard braking would take."""
        course = course_of(race.level)
        painter.setPen(pen(colour, 0.13))
        painter.drawLine(QPointF(*at), QPointF(*to))
        vx, vy = to[0] - at[0], to[1] - at[1]
        for dx, dy in NINE:
            after = (to[0] + vx + dx, to[1] + vy + dy)
            painter.setPen(pen(faded(colour, 0.7 if course.clean(to, after) else 0.15), 0.22))
            painter.drawPoint(QPointF(*after))
        braking = [to]
        while reach((0, 0), (vx, vy)) > 1:
            vx, vy = vx - (vx > 0) + (vx < 0), vy - (vy > 0) + (vy < 0)
            braking.append((braking[-1][0] + vx, braking[-1][1] + vy))
        if len(braking) > 1:
            painter.setPen(pen(faded(colour, 0.5), 0.07, Qt.PenStyle.DotLine))
            painter.drawPolyline(polygon(braking))
            x, y = braking[-1]
            painter.fillRect(QRectF(x - 0.17, y - 0.17, 0.34, 0.34), faded(colour, 0.6))

    def _next_gate(self, painter: QPainter, race: Race, zoom: float) -> None:
        course = course_of(race.level)
        if course.gates and race.round and race.turn is not None:
            gate = course.next_gate(race.cars[race.turn].passed)
            painter.setPen(pen(faded(self._colour(race.turn), 0.35), max(0.6, 6 / zoom)))
            painter.drawLine(QPointF(*gate.left), QPointF(*gate.right))
