"""The advice beside a race: recent news, warnings, and what to do now."""

from collections.abc import Sequence

from model.core.seats import Seat
from model.games.racetrack.course import course_of
from model.games.racetrack.driving import crosses_finish_line
from model.games.racetrack.forecast import Mistake
from model.games.racetrack.rules import finishing_places, is_decided, move_options
from model.games.racetrack.state import RacetrackState
from play.games.racetrack import text


class Advice:
    """Remembers the news of the last round, and words the advice label's text."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        self._seats = seats
        # By seat: the number of the view that brought its latest message, and the message.
        self._news: dict[int, tuple[int, str]] = {}
        self._views_shown = 0

    def take_news(self, race: RacetrackState, keep_old: bool) -> None:
        """Add the news of the last action. `keep_old` is false after a jump in the race."""
        # News stays up for a whole round, or a bot's quick answer would wipe it unread.
        # A car's next step outdates the news about it.
        self._views_shown += 1
        moved = {seat for seat, _ in race.events}
        self._news = {
            seat: (shown_at, message)
            for seat, (shown_at, message) in self._news.items()
            if keep_old and seat not in moved and self._views_shown - shown_at <= len(race.cars)
        }
        for seat, message in text.event_messages(race, self._seats).items():
            self._news[seat] = self._views_shown, message

    def text(self, race: RacetrackState, my_turn: bool, mistake: Mistake | None = None) -> str:
        """Return the advice. `mistake` is that of the car to move, once it is known."""
        lines = [message for _, message in self._news.values()][-3:]
        warnings = [*filter(None, [_warning(race, mistake)])] if my_turn else []
        if race.turn is not None and is_decided(race):
            places = zip(self._seats, finishing_places(race), strict=True)
            winners = " and ".join(seat.name for seat, place in places if place == 1)
            lines.insert(0, f"{winners} won. The rest race on for places.")
        if warnings or lines or not my_turn:
            return "\n".join([*warnings, *lines][:4])
        assert race.turn is not None
        if _must_end_off_the_track(race, race.turn):
            return "No move ends cleanly on the track. Brake, and steer back to where you left it."
        return text.instructions(is_starting=not race.round)


def _must_end_off_the_track(race: RacetrackState, seat: int) -> bool:
    course, car = course_of(race.level), race.cars[seat]
    return not any(
        option.clean or crosses_finish_line(course, car, option.to)
        for option in move_options(race, seat)
        if not option.barred
    )


def _warning(race: RacetrackState, mistake: Mistake | None) -> str:
    """Return what the driver to move must know before anything else, or ""."""
    assert race.turn is not None
    car, course = race.cars[race.turn], course_of(race.level)
    if mistake == "wrong way":
        return "You are driving the wrong way. Turn round."
    if mistake == "missed gate":
        return f"You have missed {text.next_gate_name(race, race.turn)}. Go back and through it."
    surface = course.surface_at(car.at) if car.at else "track"
    if surface == "oil" and car.velocity != (0, 0):
        return "You are on oil, and can neither steer nor brake."
    return "You are on sand, which slows you by one each turn." if surface == "sand" else ""
