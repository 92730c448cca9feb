"""The handicaps that are set with the seats. They are options of the level, and are remembered."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import L, Level
from model.core.options import with_option
from model.core.registry import game_of
from play.app.application import settings


def _setting(level: Level, seats_key: str, option: str) -> str:
    return f"{seats_key}/{level.game}-{option}"


def remember_handicaps(level: Level, seats_key: str, changed: Mapping[str, int]) -> None:
    """Store the handicaps that the user has changed. One that is neutral again is forgotten."""
    neutral = type(level)()
    for option, value in changed.items():
        if value == getattr(neutral, option):
            settings().remove(_setting(level, seats_key, option))
        else:
            settings().setValue(_setting(level, seats_key, option), value)


def with_usual_handicaps(level: L, seats_key: str, seat_count: int) -> L:
    """Return the level with the remembered handicaps in place of its own. Alone, none apply."""
    for option in game_of(level).handicap_options[: seat_count if seat_count > 1 else 0]:
        if (value := settings().value(_setting(level, seats_key, option))) is not None:
            with suppress(Refused):  # the settings were edited by hand
                level = with_option(level, option, value)
    return level


def without_handicaps(level: L) -> L:
    neutral = type(level)()
    return replace(level, **{o: getattr(neutral, o) for o in game_of(level).handicap_options})
