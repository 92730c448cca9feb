"""The list of games, in the library's order: one record says where each game's parts are."""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name

from model.core.errors import Refused
from model.core.game import AnyGame
from model.core.level import Level


@dataclass(frozen=True)
class GameEntry:
    """A game's title, and its parts as "module:name".

    A part is imported when it is first used, so a window or a command loads only what it needs.
    """

    title: str
    game: str  # its subclass of `Game`
    presentation: str  # its `Presentation`
    editor: str  # its subclass of `LevelEditor`
    edits: str | None = None  # its subclass of `Edits`, if anything can be selected
    metrics: str | None = None  # its subclass of `Metrics`, if the lab measures more than scores
    formats: str | None = None  # its `Formats`, if it reads or writes other programs' files


def _built_in(name: str, title: str, has_formats: bool = False) -> GameEntry:
    """Return the record of a game whose files and classes have the usual names."""
    prefix = name.title()
    return GameEntry(
        title,
        game=f"model.games.{name}.game:{prefix}Game",
        presentation=f"play.games.{name}.presentation:PRESENTATION",
        editor=f"editor.games.{name}.editor:{prefix}Editor",
        metrics=f"model.games.{name}.metrics:{prefix}Metrics",
        formats=f"model.games.{name}.formats.registry:FORMATS" if has_formats else None,
    )


GAMES = {
    "racetrack": _built_in("racetrack", "Racetrack", has_formats=True),
    "duel": _built_in("duel", "Reign of Darkness", has_formats=True),
    "park": _built_in("park", "Park"),
    "corydoras": _built_in("corydoras", "Corydoras"),
    "gilthead": _built_in("gilthead", "Gilthead"),
}


def game_named(name: object) -> AnyGame:
    """Return the rules of a game. The name may come from a file, so it can be anything."""
    if not isinstance(name, str) or name not in GAMES:
        known = ", ".join(GAMES)
        raise Refused(f"the game {name!r:.40} is not one that this version plays ({known})")
    return _instance_of(GAMES[name].game)


def game_of(level: Level) -> AnyGame:
    return game_named(level.game)


def title_of(name: str) -> str:
    return GAMES[name].title


@cache
def _instance_of(reference: str) -> AnyGame:
    game: AnyGame = resolve_name(reference)()
    return game
