"""The text that players see about a race."""

from collections.abc import Sequence

from model.core.seats import Seat
from model.games.racetrack.course import course_of
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.rules import finishing_places
from model.games.racetrack.state import Car, RacetrackState
from play.match.results import ordinal

START_INSTRUCTIONS = "Click a circle to choose your start point, or use the arrow keys and Enter."
INSTRUCTIONS = "Click a circle, or steer with the number pad, or with the arrow keys and Enter."
# News is read after the event, perhaps under "Your turn", so none of it speaks of the present turn.
_EVENT_MESSAGES = {
    "crash": "{} left the track, which costs a turn.",
    "slide": "{} had no option on the sheet, slid back to its edge and stopped.",
    "blocked": "{} had no free point, and stopped.",
    "sent back": "{} took a short cut, and was sent back to where the car left the track.",
}


def describe_level(level: RacetrackLevel) -> str:
    """Return a line for the library, such as "2 laps · 80×56"."""
    laps = "1 lap" if level.laps == 1 else f"{level.laps} laps"
    return f"{'Sprint' if level.kind == 'sprint' else laps} · {level.width}×{level.height}"


def event_messages(race: RacetrackState, seats: Sequence[Seat]) -> dict[int, str]:
    """Return a message for each seat to which the last action did more than an ordinary move."""
    latest = {}
    for seat, step in race.events:
        name = seats[seat].name
        if race.cars[seat].finished is not None:
            latest[seat] = f"{name} is home in {format_turns(race.cars[seat].turns)}!"
        elif step.kind in _EVENT_MESSAGES:
            latest[seat] = _EVENT_MESSAGES[step.kind].format(name)
        elif step.kind == "wait":
            latest.setdefault(seat, f"{name} missed a turn for being off the track.")
    return latest


def car_status(race: RacetrackState, seat: int) -> str:
    """Return a car's status for its card, such as "Lap 2, to gate 3" or "Loses a turn"."""
    car, course = race.cars[seat], course_of(race.level)
    if car.finished is not None:
        return f"{ordinal(finishing_places(race)[seat])}, in {format_turns(car.turns)}"
    if car.retired:
        return "Retired"
    if car.at is None:
        return "To start"
    if car.waits:
        return "Loses a turn"
    if car.excursion:
        return "Off the track"
    if not course.gates:
        return "To the finish"
    if car.passed + 1 == course.gates_to_finish:
        return "To the finish"
    lap, gate = divmod(car.passed + 1, len(course.gates))
    target = f"gate {gate}" if gate else "the line"
    return f"Lap {max(lap + bool(gate), 1)}, to {target}" if race.level.laps > 1 else f"To {target}"


def verdict(car: Car, par: int | None) -> str:
    """Return a car's result, such as "31 turns · par +2 · not clean"."""
    if car.finished is None:
        return "did not finish"
    result = format_turns(car.turns)
    if par is not None:
        result += " · par" if car.turns == par else f" · par {car.turns - par:+}".replace("-", "−")
    return result if car.has_clean_run else f"{result} · not clean"


def format_turns(count: int) -> str:
    """Return "1 turn", "2 turns" and so on."""
    return "1 turn" if count == 1 else f"{count} turns"


def format_signed(number: int) -> str:
    """Return the number with a plus or a typographic minus sign; zero has neither."""
    return f"{number:+}".replace("-", "−") if number else "0"
