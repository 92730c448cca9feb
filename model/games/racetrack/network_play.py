"""What Racetrack adds so that it can be hosted."""

from collections.abc import Sequence

from msgspec.structs import replace

from model.core.network_play import NetworkPlay, Resigning
from model.games.racetrack.course import course_of
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.rules import withdraw
from model.games.racetrack.state import RacetrackState, RacetrackView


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


def _stop(race: RacetrackState, resigned: Sequence[int]) -> RacetrackState:
    cars = [
        replace(car, retired=True) if seat in resigned else car
        for seat, car in enumerate(race.cars)
    ]
    return replace(race, cars=tuple(cars), turn=None)


def _has_finished(race: RacetrackState, seat: int) -> bool:
    return race.cars[seat].finished is not None


NETWORK_PLAY = NetworkPlay(
    RacetrackView,
    validate_view,
    uses_seed=False,
    resigning=Resigning(_stop, withdraw),
    has_finished=_has_finished,
)
