"""What one turn does to a car: lost turns, the sheet's edge, excursions, the line (R9-R13)."""

from collections.abc import Set

from msgspec.structs import replace

from model.games.racetrack.course import Course, move_length
from model.games.racetrack.level import GridPoint
from model.games.racetrack.state import Car, Excursion, Step, StepKind
from model.games.racetrack.walks import gates_after_walk, rings_around, squared_distance


def plain_move(course: Course, car: Car, to: GridPoint) -> Car | None:
    """Do quickly as `drive` does for a clean move that does not finish, or else return None."""
    assert car.at is not None
    if car.excursion or (passed := course.gates_after_plain_move(car.passed, car.at, to)) is None:
        return None
    velocity, trail = (to[0] - car.at[0], to[1] - car.at[1]), (*car.trail, Step("move", to))
    return replace(car, at=to, velocity=velocity, passed=passed, turns=car.turns + 1, trail=trail)


def drive(course: Course, car: Car, to: GridPoint, taken: Set[GridPoint]) -> Car:
    """Return the car after a move to one of its options. Other cars stand on `taken`."""
    assert car.at is not None
    car = replace(car, turns=car.turns + 1, velocity=(to[0] - car.at[0], to[1] - car.at[1]))
    return _try_finish(course, car, to) or _land(course, car, to, taken)


def play_forced_turn(course: Course, car: Car, taken: Set[GridPoint]) -> Car:
    """Return the car after a turn with no choice: lost (R9), or with no option (R10, R17)."""
    assert car.at is not None
    here, middle = car.at, (car.at[0] + car.velocity[0], car.at[1] + car.velocity[1])
    car = replace(car, turns=car.turns + 1)
    if car.waits:
        left = car.further_waits
        return _with_step(
            replace(car, waits=left > 0, further_waits=max(left - 1, 0)), "wait", here
        )
    options = course.option_points(here, car.velocity)
    if (on_sheet := set(filter(course.level.is_on_sheet, options))) and on_sheet <= taken:
        return _with_step(
            replace(car, velocity=(0, 0), waits=car.excursion is not None), "blocked", here
        )
    ahead = min(options, key=lambda to: squared_distance(to, middle))  # sand may bar the middle
    if finisher := _try_finish(course, car, ahead):
        return finisher
    if course.level.crashes == "stop":
        lost = turns_lost_by_stopping(car.velocity)
        car = replace(car, velocity=(0, 0), waits=True, further_waits=lost - 1)
        return _with_step(car, "stopped", here)
    car = replace(car, velocity=(0, 0), trail=(*car.trail, Step("overshoot", ahead)))
    return _land(course, car, _free_edge_point(course, ahead, taken), taken, "slide")


def turns_lost_by_stopping(velocity: GridPoint) -> int:
    """Return how many turns a car loses after the one in which a crash stops it (R17)."""
    return max(1, move_length((0, 0), velocity) // 2)


def crosses_finish_line(course: Course, car: Car, to: GridPoint) -> bool:
    """Return whether the move finishes at a line, wherever it lands (R13)."""
    return _try_finish(course, car, to) is not None


def _try_finish(course: Course, car: Car, to: GridPoint) -> Car | None:
    """Return the finished car if the move stays on the track up to the line (R13), else None."""
    assert car.at is not None
    if car.excursion or not course.gates:
        return None
    passed, when = course.gates_after_move(car.passed, car.at, to)
    if passed != course.gates_to_finish:
        return None
    clean = course.is_clean(car.at, to)
    # Both fractions are rounded, and a move that leaves the track on the line itself does finish.
    if not clean and course.surface.fraction_on_track(car.at, to) < when - 1e-9:
        return None
    return _with_step(replace(car, passed=passed, finished=when), "move" if clean else "crash", to)


def _land(
    course: Course, car: Car, to: GridPoint, taken: Set[GridPoint], kind: StepKind | None = None
) -> Car:
    """Return the car after it lands on `to`, starting, continuing or ending an excursion.

    A car that rejoins the track by a short cut is sent back (R12). `kind` overrides the kind of
    step that is recorded in the trail.
    """
    assert car.at is not None
    here, was_off = car.at, car.excursion is not None
    if not was_off and course.is_clean(here, to):
        passed = course.gates_after_move(car.passed, here, to)[0]
        return _with_gates_passed(course, _with_step(car, kind or "move", to), passed)

    left_at, driven = (car.excursion.left_at, car.excursion.driven) if car.excursion else (here, 0)
    driven += move_length(here, to)
    car = _with_step(car, kind or ("stray" if was_off else "crash"), to)
    if not course.is_on_track(to):
        return replace(car, waits=True, excursion=Excursion(left_at, driven))

    car = replace(car, waits=not was_off, excursion=None)
    counted = gates_after_walk(course, car.passed, left_at, to, driven)
    if counted is not None:
        return _with_gates_passed(course, car, counted)
    back = _free_track_point(course, left_at, taken, otherwise=to)
    counted = gates_after_walk(course, car.passed, left_at, back, len(taken))
    car = _with_step(replace(car, velocity=(0, 0)), "sent back", back)
    return car if counted is None else _with_gates_passed(course, car, counted)


def _with_gates_passed(course: Course, car: Car, passed: int) -> Car:
    """Return the car with its new count of gates, marked as finished if it now is."""
    assert car.at is not None
    return replace(car, passed=passed, finished=1.0 if course.is_finish(passed, car.at) else None)


def _with_step(car: Car, kind: StepKind, to: GridPoint) -> Car:
    return replace(car, at=to, trail=(*car.trail, Step(kind, to)))


def _free_track_point(
    course: Course, wanted: GridPoint, taken: Set[GridPoint], otherwise: GridPoint
) -> GridPoint:
    """Return the free point nearest to `wanted` along the track, or else `otherwise`."""
    for ring in rings_around(course, [wanted]):
        if free := [point for point in ring if point not in taken]:
            return min(free, key=lambda point: squared_distance(point, wanted))
    return otherwise


def _free_edge_point(course: Course, beyond: GridPoint, taken: Set[GridPoint]) -> GridPoint:
    """Return the free point on the sheet's edge that is nearest to a point beyond the edge."""
    width, height = course.level.width, course.level.height
    wanted = (min(max(beyond[0], 0), width), min(max(beyond[1], 0), height))
    if wanted not in taken:
        return wanted
    edge = [(x, y) for x in range(width + 1) for y in (0, height)]
    edge += [(x, y) for x in (0, width) for y in range(1, height)]
    free = (point for point in edge if point not in taken)
    return min(free, key=lambda point: (squared_distance(point, wanted), point))
