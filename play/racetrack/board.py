"""The board on which a race is played or replayed."""

import math
from typing import Any

from model.errors import as_sentence
from model.game import Par, Progress
from model.racetrack.bots import StrongBot
from model.racetrack.course import Course, course_of
from model.racetrack.level import Point, Track
from model.racetrack.race import RETIRE, Drop, Race, View
from model.racetrack.rules import is_decided, open_points, places
from model.racetrack.solver import Moving, fastest
from play.app import flag, settings
from play.background import Background
from play.board import Board, Presentation
from play.look import look
from play.racetrack import words
from play.racetrack.cars import CarDrawing, Ghost
from play.racetrack.choices import Choices
from play.racetrack.panel import Panel
from play.racetrack.paper import plates_of
from play.racetrack.scene import TrackScene
from play.racetrack.wheel import RaceCanvas
from play.sound import play_sound
from play.table import Table
from play.widgets import command

_HOW_TO_START = "Click a circle to choose your start point, or use the arrow keys and Enter."
_HOW_TO_DRIVE = "Click a circle, or steer with the number pad, or with the arrow keys and Enter."


class RaceBoard(Board):
    """Shows a race on a canvas with a side panel, and works out par and hints in the background."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        match = table.match
        assert isinstance(match.level, Track)
        self._course, self._seats = course_of(match.level), match.seats
        self._view: View = table.view()
        self._live = True
        # By seat: the number of the view that brought its latest message, and the message.
        self._news: dict[int, tuple[int, str]] = {}
        self._shown = 0
        self.par: Par | None = None

        scene, heading = TrackScene(look().theme), _facing(self._course)
        scene.show_level(match.level)
        self.cars = [CarDrawing(scene, seat, heading) for seat in match.seats]
        self.ghost = Ghost(scene, heading)
        self.choices = Choices(scene, match.seats)
        self.canvas = RaceCanvas(scene, self.choices)
        self.panel = Panel(match.seats, scene, self.canvas)
        self.arrange(self.canvas, self.panel)

        show_ghost = flag("racetrack/ghost", False)
        self.hint = command(self, "Hint", self._ask_for_hint, "H", "hint")
        self.haunt = command(self, "Ghost", self._toggle_ghost, "G", "ghost", checked=show_ghost)
        fit_action = command(self, "Whole Track", self.canvas.toggle_fit, ("Ctrl+/", "Z"), "fit")
        self.commands = [self.hint, self.haunt, fit_action]
        self.ghost.setVisible(show_ghost)

        self.canvas.chosen.connect(table.act)
        self.panel.end.clicked.connect(self._end_race)
        table.refused.connect(self._explain)
        self._adviser, self._solver = Background(self), Background(self)
        self._adviser.done.connect(self._show_hint)
        self._solver.done.connect(self._show_par)
        drops = [action for _, action in match.log[:1] if isinstance(action, Drop)]
        starts = [Moving(drop.at, passed=drop.passed) for drop in drops]
        starts, course = starts or [Moving(point) for point in self._course.starts], self._course
        self._solver.run(None, lambda progress: fastest(course, starts, progress))

    def show_view(self, view: View, animate: bool, live: bool) -> None:
        race, self._view, self._live = view.race, view, live
        my_turn = live and self.table.person_to_act
        self._adviser.cancel()
        if animate and (kinds := {step.kind for _, step in race.events}):
            play_sound("crash" if kinds & {"crash", "slide", "sent back"} else "tap")
        for drawing, car in zip(self.cars, race.cars, strict=True):
            drawing.show_car(car, animate)
        self.ghost.show_lap(self.par.path if self.par else (), race, animate)
        self.choices.show_race(race, my_turn)
        self.hint.setEnabled(my_turn)
        self.panel.show_race(race)
        self.panel.turn.setText(self._whose_turn(race, my_turn))
        self.panel.advice.setText(self._advice(race, my_turn, animate))
        self.panel.end.setVisible(live and bool(self.table.at_command) and is_decided(race))
        self._show_round()
        self._follow(race, animate)

    def verdict(self, view: View, seat: int) -> str:
        return words.verdict(view.race.cars[seat], self.par.turns if self.par else None)

    def shut(self) -> None:
        self._adviser.cancel()
        self._solver.cancel()

    def _whose_turn(self, race: Race, my_turn: bool) -> str:
        if not self._live:
            return "Replay"
        if race.turn is None:
            return "The race is over"
        name = self._seats[race.turn].name
        if my_turn:
            return "Your turn" if len(self.table.match.people) == 1 else f"Your turn, {name}"
        return f"Waiting for {name}"

    def _advice(self, race: Race, my_turn: bool, keep_news: bool) -> str:
        """Return the advice label's text, and update the recent news that is part of it.

        `keep_news` is false after a jump to another point of the race, which drops older news.
        """
        # News stays up for a whole round, or a bot's quick answer would wipe it unread.
        # A car's next step outdates the news about it.
        self._shown += 1
        moved = {seat for seat, _ in race.events}
        self._news = {
            seat: (shown_at, message)
            for seat, (shown_at, message) in self._news.items()
            if keep_news and seat not in moved and self._shown - shown_at <= len(race.cars)
        }
        for seat, message in words.news(race, self._seats).items():
            self._news[seat] = self._shown, message
        lines = [message for _, message in self._news.values()][-3:]
        if race.turn is not None and is_decided(race):
            winners = [
                s.name for s, place in zip(self._seats, places(race), strict=True) if place == 1
            ]
            return "\n".join([f"{' and '.join(winners)} won. The rest race on for places.", *lines])
        if lines or not my_turn:
            return "\n".join(lines)
        if race.round and not any(
            option.clean and not option.barred for option in self.choices.mine
        ):
            return "No move ends cleanly on the track. Brake, and steer back to where you left it."
        return _HOW_TO_DRIVE if race.round else _HOW_TO_START

    def _show_round(self) -> None:
        race = self._view.race
        caption = f"Round {race.round}" if race.round else "On the grid"
        if self.par and self.par.turns is not None:
            caption += f" · par {self.par.turns}{' from here' if race.practice else ''}"
        self.panel.round.setText(caption)

    def _follow(self, race: Race, glide: bool) -> None:
        """Keep the player's car in view while it races, and otherwise the leading car."""
        seat = self._view.seat
        if seat is None or not (race.cars[seat].racing or race.cars[seat].at is None):
            racing = [n for n, car in enumerate(race.cars) if car.racing or car.at is None]
            seat = max(racing, key=lambda n: race.cars[n].passed, default=seat or 0)
        car = race.cars[seat]
        if car.at is None:
            self.canvas.keep_in_view(open_points(race, seat), glide)
        else:
            self.canvas.follow(car.at, car.velocity if car.racing else (0, 0), glide)

    def _explain(self, reason: str) -> None:
        self.panel.advice.setText(as_sentence(reason))

    def _ask_for_hint(self) -> None:
        view = self._view

        def think(progress: Progress) -> Point:
            return StrongBot(0).choose(view, progress)

        self.panel.advice.setText("Looking for the best move…")
        self._adviser.run(None, think)

    def _show_hint(self, tag: Any, point: Point) -> None:
        self.choices.hinted = point
        self.choices.point_at(point)
        self.choices.update()
        self.panel.advice.setText("The star marks the best move. Enter takes it.")

    def _show_par(self, tag: Any, par: Par) -> None:
        self.par = par
        self.ghost.show_lap(par.path, self._view.race, animate=False)
        self._show_round()
        self.learnt.emit()

    def _toggle_ghost(self) -> None:
        settings().setValue("racetrack/ghost", self.haunt.isChecked())
        self.ghost.setVisible(self.haunt.isChecked())

    def _end_race(self) -> None:
        """Retire each car that this window controls, as its turn comes."""
        while to_act := self.table.at_command:
            self.table.act(RETIRE, to_act[0])
        self.setFocus()


def _facing(course: Course) -> float:
    """Return the direction in which cars point before their first move, in degrees."""
    if course.gates:
        dx, dy = course.gates[0].forward
    else:  # towards the more open track
        x, y = course.starts[len(course.starts) // 2]
        near = [(dx, dy) for dx in range(-8, 9, 2) for dy in range(-8, 9, 2)]
        free = [(dx, dy) for dx, dy in near if course.clean((x, y), (x + dx, y + dy))]
        dx, dy = sum(offset[0] for offset in free), sum(offset[1] for offset in free)
    return math.degrees(math.atan2(dy, dx))


RACETRACK = Presentation(TrackScene, RaceBoard, words.describe, plates_of)
