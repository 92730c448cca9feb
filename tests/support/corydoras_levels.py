"""Corydoras boards for tests."""

from model.files.levels import load_level
from model.files.shipped import shipped_levels

# This board has no clear, and no swap that makes one.
BOARD_WITHOUT_CLEARS = "".join(
    "swcr"[(column + 2 * row) % 4] for row in range(10) for column in range(10)
)


def shipped_corydoras_levels():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "corydoras"]


def with_cells(board, pieces):
    """Return the board with some cells replaced. `pieces` maps a cell's index to its character."""
    return "".join(pieces.get(cell, old) for cell, old in enumerate(board))
