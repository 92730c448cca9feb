"""The Track of the Day: a level that the date decides, and so is the same on every computer."""

from datetime import date

from msgspec.structs import replace

from model.core.level import Level
from model.core.progress import Progress, no_progress
from model.design.generating import generate, parse_order
from model.design.recipe import Recipe

GAME = "racetrack"
_PARS = (30, 36, 42, 46, 50, 56, 62)  # from Monday to Sunday


def track_of_the_day(day: date, progress: Progress = no_progress) -> Level:
    """Return that day's track. The week begins with short ones, and ends with the longest."""
    order = parse_order(GAME, [("par", _PARS[day.weekday()]), ("page", "a4")])
    level = generate(order, Recipe(day.toordinal()), progress).level
    notes = f"The Track of the Day for {day.isoformat()}. Everyone gets the same one."
    return replace(level, title=f"{level.title} · {day.isoformat()}", notes=notes)
