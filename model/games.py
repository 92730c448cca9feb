"""The list of games, in the library's order."""

from model.errors import Refused
from model.game import AnyGame
from model.level import Level
from model.racetrack.game import Racetrack

GAMES: list[AnyGame] = [
    Racetrack(),
]


def game_named(name: object) -> AnyGame:
    for game in GAMES:
        if game.id == name:
            return game
    known = ", ".join(game.id for game in GAMES)
    raise Refused(f"the game {name!r:.40} is not one that this version plays ({known})")


def game_of(level: Level) -> AnyGame:
    return next(game for game in GAMES if isinstance(level, game.level_type))
