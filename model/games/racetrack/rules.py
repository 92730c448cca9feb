"""Whose turn it is, which moves are legal, and who has won (R2-R8, R13, R15-R17)."""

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


def move_options(race: RacetrackState, seat: int) -> tuple[MoveOption, ...]:
    """Return a car's options as if it were its turn, with the reason against each barred one."""
    course, car = course_of(race.level), race.cars[seat]
    taken = occupied_points(race, seat)
    if car.at is None:
        return tuple(MoveOption(point, True) for point in _free_starts(course, taken))
    if not car.is_racing:
        return ()
    x, y = car.at[0] + car.velocity[0], car.at[1] + car.velocity[1]
    nine, left = [], course.option_points(car.at, car.velocity)
    for dx, dy in NINE_OFFSETS:
        to = (x + dx, y + dy)
        barred = TAKEN if to in taken else "" if race.level.is_on_sheet(to) else OFF_SHEET
        if to not in left:
            barred = ON_PATCH[course.surface_at(car.at)]
        nine.append(MoveOption(to, course.is_clean(car.at, to), barred))
    clean = [option.to for option in nine if option.clean and not option.barred]
    if not clean and race.level.crashes == "stop":
        return tuple(
            option
            if option.barred or driving.crosses_finish_line(course, car, option.to)
            else replace(option, barred=WOULD_CRASH)
            for option in nine
        )
    if car.excursion or not clean:
        return tuple(nine)
    back = []
    if car.passed == 0:
        back = [to for to in clean if course.gates_after_move(0, car.at, to)[0] == BEHIND_THE_LINE]
    for index, option in enumerate(nine):
        if not option.barred and not option.clean:
            nine[index] = replace(option, barred=NOT_CLEAN)
        elif option.to in back and back != clean:
            nine[index] = replace(option, barred=BACKWARDS)
    return tuple(nine)


def legal_points(race: RacetrackState, seat: int) -> list[GridPoint]:
    """Return the points that a car could legally move to if it were its turn."""
    return [option.to for option in move_options(race, seat) if not option.barred]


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
    race = replace(race, events=())
    if isinstance(action, Drop):
        race, car = replace(race, practice=True), _drop_car(course, race, action)
    elif isinstance(action, str):
        if not is_decided(race):
            raise Refused("a car may retire only once the race is won")
        car = replace(car, retired=True)
    else:
        option = next((option for option in move_options(race, seat) if option.to == action), None)
        if option is None:
            what = "a free start point" if car.at is None else "one of the car's nine options"
            raise Refused(f"{action} is not {what}")
        if option.barred:
            raise Refused(f"{action} is no option: {option.barred}")
        if car.at is None:
            passed = 0 if action in course.starts else course.least_passed
            car = Car(action, passed=passed, trail=(Step("start", action),))
        else:
            car = driving.drive(course, car, action, occupied_points(race, seat))
    return _next_turn(course, _with_car(race, seat, car), seat)


def withdraw(race: RacetrackState, seat: int) -> RacetrackState:
    """Return the race with a resigned seat's car retired, and the turn passed on if it had it."""
    course, car = course_of(race.level), race.cars[seat]
    if car.at is None and seat == race.turn:  # a car without a start point would be asked for ever
        point = _free_starts(course, occupied_points(race, seat))[0]
        car = Car(point, trail=(Step("start", point),))
    if not car.is_racing:
        return race
    race = _with_car(race, seat, replace(car, retired=True))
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
    while any(car.is_racing or car.at is None for car in race.cars):
        seat = (seat + 1) % len(race.cars)
        if seat == _opening_seat(race):
            if race.round == race.level.round_limit:
                break
            race = replace(race, round=race.round + 1)
            seat = _opening_seat(race)
        car = race.cars[seat]
        if car.at is None or (car.is_racing and not car.waits and legal_points(race, seat)):
            return replace(race, turn=seat)
        if car.is_racing:
            race = _with_car(
                race, seat, driving.play_forced_turn(course, car, occupied_points(race, seat))
            )
    return replace(race, turn=None)


def _opening_seat(race: RacetrackState) -> int:
    """Return the seat that moves first in this round: an advantage, as its best point is free."""
    return race.round % len(race.cars) if race.level.order == "rotating" else 0


def _with_car(race: RacetrackState, seat: int, car: Car) -> RacetrackState:
    """Return the race with the seat's car replaced, and the car's new steps added to the events."""
    events = tuple((seat, step) for step in car.trail[len(race.cars[seat].trail) :])
    cars = (*race.cars[:seat], car, *race.cars[seat + 1 :])
    return replace(race, cars=cars, events=race.events + events)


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
