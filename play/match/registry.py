"""Finds the `Presentation` of a level's game."""

from pkgutil import resolve_name

from model.core.level import Level
from model.core.registry import GAMES
from play.match.board import Presentation


def presentation_of(level: Level) -> Presentation:
    """Return how the level's game is shown, which is imported now."""
    presentation: Presentation = resolve_name(GAMES[level.game].presentation)
    return presentation
