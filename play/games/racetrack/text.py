"""The text that players see about a race."""

from collections.abc import Sequence
from itertools import pairwise

from model.core.seats import Seat
from model.core.text import ordinal
from model.games.racetrack.course import course_of, move_length
from model.games.racetrack.forecast import Mistake, Outlook, Standings
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.rules import finishing_places
from model.games.racetrack.state import CRASH_STEPS, Car, RacetrackState
from play.keys.keymap import keymap
from play.keys.shortcuts import with_keys

# The commands for the nine options, in their order. Their usual keys are the number pad's.
STEERING = ("up-left", "up", "up-right", "left", "keep", "right", "down-left", "down", "down-right")
_START_INSTRUCTIONS = (
    "Click a circle to choose your start point, or use the arrow keys and {Enter}."
)
# News is read after the event, perhaps under "Your turn", so none of it speaks of the present turn.
_EVENT_MESSAGES = {
    "crash": "{} left the track, which costs a turn.",
    "slide": "{} had no option on the sheet, slid back to its edge and stopped.",
    "blocked": "{} had no free point, and stopped.",
    "sent back": "{} took a short cut, and was sent back to where the car left the track.",
}
OUTLOOKS: dict[Outlook, str] = {
    "finish": "Finish!",
    "crash ahead": "Too fast: you would crash",
    "lost turn": "You would lose a turn",
    "sent back": "Short cut: you would be sent back",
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
        elif step.kind == "stopped":
            car = race.cars[seat]
            served = sum(who == seat and each.kind == "wait" for who, each in race.events)
            lost = format_turns(served + car.waits + car.further_waits)
            latest[seat] = f"{name} had no clean move and was stopped, which costs {lost} more."
        elif step.kind == "wait":
            cause = "crashing" if race.level.crashes == "stop" else "being off the track"
            latest.setdefault(seat, f"{name} missed a turn for {cause}.")
    return latest


def car_status(race: RacetrackState, seat: int, standings: Standings) -> str:
    """Return a car's status for its card, such as "2nd · Lap 2, to gate 3" or "Loses a turn"."""
    car = race.cars[seat]
    if car.finished is not None:
        return f"{ordinal(finishing_places(race)[seat])}, in {format_turns(car.turns)}"
    if car.retired:
        return "Retired"
    if car.at is None:
        return "To start"
    mistake = standings.mistakes[seat] if standings.mistakes else None
    status = mistake_text(race, seat, mistake) if mistake else _racing_status(race, seat)
    return f"{ordinal(standings.places[seat])} · {status}" if len(standings.places) > 1 else status


def _racing_status(race: RacetrackState, seat: int) -> str:
    car, course = race.cars[seat], course_of(race.level)
    if car.waits:
        return f"Loses {car.further_waits + 1} turns" if car.further_waits else "Loses a turn"
    if car.excursion:
        return "Off the track"
    target = next_gate_name(race, seat)
    if race.level.laps == 1 or target == "the finish":
        return f"To {target}"
    return f"Lap {max(car.passed, 0) // len(course.gates) + 1}, to {target}"


def next_gate_name(race: RacetrackState, seat: int) -> str:
    """Return what a car must reach next: "gate 3", "the line" or "the finish"."""
    following, course = race.cars[seat].passed + 1, course_of(race.level)
    if not course.gates or following == course.gates_to_finish:
        return "the finish"
    return f"gate {number}" if (number := following % len(course.gates)) else "the line"


def mistake_text(race: RacetrackState, seat: int, mistake: Mistake) -> str:
    return "Wrong way" if mistake == "wrong way" else f"Missed {next_gate_name(race, seat)}"


def verdict(car: Car, par: int | None) -> str:
    """Return a car's result, such as "31 turns · par +2 · not clean"."""
    if car.finished is None:
        return "did not finish"
    result = format_turns(car.turns)
    if par is not None:
        result += " · par" if car.turns == par else f" · par {car.turns - par:+}".replace("-", "−")
    return result if car.has_clean_run else f"{result} · not clean"


def result_figures(car: Car, rival_turns: int, rival_name: str) -> list[tuple[str, str]]:
    """Return a car's top speed and crashes, and how it did against a ghost if one has a name."""
    moves = pairwise(step.to for step in car.trail)
    kinds = [step.kind for step in car.trail]
    speeds = [
        move_length(*move) for move, kind in zip(moves, kinds[1:], strict=True) if kind == "move"
    ]
    crashes = sum(kind in CRASH_STEPS for kind in kinds)
    figures = [
        (str(max(speeds, default=0)), "top speed"),
        (str(crashes), "crash" if crashes == 1 else "crashes"),
    ]
    if rival_name and car.finished is not None:
        figures.append((format_signed(car.turns - rival_turns), f"turns on {rival_name}"))
    return figures


def format_turns(count: int) -> str:
    """Return "1 turn", "2 turns" and so on."""
    return "1 turn" if count == 1 else f"{count} turns"


def format_signed(number: int) -> str:
    """Return the number with a plus or a typographic minus sign; zero has neither."""
    return f"{number:+}".replace("-", "−") if number else "0"


def instructions(is_starting: bool) -> str:
    """Return how to move, with the keys as the user has set them."""
    is_moved = any(keymap().is_changed(f"racetrack.{name}") for name in STEERING)
    keys = "the keys round {racetrack.keep}" if is_moved else "the number pad"
    steering = f"Click a circle, or steer with {keys}, or with the arrow keys and {{Enter}}."
    return with_keys(_START_INSTRUCTIONS if is_starting else steering)
