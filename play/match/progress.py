"""What the player remembers of each level: an unfinished match, and whether it has been won."""

from pathlib import Path

from model.core.level import Level
from model.core.match import Match
from model.files import matches
from model.files.bests import level_key
from play.app.application import data_path, settings


def unfinished_match_path(level: Level) -> Path:
    """Return the path at which a match of this level is saved when the player leaves it."""
    return data_path("unfinished", level_key(level) + matches.SUFFIX)


def progress_of(level: Level) -> str:
    """Return "won", "played", or "" if no match of the level has been finished."""
    return str(settings().value(f"progress/{level_key(level)}", ""))


def record_progress(match: Match) -> None:
    """Mark a finished match's level as won or played. A level that was won stays won."""
    if (outcome := match.outcome) and match.human_seats and progress_of(match.level) != "won":
        won = not set(outcome.winners).isdisjoint(match.human_seats)
        settings().setValue(f"progress/{level_key(match.level)}", "won" if won else "played")
