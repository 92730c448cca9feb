"""The list of games, in the library's order: one record says where each game's parts are."""

from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name

from model.core.edits import Edits
from model.core.errors import Refused
from model.core.game import AnyGame
from model.core.level import L, Level
from model.core.medals import MedalRules


@dataclass(frozen=True)
class GameEntry:
    """A game's title, and its parts as "module:name".

    A part is imported when it is first used, so a window or a command loads only what it needs.
    """

    title: str
    game: str  # its subclass of `Game`
    scene: str  # its subclass of `LevelScene`
    board: str  # its subclass of `Board`
    editor: str  # its subclass of `LevelEditor`
    describe: str  # a function that returns one line about a level, for designers
    pitch: str = ""  # one sentence that says what the game is, for the library
    minutes: str = ""  # how long a match takes, such as "5–10"
    card_note: str | None = None  # a function that returns a note for an unplayed level's card
    edits: str | None = None  # its subclass of `Edits`, if anything can be selected
    medals: str | None = None  # its subclass of `MedalRules`, if medals do not go by the bot beaten
    metrics: str | None = None  # its subclass of `Metrics`, if the lab measures more than scores
    balancer: str | None = None  # its subclass of `Balancer`, if small edits can even its seats
    generator: str | None = None  # its subclass of `Generator`, if levels can be made to order
    formats: str | None = None  # its `Formats`, if it reads or writes other programs' files
    print_sheets: str | None = None  # a function for `print_sheets_of`, to print more than a scene
    cover_scene: str | None = None  # a function for `create_cover_scene`, if a card needs its own
    lesson_guide: str | None = None  # its subclass of `Guide`, if it has a lesson
    web_export: str | None = None  # its `WebExport`, if an exported page can play it


def _built_in(name: str, title: str, **other_parts: str) -> GameEntry:
    """Return the record of a game whose files and classes have the usual names."""
    prefix = name.title()
    return GameEntry(
        title,
        game=f"model.games.{name}.game:{prefix}Game",
        scene=f"play.games.{name}.scene:{prefix}Scene",
        board=f"play.games.{name}.board:{prefix}Board",
        editor=f"editor.games.{name}.editor:{prefix}Editor",
        describe=f"play.games.{name}.text:describe_level",
        edits=f"model.games.{name}.edits:{prefix}Edits",
        medals=f"model.games.{name}.medals:{prefix}Medals",
        metrics=f"model.games.{name}.metrics:{prefix}Metrics",
        print_sheets=f"play.games.{name}.printing:print_sheets",
        lesson_guide=f"play.games.{name}.lesson:{prefix}Guide",
        **other_parts,
    )


GAMES = {
    "racetrack": _built_in(
        "racetrack",
        "Racetrack",
        pitch="Race on squared paper, where your car keeps its speed. Brake in time!",
        minutes="3–10",
        balancer="model.games.racetrack.balancer:RacetrackBalancer",
        generator="model.games.racetrack.generator.generator:RacetrackGenerator",
        formats="model.games.racetrack.formats.registry:FORMATS",
        web_export="play.games.racetrack.web:WEB_EXPORT",
    ),
    "duel": _built_in(
        "duel",
        "Reign of Darkness",
        pitch="Hunt a rival in the dark. Your light lets you see, and gives you away.",
        minutes="5–10",
        balancer="model.games.duel.balancer:DuelBalancer",
        generator="model.games.duel.generator.generator:DuelGenerator",
        formats="model.games.duel.formats.registry:FORMATS",
        cover_scene="play.games.duel.cover:cover_scene",
        web_export="play.games.duel.web:WEB_EXPORT",
    ),
    "park": _built_in(
        "park",
        "Park",
        pitch="Spend a few coins well, and keep a park full of visitors moving.",
        minutes="3–5",
        generator="model.games.park.generator.generator:ParkGenerator",
        formats="model.games.park.formats.registry:FORMATS",
    ),
    "corydoras": _built_in(
        "corydoras",
        "Corydoras",
        pitch="Match three on one shared board, and set off chains through your rivals' quarters.",
        minutes="3–8",
        balancer="model.games.corydoras.balancer:CorydorasBalancer",
        generator="model.games.corydoras.generator.generator:CorydorasGenerator",
    ),
    "gilthead": _built_in(
        "gilthead",
        "Gilthead",
        pitch="Pick blocks off a river and stack them into table legs, before the rat bites.",
        minutes="3–6",
        card_note="play.games.gilthead.text:describe_tier",
        cover_scene="play.games.gilthead.cover:cover_scene",
    ),
}


def game_named(name: object) -> AnyGame:
    """Return the rules of a game. The name may come from a file, so it can be anything."""
    if not isinstance(name, str) or name not in GAMES:
        known = ", ".join(GAMES)
        raise Refused(f"the game {name!r:.40} is not one that this version plays ({known})")
    return _instance_of(GAMES[name].game)


def game_of(level: Level) -> AnyGame:
    return game_named(level.game)


def seat_counts_of(level: Level) -> range:
    """Return how many seats a match of the level may have."""
    return game_of(level).seat_counts_for(level)


def edits_for(level: L) -> Edits[L]:
    """Return a new instance of the `Edits` of the level's game."""
    reference = GAMES[level.game].edits
    edits: Edits[L] = resolve_name(reference)() if reference else Edits()
    return edits


def medals_for(level: L) -> MedalRules[L]:
    """Return the rules by which the level's game awards medals."""
    reference = GAMES[level.game].medals
    rules: MedalRules[L] = resolve_name(reference)() if reference else MedalRules()
    return rules.for_level(level)


def title_of(name: str) -> str:
    return GAMES[name].title


def has_lesson(game: str) -> bool:
    return GAMES[game].lesson_guide is not None


def describe_level(level: Level) -> str:
    """Return one line about the level, such as its size, for lists of levels."""
    line: str = resolve_name(GAMES[level.game].describe)(level)
    return line


@cache
def _instance_of(reference: str) -> AnyGame:
    game: AnyGame = resolve_name(reference)()
    return game
