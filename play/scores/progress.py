"""What the player remembers of each level: an unfinished match, and whether it has been won."""

from pathlib import Path

from model.core.level import Level
from model.core.match import Match
from model.files import matches
from model.files.bests import former_key, level_key
from play.app.application import data_path, settings


def unfinished_match_path(level: Level) -> Path:
    """Return the path at which a match of this level is saved when the player leaves it."""
    return data_path("unfinished", level_key(level) + matches.SUFFIX)


def progress_of(level: Level) -> str:
    """Return "won", "played", or "" if no match of the level has been finished."""
    stored = (settings().value(f"progress/{key(level)}") for key in (level_key, former_key))
    return str(next(filter(None, stored), ""))


def record_progress(match: Match) -> None:
    """Mark a finished match's level as won without help, or played. One that was won stays so."""
    if (outcome := match.outcome) and match.human_seats and progress_of(match.level) != "won":
        won = any(seat in outcome.winners and not match.aids_of(seat) for seat in match.human_seats)
        settings().setValue(f"progress/{level_key(match.level)}", "won" if won else "played")
