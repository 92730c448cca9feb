"""The levels that ship with the program."""

from pathlib import Path

import resources
from model.core.registry import GAMES


def shipped_levels() -> list[Path]:
    """Return the shipped levels' paths, ordered by game and then by their names' numbers."""
    folder = resources.FOLDER / "levels"
    return [path for game in GAMES for path in sorted((folder / game).glob("*.gwlevel"))]


def levels_in_playing_order(game: str) -> list[Path]:
    """Return a game's shipped levels. Those that its `library-order.txt` names come first."""
    listed = resources.FOLDER / "levels" / game / "library-order.txt"
    first = listed.read_text(encoding="utf-8").split() if listed.exists() else []
    paths = [path for path in shipped_levels() if path.parent.name == game]
    return sorted(paths, key=lambda path: [*first, path.stem].index(path.stem))


def is_shipped(path: Path) -> bool:
    """Return whether the path lies inside the program's own resources."""
    return path.resolve().is_relative_to(resources.FOLDER.resolve())
