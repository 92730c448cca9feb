"""Corydoras boards for tests."""

import random

from msgspec.structs import replace

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.corydoras.edits import as_puzzle, board_cells
from model.games.corydoras.level import KINDS, QUARTER_OPTIONS, CorydorasLevel

# This board has no clear, and no swap that makes one.
BOARD_WITHOUT_CLEARS = "".join(
    "swcr"[(column + 2 * row) % 4] for row in range(10) for column in range(10)
)


def shipped_corydoras_levels():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "corydoras"]


def shipped_puzzles():
    return [level for level in shipped_corydoras_levels() if level.is_puzzle]


def shipped_puzzle(title):
    return next(level for level in shipped_puzzles() if level.title == title)


def random_puzzle(seed, kinds=None, turns=2, **options):
    """Return a puzzle with any quarters, gold, locks, list and goal. It may have no solution."""
    rng = random.Random(seed)
    quarters = {name: rng.random() < 0.5 for name in QUARTER_OPTIONS.values()}
    kinds = kinds or rng.choice((4, 5, 6))
    chances = {"gold": rng.choice((0, 6)), "locks": rng.choice((0, 15))}
    level = CorydorasLevel(seats=1, kinds=kinds, turns=turns, chain_cap=rng.choice((-1, 0, 2)))
    entering = "".join(
        rng.choices(KINDS[:kinds] * 4 + "*" * bool(chances["gold"]), k=rng.randint(5, 20))
    )
    level = as_puzzle(replace(level, entering=entering, **quarters | chances | options), seed)
    marks = [(y, x) for x, y in rng.sample(sorted(board_cells(level)), rng.choice((0, 1, 2)))]
    return replace(level, marks=tuple(marks), goal_points=0 if marks else rng.randint(3, 60))


def with_cells(board, pieces):
    """Return the board with some cells replaced. `pieces` maps a cell's index to its character."""
    return "".join(pieces.get(cell, old) for cell, old in enumerate(board))
