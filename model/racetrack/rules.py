"""Whose turn it is, which moves are legal, and who has won (R2-R8, R13, R15)."""

from msgspec.structs import replace

from model.errors import Refused
from model.game import Outcome
from model.racetrack import driving
from model.racetrack.course import BEHIND_THE_LINE, NINE, Course, course_of, side
from model.racetrack.level import Point, Track
from model.racetrack.race import RETIRE, Action, Car, Drop, Option, Race, Step, View
from model.racetrack.walks import rings_around

# The reasons for which a move can be barred.
TAKEN = "another car stands there"
OFF_SHEET = "it is off the sheet"
NOT_CLEAN = "it leaves the track, and there is a clean move"
BACKWARDS = "it goes back over the start line"


def start(level: Track, seats: int) -> Race:
    """Return a race with no car placed yet. Refuses a track that lacks a start, finish or room."""
    course = course_of(level)
    if not course.starts:
        raise Refused("the track has no start point")
    if not course.gates and not course.finishes:
        raise Refused("the sprint has no finish point on the track")
    taken: set[Point] = set()
    while len(taken) < seats:
        if not (free := _free_starts(course, taken)):
            raise Refused(f"the start has room for {len(taken)} of the {seats} cars")
        taken.update(free)
    return Race(level, (Car(),) * seats)


def options(race: Race, seat: int) -> tuple[Option, ...]:
    """Return a car's options as if it were its turn, with the reason against each barred one."""
    course, car = course_of(race.level), race.cars[seat]
    taken = _other_cars(race, seat)
    if car.at is None:
        return tuple(Option(point, True) for point in _free_starts(course, taken))
    if not car.racing:
        return ()
    x, y = car.at[0] + car.velocity[0], car.at[1] + car.velocity[1]
    nine = []
    for dx, dy in NINE:
        to = (x + dx, y + dy)
        barred = TAKEN if to in taken else "" if course.on_sheet(to) else OFF_SHEET
        nine.append(Option(to, course.clean(car.at, to), barred))
    clean = [option.to for option in nine if option.clean and not option.barred]
    if car.excursion or not clean:
        return tuple(nine)
    back = []
    if car.passed == 0:
        back = [to for to in clean if course.advance(0, car.at, to)[0] == BEHIND_THE_LINE]
    for index, option in enumerate(nine):
        if not option.barred and not option.clean:
            nine[index] = replace(option, barred=NOT_CLEAN)
        elif option.to in back and back != clean:
            nine[index] = replace(option, barred=BACKWARDS)
    return tuple(nine)


def open_points(race: Race, seat: int) -> list[Point]:
    """Return the points that a car could legally move to if it were its turn."""
    return [option.to for option in options(race, seat) if not option.barred]


def actions(view: View) -> list[Action]:
    """Return the seat's legal points, and retiring once the race is won; none out of turn."""
    if view.seat is None or view.seat != view.race.turn:
        return []
    moves: list[Action] = [*open_points(view.race, view.seat)]
    return [*moves, RETIRE] if is_decided(view.race) else moves


def apply(race: Race, seat: int, action: Action) -> Race:
    """Return the race after the action and any forced turns. Refuses an illegal action."""
    if race.turn is None:
        raise Refused("the race is over")
    if seat != race.turn:
        raise Refused(f"it is the turn of seat {race.turn + 1}")
    course, car = course_of(race.level), race.cars[seat]
    race = replace(race, events=())
    if isinstance(action, Drop):
        race, car = replace(race, practice=True), _dropped(course, race, action)
    elif isinstance(action, str):
        if not is_decided(race):
            raise Refused("a car may retire only once the race is won")
        car = replace(car, retired=True)
    else:
        option = next((option for option in options(race, seat) if option.to == action), None)
        if option is None:
            what = "a free start point" if car.at is None else "one of the car's nine options"
            raise Refused(f"{action} is not {what}")
        if option.barred:
            raise Refused(f"{action} is no option: {option.barred}")
        if car.at is None:
            passed = BEHIND_THE_LINE if course.gates and action not in course.starts else 0
            car = Car(action, passed=passed, trail=(Step("start", action),))
        else:
            car = driving.drive(course, car, action, _other_cars(race, seat))
    return _next_turn(course, _with_car(race, seat, car), seat)


def is_decided(race: Race) -> bool:
    """Return whether a car has finished and that round is over. Any others race on for places."""
    return any(
        car.finished is not None and (race.turn is None or car.turns < race.round)
        for car in race.cars
    )


def places(race: Race) -> tuple[int, ...]:
    """Return each seat's place, from 1.

    Finishers rank by round, then by how early in the move they finished; the rest by gates passed.
    """
    ranks = [
        (1, -car.passed, 0.0) if car.finished is None else (0, car.turns, car.finished)
        for car in race.cars
    ]
    return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def outcome(race: Race) -> Outcome | None:
    """Return the winners, places and turns taken, or None while the race goes on."""
    if race.turn is not None:
        return None
    order = places(race)
    winners = tuple(seat for seat, place in enumerate(order) if place == 1)
    if not is_decided(race) and len(winners) == len(order):
        winners = ()  # at the round limit, no car had finished and none was ahead
    return Outcome(winners, order, tuple(car.turns for car in race.cars))


def _next_turn(course: Course, race: Race, seat: int) -> Race:
    """Pass the turn on, and play each turn in which there is nothing to choose."""
    while any(car.racing or car.at is None for car in race.cars):
        seat = (seat + 1) % len(race.cars)
        if seat == _opener(race):
            if race.round == race.level.round_limit:
                break
            race = replace(race, round=race.round + 1)
            seat = _opener(race)
        car = race.cars[seat]
        if car.at is None or (car.racing and not car.waits and open_points(race, seat)):
            return replace(race, turn=seat)
        if car.racing:
            race = _with_car(race, seat, driving.forced_turn(course, car, _other_cars(race, seat)))
    return replace(race, turn=None)


def _opener(race: Race) -> int:
    """Return the seat that moves first in this round: an advantage, as its best point is free."""
    return race.round % len(race.cars) if race.level.order == "rotating" else 0


def _with_car(race: Race, seat: int, car: Car) -> Race:
    """Return the race with the seat's car replaced, and the car's new steps added to the events."""
    events = tuple((seat, step) for step in car.trail[len(race.cars[seat].trail) :])
    cars = (*race.cars[:seat], car, *race.cars[seat + 1 :])
    return replace(race, cars=cars, events=race.events + events)


def _other_cars(race: Race, seat: int) -> set[Point]:
    return {car.at for n, car in enumerate(race.cars) if n != seat and car.at and car.racing}


def _free_starts(course: Course, taken: set[Point]) -> list[Point]:
    """Return the free start points or, if all are taken, the nearest free points behind them."""
    if free := [point for point in course.starts if point not in taken]:
        return free

    def behind(point: Point) -> bool:
        return side(course.gates[0], point) < 0 if course.gates else point not in course.finishes

    for ring in rings_around(course, course.starts, behind):
        if free := [point for point in ring if point not in taken]:
            return free
    return []


def _dropped(course: Course, race: Race, drop: Drop) -> Car:
    if len(race.cars) > 1 or race.round > 0:
        raise Refused("only a lone car can be put down away from the start, before it has moved")
    if not course.on_track(drop.at) or not 0 <= drop.passed < max(course.goal, 1):
        raise Refused(f"{drop.at} after {drop.passed} gates is no place on the track")
    return Car(drop.at, passed=drop.passed, trail=(Step("start", drop.at),))
