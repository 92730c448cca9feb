"""The list of games, in the library's order.

Each is imported when first needed, so that no game's libraries delay the first window.
"""

from functools import cache
from pkgutil import resolve_name

from model.core.errors import Refused
from model.core.game import AnyGame
from model.core.level import Level

GAMES = {
    "racetrack": ("Racetrack", "model.games.racetrack.game:RacetrackGame"),
    "duel": ("Reign of Darkness", "model.games.duel.game:DuelGame"),
    "park": ("Park", "model.games.park.game:ParkGame"),
    "corydoras": ("Corydoras", "model.games.corydoras.game:CorydorasGame"),
    "gilthead": ("Gilthead", "model.games.gilthead.game:GiltheadGame"),
}


def game_named(name: object) -> AnyGame:
    if not isinstance(name, str) or name not in GAMES:
        known = ", ".join(GAMES)
        raise Refused(f"the game {name!r:.40} is not one that this version plays ({known})")
    return _made(GAMES[name][1])


def game_of(level: Level) -> AnyGame:
    return game_named(level.game)


def title_of(name: str) -> str:
    return GAMES[name][0]


@cache
def _made(where: str) -> AnyGame:
    game: AnyGame = resolve_name(where)()
    return game
