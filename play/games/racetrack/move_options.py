"""The layer that draws the cars' move options with their outlooks, the next gate and the hint."""

from collections import defaultdict
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.core.seats import Seat
from model.games.racetrack.course import Course, course_of, move_length
from model.games.racetrack.forecast import Outlook
from model.games.racetrack.level import GridPoint
from model.games.racetrack.rules import move_options
from model.games.racetrack.state import MoveOption, RacetrackState
from play.games.racetrack.layer import TrackLayer
from play.games.racetrack.tags import draw_tag
from play.games.racetrack.text import OUTLOOKS
from play.graphics.canvas import Canvas
from play.graphics.drawing import draw_arrow, pen, polygon
from play.graphics.scene import LevelScene
from play.ui.icons import paint_symbol
from play.ui.theme import with_alpha

_RADIUS = 0.36  # of an option's circle, in squares
_FULL_CIRCLE = 360 * 16  # Qt measures arcs in sixteenths of a degree


class OptionLayer(TrackLayer):
    """Draws the player's options as large circles, and those of other cars as small rings."""

    def __init__(self, scene: LevelScene, seats: Sequence[Seat]) -> None:
        super().__init__(scene, 14)
        self._seats = seats
        self._race: RacetrackState | None = None
        self.player_options: tuple[MoveOption, ...] = ()  # empty unless a player here is to move
        self.seats_by_point: dict[GridPoint, list[int]] = {}  # the seats that may move there
        self.highlighted: GridPoint | None = None
        self.hinted: GridPoint | None = None
        self.outlooks: dict[GridPoint, Outlook] = {}  # of the player's options, once they are known
        self.warning = ""  # shown at the player's car

    def show_race(self, race: RacetrackState, my_turn: bool) -> None:
        """Show the options in this state, and clear the highlight, the hint and the warnings."""
        self.outlooks, self.warning = {}, ""
        self._race, self.hinted, self.highlighted = race, None, None
        self.player_options, self.seats_by_point = (), defaultdict(list)
        for seat, car in enumerate(race.cars):
            if race.turn is None or (seat != race.turn and (race.round == 0 or car.waits)):
                continue
            nine = move_options(race, seat)
            if my_turn and seat == race.turn:
                self.player_options = nine
            for option in nine:
                if not option.barred:
                    self.seats_by_point[option.to].append(seat)
        self.update()

    def show_outlooks(self, outlooks: dict[GridPoint, Outlook]) -> None:
        self.outlooks = outlooks
        self.update()

    def show_warning(self, warning: str) -> None:
        self.warning = warning
        self.update()

    @property
    def is_driving(self) -> bool:
        """Whether the options are a car's nine moves, not start points."""
        return self._race is not None and self._race.round > 0

    def highlight(self, point: GridPoint | None) -> None:
        """Highlight the option that the mouse or the arrow keys are on, or none."""
        if point != self.highlighted:
            self.highlighted = point
            self.update()

    def highlight_text(self) -> str:
        """Return what the highlighted option leads to or why it is barred; "" for a plain move."""
        if self.highlighted in self.outlooks:
            return OUTLOOKS[self.outlooks[self.highlighted]]
        reasons = (each.barred for each in self.player_options if each.to == self.highlighted)
        return next(reasons, "").capitalize()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        race = self._race
        if race is None or race.turn is None:
            return
        car, colour = race.cars[race.turn], self._seat_colour(race.turn)
        self._draw_next_gate(painter, race, zoom)
        mine = {option.to: option for option in self.player_options}
        for point, seats in self.seats_by_point.items():
            if point not in mine or mine[point].barred:
                self._draw_ring(painter, point, seats, 0.2, 0.07)
        if not mine:
            return
        if car.at and car.velocity != (0, 0):
            start = QPointF(*car.at)
            painter.setPen(pen(with_alpha(colour, 0.45), 0.06, Qt.PenStyle.DashLine))
            painter.drawLine(start, start + QPointF(*car.velocity))
        if car.at and self.highlighted in mine and not mine[self.highlighted].barred:
            self._draw_preview(painter, race, car.at, self.highlighted, colour)
        for option in self.player_options:
            self._draw_option(painter, option, colour, on_car=option.to == car.at)
        if self.hinted:
            paint_symbol(painter, "star", QPointF(*self.hinted), 0.42, QColor(self.colours.ink))
            paint_symbol(painter, "star", QPointF(*self.hinted), 0.32, QColor("#ffc928"))
        if car.at:
            # Not within `exposed`, or a tag would move whenever only a part is repainted.
            views = [view for view in self.scene().views() if isinstance(view, Canvas)]
            self._draw_tags(painter, car.at, views[0].visible_rect() if views else exposed)

    def _draw_tags(self, painter: QPainter, at: GridPoint, view: QRectF) -> None:
        """Say what the highlighted option leads to, beyond the nine; and warn, behind the car."""
        x, y = self.player_options[len(self.player_options) // 2].to
        onward = QPointF(0, 1.7 if y > at[1] else -1.7)
        if self.highlighted and (text := self.highlight_text()):
            outlook = self.outlooks.get(self.highlighted)
            colour = self._outlook_colour(outlook) if outlook else self.theme.text
            draw_tag(painter, self.theme, QPointF(x, y), text, colour, view, onward)
        if self.warning:
            draw_tag(
                painter,
                self.theme,
                QPointF(*at),
                self.warning,
                self.theme.error,
                view,
                -onward,
            )

    def _outlook_colour(self, outlook: Outlook) -> str:
        return {"finish": self.theme.good, "crash ahead": self.theme.warning}.get(
            outlook, self.theme.error
        )

    def _seat_colour(self, seat: int) -> QColor:
        return self.theme.seat_colour(self._seats[seat].colour)

    def _draw_option(
        self, painter: QPainter, option: MoveOption, colour: QColor, on_car: bool
    ) -> None:
        centre, highlighted = QPointF(*option.to), option.to == self.highlighted
        outlook = self.outlooks.get(option.to)
        painter.setPen(Qt.PenStyle.NoPen)
        if not option.barred:
            painter.setBrush(with_alpha(self.colours.road, 0.0 if on_car else 0.92))
            painter.drawEllipse(centre, _RADIUS + 0.12, _RADIUS + 0.12)
            painter.setBrush(with_alpha(colour, 0 if outlook else 0.85 if highlighted else 0.22))
            painter.drawEllipse(centre, _RADIUS, _RADIUS)
            self._draw_ring(painter, option.to, self.seats_by_point[option.to], _RADIUS, 0.1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if option.barred:
            painter.setPen(pen(with_alpha(self.colours.ink, 0.45), 0.08))
            _draw_cross(painter, centre)
        elif outlook:
            painter.setPen(pen(self._outlook_colour(outlook), 0.1))
            _draw_outlook(painter, centre, outlook)
        if highlighted:
            painter.setPen(pen(self.colours.ink, 0.06))
            painter.drawEllipse(centre, _RADIUS + 0.12, _RADIUS + 0.12)

    def _draw_ring(
        self, painter: QPainter, point: GridPoint, seats: list[int], radius: float, width: float
    ) -> None:
        """Draw a ring round a point, with an arc in the colour of each car that may move there."""
        box = QRectF(point[0] - radius, point[1] - radius, 2 * radius, 2 * radius)
        share = _FULL_CIRCLE // len(seats)
        for index, seat in enumerate(seats):
            painter.setPen(pen(self._seat_colour(seat), width))
            painter.drawArc(box, _FULL_CIRCLE // 4 + index * share, share)

    def _draw_preview(
        self, painter: QPainter, race: RacetrackState, at: GridPoint, to: GridPoint, colour: QColor
    ) -> None:
        """Draw the move, the options after it, and the line that hard braking would take."""
        course = course_of(race.level)
        painter.setPen(pen(colour, 0.13))
        painter.drawLine(QPointF(*at), QPointF(*to))
        vx, vy = to[0] - at[0], to[1] - at[1]
        for after in course.option_points(to, (vx, vy)):
            painter.setPen(
                pen(with_alpha(colour, 0.7 if course.is_clean(to, after) else 0.15), 0.22)
            )
            painter.drawPoint(QPointF(*after))
        braking = _braking_line(course, to, (vx, vy))
        if len(braking) > 1:
            painter.setPen(pen(with_alpha(colour, 0.5), 0.07, Qt.PenStyle.DotLine))
            painter.drawPolyline(polygon(braking))
            x, y = braking[-1]
            painter.fillRect(QRectF(x - 0.17, y - 0.17, 0.34, 0.34), with_alpha(colour, 0.6))

    def _draw_next_gate(self, painter: QPainter, race: RacetrackState, zoom: float) -> None:
        course = course_of(race.level)
        if course.gates and race.round and race.turn is not None:
            gate = course.next_gate(race.cars[race.turn].passed)
            painter.setPen(pen(with_alpha(self._seat_colour(race.turn), 0.35), max(0.6, 6 / zoom)))
            painter.drawLine(QPointF(*gate.left), QPointF(*gate.right))


def _braking_line(course: Course, at: GridPoint, velocity: GridPoint) -> list[GridPoint]:
    """Return the points of a car that brakes as hard as each point's surface lets it."""
    points = [at]
    while move_length((0, 0), velocity) > (course.surface_at(at) != "oil"):
        velocity = min(course.next_velocities(at, velocity), key=lambda v: abs(v[0]) + abs(v[1]))
        points.append(at := (at[0] + velocity[0], at[1] + velocity[1]))
    return points


def _draw_cross(painter: QPainter, centre: QPointF) -> None:
    for slant in (QPointF(0.15, 0.15), QPointF(0.15, -0.15)):
        painter.drawLine(centre - slant, centre + slant)


def _draw_outlook(painter: QPainter, centre: QPointF, outlook: Outlook) -> None:
    """Draw the sign in an option's circle: a tick, an exclamation mark, a cross or a back arrow."""
    if outlook == "finish":
        painter.drawPolyline(polygon([(-0.17, 0), (-0.05, 0.14), (0.17, -0.14)]).translated(centre))
    elif outlook == "crash ahead":
        painter.drawLine(centre + QPointF(0, -0.19), centre + QPointF(0, 0.02))
        painter.drawPoint(centre + QPointF(0, 0.19))
    elif outlook == "lost turn":
        _draw_cross(painter, centre)
    else:
        draw_arrow(painter, centre + QPointF(0.19, 0), centre + QPointF(-0.19, 0), 0.2)
