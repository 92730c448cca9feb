"""The levels that ship with the program."""

from pathlib import Path

import resources
from model.games import GAMES


def shipped_levels() -> list[Path]:
    """By game, and within a game by the number that starts each file's name."""
    folder = resources.FOLDER / "levels"
    return [path for game in GAMES for path in sorted((folder / game).glob("*.gwlevel"))]


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(resources.FOLDER.resolve())
