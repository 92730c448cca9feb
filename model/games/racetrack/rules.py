"""Whose turn it is, which moves are legal, and who has won (R2-R8, R13, R15-R17)."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import Outcome
from model.games.racetrack import driving
from model.games.racetrack.course import (
    BEHIND_THE_LINE,
    NINE_OFFSETS,
    Course,
    course_of,
    side_of_gate,
)
from model.games.racetrack.level import GridPoint, RacetrackLevel
from model.games.racetrack.state import (
    RETIRE,
    Action,
    Car,
    Drop,
    Excursion,
    MoveOption,
    RacetrackState,
    RacetrackView,
    Step,
)
from model.games.racetrack.walks import rings_around

# The reasons for which a move can be barred.
TAKEN = "another car stands there"
OFF_SHEET = "it is off the sheet"
NOT_CLEAN = "it leaves the track, and there is a clean move"
BACKWARDS = "it goes back over the start line"
WOULD_CRASH = "it leaves the track, which no car may do in this race"
ON_PATCH = {
    "oil": "on oil a car cannot steer or brake",
    "sand": "on sand a car must slow down by one each turn",
}
_MAX_CACHED_POSITIONS = 20_000  # about 30 MB


def start(level: RacetrackLevel, seats: int) -> RacetrackState:
    """Return a race with no car placed yet. Refuses a track that lacks a start, finish or room."""
    course = course_of(level)
    if not course.starts:
        raise Refused("the track has no start point")
    if not course.gates and not course.finishes:
        raise Refused("the sprint has no finish on the track")
    taken: set[GridPoint] = set()
    while len(taken) < seats:
        if not (free := _free_starts(course, taken)):
            raise Refused(f"the start has room for {len(taken)} of the {seats} cars")
        taken.update(free)
    return RacetrackState(level, (Car(),) * seats)


class _Options(NamedTuple):
    """A car's options, and the points of those that are not barred."""

    all: tuple[MoveOption, ...]
    legal: tuple[GridPoint, ...]

    @classmethod
    def of(cls, options: Iterable[MoveOption]) -> "_Options":
        options = tuple(options)
        return cls(options, tuple([option.to for option in options if not option.barred]))


def move_options(race: RacetrackState, seat: int) -> tuple[MoveOption, ...]:
    """Return a car's options as if it were its turn, with the reason against each barred one."""
    return _options(race, seat).all


def legal_points(race: RacetrackState, seat: int) -> list[GridPoint]:
    """Return the points that a car could legally move to if it were its turn."""
    return list(_options(race, seat).legal)


# The options that were found last, with their cars and seat. Each turn asks for them three times:
# to see whether there is a choice, to choose, and to check the choice.
_latest: tuple[tuple[Car, ...], int, RacetrackLevel | None, _Options] = (
    (),
    0,
    None,
    _Options((), ()),
)


def _options(race: RacetrackState, seat: int) -> _Options:
    global _latest
    cars, whose, level, options = _latest
    if not (cars is race.cars and whose == seat and level is race.level):
        _latest = race.cars, seat, race.level, (options := _find_options(race, seat))
    return options


def _find_options(race: RacetrackState, seat: int) -> _Options:
    car = race.cars[seat]
    if car.at is None:
        starts = _free_starts(course_of(race.level), occupied_points(race, seat))
        return _Options.of(MoveOption(point, True) for point in starts)
    if not car.is_racing:
        return _Options((), ())
    x, y, in_the_way = car.at[0] + car.velocity[0], car.at[1] + car.velocity[1], []
    for other in race.cars:
        at = other is not car and other.at
        if at and -1 <= at[0] - x <= 1 and -1 <= at[1] - y <= 1 and other.is_racing:
            in_the_way.append(at)
    # Plain numbers make a key that is quicker to hash and compare than one of pairs.
    return _options_cache(race.level)(*car.at, x, y, car.passed, car.excursion, *in_the_way)


@lru_cache(maxsize=4)
def _options_cache(level: RacetrackLevel) -> Callable[..., _Options]:
    """Return `_nine_options` for a level, with a cache: races come to the same positions often."""
    course = course_of(level)

    @lru_cache(_MAX_CACHED_POSITIONS)
    def options(
        x: int, y: int, to_x: int, to_y: int, passed: int, off: Excursion | None, *taken: GridPoint
    ) -> _Options:
        car = Car((x, y), (to_x - x, to_y - y), passed, excursion=off)
        return _Options.of(_nine_options(course, car, taken))

    return options


def _nine_options(course: Course, car: Car, taken: Sequence[GridPoint]) -> list[MoveOption]:
    """Return the options of a car that is racing. Other cars stand on `taken`."""
    assert car.at is not None
    x, y = car.at[0] + car.velocity[0], car.at[1] + car.velocity[1]
    points = [(x + dx, y + dy) for dx, dy in NINE_OFFSETS]
    nine, left = [], course.option_points(car.at, car.velocity) if course.patches else points
    for to in points:
        barred = TAKEN if to in taken else "" if course.level.is_on_sheet(to) else OFF_SHEET
        if to not in left:
            barred = ON_PATCH[course.surface_at(car.at)]
        nine.append(MoveOption(to, course.is_clean(car.at, to), barred))
    clean = [option.to for option in nine if option.clean and not option.barred]
    if not clean and course.level.crashes == "stop":
        return [
            option
            if option.barred or driving.crosses_finish_line(course, car, option.to)
            else replace(option, barred=WOULD_CRASH)
            for option in nine
        ]
    if car.excursion or not clean:
        return nine
    back = []
    if car.passed == 0:
        back = [to for to in clean if course.gates_after_move(0, car.at, to)[0] == BEHIND_THE_LINE]
    for index, option in enumerate(nine):
        if not option.barred and not option.clean:
            nine[index] = replace(option, barred=NOT_CLEAN)
        elif option.to in back and back != clean:
            nine[index] = replace(option, barred=BACKWARDS)
    return nine


def legal_actions(view: RacetrackView) -> list[Action]:
    """Return the seat's legal points, and retiring once the race is won; none out of turn."""
    if view.seat is None or view.seat != view.race.turn:
        return []
    moves: list[Action] = [*legal_points(view.race, view.seat)]
    return [*moves, RETIRE] if is_decided(view.race) else moves


def apply(race: RacetrackState, seat: int, action: Action) -> RacetrackState:
    """Return the race after the action and any forced turns. Refuses an illegal action."""
    if race.turn is None:
        raise Refused("the race is over")
    if seat != race.turn:
        raise Refused(f"it is the turn of seat {race.turn + 1}")
    course, car = course_of(race.level), race.cars[seat]
    if isinstance(action, Drop):
        race, car = replace(race, practice=True), _drop_car(course, race, action)
    elif isinstance(action, str):
        if not is_decided(race):
            raise Refused("a car may retire only once the race is won")
        car = replace(car, retired=True)
    else:
        if action not in (options := _options(race, seat)).legal:
            why = next((option.barred for option in options.all if option.to == action), None)
            what = "a free start point" if car.at is None else "one of the car's nine options"
            raise Refused(f"{action} is no option: {why}" if why else f"{action} is not {what}")
        if car.at is None:
            passed = 0 if action in course.starts else course.least_passed
            car = Car(action, passed=passed, trail=(Step("start", action),))
        else:
            car = driving.plain_move(course, car, action) or driving.drive(
                course, car, action, occupied_points(race, seat)
            )
    return _next_turn(course, _with_car(race, seat, car, ()), seat)


def withdraw(race: RacetrackState, seat: int) -> RacetrackState:
    """Return the race with a resigned seat's car retired, and the turn passed on if it had it."""
    course, car = course_of(race.level), race.cars[seat]
    if car.at is None and seat == race.turn:  # a car without a start point would be asked for ever
        point = _free_starts(course, occupied_points(race, seat))[0]
        car = Car(point, trail=(Step("start", point),))
    if not car.is_racing:
        return race
    race = _with_car(race, seat, replace(car, retired=True), race.events)
    return _next_turn(course, race, seat) if seat == race.turn else race


def is_decided(race: RacetrackState) -> bool:
    """Return whether a car has finished and that round is over. Any others race on for places."""
    return any(
        car.finished is not None and (race.turn is None or car.turns < race.round)
        for car in race.cars
    )


def finishing_places(race: RacetrackState) -> tuple[int, ...]:
    """Return each seat's place, from 1.

    Finishers rank by round, then by how early in the move they finished; the rest by gates passed.
    """
    ranks = [
        (1, -car.passed, 0.0) if car.finished is None else (0, car.turns, car.finished)
        for car in race.cars
    ]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def outcome(race: RacetrackState) -> Outcome | None:
    """Return the winners, places and turns taken, or None while the race goes on."""
    if race.turn is not None:
        return None
    order = finishing_places(race)
    winners = tuple(seat for seat, place in enumerate(order) if place == 1)
    if not is_decided(race) and len(winners) == len(order):
        winners = ()  # at the round limit, no car had finished and none was ahead
    return Outcome(winners, order, tuple(car.turns for car in race.cars))


def _next_turn(course: Course, race: RacetrackState, seat: int) -> RacetrackState:
    """Pass the turn on, and play each turn in which there is nothing to choose."""
    while race.cars[seat].is_racing or any(car.is_racing or car.at is None for car in race.cars):
        seat = (seat + 1) % len(race.cars)
        if seat == _opening_seat(race):
            if race.round == race.level.round_limit:
                break
            race = replace(race, round=race.round + 1)
            seat = _opening_seat(race)
        car = race.cars[seat]
        if car.at is None or (car.is_racing and not car.waits and _options(race, seat).legal):
            return replace(race, turn=seat)
        if car.is_racing:
            car = driving.play_forced_turn(course, car, occupied_points(race, seat))
            race = _with_car(race, seat, car, race.events)
    return replace(race, turn=None)


def _opening_seat(race: RacetrackState) -> int:
    """Return the seat that moves first in this round: an advantage, as its best point is free."""
    return race.round % len(race.cars) if race.level.order == "rotating" else 0


def _with_car(
    race: RacetrackState, seat: int, car: Car, events: tuple[tuple[int, Step], ...]
) -> RacetrackState:
    """Return the race with the seat's car replaced, and its new steps after these events."""
    cars = list(race.cars)
    for step in car.trail[len(cars[seat].trail) :]:
        events += ((seat, step),)
    cars[seat] = car
    return replace(race, cars=tuple(cars), events=events)


def occupied_points(race: RacetrackState, seat: int) -> set[GridPoint]:
    """Return the points on which the other seats' cars stand."""
    return {car.at for n, car in enumerate(race.cars) if n != seat and car.at and car.is_racing}


def _free_starts(course: Course, taken: set[GridPoint]) -> list[GridPoint]:
    """Return the free start points or, if all are taken, the nearest free points behind them."""
    if free := [point for point in course.starts if point not in taken]:
        return free

    def behind(point: GridPoint) -> bool:
        return (
            side_of_gate(course.gates[0], point) < 0
            if course.is_circuit
            else point not in course.finishes
        )

    for ring in rings_around(course, course.starts, behind):
        if free := [point for point in ring if point not in taken]:
            return free
    return []


def _drop_car(course: Course, race: RacetrackState, drop: Drop) -> Car:
    if len(race.cars) > 1 or race.round > 0:
        raise Refused("only a lone car can be put down away from the start, before it has moved")
    if not course.is_on_track(drop.at) or not 0 <= drop.passed < max(course.gates_to_finish, 1):
        raise Refused(f"{drop.at} after {drop.passed} gates is no place on the track")
    return Car(drop.at, passed=drop.passed, trail=(Step("start", drop.at),))
