"""The board on which a race is played or replayed."""

import re
from functools import partial
from typing import Any

from model.games.racetrack.course import course_of
from model.games.racetrack.forecast import Outlook, Standings, option_outlooks, standings_of
from model.games.racetrack.level import GridPoint, RacetrackLevel
from model.games.racetrack.medals import benchmark_of
from model.games.racetrack.rules import is_decided, legal_points
from model.games.racetrack.solver.search import BestLap, CarState, find_fastest_path
from model.games.racetrack.state import CRASH_STEPS, RETIRE, RacetrackState, RacetrackView
from play.app.application import bool_setting, settings
from play.app.background import BackgroundWorker
from play.audio.playback import play_sound
from play.games.racetrack import text
from play.games.racetrack.advice import Advice
from play.games.racetrack.cars import CarLayer, GhostLayer, positions_by_turn, start_heading
from play.games.racetrack.input import RacetrackCanvas
from play.games.racetrack.move_options import OptionLayer
from play.games.racetrack.panel import RacetrackPanel
from play.games.racetrack.scene import RacetrackScene
from play.keys.shortcuts import set_tip, with_keys
from play.match.base_controller import BaseController
from play.match.board import Board
from play.match.hint import Hint
from play.scores.records import Rival
from play.ui.widgets import add_action, escape_mnemonics


class RacetrackBoard(Board):
    """Shows a race on a canvas with a side panel, and works out par and advice on threads."""

    scene: RacetrackScene
    panel: RacetrackPanel
    finds_benchmark = True

    def __init__(self, controller: BaseController) -> None:
        super().__init__(controller)
        match = controller.match
        assert isinstance(match.level, RacetrackLevel)
        self._course, self._seats = course_of(match.level), match.seats
        self._view: RacetrackView = controller.view()
        self._advice, self._standings = Advice(match.seats), Standings()
        self._my_turn = False
        self.par: BestLap | None = None

        scene, heading = self.scene, start_heading(self._course)
        scene.show_level(match.level)
        self.car_layers = [CarLayer(scene, seat, heading) for seat in match.seats]
        self.ghost = GhostLayer(scene, heading)
        self.rival_ghost = GhostLayer(scene, heading)
        self._rival_path: list[GridPoint] = []
        self._is_rival_help = self._was_following = False
        self.option_layer = OptionLayer(scene, match.seats)
        self.canvas = RacetrackCanvas(scene, self.option_layer)
        self.panel = RacetrackPanel(match, scene, self.canvas)
        self.lay_out(self.canvas, self.panel)

        # Only a playtest remembers the ghost. In the player it would make every race practice.
        show_ghost = controller.designing and bool_setting("racetrack/ghost", False)
        self.hint = Hint(self, self._show_hint)
        self.ghost_action = add_action(
            self, "Best Lap", self._toggle_ghost, "racetrack.best-lap", "ghost", checked=show_ghost
        )
        set_tip(self.ghost_action, "Show the best possible lap. The race then counts as practice")
        self.ghost_action.setVisible(controller.allows_aids)
        self.rival_action = add_action(
            self, "Rival", self._toggle_rival, "racetrack.rival", "ghost", checked=True
        )
        self.rival_action.setVisible(False)
        fit_action = add_action(self, "Whole Track", self.canvas.toggle_fit, "match.fit", "fit")
        self.toolbar_actions = [self.hint.action, self.ghost_action, self.rival_action, fit_action]
        self.ghost.setVisible(show_ghost)

        self.canvas.point_chosen.connect(self.act)
        self.panel.end_button.clicked.connect(self._end_race)
        self.hint.action.triggered.connect(self._show_hint_search)
        # Two workers, since a large track's first standings take seconds.
        self._outlook_worker, self._standings_worker = (
            BackgroundWorker(self),
            BackgroundWorker(self),
        )
        self._outlook_worker.finished.connect(self._show_outlooks)
        self._standings_worker.finished.connect(self._show_standings)
        self._par_worker = BackgroundWorker(self)
        self._par_worker.finished.connect(self._show_par)
        self._par_worker.failed.connect(lambda: self.benchmark_found.emit(()))
        # A practice run's first action drops the car on the track, and par counts from there.
        dropped = [v.race.cars[0] for v in match.views(range(1, 2), None) if v.race.practice]
        starts = [CarState(car.at, passed=car.passed) for car in dropped]
        starts, course = starts or [CarState(point) for point in self._course.starts], self._course
        self._par_worker.run(None, lambda progress: find_fastest_path(course, starts, progress))

    def show_view(self, view: RacetrackView, animate: bool, live: bool) -> None:
        race, self._view = view.race, view
        my_turn = self._my_turn = live and self.controller.can_act
        if animate and (kinds := {step.kind for _, step in race.events}):
            play_sound("crash" if kinds & {*CRASH_STEPS, "slide", "sent back"} else "tap")
        for layer, car in zip(self.car_layers, race.cars, strict=True):
            layer.show_car(car, animate)
        self.ghost.show_lap(self.par.path if self.par else (), race, animate)
        self.rival_ghost.show_lap(self._rival_path, race, animate)
        self._note_help_from_ghosts()
        self.option_layer.show_race(race, my_turn)
        self.hint.offer_for(view if my_turn else None)
        # The last standings stay up until the new ones come, or the cards would flicker.
        self._standings = self._standings if animate else Standings()
        self.panel.show_view(view, self._standings)
        self.panel.show_turn(race.turn, my_turn, live)
        self._advice.take_news(race, keep_old=animate)
        self.panel.advice_label.setText(self._advice.text(race, my_turn))
        self._standings_worker.run(race, partial(standings_of, race))
        if my_turn and race.turn is not None:
            self._outlook_worker.run(race, partial(option_outlooks, race, race.turn))
        may_end = bool(self.controller.controllable_seats) and not self.controller.is_in_series
        self.panel.end_button.setVisible(live and may_end and is_decided(race))
        self._show_round()
        self._follow_car(race, animate)

    def verdict(self, view: RacetrackView, seat: int) -> str:
        is_last_left = 0 < len(self.controller.match.resigned) == len(self._seats) - 1
        if is_last_left and view.race.cars[seat].finished is None:
            return "the last car left"
        return text.verdict(view.race.cars[seat], self.par.turns if self.par else None)

    def headline(self, view: RacetrackView) -> str:
        outcome = self.controller.match.outcome
        lost_alone = len(self._seats) == 1 and not (outcome and outcome.winners)
        return "Out of time" if lost_alone else super().headline(view)

    def show_refusal(self, reason: str) -> None:
        """The rules name a point by its coordinates, which the sheet does not show."""
        super().show_refusal(re.sub(r"^\(-?\d+, -?\d+\)", "that point", reason))

    def result_figures(self, view: RacetrackView, seat: int) -> list[tuple[str, str]]:
        return text.result_figures(
            view.race.cars[seat], len(self._rival_path) - 1, self.rival_ghost.name
        )

    def make_room_at_right(self, width: int) -> None:
        """Beside the results the whole track is shown, with every trail on it."""
        super().make_room_at_right(width)
        if width and not self.canvas.is_fitted:
            self._was_following = True
            self.canvas.fit(glide=True)
        elif not width and self._was_following:
            self._was_following = False
            if self.canvas.is_fitted:
                self.canvas.toggle_fit()

    def show_rival(self, rival: Rival) -> None:
        car = rival.match.state.cars[rival.seat]
        self._rival_path, self._is_rival_help = positions_by_turn(car), rival.is_help
        self.rival_ghost.set_driver(rival.name, rival.match.seats[rival.seat].colour)
        self.rival_ghost.show_lap(self._rival_path, self._view.race, animate=False)
        self.rival_action.setText(escape_mnemonics(self.rival_ghost.name))
        set_tip(self.rival_action, f"Show the ghost of a race in {text.format_turns(car.turns)}")
        self.rival_action.setVisible(True)

    def put_aids_away(self) -> None:
        if self.ghost_action.isChecked() and not self.controller.designing:
            self.ghost_action.trigger()

    def _note_help_from_ghosts(self) -> None:
        """A look at the best lap before the first move is like one before the race, and is free."""
        is_helping = self.ghost.isVisible() or (
            self._is_rival_help and self.rival_ghost.isVisible()
        )
        race, people = self.controller.view().race, self.controller.match.human_seats
        if is_helping and any(
            race.cars[seat].turns and race.cars[seat].is_racing for seat in people
        ):
            self.controller.use_aid("ghost")
        elif is_helping:
            self.controller.preview_aid("ghost")

    def _show_outlooks(self, race: RacetrackState, outlooks: dict[GridPoint, Outlook]) -> None:
        if race == self._view.race:
            self.option_layer.show_outlooks(outlooks)

    def _show_standings(self, race: RacetrackState, standings: Standings) -> None:
        if race != self._view.race:
            return
        self._standings = standings
        self.panel.show_view(self._view, standings)
        if self._my_turn and race.turn is not None and (mistake := standings.mistakes[race.turn]):
            self.option_layer.show_warning(text.mistake_text(race, race.turn, mistake))
            self.panel.advice_label.setText(self._advice.text(race, True, mistake))

    def _show_round(self) -> None:
        race = self._view.race
        caption = f"Round {race.round}" if race.round else "On the grid"
        if self.par and self.par.turns is not None:
            caption += f" · par {self.par.turns}{' from here' if race.practice else ''}"
        self.panel.round_label.setText(caption)

    def _follow_car(self, race: RacetrackState, glide: bool) -> None:
        """Keep the player's car in view while it races, and otherwise the leading car."""
        seat = self._view.seat
        if seat is None or not (race.cars[seat].is_racing or race.cars[seat].at is None):
            racing = [n for n, car in enumerate(race.cars) if car.is_racing or car.at is None]
            seat = max(racing, key=lambda n: race.cars[n].passed, default=seat or 0)
        car = race.cars[seat]
        if car.at is None:
            self.canvas.keep_in_view(legal_points(race, seat), glide)
        else:
            self.canvas.follow_car(car.at, car.velocity if car.is_racing else (0, 0), glide)

    def _show_hint_search(self) -> None:
        self.panel.advice_label.setText("Looking for the best move…")

    def _show_hint(self, point: GridPoint) -> None:
        self.option_layer.hinted = point
        self.option_layer.highlight(point)
        self.option_layer.update()
        self.panel.advice_label.setText(
            with_keys("The star marks the best move. {Enter} takes it.")
        )

    def _show_par(self, tag: Any, par: BestLap) -> None:
        self.par = par
        self.ghost.show_lap(par.path, self._view.race, animate=False)
        self._show_round()
        self.benchmark_found.emit(() if self._view.race.practice else benchmark_of(par))
        self.verdict_changed.emit()

    def _toggle_ghost(self) -> None:
        if self.controller.designing:
            settings().setValue("racetrack/ghost", self.ghost_action.isChecked())
        self.ghost.setVisible(self.ghost_action.isChecked())
        self._note_help_from_ghosts()

    def _toggle_rival(self) -> None:
        self.rival_ghost.setVisible(self.rival_action.isChecked())
        self._note_help_from_ghosts()

    def _end_race(self) -> None:
        """Retire each car that this window controls, as its turn comes."""
        while to_act := self.controller.controllable_seats:
            self.controller.act(RETIRE, to_act[0])
        self.setFocus()
