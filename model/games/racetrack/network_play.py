"""What Racetrack adds so that it can be hosted."""

from model.core.network_play import NetworkPlay
from model.games.racetrack.course import course_of
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.state import RacetrackView


def validate_view(view: RacetrackView, level: RacetrackLevel, seats: int) -> bool:
    """Say whether a view from a host fits the level and the seats, so that it can be drawn."""
    race, course = view.race, course_of(level)
    named = [race.turn or 0, *(seat for seat, _ in race.events)]
    return (
        (race.level, len(race.cars)) == (level, seats)
        and all(0 <= seat < seats for seat in named)
        and all(course.least_passed <= car.passed <= course.gates_to_finish for car in race.cars)
        and all(bool(car.at) == bool(car.trail) for car in race.cars)
    )


NETWORK_PLAY = NetworkPlay(RacetrackView, validate_view, uses_seed=False)
