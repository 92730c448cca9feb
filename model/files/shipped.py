"""The levels that ship with the program."""

from pathlib import Path

import resources
from model.core.registry import GAMES


def shipped_levels() -> list[Path]:
    """Return the shipped levels' paths, ordered by game and then by their names' numbers."""
    folder = resources.FOLDER / "levels"
    return [path for game in GAMES for path in sorted((folder / game).glob("*.gwlevel"))]


def is_shipped(path: Path) -> bool:
    """Return whether the path lies inside the program's own resources."""
    return path.resolve().is_relative_to(resources.FOLDER.resolve())
