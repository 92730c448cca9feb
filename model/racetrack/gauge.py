"""What the lab measures of a race."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from model.errors import GaveUp
from model.game import Progress
from model.lab.charts import heat_of
from model.lab.findings import apart
from model.lab.gauge import Chart, Figure, Finding, Gauge, HeatMap, Notes
from model.lab.tally import Tally
from model.racetrack import rules, solver
from model.racetrack.course import course_of
from model.racetrack.instinct import instinct_for
from model.racetrack.level import Track
from model.racetrack.race import Race

_CRASHES = HeatMap("crashes", "Where cars crash", soft=True)


class RaceGauge(Gauge[Track, Race]):
    """Measures the winner's turns against par, crashes, overtakes and the start points' effect."""

    figures = (
        Figure("rounds", "Rounds"),
        Figure("winners_turns", "The winner's turns", spread=True),
        Figure("over_par", "The winner's turns over par", "share"),
        Figure("finishers", "Finishers"),
        Figure("crashes", "Crashes"),
        Figure("short_cuts", "Short cuts"),
        Figure("overtakes", "Overtakes"),
    )
    maps = (
        _CRASHES,
        HeatMap("overtakes", "Where cars overtake", soft=True),
        HeatMap("driven", "Where cars drive", soft=True),
    )
    margin = 2.0  # squares; cars side by side differ by as much

    def __init__(self, level: Track, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        self.lead_in, self.takes_turns = 4 * seats, level.order == "fixed"
        try:
            self._par = solver.solve(level, progress).turns
        except GaveUp:
            self._par = None
        self._starts = {point: bar for bar, point in enumerate(course_of(level).starts)}
        labels = [f"{x}, {y}" for x, y in self._starts]
        turns = Chart("start_turns", "Turns to finish, by start point", "mean", labels, gaps=True)
        wins = Chart("start_wins", "Wins by start point", "rate", labels, gaps=True)
        self.charts = (turns, wins) if seats > 1 else (turns,)

    def round_of(self, state: Race) -> int:
        return state.round

    def standing(self, state: Race) -> Sequence[float]:
        return list(map(instinct_for(course_of(self.level)).headway, state.cars))

    def read(self, states: Iterator[Race], notes: Notes) -> None:
        for name in ("crashes", "short_cuts", "overtakes"):
            notes.figure(name, 0)
        ahead, last_round = set[tuple[int, int]](), 0
        for race in states:
            for _, step in race.events:
                if step.kind in ("move", "crash"):
                    notes.spot("driven" if step.kind == "move" else "crashes", step.to)
                if step.kind in ("crash", "sent back"):
                    notes.count("crashes" if step.kind == "crash" else "short_cuts")
            if race.round > last_round and len(race.cars) > 1:
                last_round = race.round
                self._note_overtakes(race, ahead, notes)
        places = rules.places(race)
        notes.figure("rounds", race.round)
        notes.figure("finishers", sum(car.finished is not None for car in race.cars))
        for car, place in zip(race.cars, places, strict=True):
            finished = car.finished is not None
            if finished and place == 1:
                notes.figure("winners_turns", car.turns)
                if self._par:
                    notes.figure("over_par", car.turns / self._par - 1)
            if car.trail and (bar := self._starts.get(car.trail[0].to)) is not None:
                notes.bar("start_wins", bar, place == 1 and places.count(1) == 1)
                if finished:
                    notes.bar("start_turns", bar, car.turns)

    def _note_overtakes(self, race: Race, ahead: set[tuple[int, int]], notes: Notes) -> None:
        """Record each car that has passed another, and update `ahead`: (leader, follower) pairs."""
        standing = self.standing(race)
        for one, other in permutations(range(len(standing)), 2):
            if standing[one] > standing[other] + self.margin:
                ahead.add((one, other))
                if (other, one) in ahead and (at := race.cars[one].at):
                    ahead.remove((other, one))
                    notes.count("overtakes")
                    notes.spot("overtakes", at)

    def why_ahead(self, tally: Tally, seat: int) -> str:
        first = self.takes_turns and seat == 0
        return "it moves first. A rotating turn order would even that out" if first else ""

    def findings(self, tally: Tally) -> Iterator[Finding]:
        turns, example = tally.figure("winners_turns"), tally.typical("winners_turns")
        if not turns.count:
            text = "No car finished within the round limit."
            yield Finding("no-finisher", "bad", text, tally.typical("rounds"))
        elif self._par:
            over = tally.figure("over_par")
            text = f"The winner takes {turns} turns, {over.brief} over the par of {self._par}."
            yield Finding("par", "note", text, example)
        for spot in heat_of(tally, _CRASHES).hot_spots[:1]:
            text = f"There are {tally.figure('crashes')} crashes a race; the worst place was near "
            yield Finding("crashes", "note", text + "{}, {}.".format(*spot.place), spot.example)
        chart = self.charts[-1]
        if len(self.charts) > 1 and (ends := apart(tally.bars(chart, tally.risk))):
            best, worst = (f"{tally.bars(chart)[n]} from {chart.labels[n]}" for n in ends)
            text = f"The start point matters: a car wins {best}, and {worst}."
            yield Finding("start-points", "note", text, tally.example(ends[0], chart.name))
