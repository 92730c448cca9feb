"""Racetrack's medals, which go by how close a car comes to par."""

from model.core.errors import SearchAbandoned
from model.core.match import Match
from model.core.medals import MEDALS, Benchmark, Medal, MedalRules, Merit
from model.core.progress import Progress, no_progress
from model.core.text import pluralise
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.solver.search import BestLap, solve
from model.games.racetrack.state import Car

PERCENT_OVER_PAR: dict[Medal, int] = {"bronze": 75, "silver": 30, "gold": 10}


def benchmark_of(lap: BestLap) -> Benchmark:
    return () if lap.turns is None else (lap.turns,)


class RacetrackMedals(MedalRules[RacetrackLevel]):
    """The benchmark is par. Gold also needs a clean race, as a personal best does."""

    limit_unit, highest_limit, limits_rise = "turns", 10_000, False
    has_ghosts = True

    def describe_limits(self, level: RacetrackLevel) -> str:
        return "The most turns for each medal. Automatic is par plus 75%, 30% and 10%."

    def needs_benchmark(self, level: RacetrackLevel) -> bool:
        return True

    def find_benchmark(self, level: RacetrackLevel, progress: Progress = no_progress) -> Benchmark:
        try:
            return benchmark_of(solve(level, progress))
        except SearchAbandoned:
            return ()

    def goal(self, level: RacetrackLevel, benchmark: Benchmark) -> str:
        race = "Sprint" if level.kind == "sprint" else pluralise(level.laps, "lap")
        return f"Par {benchmark[0]} · {race.lower()}" if benchmark else race

    def threshold(self, level: RacetrackLevel, medal: Medal, benchmark: Benchmark) -> int:
        par = benchmark[0] if benchmark else 0
        automatic = par + -(-par * PERCENT_OVER_PAR[medal] // 100)
        return super().threshold(level, medal, benchmark) or automatic

    def requirement(self, level: RacetrackLevel, medal: Medal, benchmark: Benchmark) -> str:
        if not (turns := self.threshold(level, medal, benchmark)):
            return ""
        return pluralise(turns, "turn") + (", no crash" if medal == "gold" else "")

    def shortfall(self, match: Match, seat: int, medal: Medal, benchmark: Benchmark) -> str:
        car: Car = match.state.cars[seat]
        if car.finished is None:
            return "a finish"
        over = car.turns - self.threshold(self.level_of(match), medal, benchmark)
        lacks = [f"{pluralise(over, 'turn')} fewer"] if over > 0 else []
        if medal == "gold" and not car.has_clean_run:
            lacks.append("no crash")
        return " and ".join(lacks)

    def opponent_for(self, level: RacetrackLevel, medal: Medal) -> None:
        return None

    def why_hopeless(self, level: RacetrackLevel, benchmark: Benchmark) -> str:
        for medal in MEDALS if benchmark else ():
            if (turns := self.threshold(level, medal, benchmark)) < benchmark[0]:
                return (
                    f"{medal.title()} needs {pluralise(turns, 'turn')}, but par is {benchmark[0]}."
                )
        return ""

    def is_altered(self, match: Match) -> bool:
        return bool(match.state.practice)

    def merit(self, match: Match, seat: int) -> Merit | None:
        """Of two cars with as many turns, the one that crossed the line earlier is ahead."""
        car: Car = match.state.cars[seat]
        return None if car.finished is None else (-car.turns, -car.finished)

    def describe_result(self, match: Match, seat: int) -> str:
        car: Car = match.state.cars[seat]
        return "did not finish" if car.finished is None else pluralise(car.turns, "turn")
